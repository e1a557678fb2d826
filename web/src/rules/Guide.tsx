import { CardFace } from "../art/CardFace";
import { Icon } from "../art/Icon";
import { faceOf } from "../game/cards";
import { goalOf, type HouseRule, houseRules, STANDARD, SWITCHES } from "../game/rules";
import type { Card, Rules } from "../protocol";
import { t } from "../text";
import { cardName, faceName } from "../text/sentences";

const SPECIALS: Card[] = ["YS", "GR", "BD", "W", "W4", "R7", "Y0"];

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
export function Guide({ rules, hints = true }: { rules?: Rules; hints?: boolean }) {
  const { guide, table } = t();
  const played = rules ?? STANDARD;
  const keys: [string[], string][] = [
    [["←", "→"], guide.keyHelp.move],
    [["↑", "↓"], guide.keyHelp.playable],
    [["Enter"], guide.keyHelp.play],
    [["D"], table.draw],
    [["U"], table.call],
    [["R", "Y", "G", "B"], guide.keyHelp.colors],
  ];
  if (hints) keys.push([["H"], table.hint]);
  const specials: Record<string, string | undefined> = {
    ...guide.specials,
    ...(played.stacking && guide.stacked),
    ...(played.seven_zero && guide.sevenZero),
  };
  return (
    <div class="guide">
      {houseRules(played).length > 0 && (
        <>
          <h2>{guide.thisTable}</h2>
          <RuleList rules={houseRules(played)} />
        </>
      )}
      <h2>{guide.aim}</h2>
      <p>
        {guide.aimText} {played.jump_in && t().rules.help.jump_in}
      </p>
      <div class="example">
        <Small card="R7" />
        <Icon name="back" />
        <Small card="R2" />
        <Small card="B7" />
        <Small card="W" />
      </div>
      <h2>{guide.must}</h2>
      <p>
        {played.draw_until_playable ? guide.mustDrawOn : guide.mustText} {played.stacking && guide.mayTake}
      </p>
      <h2>{guide.call}</h2>
      <p>
        {guide.callText} {played.jump_in && guide.callToJump} {played.seven_zero && guide.noCall}
      </p>
      <h2>{guide.special}</h2>
      <ul class="explained">
        {SPECIALS.filter((card) => specials[faceOf(card)]).map((card) => (
          <li key={card}>
            <Small card={card} />
            <p>
              <b>{faceName(card)}</b> {specials[faceOf(card)]}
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
