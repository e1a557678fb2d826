import { batch, computed, signal } from "@preact/signals";
import { hasCalled, readMove } from "../game/cards";
import type { Trouble } from "../net/api";
import type { Command, Outbox } from "../net/outbox";
import type { Card, MakeMove, Move } from "../protocol";
import { moverOf, movesOn } from "./history";
import type { Replies } from "./replies";
import type { HandCard, Scene } from "./scene";

export interface TurnContext {
  readonly scene: Scene;
  readonly outbox: Outbox;
  readonly replies: Replies;
  readonly seat: { value: number };
  /** Why no move can be made at all just now. */
  readonly blockedBy: { value: Trouble | null };
  send(command: Command): void;
}

/** The player's side of a turn. It holds no rule: it offers the moves that the server listed. */
export class Turn {
  /** A wild or a 7 that waits for its colour or its seat. */
  readonly choosing = signal<HandCard | null>(null);
  readonly hint = signal<Move | null>(null);
  private readonly legal = signal<Move[]>([]);
  /** This position's moves that are on their way to the server. */
  private readonly onTheWay = computed(() =>
    this.context.outbox
      .all("move")
      .flatMap(({ position, move }) => (position === this.context.scene.board.value?.position ? move : [])),
  );
  /** The play or draw among them. */
  readonly sent = computed(() => this.onTheWay.value.find((move) => move !== "uno"));

  readonly moves = computed(() =>
    this.sent.value || this.context.blockedBy.value
      ? []
      : this.legal.value.filter((move) => !this.onTheWay.value.includes(move)),
  );
  readonly hinted = computed(() => this.moves.value.find((move) => move === this.hint.value));
  readonly called = computed(
    () => this.onTheWay.value.includes("uno") || hasCalled(this.context.scene.board.value, this.context.seat.value),
  );
  /** The player's last move of this round, if it cost them the penalty for a missed call. */
  readonly caught = computed(() => {
    const seat = this.context.seat.value;
    const last = this.context.scene.log.value.findLast((move) => [seat, "deal"].includes(moverOf(move)));
    return this.onTheWay.value.length || !last?.events.some(({ e }) => e === "caught") ? undefined : last;
  });

  constructor(private readonly context: TurnContext) {}

  movesWith(card: Card): Move[] {
    return this.moves.value.filter((move) => readMove(move).card === card);
  }

  /** Returns false, and says why, if the card cannot be played. */
  pick(held: HandCard): boolean {
    const [move] = this.movesWith(held.card);
    const board = this.context.scene.board.value;
    if (!move) this.explain(board?.pending ? (board.top === "W4" ? "must_answer_four" : "must_answer") : "no_match");
    else if (move === held.card) this.play(held, move);
    else this.choosing.value = held;
    return move !== undefined;
  }

  play(held: HandCard, move: Move): void {
    if (!this.moves.value.includes(move)) return;
    const { card, color } = readMove(move);
    batch(() => {
      this.context.scene.showPlayEarly(held, { e: "played", seat: this.context.seat.value, card, color });
      this.choosing.value = null;
      this.send(move);
    });
  }

  draw(): void {
    if (this.moves.value.includes("draw")) {
      this.context.scene.showDrawEarly();
      this.choosing.value = null;
      this.send("draw");
    } else this.explain("must_play");
  }

  call(): void {
    const playedWithout = this.sent.value && this.sent.value !== "draw" && this.legal.value.includes("uno");
    if (this.moves.value.includes("uno")) this.send("uno");
    else if (this.called.value) this.context.replies.show("already_called");
    else if (playedWithout || this.caught.value) this.context.replies.show("late_call");
    else this.explain("cannot_call");
  }

  /** Takes the server's list. A call does not change the position, so a choice that has been begun stays. */
  offer(legal: Move[], samePosition: boolean): void {
    this.legal.value = legal;
    if (!samePosition) this.choosing.value = this.hint.value = null;
  }

  /** Whether another move answered this one's position. Undefined if the log does not reach back so far. */
  wasOvertaken({ position, move }: MakeMove): boolean | undefined {
    const { scene, seat } = this.context;
    const answer = scene.log.value.filter(movesOn).at(position - (scene.board.value?.position ?? 0));
    if (!answer) return undefined;
    const played = answer.events.find((event) => event.e === "played");
    return moverOf(answer) !== seat.value || (move !== "uno" && (played?.card ?? "draw") !== readMove(move).card);
  }

  private send(move: Move): void {
    this.context.send({ t: "move", position: this.context.scene.board.value?.position ?? 0, move });
  }

  private explain(onTurn: Trouble): void {
    const { scene, seat, blockedBy, replies } = this.context;
    // Whose turn comes next is not known yet.
    if (this.sent.value && !blockedBy.value) return;
    replies.show(blockedBy.value ?? (scene.board.value?.turn === seat.value ? onTurn : "not_your_turn"));
  }
}
