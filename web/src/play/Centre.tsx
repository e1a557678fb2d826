import { CardFace } from "../art/CardFace";
import { SHAPES } from "../art/paths";
import type { Board, Card } from "../protocol";
import type { PileCard } from "../state/scene";
import { t } from "../text";
import { cardName } from "../text/sentences";
import { cardStyle, type Pose, styleOf } from "./geometry";
import type { Layout } from "./layout";

interface Props {
  layout: Layout;
  board: Board;
  pile: PileCard[];
  mustDraw?: boolean;
  onDraw?: () => void;
}

/** Derived from the card, so that it lies the same way however the pile came about. */
function scattered(pose: Pose, card: Card): Pose {
  const seed = Number.parseInt(card, 36);
  const scatter = (salt: number) => Math.sin(seed * salt);
  const { x, y, width } = pose;
  return { x: x + scatter(12.9) * width * 0.04, y: y + scatter(7.3) * width * 0.03, width, angle: scatter(2.4) * 11 };
}

export function Centre({ layout, board, pile, mustDraw, onDraw }: Props) {
  const { table, colors } = t();
  const top = pile.at(-1);
  // The pile may be a move ahead of the board.
  const color =
    top && top.card !== board.top ? (top.color ?? (top.card[0] as Board["color"])) : (top?.color ?? board.color);
  const colorName = color ? colors[color] : table.anyColor;
  const { x, y, width } = layout.dial;
  return (
    <div class="centre" style={{ "--pile": `${layout.pile.width}px` }}>
      <div class={`glow suit-${color ?? "W"}`} style={{ left: `${layout.pile.x}px`, top: `${layout.pile.y}px` }} />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the Draw button does the same. */}
      <div
        class={`deck card back ${mustDraw ? "must-draw" : ""}`}
        style={cardStyle(layout.deck)}
        role="img"
        aria-label={table.deck(board.deck)}
        onClick={onDraw}
      >
        <span>{board.deck}</span>
      </div>
      <div class="pile" role="img" aria-label={table.top(cardName(top?.card ?? board.top))}>
        {pile.map(({ key, card, color }) => (
          <div key={key} class="card" data-laid={key} style={cardStyle(scattered(layout.pile, card))}>
            <CardFace card={card} named={color} now />
          </div>
        ))}
      </div>
      {board.pending && (
        <div
          class="pending"
          role="img"
          aria-label={table.pending(board.pending)}
          style={{
            left: `${layout.pile.x + layout.pile.width * 0.42}px`,
            top: `${layout.pile.y - layout.pile.width * 0.62}px`,
          }}
        >
          +{board.pending}
        </div>
      )}
      <div
        class={`dial suit-${color ?? "W"}`}
        role="img"
        aria-label={`${table.inForce(colorName)}. ${board.clockwise ? table.clockwise : table.anticlockwise}`}
        style={styleOf({ x: x - width / 2, y: y - width * 0.66, width, height: width * 1.32 })}
      >
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <circle r="29" />
          {color ? <path class="mark" d={SHAPES[color]} transform="scale(1.7)" /> : <text y="12">?</text>}
          <g class="dial-arrows">
            <path
              transform={`scale(${board.clockwise ? 1 : -1} 1)`}
              d="M-39-14A41.5 41.5 0 0 1 34-24M36-38l-1 15-15-2M39 14A41.5 41.5 0 0 1-34 24M-36 38l1-15 15 2"
            />
          </g>
        </svg>
        <b>{colorName}</b>
      </div>
    </div>
  );
}
