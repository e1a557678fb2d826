import { Tile } from "../art/CardFace";
import type { Scene } from "../state/scene";
import { t } from "../text";
import { narrate, type WhoAt } from "../text/sentences";

/** Newest first. */
export function MoveLog({ scene, whoAt }: { scene: Scene; whoAt: WhoAt }) {
  const moves = [...scene.log.value].reverse();
  return moves.length ? (
    <>
      <h3>{t().talk.moves}</h3>
      <ol class="moves">
        {moves.map((move) => {
          const played = move.events.find((event) => event.e === "played");
          return (
            <li key={move.key}>
              <span aria-hidden="true">{played ? <Tile card={played.card} /> : <i class="back" />}</span>
              {narrate(move, whoAt)}
            </li>
          );
        })}
      </ol>
    </>
  ) : null;
}
