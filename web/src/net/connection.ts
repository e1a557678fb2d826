import type { ClientMessage, Hello, ServerMessage } from "../protocol";
import { device } from "./identity";
import { Lookout } from "./lookout";

const CHECK_EVERY_MS = 125;
// When a stall ends, a handshake can come just behind the lookout's answer.
const HEAD_START_MS = 200;
const PING_AFTER_MS = 2000;
// Just before the server would ask, which saves it the asking.
const AWAKE_AFTER_MS = 4500;
const MIN_PATIENCE_MS = 2000;
const MAX_ROUND_TRIP_MS = 4000;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 1200;
// With no more failed sockets than this, no browser delays the next by as much as a second.
const MAX_GUESSES = 3;

/** As last measured. Until then, a slow link gets the benefit of the doubt. */
let roundTripMs = 2000;

function measured(ms: number): void {
  roundTripMs = Math.min(MAX_ROUND_TRIP_MS, ms);
}

const patienceMs = () => Math.max(MIN_PATIENCE_MS, 2 * roundTripMs);
// A round trip each for TCP, TLS and the request.
const handshakeMs = () => 3 * roundTripMs + 500;

export interface Listener {
  hello(device: string): Hello;
  /** A new socket has taken over. What was sent on the old one may or may not have arrived. */
  replaced?(): void;
  receive(message: ServerMessage): void;
  /** Until a view, a door or a pong comes. */
  dropped(): void;
}

/**
 * A socket that notices when it is silent, and reconnects. Silence may be a slow link or a stall, so no socket is
 * given up for that alone: the old one stays until a new one speaks, and a new one until the server is seen to be back.
 */
export class Connection {
  private live: WebSocket | null = null;
  /** On its way to replace the live one. It has waited `since` for its handshake, or for the answer to its hello. */
  private next: { socket: WebSocket; since: number } | null = null;
  private receivedAt = 0;
  private sentAt = 0;
  /** When the live socket was sent a ping that it has yet to answer, or 0. */
  private pingedAt = 0;
  private stalled = false;
  /** The server knows that this page answers its probes. */
  private probed = false;
  private failures = 0;
  private guesses = 0;
  /** Sockets given up because the server answered the lookout and not them. Each gives the next one longer. */
  private overtaken = 0;
  private retryAt = 0;
  private readonly watch = setInterval(() => this.check(), CHECK_EVERY_MS);
  private readonly stopped = new AbortController();
  private readonly lookout = new Lookout((ms) => {
    measured(ms);
    this.check();
  });

  constructor(public listener: Listener) {
    for (const event of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => this.check(), { signal: this.stopped.signal });
    }
    this.open();
  }

  get broken(): boolean {
    return !this.live || this.stalled;
  }

  /** It is lost if the socket is dead. See Outbox. */
  send(message: ClientMessage): void {
    if (this.live?.readyState !== WebSocket.OPEN) return;
    // Half an emoji, as a length limit can leave, would make the message unreadable.
    this.live.send(JSON.stringify(message, (_, value) => value?.replace?.(/\p{Cs}/gu, "") ?? value));
    this.sentAt = Date.now();
  }

  /** Has the server judge this page by its answers, which stop when it freezes and go on in a background tab. */
  answerProbes(): void {
    this.probed = true;
    this.send({ t: "awake" });
  }

  close(): void {
    this.stopped.abort();
    clearInterval(this.watch);
    this.setLive(null);
    this.setNext(null);
  }

  /** Says hello afresh, on a new socket. */
  restart(): void {
    if (this.stopped.signal.aborted) return;
    this.setLive(null);
    this.open();
  }

  private open(): void {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.setNext(socket);
    socket.onopen = async () => {
      this.setNext(socket);
      const secret = await device();
      if (secret && socket === this.next?.socket) socket.send(JSON.stringify(this.listener.hello(secret)));
    };
    socket.onclose = () => this.lose(socket);
    socket.onmessage = ({ data }) => this.receive(socket, JSON.parse(data));
  }

  private receive(socket: WebSocket, message: ServerMessage): void {
    const now = Date.now();
    this.receivedAt = now;
    if (socket === this.next?.socket) {
      measured(now - this.next.since);
      this.setLive(socket);
      this.setNext(null);
      this.listener.replaced?.();
    }
    // A stall can end with old messages from a socket that has since been closed, so it takes a pong to trust it.
    if (message.t === "pong" && this.stalled) this.setNext(null);
    if (message.t === "pong" && this.pingedAt) measured(now - this.pingedAt);
    if (message.t === "pong" || !this.stalled) [this.pingedAt, this.stalled] = [0, false];
    if (message.t === "view" || message.t === "door" || message.t === "pong")
      this.failures = this.guesses = this.overtaken = 0;
    if (message.t === "probe") this.answerProbes();
    if (message.t === "closed") message.retry ? this.lose(socket) : this.close();
    this.listener.receive(message);
  }

  private check(): void {
    const now = Date.now();
    if (this.live && !this.stalled) this.keepAlive(now);
    if (this.next && now - this.next.since > patienceMs() && !this.live) this.listener.dropped();
    if (this.broken && now >= this.retryAt) this.reconnect(now);
  }

  private keepAlive(now: number): void {
    if (this.pingedAt) {
      this.stalled = now - this.pingedAt > patienceMs();
      if (this.stalled) this.listener.dropped();
    } else if (now - this.receivedAt > PING_AFTER_MS) {
      this.pingedAt = now;
      this.send({ t: "ping" });
    } else if (this.probed && now - this.sentAt > AWAKE_AFTER_MS) this.answerProbes();
  }

  private reconnect(now: number): void {
    const { next, lookout } = this;
    if (next) {
      const connecting = next.socket.readyState === WebSocket.CONNECTING;
      const due = next.since + (connecting ? handshakeMs() : patienceMs()) * (1 + this.overtaken);
      if (lookout.answeredAt && now > Math.max(due, lookout.answeredAt + HEAD_START_MS)) {
        this.overtaken++;
        this.open();
      }
    } else if (lookout.answeredAt) this.open();
    // Not waiting for the lookout's answer saves a round trip.
    else if (lookout.hopeful && this.guesses++ < MAX_GUESSES) this.open();
    if (now - (this.next?.since ?? 0) > HEAD_START_MS) lookout.look(Math.max(MIN_PATIENCE_MS, handshakeMs()));
  }

  private lose(socket: WebSocket): void {
    if (socket === this.live) this.setLive(null);
    else this.setNext(null);
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    this.retryAt = Date.now() + Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++) * Math.random();
    this.listener.dropped();
  }

  private setLive(socket: WebSocket | null): void {
    discard(this.live);
    this.live = socket;
    this.pingedAt = 0;
    this.stalled = this.probed = false;
  }

  private setNext(socket: WebSocket | null): void {
    if (this.next && ![socket, this.live].includes(this.next.socket)) discard(this.next.socket);
    this.next = socket && { socket, since: Date.now() };
    this.lookout.reset();
  }
}

function discard(socket: WebSocket | null): void {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
}
