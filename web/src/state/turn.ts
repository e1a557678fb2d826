import { batch, computed, signal } from "@preact/signals";
import { hasCalled, readMove } from "../game/cards";
import type { Trouble } from "../net/api";
import type { Card, ClientMessage, Move } from "../protocol";
import type { HandCard, Scene } from "./scene";

export interface TurnContext {
  readonly scene: Scene;
  readonly seat: { value: number };
  /** Why no move can be made at all just now. */
  readonly blockedBy: { value: Trouble | null };
  send(message: ClientMessage): void;
  showRefusal(trouble: Trouble): void;
}

/** The player's side of a turn. It holds no rule: it offers the moves that the server listed. */
export class Turn {
  /** A wild or a 7 that waits for its colour or its seat. */
  readonly choosing = signal<HandCard | null>(null);
  readonly hinted = signal<Move | null>(null);
  private readonly legal = signal<Move[]>([]);
  /** The play or draw on its way to the server. */
  readonly sent = signal<Move | null>(null);
  private readonly calling = signal(false);

  readonly moves = computed(() =>
    this.sent.value || this.context.blockedBy.value
      ? []
      : this.legal.value.filter((move) => move !== "uno" || !this.calling.value),
  );
  readonly called = computed(
    () => this.calling.value || hasCalled(this.context.scene.board.value, this.context.seat.value),
  );

  constructor(private readonly context: TurnContext) {}

  movesWith(card: Card): Move[] {
    return this.moves.value.filter((move) => readMove(move).card === card);
  }

  /** Returns false, and says why, if the card cannot be played. */
  pick(held: HandCard): boolean {
    const [move] = this.movesWith(held.card);
    if (!move) this.explain(this.context.scene.board.value?.pending ? "must_answer" : "no_match");
    else if (move === held.card) this.play(held, move);
    else this.choosing.value = this.choosing.value === held ? null : held;
    return move !== undefined;
  }

  play(held: HandCard, move: Move): void {
    if (!this.moves.value.includes(move)) return;
    const { card, color } = readMove(move);
    batch(() => {
      this.context.scene.showPlayEarly(held, { e: "played", seat: this.context.seat.value, card, color });
      this.commit(move);
    });
  }

  draw(): void {
    if (this.moves.value.includes("draw")) {
      this.context.scene.showDrawEarly();
      this.commit("draw");
    } else this.explain("must_play");
  }

  call(): void {
    if (this.moves.value.includes("uno")) {
      this.calling.value = true;
      this.send("uno");
    } else this.explain(this.called.value ? "already_called" : "cannot_call");
  }

  /** Takes the server's list. A call does not change the position, so a move already sent stays valid. */
  offer(legal: Move[], samePosition: boolean): void {
    this.legal.value = legal;
    if (!samePosition) this.undo();
  }

  undo(): void {
    this.sent.value = this.choosing.value = this.hinted.value = null;
    this.calling.value = false;
  }

  private commit(move: Move): void {
    this.sent.value = move;
    this.choosing.value = this.hinted.value = null;
    this.send(move);
  }

  private send(move: Move): void {
    this.context.send({ t: "move", position: this.context.scene.board.value?.position ?? 0, move });
  }

  private explain(onTurn: Trouble): void {
    // The second half of a double tap needs no answer.
    if (this.sent.value) return;
    const mine = this.context.scene.board.value?.turn === this.context.seat.value;
    this.context.showRefusal(this.context.blockedBy.value ?? (mine ? onTurn : "not_your_turn"));
  }
}
