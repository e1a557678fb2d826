import { load, save } from "../browser/storage";
import { randomHex } from "../net/identity";
import type { Outbox } from "../net/outbox";
import type { MatchInfo, TableInfo } from "../protocol";

/** How a browser stood as the cards were dealt: with no seat, its randomness still on its way, or that acknowledged. */
export type Standing = "watching" | "late" | "heard";

/**
 * A hash that this browser was shown before a deal, and the randomness that it answered. If it then saw the deal, also
 * the name of the round that came of it, and how it stood.
 */
export type Note = [hash: string, entropy: string, round?: string, standing?: Standing];

const KEPT_DEALS = 300;
// On a connection that shows no trouble, nothing is on its way for so long.
const LATE_MS = 8000;

const notes = () => load<Note[]>("deals", []);
const nameOf = ({ replay, round }: Pick<MatchInfo, "replay" | "round">) => `${replay}/${round}`;

function keep(note: Note): Note {
  save("deals", [...notes().filter(([hash]) => hash !== note[0]), note].slice(-KEPT_DEALS));
  return note;
}

/** Answers each hash that a table promises with this browser's randomness, and notes what became of it. */
export class Deals {
  /** Since the last break in the connection, after which the server may have lost the answer. */
  private promised?: { hash: string; sent: string };

  constructor(private readonly outbox: Outbox) {}

  forget(): void {
    this.promised = undefined;
  }

  follow({ next_hash: hash, match }: TableInfo, seated: boolean): void {
    if (this.promised && this.promised.hash !== hash && match) this.noteDeal(this.promised, match);
    if (this.promised?.hash !== hash) this.promised = { hash, sent: "" };
    if (!seated || this.promised.sent) return;
    const [, value] = notes().find((note) => note[0] === hash && note[1]) ?? keep([hash, randomHex(16)]);
    this.promised.sent = value;
    this.outbox.add({ t: "entropy", hash, value });
  }

  private noteDeal({ hash, sent }: { hash: string; sent: string }, match: MatchInfo): void {
    const [, stored = "", , noted] = notes().find((note) => note[0] === hash) ?? [];
    // Another tab of this browser may have answered first, or be the one with the seat.
    if (noted && (match.entropy.includes(stored) || !sent)) return;
    const late = this.outbox.waiting.value.some(
      ({ command, at }) => command.t === "entropy" && Date.now() - at < LATE_MS,
    );
    keep([hash, sent || stored, nameOf(match), sent ? (late ? "late" : "heard") : "watching"]);
  }
}

/** By the round's name first, so that a hash which has been swapped is still found. */
export function noteOf(round: Pick<MatchInfo, "replay" | "round" | "hash">): Note | undefined {
  return notes().findLast((note) => note[2] === nameOf(round)) ?? notes().find(([hash]) => hash === round.hash);
}
