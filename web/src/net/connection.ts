import type { ClientMessage, Hello, ServerMessage } from "../protocol";
import { device } from "./identity";

const PING_AFTER_MS = 2000;
// Just before the server would ask, which saves it the asking.
const AWAKE_AFTER_MS = 4500;
const DEAD_AFTER_MS = 2000;
const MAX_TIMEOUT_MS = 15_000;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 1200;

export interface Listener {
  hello(device: string): Hello;
  receive(message: ServerMessage): void;
  dropped(): void;
}

/** A socket that notices when it is dead, and reconnects. */
export class Connection {
  private socket: WebSocket | null = null;
  private receivedAt = 0;
  private sentAt = 0;
  /** The server knows that this page answers its probes. */
  private probed = false;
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
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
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
    this.release();
  }

  /** Says hello afresh, on a new socket. */
  open(): void {
    this.release();
    this.probed = false;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.socket = socket;
    this.askedAt = Date.now();
    socket.onopen = async () => {
      const secret = await device();
      if (secret && socket === this.socket) this.send(this.listener.hello(secret));
    };
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      this.receivedAt = Date.now();
      this.askedAt = 0;
      if (message.t === "view" || message.t === "door") this.failures = 0;
      if (message.t === "probe") this.answerProbes();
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
    } else if (this.probed && Date.now() - this.sentAt > AWAKE_AFTER_MS) this.answerProbes();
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
