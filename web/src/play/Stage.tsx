import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board, Card } from "../protocol";
import type { Scene } from "../state/scene";
import type { Turn } from "../state/turn";
import { t } from "../text";
import { useSize } from "../ui/hooks";
import { Centre } from "./Centre";
import { Director } from "./director";
import { styleOf } from "./geometry";
import { Hand, ShownHand } from "./Hand";
import { arrange, type Layout, seatBox } from "./layout";
import { Seat, type Sitter } from "./Seat";

interface Props {
  scene: Scene;
  sitters: Sitter[];
  /** The seat at the bottom of the screen. */
  anchor: number;
  over: boolean;
  /** Present when the anchor is the player's own seat. */
  turn?: Turn;
  /** Every hand, in a replay. */
  hands?: Card[][];
  /** A scoreboard lies on top. */
  covered?: boolean;
  atSeat: (seat: number) => ComponentChildren;
  /** The parts that the layout has boxes for: ticker, actions and pickers. */
  parts: (layout: Layout) => ComponentChildren;
}

/** The table itself, for a live game or a replay. */
export function Stage(props: Props) {
  const [ref, size] = useSize<HTMLDivElement>();
  const board = props.scene.board.value;
  return (
    <div class="stage" ref={ref} aria-hidden={props.covered}>
      {size && board?.counts.length === props.sitters.length && (
        <Furnished {...props} board={board} width={size.width} height={size.height} />
      )}
    </div>
  );
}

function Furnished(props: Props & { board: Board; width: number; height: number }) {
  const { scene, sitters, anchor, over, turn, hands, board, width, height } = props;
  const hand = scene.hand.value;
  const open = hands !== undefined;
  const cards = turn || open ? hand.length : (board.counts[anchor] ?? 0);
  const layout = useMemo(
    () => arrange(width, height, sitters.length - 1, cards, open),
    [width, height, sitters.length, cards, open],
  );

  const root = useRef<HTMLDivElement>(null);
  const director = useRef<Director>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    const setting = { layout, anchor, hand };
    director.current ??= new Director(root.current, root.current.lastElementChild as HTMLElement, setting);
    director.current.perform(scene.takeCues(), setting);
  });

  return (
    <div class={`furnished ${layout.sideways ? "sideways" : "upright"}`} style={{ "--unit": layout.unit }} ref={root}>
      <div class="felt" style={styleOf(layout.felt)} />
      <ul class="seats" aria-label={t().lobby.players}>
        {sitters.map((sitter, seat) => (
          <Seat
            key={seat}
            sitter={sitter}
            box={seatBox(layout, seat, anchor) ?? layout.plate}
            form={seat === anchor && !layout.sideways ? "plate" : open && seat !== anchor ? "open" : "round"}
            you={seat === anchor && turn !== undefined}
            count={seat === anchor ? cards : (board.counts[seat] ?? 0)}
            turn={over ? null : seat === board.turn ? "now" : seat === board.next ? "next" : null}
            called={seat === anchor && turn ? turn.called.value : (((board.callers ?? 0) >> seat) & 1) === 1}
            cards={seat === anchor ? undefined : hands?.[seat]}
          >
            {props.atSeat(seat)}
          </Seat>
        ))}
      </ul>
      <Centre
        layout={layout}
        board={board}
        pile={scene.pile.value}
        mustDraw={turn?.moves.value.includes("draw")}
        onDraw={turn && (() => turn.draw())}
      />
      {props.covered ? null : turn ? (
        <Hand layout={layout} hand={hand} turn={turn} onDrop={(key, pose) => director.current?.dropped(key, pose)} />
      ) : (
        <ShownHand layout={layout} hand={hand} owner={sitters[anchor]?.name ?? ""} />
      )}
      {!props.covered && props.parts(layout)}
      <div class="effects" aria-hidden="true" />
    </div>
  );
}
