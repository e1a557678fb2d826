import type { Box } from "./geometry";

/** The deck, the pile and the dial together, in widths of the pile's card. */
export const CENTRE = { width: 3.3, height: 1.72 };

export interface Ring {
  /** Clockwise, from the player's left. */
  seats: Box[];
  centre: Box;
}

interface RingOptions {
  opponents: number;
  seat: { width: number; height: number };
  maxScale: number;
  maxPile: number;
  maxPerSide: number;
}

let last: { asked: string; ring: Ring } | undefined;

/** Places the opponents around the centre. The last result is kept, because few moves resize the arena. */
export function ring(arena: Box, options: RingOptions): Ring {
  const asked = JSON.stringify([arena, options]);
  if (last?.asked !== asked) last = { asked, ring: search(arena, options) };
  return last.ring;
}

/** Tries each seat size and each number of seats down the sides, and keeps the best balance with the pile. */
function search(arena: Box, options: RingOptions): Ring {
  const { opponents, seat, maxScale, maxPile } = options;
  const idealPerSide = Math.min(2, Math.floor(opponents / 3));
  let best = { score: Number.NEGATIVE_INFINITY, ring: { seats: [], centre: arena } as Ring };
  for (let scale = maxScale; scale > 0.2; scale -= 0.02) {
    for (let perSide = 0; perSide <= options.maxPerSide && 2 * perSide < opponents; perSide++) {
      for (const between of [true, false]) {
        const placed = place(arena, options, seat.width * scale, seat.height * scale, perSide, between);
        if (!placed) continue;
        const seats = scale / maxScale;
        const pile = placed.centre.width / CENTRE.width / maxPile;
        const unreadable = Math.max(0, 60 - seat.width * scale) / 10;
        const score = Math.min(seats, pile) + (seats + pile) / 4 - Math.abs(perSide - idealPerSide) / 14 - unreadable;
        if (score > best.score) best = { score, ring: placed };
      }
    }
  }
  return best.ring;
}

/** The centre goes `between` the side seats, or else below them. */
function place(arena: Box, options: RingOptions, width: number, height: number, perSide: number, between: boolean) {
  const onTop = options.opponents - 2 * perSide;
  const cornersFree = perSide > 0 && (onTop + 2) * width <= arena.width;
  const sideTop = cornersFree ? height * 0.55 : height;
  const sideEnd = perSide ? sideTop + perSide * height : height;
  if (onTop * width > arena.width || sideEnd > arena.height) return null;

  const above = between ? height : sideEnd;
  const roomAcross = arena.width - (between && perSide ? 2 * width : 0);
  const pile = Math.min(options.maxPile, roomAcross / CENTRE.width, (arena.height - above) / CENTRE.height);
  const spare = arena.height - above - pile * CENTRE.height;
  const droop = cornersFree || !perSide ? Math.min(height * 0.3, spare / 3) : 0;
  const gap = between ? spare / 2 : spare * 0.6;
  const centre = {
    x: arena.x + (arena.width - pile * CENTRE.width) / 2,
    y: arena.y + above + gap,
    width: pile * CENTRE.width,
    height: pile * CENTRE.height,
  };

  const at = (x: number, y: number): Box => ({ x: arena.x + x, y: arena.y + y, width, height });
  const sideSpan = (between ? arena.height : above + gap) - sideTop;
  const sideY = (index: number) =>
    sideTop + (sideSpan - perSide * height) * ((index + 0.5) / (perSide + 0.5)) + index * height;
  const side = Array.from({ length: perSide }, (_, index) => sideY(index));
  const topSpan = Math.min(arena.width - (cornersFree ? 2 * width : 0), onTop * width * 2.2);
  const top = Array.from({ length: onTop }, (_, index) => {
    const offset = (index + 0.5) / onTop - 0.5;
    return at(arena.width / 2 + offset * topSpan - width / 2, droop * (2 * offset) ** 2);
  });
  const left = side.map((y) => at(0, y)).reverse();
  return { centre, seats: [...left, ...top, ...side.map((y) => at(arena.width - width, y))] };
}
