import { Avatar } from "../art/Avatar";
import { Shape } from "../art/CardFace";
import { isTyping } from "../browser/echoes";
import { shortcutsOn } from "../browser/preferences";
import { readMove } from "../game/cards";
import type { HandCard } from "../state/scene";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { useFocusWhileShown, useKeys } from "../ui/hooks";
import { type Box, styleOf } from "./geometry";

/** Asks for a wild's colour or whom a 7 swaps hands with. It leaves the hand and "Call UNO!" in reach. */
export function Picker({ session, held, box }: { session: Session; held: HandCard; box: Box }) {
  const { turn } = session;
  const ref = useFocusWhileShown<HTMLDivElement>(".options button");
  const options = turn.movesWith(held.card).map((move) => ({ move, ...readMove(move) }));
  const title = options[0]?.color ? t().table.pickColor : t().table.pickSeat;
  const cancel = () => {
    turn.choosing.value = null;
  };
  useKeys((event) => {
    if (event.key === "Escape") cancel();
    if (isTyping(event.target)) return;
    const buttons = [...(ref.current?.querySelectorAll<HTMLElement>(".options button") ?? [])];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length)?.focus();
    const chosen = options.find(({ color }, index) => [color, `${index + 1}`].includes(event.key.toUpperCase()));
    if (chosen && shortcutsOn.value) turn.play(held, chosen.move);
  });
  return (
    <div class="over-arena" style={styleOf(box)}>
      <div class="picker paper" role="dialog" aria-label={title} ref={ref}>
        <div class="panel-head">
          <h2>{title}</h2>
          <Button look="quiet" icon="close" label={t().common.cancel} onPress={cancel} />
        </div>
        <div class="options">
          {options.map(({ move, color, target = 0 }) => {
            const other = session.table.value?.seats[target];
            return (
              <button
                key={move}
                type="button"
                class={color ? `swatch suit-${color}` : "swap-target"}
                aria-keyshortcuts={color}
                onClick={() => turn.play(held, move)}
              >
                {color ? <Shape color={color} /> : other && <Avatar {...other} />}
                <bdi>{color ? t().colors[color] : shownName(other?.name ?? "")}</bdi>
                {!color && <small>{t().cards.count(session.scene.board.value?.counts[target] ?? 0)}</small>}
              </button>
            );
          })}
        </div>
      </div>
    </div>
  );
}
