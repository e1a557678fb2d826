import { useLayoutEffect, useState } from "preact/hooks";

// Rendering a whole deal or scoreboard in one frame makes a slow phone stutter.
const RENDERS_PER_FRAME = 2;

const waiting = new Set<() => void>();
let rendered = 0;

function claimRender(): boolean {
  if (rendered === RENDERS_PER_FRAME) return false;
  if (rendered++ === 0) requestAnimationFrame(() => setTimeout(nextFrame));
  return true;
}

function nextFrame(): void {
  rendered = 0;
  for (const render of waiting) {
    if (!claimRender()) break;
    waiting.delete(render);
    render();
  }
}

/** False, for a frame or a few, while other new components use up the budget. */
export function useFrameBudget(exempt = false): boolean {
  const [ready, setReady] = useState(() => exempt || claimRender());
  useLayoutEffect(() => {
    const render = () => setReady(true);
    if (!ready) waiting.add(render);
    return () => void waiting.delete(render);
  }, [ready]);
  return ready;
}
