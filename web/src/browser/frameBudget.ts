import { useLayoutEffect, useState } from "preact/hooks";

// Drawing a whole deal or scoreboard in one frame makes a slow phone stutter.
const FACES_PER_FRAME = 2;

const waiting = new Set<() => void>();
let drawn = 0;

function takeTurn(): boolean {
  if (drawn === FACES_PER_FRAME) return false;
  if (drawn++ === 0) requestAnimationFrame(() => setTimeout(nextFrame));
  return true;
}

function nextFrame(): void {
  drawn = 0;
  for (const draw of waiting) {
    if (!takeTurn()) break;
    waiting.delete(draw);
    draw();
  }
}

/** False, for a frame or a few, while other new cards are being drawn. */
export function useTurnToDraw(): boolean {
  const [ready, setReady] = useState(takeTurn);
  useLayoutEffect(() => {
    const draw = () => setReady(true);
    if (!ready) waiting.add(draw);
    return () => void waiting.delete(draw);
  }, [ready]);
  return ready;
}
