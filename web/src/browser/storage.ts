import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "lastcard.";

export function load<T>(key: string, otherwise: T): T {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // With storage blocked, a game still lasts as long as the page.
  }
}

/** A signal that is saved whenever it changes. */
export function remembered<T>(key: string, otherwise: T): Signal<T> {
  let saved = load(key, otherwise);
  const value = signal(saved);
  effect(() => {
    if (value.value === saved) return;
    saved = value.value;
    save(key, saved);
  });
  return value;
}
