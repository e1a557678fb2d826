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
  /** In a rolling upgrade the table's node may be of another build, which refuses fields that it does not know. */
  sameBuild = true;
  /** The socket is new, and has yet to say how things stand. */
  behind = true;
  readonly outbox: Outbox = new Outbox((command, ref) => {
    this.transmit({ ...command, ...(this.sameBuild ? { ref } : { after: undefined }) });
    if (!this.sameBuild) this.confirm(ref);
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

  /** Call at each view or door. A socket's first has what the last one left unanswered sent again. */
  catchUp(): void {
    if (!this.behind) return;
    this.behind = false;
    for (const command of this.outbox.resume()) this.fail(command, "unsure");
  }

  confirm(ref: number): void {
    this.outbox.take((one) => one.ref === ref);
  }

  refuse({ code, command: kind }: Refused): void {
    // A message that could not be read is refused at once, and with no kind.
    const unread = code === "bad_message" && !kind && this.outbox.waiting.value.at(-1);
    const { command, resent } = this.outbox.take((one) => one.command.t === kind || one === unread) ?? {};
    const overtaken = command?.t === "move" && this.visit.turn.wasOvertaken(command);
    if (code === "stale" ? overtaken : !(resent && ALREADY_DONE.includes(code))) this.fail(command, code);
    else this.takeCardBack();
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
