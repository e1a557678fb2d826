import type { LoggedMove } from "../state/history";
import { narrate, type WhoAt } from "../text/sentences";
import type { Who } from "../text/who";
import { styleOf } from "./geometry";
import type { Layout } from "./layout";

const MAX_NAME = 14;
const MIN_FONT_PX = 10;

interface Props {
  layout: Layout;
  whoAt: WhoAt;
  move?: LoggedMove;
  /** A refusal or a hint, which takes the move's place. */
  message?: string | null;
  /** It stays below either. */
  note?: string;
}

function shortened(who: Who): Who {
  const letters = [...who.name];
  if (letters.length <= MAX_NAME) return who;
  return { ...who, name: `${letters.slice(0, MAX_NAME - 3).join("")}…${letters.slice(-2).join("")}` };
}

/** The largest type at which these should fit. If they do not, they stick out above the box, and are never cut. */
function fontFor(texts: string[], { ticker, unit }: Layout): number {
  const heightAt = (px: number) =>
    texts.reduce(
      (sum, text) => sum + (Math.ceil((text.length * px * 0.53) / (ticker.width - 3.5 * px)) * 1.15 + 0.4) * px,
      0,
    );
  let px = Math.max(12, 15 * unit);
  while (px > MIN_FONT_PX && heightAt(px) > ticker.height) px -= 0.5;
  return px;
}

/** What just happened. */
export function Ticker({ layout, whoAt, move, message, note }: Props) {
  const text = message || (move && narrate(move, (seat, players) => shortened(whoAt(seat, players))));
  const fontSize = `${fontFor([text || [], note || []].flat(), layout)}px`;
  return (
    <div class="ticker" style={{ ...styleOf(layout.ticker), fontSize }} aria-hidden="true">
      <div>
        {text && <p class={message ? "message" : ""}>{text}</p>}
        {note && <p class="lasting">{note}</p>}
      </div>
    </div>
  );
}

/** Reads each move to a screen reader, and then `status` if there is one. */
export function Announcer({ moves, whoAt, status }: { moves: LoggedMove[]; whoAt: WhoAt; status?: string | false }) {
  return (
    <div class="sr-only" role="log" aria-live="polite">
      {moves.map((move) => (
        <p key={move.key}>{narrate(move, whoAt, move.drawn)}</p>
      ))}
      {status && <p key={`after ${moves.at(-1)?.key}`}>{status}</p>}
    </div>
  );
}
