import { signal } from "@preact/signals";
import { load, save } from "../browser/storage";
import type { Answer, Trouble } from "./api";
import { Connection, type Listener } from "./connection";
import type { Command } from "./outbox";

const NO_SEAT_THERE: Trouble[] = ["left", "removed", "seat_moved", "unknown_table", "invitation_changed"];

interface Place {
  code: string;
  /** The table's, where it is known. Such a departure is stored, and goes on at the next visit to the home page. */
  key?: string;
  guest?: string;
}

interface Plan extends Place {
  /** The last is `leave`. */
  commands: Command[];
}

interface Departure extends Plan {
  /** Its table could not be reached at the first try. */
  delayed: boolean;
  end(answer: Answer<object>): void;
}

/** Tables that this page has left, and that have yet to say that they know. */
export const departures = signal<Departure[]>([]);

const isAt = (place: Place) => (other: Place) =>
  other.guest === place.guest && (other.code === place.code || (!!place.key && other.key === place.key));
const stored = () => load<Plan[]>("departures", []);

/** Calls a departure off, in every tab, for a player who is back before their table has heard of it. */
export function stay(place: Place): void {
  if (stored().some(isAt(place)))
    save(
      "departures",
      stored().filter((other) => !isAt(place)(other)),
    );
  departures.peek().find(isAt(place))?.end({ trouble: "not_now" });
}

/** Sends the commands until the table has them: on a visit's connection, or on a new one. */
export function depart(plan: Plan, visit?: Connection): Promise<Answer<object>> {
  const { code, key, guest, commands } = plan;
  stay(plan);
  if (key) save("departures", [...stored(), plan]);
  const wasStored = stored().some(isAt(plan));
  return new Promise((resolve) => {
    const departure: Departure = {
      ...plan,
      delayed: visit?.broken ?? false,
      end(answer) {
        connection.close();
        departures.value = departures.value.filter((other) => other !== departure);
        stay(plan);
        resolve(answer);
      },
    };
    const sendAll = () => {
      if (wasStored && !stored().some(isAt(plan))) stay(plan);
      else for (const command of commands) connection.send(command);
    };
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

/** Takes up those that a closed page left unfinished. */
export function resumeDepartures(): void {
  for (const plan of stored()) if (!departures.peek().some(isAt(plan))) depart(plan);
}
