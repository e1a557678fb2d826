import { computed, signal } from "@preact/signals";
import { draft, load, remembered, save } from "../browser/storage";
import type { ChatLine, Notice, Reacted, Say, TableInfo } from "../protocol";

/** A notice, with the table as it stood just after. */
export interface Told extends Notice {
  t: "notice";
  table: TableInfo;
}

const KEPT_LINES = 100;
const KEPT_NOTICES = 20;
const KEPT_MUTES = 100;
const KEPT_READ_MARKS = 50;
const BUBBLE_MS = 3500;
const NOTICE_MS = 5000;
// A name can be a message too.
const COMINGS_AND_GOINGS: Notice["what"][] = ["seated", "watching", "waiting", "left", "back"];

// Each is a table's key and a person's id.
const mutes = remembered<string[]>("mutes", []);
// For a table's key and a reader's id, the number of the last line that they have read.
const readMarks = () => load<[reader: string, number: number][]>("read", []);

/** Chat, reactions and notices, without the talk of the people whom this browser has muted. */
export class Talk {
  /** What each person has just said, by id. */
  readonly bubbles = signal<Record<number, ChatLine | Reacted>>({});
  /** What has just happened. */
  readonly fresh = signal<Told[]>([]);
  readonly readUpTo = signal(0);
  private readonly all = signal<(ChatLine | Told)[]>([]);
  readonly lines = computed(() => this.all.value.filter((line) => this.isHeard(line)));
  readonly unread = computed(() => this.firstAfter(this.readUpTo.value) !== undefined);
  private table = "";
  private you = 0;

  /** The line that is being typed. */
  get draft() {
    return draft(`chat ${this.table} ${this.you}`);
  }

  get lastNumber(): number {
    return Math.max(0, ...this.all.value.map((line) => (line.t === "chat" && line.number) || 0));
  }

  /** Whether a line that awaits its receipt is here already. */
  has({ text, after = 0 }: Say): boolean {
    return this.all.value.some(
      (line) => line.t === "chat" && line.id === this.you && line.text === text && (line.number ?? 0) > after,
    );
  }

  /** Puts a line that was not sent back in the box, before whatever has been typed since. */
  giveBack(text: string): void {
    this.draft.keep([text, this.draft.text].filter(Boolean).join(" "));
  }

  reset({ key, code }: TableInfo, you: number, lines: ChatLine[]): void {
    this.table = key ?? code;
    this.you = you;
    // Mutes that were stored under the invitation.
    if (mutes.value.some((mute) => mute.startsWith(code)))
      mutes.value = mutes.value.map((mute) => mute.replace(code, this.table));
    this.readUpTo.value = new Map(readMarks()).get(`${this.table} ${you}`) ?? 0;
    const known = this.lastNumber;
    this.add(lines.filter(({ number = Infinity }) => number > known));
  }

  receive(said: ChatLine | Reacted): void {
    if (said.t === "chat") this.add([said]);
    if (this.isMuted(said.id)) return;
    this.bubbles.value = { ...this.bubbles.value, [said.id]: said };
    setTimeout(() => {
      this.bubbles.value = Object.fromEntries(Object.entries(this.bubbles.value).filter(([, other]) => other !== said));
    }, BUBBLE_MS);
  }

  announce(table: TableInfo): void {
    const told = (table.notices ?? []).map((notice): Told => ({ ...notice, t: "notice", table }));
    if (!told.length) return;
    const repeated = (old: ChatLine | Told) =>
      old.t === "notice" && told.some(({ what, name, by }) => what === old.what && name === old.name && by === old.by);
    this.all.value = this.all.value.filter((old) => !repeated(old));
    this.add(told);
    const outdated = (old: Told) => told.some(({ what, id }) => (id ? id === old.id : what === old.what));
    this.fresh.value = [
      ...this.fresh.value.filter((old) => !outdated(old)),
      ...told.filter((one) => this.isHeard(one)),
    ];
    setTimeout(() => {
      this.fresh.value = this.fresh.value.filter((other) => !told.includes(other));
    }, NOTICE_MS);
  }

  /** Someone else's first line past this number. */
  firstAfter(number: number): ChatLine | Told | undefined {
    return this.lines.value.find((line) => line.t === "chat" && line.id !== this.you && (line.number ?? 0) > number);
  }

  markRead(): void {
    const reader = `${this.table} ${this.you}`;
    this.readUpTo.value = this.lastNumber;
    const others = readMarks().filter(([other]) => other !== reader);
    save("read", [...others, [reader, this.readUpTo.value]].slice(-KEPT_READ_MARKS));
  }

  isMuted(id: number): boolean {
    return mutes.value.includes(`${this.table} ${id}`);
  }

  mute(id: number, on: boolean): void {
    const key = `${this.table} ${id}`;
    mutes.value = on ? [...mutes.value.slice(1 - KEPT_MUTES), key] : mutes.value.filter((other) => other !== key);
  }

  private isHeard(line: ChatLine | Told): boolean {
    return !this.isMuted(line.id ?? 0) || (line.t === "notice" && !COMINGS_AND_GOINGS.includes(line.what));
  }

  /** Notices never push chat out. */
  private add(lines: (ChatLine | Told)[]): void {
    const all = [...this.all.value, ...lines];
    const latest = (kind: string, count: number) => all.filter(({ t }) => t === kind).slice(-count);
    const kept = [...latest("chat", KEPT_LINES), ...latest("notice", KEPT_NOTICES)];
    this.all.value = all.filter((line) => kept.includes(line));
  }
}
