import { signal } from "@preact/signals";

/** What a tab remembers about its visit to a table. It survives a reload, and a new tab has none. */
export interface TabState {
  /** The seat was taken, or asked for, in this tab. */
  known?: boolean;
  /** "Play now" was pressed, and the deal has not come yet. */
  deal?: boolean;
  /** The secret of a second player on this browser. */
  guest?: string;
}

export const visit = signal({ path: location.pathname, number: 0 });

function arrive(): void {
  visit.value = { path: location.pathname, number: visit.value.number + 1 };
  scrollTo(0, 0);
}

addEventListener("popstate", arrive);

export function navigate(path: string, state: TabState = {}): void {
  history[path === location.pathname ? "replaceState" : "pushState"](state, "", path);
  arrive();
}

export const tabState = (): TabState => history.state ?? {};

/** Changes the address bar or the tab's state, and stays on the same screen. */
export function amendVisit(state: TabState, path = location.pathname): void {
  history.replaceState({ ...tabState(), ...state }, "", path);
}
