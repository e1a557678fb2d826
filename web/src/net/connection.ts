import type { ClientMessage, Hello, ServerMessage } from "../protocol";

const PING_AFTER_MS = 2000;
const DEAD_AFTER_MS = 2000;
const MAX_TIMEOUT_MS = 15_000;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 1200;

export interface Listener {
  hello(): Hello;
  receive(message: ServerMessage): void;
  dropped(): void;
}

/** A socket that notices when it is dead, and reconnects. */
export class Connection {
  private socket: WebSocket | null = null;
  private receivedAt = 0;
  /** When we began to wait for an answer, or 0. */
  private askedAt = 0;
  private failures = 0;
  private retry = 0;
  private readonly watch = setInterval(() => this.check(), 250);
  private readonly stopped = new AbortController();

  constructor(private readonly listener: Listener) {
    const wake = () => (this.socket ? this.check() : this.open());
    for (const event of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(event, wake, { signal: this.stopped.signal });
    }
    this.open();
  }

  send(message: ClientMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    this.stopped.abort();
    clearInterval(this.watch);
    this.release();
  }

  private open(): void {
    this.release();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.socket = socket;
    this.askedAt = Date.now();
    socket.onopen = () => this.send(this.listener.hello());
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      this.receivedAt = Date.now();
      this.askedAt = 0;
      if (message.t === "view" || message.t === "door") this.failures = 0;
      if (message.t === "closed") message.retry ? this.drop() : this.close();
      this.listener.receive(message);
    };
  }

  private check(): void {
    if (!this.socket) return;
    // A slow network gets more time at each try.
    const timeout = Math.min(MAX_TIMEOUT_MS, DEAD_AFTER_MS * (1 + this.failures));
    if (this.askedAt) {
      if (Date.now() - this.askedAt > timeout) this.drop();
    } else if (Date.now() - this.receivedAt > PING_AFTER_MS) {
      this.askedAt = Date.now();
      this.send({ t: "ping" });
    }
  }

  private drop(): void {
    this.release();
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    const wait = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.retry = setTimeout(() => this.open(), wait);
    this.listener.dropped();
  }

  private release(): void {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
