import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, Trouble } from "../net/api";

const RETRY_MS = 2000;
const SLOW_MS = 2500;
// A request into a dead connection takes much longer to fail.
const HANGING_MS = 5000;
const READING_MS = 6000;

/** Asking again would not help. */
export const isFinal = (trouble?: Trouble): boolean => /^(bad_|unknown_|table_damaged)/.test(trouble ?? "");

/**
 * The answer to a request, which is made again whenever `key` changes, and every two seconds while it fails. The last
 * good `body` stays meanwhile, also if it was for another key.
 */
export function useAnswer<T>(request: () => Promise<Answer<T>>, key: unknown): { body?: T; trouble?: Trouble } {
  const [latest, setLatest] = useState<{ key?: unknown; body?: T; trouble?: Trouble }>({});
  useEffect(() => {
    let wanted = true;
    let timer = 0;
    const show = (answer: Answer<T>) => setLatest(({ body }) => ({ key, body, ...answer }));
    const slow = setTimeout(() => show({ trouble: "slow" }), SLOW_MS);
    const stop = () => {
      wanted = false;
      clearTimeout(timer);
      clearTimeout(slow);
    };
    const ask = async () => {
      timer = setTimeout(ask, HANGING_MS);
      const answer = await request();
      if (!wanted) return;
      stop();
      show(answer);
      wanted = !!answer.trouble && !isFinal(answer.trouble);
      if (wanted) timer = setTimeout(ask, RETRY_MS);
    };
    ask();
    return stop;
  }, [key]);
  return { body: latest.body, trouble: latest.key === key ? latest.trouble : undefined };
}

/** For the request that a press makes: one at a time. Its trouble is shown for long enough to be read. */
export function useRequest() {
  const running = useRef(false);
  const [{ busy, trouble }, setState] = useState<{ busy?: boolean; trouble?: Trouble }>({});
  useEffect(() => {
    const timer = trouble && setTimeout(() => setState({}), READING_MS);
    return () => clearTimeout(timer);
  }, [trouble]);
  const tell = (trouble?: Trouble) => setState({ trouble });
  const run = async <T>(request: () => Promise<Answer<T>>): Promise<T | undefined> => {
    if (running.current) return undefined;
    running.current = true;
    setState({ busy: true });
    const answer = await request();
    running.current = false;
    tell(answer.trouble);
    return answer.body;
  };
  return { run, tell, busy: !!busy, trouble };
}
