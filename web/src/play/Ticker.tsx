import type { Scene } from "../state/scene";
import { type Cast, narrate } from "../text/sentences";
import { type Box, styleOf } from "./geometry";

const MAX_NAME = 14;
const SPOKEN_MOVES = 6;

interface Props {
  scene: Scene;
  cast: Cast;
  box: Box;
  /** A refusal or a hint, which takes the last move's place. */
  aside?: string | null;
}

/** What just happened. */
export function Ticker({ scene, cast, box, aside }: Props) {
  const last = scene.log.value.at(-1);
  const briefly: Cast = (seat) => {
    const letters = [...cast(seat).name];
    return {
      ...cast(seat),
      name:
        letters.length > MAX_NAME
          ? `${letters.slice(0, MAX_NAME - 3).join("")}…${letters.slice(-2).join("")}`
          : cast(seat).name,
    };
  };
  const text = aside || (last && narrate(last, briefly));
  return (
    <div
      class="ticker"
      style={{ ...styleOf(box), "--lines": box.width < 260 ? Math.floor((box.height - 5) / 14.5) : 2 }}
      aria-hidden="true"
    >
      {text && (
        <p class={aside ? "aside" : ""}>
          <span>{text}</span>
        </p>
      )}
    </div>
  );
}

/** Reads each move to a screen reader, and then `status` if there is one. */
export function Announcer({ scene, cast, status }: { scene: Scene; cast: Cast; status?: string | false }) {
  const moves = scene.log.value.slice(-SPOKEN_MOVES);
  return (
    <div class="unseen" role="log" aria-live="polite">
      {moves.map((move) => (
        <p key={move.key}>{narrate(move, cast)}</p>
      ))}
      {status && <p key={`after ${moves.at(-1)?.key}`}>{status}</p>}
    </div>
  );
}
