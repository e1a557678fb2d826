import { load, save } from "../browser/storage";

/** Unlike `randomUUID`, `getRandomValues` works over plain HTTP. */
export function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (n) => n.toString(16).padStart(2, "0")).join("");
}

export const device = load("device", randomHex(32));
save("device", device);

/** A further player on this browser, kept so that closing their tab does not lose their seat. */
export interface Guest {
  secret: string;
  code: string;
  name: string;
}

const KEPT_GUESTS = 20;

export const guestsAt = (code: string): Guest[] => load<Guest[]>("guests", []).filter((guest) => guest.code === code);

export function keepGuest(guest: Guest): void {
  const others = load<Guest[]>("guests", []).filter(({ secret }) => secret !== guest.secret);
  save("guests", [...others, guest].slice(-KEPT_GUESTS));
}
