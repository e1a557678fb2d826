import type { Trouble } from "../net/api";
import { type Command, Outbox } from "../net/outbox";
import type { Code, Refused } from "../protocol";
import type { Replies } from "./replies";
import type { Scene } from "./scene";
import type { Talk } from "./talk";
import type { Turn } from "./turn";

// What a command that is sent again is refused with, if it had arrived the first time.
const ALREADY_DONE: Code[] = ["already_called", "already_joined", "no_such_person", "not_host", "not_now"];

interface Visit {
  readonly outage: { value: Trouble | null };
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
    this.transmit({ ...command, ...(this.receipts ? { ref } : { after: undefined }) });
    if (!this.receipts) this.confirm(ref);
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
    if (!this.behind && !inherited) return;
    this.behind = false;
    for (const command of this.outbox.resume()) this.fail(command, "unsure");
  }

  /** Receipts come in order, so an earlier command that has none could not be read. */
  confirm(ref: number): void {
    for (const one of this.outbox.take((one) => one.ref <= ref))
      if (one.ref < ref) this.fail(one.command, "bad_message");
  }

  refuse({ code, command: kind }: Refused): void {
    const oldest = this.outbox.waiting.value.find(({ command }) => command.t === kind);
    this.outbox.take((one) => one === oldest);
    const { command, resent } = oldest ?? {};
    if (code !== "stale") {
      if (!(resent && ALREADY_DONE.includes(code))) this.fail(command, code);
    } else if (command?.t === "move") {
      const overtaken = this.visit.turn.wasOvertaken(command);
      if (overtaken ?? resent) this.fail(command, overtaken ? "stale" : "unsure");
    }
    this.takeCardBack();
  }

  private fail(command: Command | undefined, why: Trouble): void {
    if (command?.t === "say") this.visit.talk.giveBack(command.text);
    if (command?.t !== "entropy") this.visit.replies.show(why);
    this.takeCardBack();
  }

  private takeCardBack(): void {
    if (!this.visit.turn.sent.value) this.visit.scene.takeBack();
  }
}
