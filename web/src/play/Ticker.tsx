import type { Scene } from "../state/scene";
import { narrate, type WhoAt } from "../text/sentences";
import type { Who } from "../text/who";
import { type Box, styleOf } from "./geometry";

const MAX_NAME = 14;
const SPOKEN_MOVES = 6;

interface Props {
  scene: Scene;
  whoAt: WhoAt;
  box: Box;
  /** A refusal or a hint, which takes the last move's place. */
  message?: string | null;
}

function shortened(who: Who): Who {
  const letters = [...who.name];
  if (letters.length <= MAX_NAME) return who;
  return { ...who, name: `${letters.slice(0, MAX_NAME - 3).join("")}…${letters.slice(-2).join("")}` };
}

/** What just happened. */
export function Ticker({ scene, whoAt, box, message }: Props) {
  const last = scene.log.value.at(-1);
  const text = message || (last && narrate(last, (seat, players) => shortened(whoAt(seat, players))));
  return (
    <div
      class="ticker"
      style={{ ...styleOf(box), "--lines": box.width < 260 ? Math.floor((box.height - 5) / 14.5) : 2 }}
      aria-hidden="true"
    >
      {text && (
        <p class={message ? "message" : ""}>
          <span>{text}</span>
        </p>
      )}
    </div>
  );
}

/** Reads each move to a screen reader, and then `status` if there is one. */
export function Announcer({ scene, whoAt, status }: { scene: Scene; whoAt: WhoAt; status?: string | false }) {
  const moves = scene.log.value.slice(-SPOKEN_MOVES);
  return (
    <div class="sr-only" role="log" aria-live="polite">
      {moves.map((move) => (
        <p key={move.key}>{narrate(move, whoAt)}</p>
      ))}
      {status && <p key={`after ${moves.at(-1)?.key}`}>{status}</p>}
    </div>
  );
}
