import type { Scene } from "../state/scene";
import { narrate, type WhoAt } from "../text/sentences";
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

/** What just happened. */
export function Ticker({ scene, whoAt, box, message }: Props) {
  const last = scene.log.value.at(-1);
  const shortened: WhoAt = (seat) => {
    const letters = [...whoAt(seat).name];
    return {
      ...whoAt(seat),
      name:
        letters.length > MAX_NAME
          ? `${letters.slice(0, MAX_NAME - 3).join("")}…${letters.slice(-2).join("")}`
          : whoAt(seat).name,
    };
  };
  const text = message || (last && narrate(last, shortened));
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
