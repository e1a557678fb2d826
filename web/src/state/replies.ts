import { computed, effect, signal } from "@preact/signals";
import type { Trouble } from "../net/api";

const READING_MS = 4000;
// These tell of what has happened, perhaps while their reader looked elsewhere. All others tell how things stand.
const OF_THE_PAST: Trouble[] = ["turned_away", "knock_lapsed", "unsure", "stale", "late_call"];
// These rest on nothing at the table.
const OF_THE_SENDER = /^(chat_|name_|too_fast|asked_too_often|still_sending)/;

/** Whatever a reply can rest on, as text: all that lasts a round, and all that can change at any moment. */
export type Facts = () => { slow: string; quick: string };

/**
 * Why the player's last act came to nothing. It goes with their next act, or as soon as the facts that it rests on
 * change. If it is not of the past, it also goes once it has been read.
 */
export class Replies {
  private readonly last = signal<{ trouble: Trouble; lasting: boolean; facts: string } | null>(null);
  readonly shown = computed(() => {
    const reply = this.last.value;
    return reply && reply.facts === this.factsFor(reply.trouble) ? reply : null;
  });

  constructor(private readonly facts: Facts) {
    // Facts can come round again, and must not bring a reply back.
    effect(() => {
      if (!this.shown.value) this.clear();
    });
  }

  show(trouble: Trouble): void {
    const lasting = OF_THE_PAST.includes(trouble);
    const reply = { trouble, lasting, facts: this.factsFor(trouble) };
    this.last.value = reply;
    if (!lasting) setTimeout(() => this.last.value === reply && this.clear(), READING_MS);
  }

  clear(): void {
    this.last.value = null;
  }

  private factsFor(trouble: Trouble): string {
    const { slow, quick } = this.facts();
    return OF_THE_PAST.includes(trouble) || OF_THE_SENDER.test(trouble) ? slow : slow + quick;
  }
}
