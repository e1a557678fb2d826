import { batch, computed, signal } from "@preact/signals";
import { readMove } from "../game/cards";
import type { Trouble } from "../net/api";
import type { Card, ClientMessage, Move } from "../protocol";
import type { Held, Scene } from "./scene";

export interface Seat {
  readonly scene: Scene;
  readonly seat: { value: number };
  /** Why no move can be made at all just now. */
  readonly obstacle: { value: Trouble | null };
  send(message: ClientMessage): void;
  complain(trouble: Trouble): void;
}

/** The player's side of a turn. It holds no rule: it offers the moves that the server listed. */
export class Turn {
  /** A wild or a 7 that waits for its colour or its seat. */
  readonly choosing = signal<Held | null>(null);
  readonly hinted = signal<Move | null>(null);
  private readonly legal = signal<Move[]>([]);
  /** The play or draw on its way to the server. */
  readonly sent = signal<Move | null>(null);
  private readonly calling = signal(false);

  readonly moves = computed(() =>
    this.sent.value || this.at.obstacle.value
      ? []
      : this.legal.value.filter((move) => move !== "uno" || !this.calling.value),
  );
  readonly called = computed(
    () => this.calling.value || (((this.at.scene.board.value?.callers ?? 0) >> this.at.seat.value) & 1) === 1,
  );

  constructor(private readonly at: Seat) {}

  movesWith(card: Card): Move[] {
    return this.moves.value.filter((move) => readMove(move).card === card);
  }

  /** Returns false, and says why, if the card cannot be played. */
  pick(held: Held): boolean {
    const [move] = this.movesWith(held.card);
    if (!move) this.explain(this.at.scene.board.value?.pending ? "must_answer" : "no_match");
    else if (move === held.card) this.play(held, move);
    else this.choosing.value = this.choosing.value === held ? null : held;
    return move !== undefined;
  }

  play(held: Held, move: Move): void {
    if (!this.moves.value.includes(move)) return;
    const { card, color } = readMove(move);
    batch(() => {
      this.at.scene.foresee(held, { e: "played", seat: this.at.seat.value, card, color });
      this.commit(move);
    });
  }

  draw(): void {
    if (this.moves.value.includes("draw")) {
      this.at.scene.reachForDeck();
      this.commit("draw");
    } else this.explain("must_play");
  }

  call(): void {
    if (this.moves.value.includes("uno")) {
      this.calling.value = true;
      this.send("uno");
    } else this.explain(this.called.value ? "already_called" : "cannot_call");
  }

  /** Takes the server's list. After a call the position stands, and so does a move on its way. */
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
    this.at.send({ t: "move", position: this.at.scene.board.value?.position ?? 0, move });
  }

  private explain(onTurn: Trouble): void {
    // The second half of a double tap needs no answer.
    if (this.sent.value) return;
    const mine = this.at.scene.board.value?.turn === this.at.seat.value;
    this.at.complain(this.at.obstacle.value ?? (mine ? onTurn : "not_your_turn"));
  }
}
