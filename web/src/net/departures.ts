import { signal } from "@preact/signals";
import type { Answer, Trouble } from "./api";
import { Connection, type Listener } from "./connection";
import type { Command } from "./outbox";

const NO_SEAT_THERE: Trouble[] = ["left", "removed", "seat_moved", "unknown_table", "invitation_changed"];

interface Departure {
  code: string;
  guest?: string;
  /** Its table could not be reached at the first try. */
  delayed: boolean;
  end(answer: Answer<object>): void;
}

/** Tables that this page has left, and that have yet to say that they know. */
export const departures = signal<Departure[]>([]);

/** Sends `commands`, of which the last is `leave`, until the table has them: on a visit's connection, or a new one. */
export function depart(code: string, commands: Command[], guest?: string, visit?: Connection): Promise<Answer<object>> {
  stay(code, guest);
  return new Promise((resolve) => {
    const departure: Departure = {
      code,
      guest,
      delayed: visit?.broken ?? false,
      end(answer) {
        connection.close();
        departures.value = departures.value.filter((other) => other !== departure);
        resolve(answer);
      },
    };
    const sendAll = () => commands.forEach((command) => void connection.send(command));
    const listener: Listener = {
      hello: (device) => ({ t: "hello", code, ...(guest ? { device: guest, browser: device } : { device }) }),
      receive(message) {
        if (message.t === "view") sendAll();
        if (message.t === "door") departure.end({ body: {} });
        if (message.t === "closed" && !message.retry)
          departure.end(NO_SEAT_THERE.includes(message.code) ? { body: {} } : { trouble: message.code });
      },
      dropped() {
        departure.delayed = true;
        departures.value = [...departures.value];
      },
    };
    const connection = visit ?? new Connection(listener);
    connection.listener = listener;
    departures.value = [...departures.value, departure];
    sendAll();
  });
}

/** For a player who is back at a table before it has heard that they left. */
export function stay(code: string, guest?: string): void {
  departures
    .peek()
    .find((one) => one.code === code && one.guest === guest)
    ?.end({ body: {} });
}
