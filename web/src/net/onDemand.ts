import { type ReadonlySignal, signal } from "@preact/signals";
import type { Answer } from "./api";

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;
const OFFLINE = { trouble: "offline" } as const;

/** Code that is fetched when a component or effect first reads it, and retried for as long as one does. */
export function onDemand<T>(load: () => Promise<T>): ReadonlySignal<Answer<T> | undefined> {
  let loading = false;
  let retries = 0;
  const attempt = async () => {
    if (answer.peek()?.body) return clearInterval(retries);
    if (loading) return;
    loading = true;
    // An import cannot be aborted, so a slow one is reported and may still arrive.
    const timeout = setTimeout(() => (answer.value = OFFLINE), TIMEOUT_MS);
    answer.value = await load().then(
      (body) => ({ body }),
      () => OFFLINE,
    );
    clearTimeout(timeout);
    loading = false;
  };
  const answer = signal<Answer<T> | undefined>(undefined, {
    watched() {
      if (!loading && answer.peek()?.trouble) answer.value = undefined;
      retries = setInterval(attempt, RETRY_MS);
      attempt();
    },
    unwatched: () => clearInterval(retries),
  });
  return answer;
}
