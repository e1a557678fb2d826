import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "lastcard.";

/** The second lasts as long as its tab. */
type Shelf = "localStorage" | "sessionStorage";

export function load<T>(key: string, otherwise: T, shelf: Shelf = "localStorage"): T {
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function save(key: string, value: unknown, shelf: Shelf = "localStorage"): void {
  try {
    window[shelf].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // With storage blocked, a game still lasts as long as the page.
  }
}

/** A signal that is saved whenever it changes. */
export function remembered<T>(key: string, otherwise: T, shelf?: Shelf): Signal<T> {
  let saved = load(key, otherwise, shelf);
  const value = signal(saved);
  effect(() => {
    if (value.value === saved) return;
    saved = value.value;
    save(key, saved, shelf);
  });
  return value;
}

const drafts = remembered<Record<string, string | undefined>>("drafts", {}, "sessionStorage");

/** What has been typed into a box and not yet sent. It outlasts the box, and a reload. */
export const draft = (key: string) => ({
  text: drafts.value[key],
  keep(text?: string) {
    drafts.value = { ...drafts.peek(), [key]: text };
  },
});
