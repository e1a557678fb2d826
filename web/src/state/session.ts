import { batch, computed, effect, signal } from "@preact/signals";
import { navigate, tabState, updateTab } from "../browser/router";
import type { Trouble } from "../net/api";
import { Connection } from "../net/connection";
import { depart, stay } from "../net/departures";
import { keepGuest } from "../net/identity";
import { operatorToken } from "../net/operator";
import type { Command } from "../net/outbox";
import { reloadUnlessBuild } from "../net/upgrade";
import type { Code, Door, FullView, Hello, ServerMessage, TableInfo } from "../protocol";
import { Deals } from "./deals";
import { byMove } from "./history";
import { SeatMove } from "./move";
import { welcome } from "./reach";
import { Replies } from "./replies";
import { Scene } from "./scene";
import { Sender } from "./sender";
import { Talk } from "./talk";
import { Turn } from "./turn";

// Longer than a restart or a change of network.
const LASTING_MS = 6000;

/** One visit to a table: all that the server has told us. */
export class Session {
  readonly door = signal<Door | null>(null);
  readonly table = signal<TableInfo | null>(null);
  readonly you = signal(0);
  /** Why the connection is down, while it is. */
  readonly outage = signal<Trouble | null>(null);
  /** The outage is no passing one. */
  readonly cutOff = signal(false);
  /** Why the visit is over. */
  readonly ended = signal<Code | null>(null);
  /** When the clock runs out, by `performance.now()`. */
  readonly deadline = signal<number | null>(null);
  /** When silence agrees to a request to host, likewise. */
  readonly hostDeadline = signal(0);
  readonly transferToken = signal<string | null>(null);
  /** This tab was opened on a seat that the browser already had. */
  readonly returned = signal(false);

  /** -1 for a watcher. */
  readonly seat = computed(() => this.table.value?.seats.findIndex(({ id }) => id === this.you.value) ?? -1);
  readonly member = computed(() => {
    const { seats = [], watchers = [] } = this.table.value ?? {};
    return [...seats, ...watchers].find(({ id }) => id === this.you.value);
  });
  readonly isHost = computed(() => this.table.value?.host === this.you.value);
  readonly hostName = computed(
    () => this.table.value?.seats.find(({ id }) => id === this.table.value?.host)?.name ?? "",
  );
  /** The outage, with what to do about one that lasts. */
  readonly outageAdvice = computed<Trouble | null>(() => {
    if (!this.cutOff.value) return this.outage.value;
    if (welcome.value?.tunnelled) return this.outage.value === "not_shared" ? "link_closed" : "link_changed";
    return welcome.value?.command ? "stopped_here" : this.outage.value;
  });
  readonly blockedBy = computed<Trouble | null>(() => {
    const table = this.table.value;
    return this.outage.value ?? (table?.match?.result ? "round_over" : table?.paused ? "paused" : null);
  });

  private readonly sender: Sender = new Sender(this, (command) => this.connection.send(command));
  readonly outbox = this.sender.outbox;
  readonly replies: Replies = new Replies(() => {
    const { phase, paused, host, seats, next_hash } = this.table.value ?? {};
    const quick = [this.outage.value, paused, host, seats?.length, this.door.value?.state, this.turn.moves.value];
    return { slow: `${phase} ${next_hash}`, quick: quick.join() };
  });
  readonly scene = new Scene();
  readonly turn: Turn = new Turn(this);
  readonly talk = new Talk();
  readonly move: SeatMove;

  private readonly guest = tabState().guest;
  private readonly connection: Connection;
  private readonly stopFollowing: (() => void)[];
  private readonly deals = new Deals(this.outbox);
  private leaving = false;
  private transferTimer = 0;

  constructor(
    public code: string,
    transfer?: string,
  ) {
    this.move = new SeatMove(transfer);
    stay({ code, guest: this.guest });
    this.connection = new Connection({
      hello: (device): Hello => ({
        t: "hello",
        code: this.code,
        ...(this.guest ? { device: this.guest, browser: device } : { device }),
        token: operatorToken.value,
        ...this.move.hello(),
      }),
      replaced: () => {
        this.sender.behind = true;
        this.deals.forget();
      },
      receive: (message) => batch(() => this.receive(message)),
      dropped: () => {
        this.outage.value ??= "offline";
        this.deals.forget();
      },
    });
    const token = operatorToken.value;
    this.stopFollowing = [
      // After a restart, the new token comes in another tab.
      operatorToken.subscribe((now) => now !== token && this.connection.restart()),
      effect(() => {
        const outage = this.outage.value;
        this.cutOff.value = outage === "not_shared";
        const unexplained = outage === "offline" || outage === "restarting";
        const timer = unexplained ? setTimeout(() => (this.cutOff.value = true), LASTING_MS) : 0;
        return () => clearTimeout(timer);
      }),
    ];
  }

  send(command: Command): void {
    this.sender.send(command);
  }

  acceptMove(): void {
    this.move.stage.value = { at: "moving" };
    this.connection.restart();
  }

  endMove(): void {
    this.move.stage.value = null;
    updateTab({}, location.pathname);
  }

  close(): void {
    for (const stop of this.stopFollowing) stop();
    if (!this.leaving) this.connection.close();
  }

  /** The connection lives on until the table knows, and has whatever the player last said. */
  async leave(): Promise<void> {
    this.leaving = true;
    const commands: Command[] = [...this.outbox.all("rename"), ...this.outbox.all("say"), { t: "leave" }];
    const place = { code: this.code, key: this.table.value?.key, guest: this.guest };
    if ((await depart({ ...place, commands }, this.connection)).body) this.outbox.take(() => true);
  }

  private receive(message: ServerMessage): void {
    switch (message.t) {
      case "welcome":
        welcome.value = message;
        this.sender.receipts = !!message.receipts;
        if (reloadUnlessBuild(message.build)) this.connection.answerProbes();
        break;
      case "pong":
        if (this.outage.value === "offline") this.outage.value = null;
        break;
      case "door":
        if (this.door.value?.knock && !message.knock && !this.outbox.all("withdraw").length)
          this.replies.show("knock_lapsed");
        this.door.value = message;
        this.table.value = this.outage.value = null;
        updateTab({ known: true });
        this.sender.catchUp();
        break;
      case "view":
        this.applyView(message);
        break;
      case "table":
        this.applyTable(message);
        break;
      case "update": {
        const samePosition = message.board.position === this.scene.board.value?.position;
        const move = { events: message.events, players: this.table.value?.seats, standIn: message.stand_in };
        this.scene.advance(this.seat.value, message.board, move, message.hand);
        this.turn.offer(message.legal ?? [], samePosition);
        this.sender.followBoard();
        this.setClock(message.clock_ms);
        break;
      }
      case "chat":
      case "reaction":
        this.talk.receive(message);
        break;
      case "hint":
        if (message.position === this.scene.board.value?.position) this.turn.hint.value = message.move;
        break;
      case "transfer":
        this.transferToken.value = message.token;
        clearTimeout(this.transferTimer);
        this.transferTimer = setTimeout(() => (this.transferToken.value = null), message.seconds * 1000);
        break;
      case "offer":
        this.move.stage.value = { at: "offered", name: message.name };
        break;
      case "receipt":
        this.sender.confirm(message.ref);
        break;
      case "refused":
        if (message.command === "hello") this.move.stage.value = { at: "refused", why: message.code };
        else this.sender.refuse(message);
        break;
      case "closed":
        if (message.retry) this.outage.value = message.code;
        // The link that moves a seat is still good, so it is opened again.
        else if (message.code === "invitation_changed" && this.move.stage.value?.at === "offered")
          navigate(location.pathname + location.hash, tabState());
        else this.ended.value = message.code;
    }
  }

  private applyView(view: FullView): void {
    this.you.value = view.you;
    this.door.value = this.outage.value = null;
    if (!tabState().known && !this.move.token) this.returned.value = true;
    const seated = { events: view.recent.length, players: view.table.seats };
    this.turn.offer(view.legal, view.board?.position === this.scene.board.value?.position);
    this.scene.reset(view.board, view.hand, byMove(view.recent, [...(view.lineups ?? []), seated]));
    this.talk.reset(view.table, view.you, view.chat);
    stay({ code: view.table.code, key: view.table.key, guest: this.guest });
    this.table.value = view.table;
    this.sender.catchUp(`${view.table.key} ${view.you}`);
    this.applyTable(view.table);
    if (this.move.stage.value?.at === "moving" && this.seat.value >= 0) this.move.stage.value = null;
    updateTab({ known: true }, `/t/${this.code}${this.move.stage.value ? location.hash : ""}`);
    if (tabState().deal && view.table.phase === "lobby") this.send({ t: "start" });
  }

  private applyTable(table: TableInfo): void {
    this.table.value = table;
    this.setClock(table.clock_ms);
    this.hostDeadline.value = performance.now() + (table.host_request?.ms ?? 0);
    this.talk.announce(table);
    if (table.code !== this.code) updateTab({}, `/t/${table.code}`);
    this.code = table.code;
    if (table.match && tabState().deal) updateTab({ deal: false });
    if (!table.match) this.scene.reset(null, [], []);
    const name = this.member.value?.name;
    if (name && this.guest) keepGuest({ secret: this.guest, code: table.key ?? table.code, name });
    this.deals.follow(table, this.seat.value >= 0);
  }

  private setClock(ms: number | null | undefined): void {
    this.deadline.value = typeof ms === "number" ? performance.now() + ms : null;
  }
}
