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

/** The seats, and where that leaves the centre: from `above` down, and so wide. */
interface Seating {
  seats: Box[];
  above: number;
  across: number;
  /** The share of the spare height that goes above the centre. */
  sink: number;
}

let last: { asked: string; seating: Seating } | undefined;

/** Seats the opponents within the arena's `leastHeight`, and gives the centre all that is left of its present one. */
export function ring(arena: Box, leastHeight: number, options: RingOptions): Ring {
  const least = { ...arena, height: leastHeight };
  const asked = JSON.stringify([least, options]);
  if (last?.asked !== asked) last = { asked, seating: search(least, options) };
  return { seats: last.seating.seats, centre: centreIn(arena, last.seating, options) };
}

function centreIn(arena: Box, { above, across, sink }: Omit<Seating, "seats">, { maxPile }: RingOptions): Box {
  const pile = Math.min(maxPile, across / CENTRE.width, (arena.height - above) / CENTRE.height);
  const [width, height] = [pile * CENTRE.width, pile * CENTRE.height];
  const y = arena.y + above + (arena.height - above - height) * sink;
  return { x: arena.x + (arena.width - width) / 2, y, width, height };
}

/** Tries each seat size and each number of seats down the sides, and keeps the best balance with the pile. */
function search(arena: Box, options: RingOptions): Seating {
  const { opponents, seat, maxScale, maxPile } = options;
  const idealPerSide = Math.min(2, Math.floor(opponents / 3));
  let best = {
    score: Number.NEGATIVE_INFINITY,
    seating: { seats: [], above: 0, across: arena.width, sink: 0 } as Seating,
  };
  for (let scale = maxScale; scale > 0.2; scale -= 0.02) {
    for (let perSide = 0; perSide <= options.maxPerSide && 2 * perSide < opponents; perSide++) {
      for (const between of [true, false]) {
        const placed = place(arena, options, seat.width * scale, seat.height * scale, perSide, between);
        if (!placed) continue;
        const seats = scale / maxScale;
        const pile = centreIn(arena, placed, options).width / CENTRE.width / maxPile;
        const unreadable = Math.max(0, 60 - seat.width * scale) / 10;
        const score = Math.min(seats, pile) + (seats + pile) / 4 - Math.abs(perSide - idealPerSide) / 14 - unreadable;
        if (score > best.score) best = { score, seating: placed };
      }
    }
  }
  return best.seating;
}

/** The centre goes `between` the side seats, or else below them. */
function place(arena: Box, options: RingOptions, width: number, height: number, perSide: number, between: boolean) {
  const onTop = options.opponents - 2 * perSide;
  const cornersFree = perSide > 0 && (onTop + 2) * width <= arena.width;
  const sideTop = cornersFree ? height * 0.55 : height;
  const sideEnd = perSide ? sideTop + perSide * height : height;
  if (onTop * width > arena.width || sideEnd > arena.height) return null;

  const above = between ? height : sideEnd;
  const room = { above, across: arena.width - (between && perSide ? 2 * width : 0), sink: between ? 0.5 : 0.6 };
  const spare = arena.height - above - centreIn(arena, room, options).height;
  const droop = cornersFree || !perSide ? Math.min(height * 0.3, spare / 3) : 0;
  const gap = spare * room.sink;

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
  return { ...room, seats: [...left, ...top, ...side.map((y) => at(arena.width - width, y))] };
}
