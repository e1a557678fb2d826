import { signal } from "@preact/signals";
import { load, save } from "../browser/storage";
import type { Awake, ClientMessage, Hello, Ping } from "../protocol";

export type Command = Exclude<ClientMessage, Hello | Ping | Awake>;
type Kind = Command["t"];

export interface Unanswered {
  command: Command;
  ref: number;
  at: number;
  /** On how many further sockets it has been sent. */
  resent: number;
}

// The server would count these twice. All others set a value, or name what they answer.
const COUNTING: Kind[] = ["add_bot", "shuffle", "react"];
// These are the player's own business. Any other, if it came much later, would surprise the table.
const NEVER_LATE: Kind[] = ["move", "ready", "say", "rename", "entropy"];
const LATE_MS = 30_000;
// In case it is the command that breaks the connection.
const MAX_RESENT = 5;

/** Keeps each command until the server's receipt for it, so that a cut loses none and repeats none. */
export class Outbox {
  readonly waiting = signal<Unanswered[]>([]);
  private lastRef = 0;
  private key = "";

  constructor(private readonly transmit: (command: Command, ref: number) => void) {}

  /** Those of one kind, oldest first. */
  all<K extends Kind>(kind: K): Extract<Command, { t: K }>[] {
    return this.waiting.value.flatMap(({ command }) => (command.t === kind ? [command as never] : []));
  }

  /** Asking for the same again, while there is no answer, adds nothing. */
  add(command: Command): void {
    const repeated = JSON.stringify(this.all(command.t).at(-1)) === JSON.stringify(command);
    if (!repeated || command.t === "add_bot") this.send({ command, at: Date.now(), resent: 0 });
  }

  /** Takes out, and returns, those that `which` picks. */
  take(which: (one: Unanswered) => boolean): Unanswered[] {
    const taken = this.waiting.value.filter(which);
    if (taken.length) this.keep(this.waiting.value.filter((one) => !taken.includes(one)));
    return taken;
  }

  /** From now on it outlasts a reload, as this player's. Returns whether it took on any that they had left before. */
  keepFor(player: string): boolean {
    const key = `unanswered ${player}`;
    if (key === this.key) return false;
    const left = load<Unanswered[]>(key, [], "sessionStorage");
    const own = this.take(() => true);
    this.key = key;
    this.keep([...left, ...own]);
    return left.length > 0;
  }

  /** Sends on a new socket all that may be sent again, and returns the rest. */
  resume(): Command[] {
    const unanswered = this.take(() => true);
    const mayGo = ({ command: { t }, at, resent }: Unanswered) =>
      resent < MAX_RESENT && (NEVER_LATE.includes(t) || (!COUNTING.includes(t) && Date.now() - at < LATE_MS));
    const givenUp = unanswered.filter((one) => !mayGo(one));
    for (const one of unanswered) if (!givenUp.includes(one)) this.send({ ...one, resent: one.resent + 1 });
    return givenUp.map(({ command }) => command);
  }

  private send(one: Omit<Unanswered, "ref">): void {
    const ref = ++this.lastRef;
    this.keep([...this.waiting.value, { ...one, ref }]);
    this.transmit(one.command, ref);
  }

  private keep(waiting: Unanswered[]): void {
    this.waiting.value = waiting;
    if (this.key) save(this.key, waiting, "sessionStorage");
  }
}
