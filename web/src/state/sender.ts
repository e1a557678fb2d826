import { hasCalled } from "../game/cards";
import type { Trouble } from "../net/api";
import { type Command, Outbox } from "../net/outbox";
import type { Code, MakeMove, Refused } from "../protocol";
import type { Replies } from "./replies";
import type { Scene } from "./scene";
import type { Talk } from "./talk";
import type { Turn } from "./turn";

// What a command that is sent again is refused with, if it had arrived the first time.
const ALREADY_DONE: Code[] = ["already_joined", "no_such_person", "not_host", "not_now"];

interface Visit {
  readonly outage: { value: Trouble | null };
  readonly seat: { value: number };
  readonly replies: Replies;
  readonly scene: Scene;
  readonly talk: Talk;
  readonly turn: Turn;
}

/** Sees each of the player's commands through: it takes effect once, or it comes back to them with the reason. */
export class Sender {
  /** In a rolling upgrade the table's node may give none, and then it refuses the fields that go with them. */
  receipts = true;
  /** The socket is new, and has yet to say how things stand. */
  behind = true;
  readonly outbox: Outbox = new Outbox((command, ref) => {
    // The board shows what became of a move, which spares the server a receipt for each.
    if (command.t === "move") this.transmit(command);
    else if (this.receipts) this.transmit({ ...command, ref });
    else {
      this.transmit({ ...command, after: undefined } as Command);
      this.outbox.take((one) => one.ref === ref);
    }
  });

  constructor(
    private readonly visit: Visit,
    private readonly transmit: (command: Command) => void,
  ) {}

  /** In an outage, only what was typed is kept for later. */
  send(command: Command): void {
    const { outage, replies } = this.visit;
    replies.clear();
    if (outage.value && command.t !== "say" && command.t !== "rename") replies.show(outage.value);
    else this.outbox.add(command);
  }

  /** Call at each door, and at each view with whose it is. What an earlier socket left unanswered is sent again. */
  catchUp(player?: string): void {
    const inherited = player !== undefined && this.outbox.keepFor(player);
    this.followBoard();
    if (!this.behind && !inherited) return;
    this.behind = false;
    for (const command of this.outbox.resume()) this.fail(command, "unsure");
  }

  /** Call when the board has changed. It settles the moves that it has passed, or that it shows. */
  followBoard(): void {
    const { scene, seat, turn } = this.visit;
    const board = scene.board.value;
    const isSettled = ({ position, move }: MakeMove) =>
      position !== board?.position || (move === "uno" && hasCalled(board, seat.value));
    for (const move of this.outbox.all("move").filter(isSettled)) {
      this.outbox.take(({ command }) => command === move);
      const overtaken = move.position !== board?.position && turn.wasOvertaken(move);
      if (overtaken ?? this.behind) this.fail(move, overtaken ? "stale" : "unsure");
    }
  }

  /** Receipts come in order, so an earlier command that has none could not be read. */
  confirm(ref: number): void {
    for (const one of this.outbox.take((one) => one.ref <= ref))
      if (one.ref < ref) this.fail(one.command, "bad_message");
  }

  refuse({ code, command: kind }: Refused): void {
    // The first of a repeated command has done its work, or the board has settled this move.
    if (code === "stale" || code === "already_called") return;
    const oldest = this.outbox.waiting.value.find(({ command }) => command.t === kind);
    this.outbox.take((one) => one === oldest);
    if (!(oldest?.resent && ALREADY_DONE.includes(code) && kind !== "move")) this.fail(oldest?.command, code);
  }

  private fail(command: Command | undefined, why: Trouble): void {
    const { talk, replies, turn, scene } = this.visit;
    if (command?.t === "say") talk.giveBack(command.text);
    if (command?.t !== "entropy") replies.show(why);
    if (!turn.sent.value) scene.takeBack();
  }
}
