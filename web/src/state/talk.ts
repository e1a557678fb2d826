import { computed, signal } from "@preact/signals";
import { remembered } from "../browser/storage";
import type { ChatLine, Reacted } from "../protocol";

const KEPT_LINES = 100;
const KEPT_MUTES = 100;
const BUBBLE_MS = 3500;

// Each is a table's code and a person's id.
const mutes = remembered<string[]>("mutes", []);

/** Chat and reactions, without those of the people whom this browser has muted. */
export class Talk {
  readonly unread = signal(false);
  /** What each person has just said, by id. */
  readonly bubbles = signal<Record<number, ChatLine | Reacted>>({});
  private readonly all = signal<ChatLine[]>([]);
  readonly lines = computed(() => this.all.value.filter(({ id }) => !this.isMuted(id)));
  private table = "";

  reset(code: string, lines: ChatLine[]): void {
    this.table ||= code;
    this.all.value = lines;
  }

  receive(said: ChatLine | Reacted): void {
    if (said.t === "chat") this.all.value = [...this.all.value.slice(1 - KEPT_LINES), said];
    if (this.isMuted(said.id)) return;
    if (said.t === "chat") this.unread.value = true;
    this.bubbles.value = { ...this.bubbles.value, [said.id]: said };
    setTimeout(() => {
      this.bubbles.value = Object.fromEntries(Object.entries(this.bubbles.value).filter(([, other]) => other !== said));
    }, BUBBLE_MS);
  }

  isMuted(id: number): boolean {
    return mutes.value.includes(`${this.table} ${id}`);
  }

  mute(id: number, on: boolean): void {
    const key = `${this.table} ${id}`;
    mutes.value = on ? [...mutes.value.slice(1 - KEPT_MUTES), key] : mutes.value.filter((other) => other !== key);
  }

  /** A new invitation code does not undo a mute. */
  follow(code: string): void {
    if (!this.table || code === this.table) return;
    mutes.value = mutes.value.map((key) => key.replace(this.table, code));
    this.table = code;
  }
}
