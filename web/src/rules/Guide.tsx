import { CardFace } from "../art/CardFace";
import { Icon } from "../art/Icon";
import { goalOf, type HouseRule, houseRules, STANDARD, SWITCHES } from "../game/rules";
import type { Card, Rules } from "../protocol";
import { t } from "../text";
import { cardName } from "../text/sentences";

function Small({ card }: { card: Card }) {
  return (
    <span class="small-card" role="img" aria-label={cardName(card)}>
      <CardFace card={card} />
    </span>
  );
}

export function RuleList({ rules }: { rules: readonly HouseRule[] }) {
  const { names, help } = t().rules;
  return (
    <ul class="explained">
      {rules.map((rule) => (
        <li key={rule}>
          <Icon name={rule} />
          <p>
            <b>{names[rule]}</b> {help[rule]}
          </p>
        </li>
      ))}
    </ul>
  );
}

/** The rules of a table, or with none the standard game and what a host can add. */
export function Guide({ rules }: { rules?: Rules }) {
  const { guide, table } = t();
  const played = rules ?? STANDARD;
  const keys: [string[], string][] = [
    [["←", "→"], guide.keyHelp.move],
    [["↑", "↓"], guide.keyHelp.playable],
    [["Enter"], guide.keyHelp.play],
    [["D"], table.draw],
    [["U"], table.call],
    [["R", "Y", "G", "B"], guide.keyHelp.colors],
    [["H"], table.hint],
  ];
  return (
    <div class="guide">
      {houseRules(played).length > 0 && (
        <>
          <h2>{guide.thisTable}</h2>
          <RuleList rules={houseRules(played)} />
        </>
      )}
      <h2>{guide.aim}</h2>
      <p>{guide.aimText}</p>
      <div class="example">
        <Small card="R7" />
        <Icon name="back" />
        <Small card="R2" />
        <Small card="B7" />
        <Small card="W" />
      </div>
      <h2>{guide.must}</h2>
      <p>{played.draw_until_playable ? t().rules.help.draw_until_playable : guide.mustText}</p>
      <h2>{guide.call}</h2>
      <p>{guide.callText}</p>
      <h2>{guide.special}</h2>
      <ul class="explained">
        {(["S", "R", "D", "W", "W4"] as const).map((face, index) => (
          <li key={face}>
            <Small card={"YGB".charAt(index) + face} />
            <p>
              <b>{t().cards.faces[face]}</b> {guide.specials[face]}
            </p>
          </li>
        ))}
      </ul>
      <h2>{guide.scoring}</h2>
      <p>{guide.goal[goalOf(played)](played.target)}</p>
      <p>{guide.values}</p>
      {!rules && (
        <>
          <h2>{guide.houseRules}</h2>
          <RuleList rules={SWITCHES} />
        </>
      )}
      <h2>{guide.keys}</h2>
      <ul class="keys">
        {keys.map(([caps, does]) => (
          <li key={does}>
            <span class="grow">{does}</span>
            {caps.map((cap) => (
              <kbd key={cap}>{cap}</kbd>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
