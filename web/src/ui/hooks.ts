import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isTyping } from "../browser/echoes";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Last Card` : "Last Card";
  }, [title]);
}

/** Takes the focus while the element is shown, and hands it back afterwards. */
export function useFocusWhileShown<T extends HTMLElement>(selector?: string) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    const shown = ref.current;
    // Someone who is typing keeps their place.
    if (!isTyping(before))
      (selector ? shown?.querySelector<HTMLElement>(selector) : shown)?.focus({ preventScroll: true });
    return () => {
      const now = document.activeElement;
      if (now === document.body || shown?.contains(now)) (before as HTMLElement | null)?.focus({ preventScroll: true });
    };
  }, [selector]);
  return ref;
}

export function useKeys(handle: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey || handle(event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

export function useSize<T extends HTMLElement>() {
  const ref = useRef<T>(null);
  const [size, setSize] = useState<{ width: number; height: number } | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
