import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { hasCalled } from "../game/cards";
import type { Board, Card } from "../protocol";
import type { Scene } from "../state/scene";
import type { Turn } from "../state/turn";
import { t } from "../text";
import { useSize } from "../ui/hooks";
import { Animator } from "./animator";
import { Centre } from "./Centre";
import { styleOf } from "./geometry";
import { Hand, ShownHand } from "./Hand";
import { arrange, type Layout, seatBox, shrinkage } from "./layout";
import { type Player, Seat } from "./Seat";

interface Props {
  scene: Scene;
  players: Player[];
  /** The seat at the bottom of the screen. */
  bottomSeat: number;
  roundOver: boolean;
  /** Present when the bottom seat is the player's own seat. */
  turn?: Turn;
  /** Every hand, in a replay. */
  hands?: Card[][];
  /** A scoreboard lies on top. */
  covered?: boolean;
  atSeat: (seat: number) => ComponentChildren;
  /** The parts that the layout has boxes for: ticker, actions and pickers. */
  parts: (layout: Layout) => ComponentChildren;
}

/** The seats and cards on the felt, for a live game or a replay. */
export function Stage(props: Props) {
  const [ref, size] = useSize<HTMLDivElement>();
  const board = props.scene.board.value;
  return (
    <div class="stage" ref={ref} aria-hidden={props.covered}>
      {size && board?.counts.length === props.players.length && (
        <MeasuredStage {...props} board={board} width={size.width} height={size.height} />
      )}
    </div>
  );
}

function MeasuredStage(props: Props & { board: Board; width: number; height: number }) {
  const { scene, players, bottomSeat, roundOver, turn, hands, board } = props;
  const scale = shrinkage(props.width, props.height);
  const [width, height] = [props.width / scale, props.height / scale];
  const hand = scene.hand.value;
  const faceUp = hands !== undefined;
  const cards = turn || faceUp ? hand.length : (board.counts[bottomSeat] ?? 0);
  const layout = useMemo(
    () => arrange(width, height, players.length - 1, cards, faceUp),
    [width, height, players.length, cards, faceUp],
  );

  const root = useRef<HTMLDivElement>(null);
  const animator = useRef<Animator>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    const rendered = { layout, bottomSeat, hand };
    animator.current ??= new Animator(root.current, root.current.lastElementChild as HTMLElement, rendered);
    animator.current.animate(scene.takeCues(), rendered);
  });

  return (
    <div
      class={`measured-stage ${layout.sideways ? "sideways" : "upright"}`}
      style={{
        "--unit": layout.unit,
        "--width": `${width}px`,
        height: `${height}px`,
        scale: scale < 1 ? `${scale}` : "",
      }}
      ref={root}
    >
      <div class="felt" style={styleOf(layout.felt)} />
      <ul class="seats" aria-label={t().lobby.players}>
        {players.map((player, seat) => (
          <Seat
            key={seat}
            player={player}
            box={seatBox(layout, seat, bottomSeat) ?? layout.ownSeat}
            arrangement={
              seat === bottomSeat && !layout.sideways ? "beside" : faceUp && seat !== bottomSeat ? "face-up" : "under"
            }
            you={seat === bottomSeat && turn !== undefined}
            count={seat === bottomSeat ? cards : (board.counts[seat] ?? 0)}
            turn={roundOver ? null : seat === board.turn ? "now" : seat === board.next ? "next" : null}
            called={seat === bottomSeat && turn ? turn.called.value : hasCalled(board, seat)}
            cards={seat === bottomSeat ? undefined : hands?.[seat]}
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
        <Hand
          layout={layout}
          hand={hand}
          turn={turn}
          mine={board.turn === bottomSeat && turn.moves.value.length > 0 && board.position}
          onDrop={(key, pose) => animator.current?.dropped(key, pose)}
        />
      ) : (
        <ShownHand layout={layout} hand={hand} owner={players[bottomSeat]?.name ?? ""} />
      )}
      {!props.covered && props.parts(layout)}
      <div class="effects" aria-hidden="true" />
    </div>
  );
}
