import { fan, LEAST, type Slot } from "./fan";
import { type Box, clamp, type Pose } from "./geometry";
import { CENTRE, type Ring, ring } from "./ring";

const SEAT = { width: 104, height: 98 };
// In a replay a seat also shows its cards.
const FACE_UP_SEAT = { width: 132, height: 160 };
// Up to so many, each card shows a thumb's width. In a replay nobody taps them, and a hand gets a dealt one's room.
const THUMB_CARDS = 30;
const DEALT_CARDS = 7;

export interface Layout extends Ring {
  sideways: boolean;
  /** Scales type and buttons with the screen. */
  unit: number;
  /** The space above the hand, for the opponents and the centre. */
  arena: Box;
  felt: Box;
  ticker: Box;
  ownSeat: Box;
  actions: Box;
  hand: Box;
  slots: Slot[];
  lift: number;
  deck: Pose;
  pile: Pose;
  dial: Pose;
}

const isSideways = (width: number, height: number) => width > height * 1.15;

/** Below 1 when zoom or large text leaves less room than the table needs. It is then laid out larger, and shrunk. */
export function shrinkage(width: number, height: number): number {
  const [leastWidth, leastHeight] = isSideways(width, height) ? [500, 230] : [300, 400];
  return Math.min(1, width / leastWidth, height / leastHeight) || 1;
}

/** Gives every part of the table a box of its own, so that none covers another. */
export function arrange(width: number, height: number, opponents: number, cards: number, faceUp: boolean): Layout {
  const sideways = isSideways(width, height);
  const unit = sideways
    ? clamp(Math.min(width / 1100, height / 690), 0.58, 1.6)
    : clamp(Math.min(width / 390, height / 740), 0.74, 1.5);
  const pad = clamp(Math.round(8 * unit), 4, 12);
  const flank = sideways ? clamp(Math.min(190 * unit, width * 0.18), 104, 260) : 0;
  const handWidth = width - 2 * flank - (sideways ? 3 : 2) * pad;
  const cardWidth = (sideways ? 108 : 86) * unit * (faceUp ? 0.75 : 1);
  const fanned = (count: number, most: number) =>
    fan(count, handWidth, most, cardWidth, faceUp ? LEAST.read : LEAST.tapped);
  const allowed = height * (sideways ? 0.56 : 0.39) * (height > 600 ? 0.8 : 1);
  // The opponents sit clear of the largest hand, so that they keep their places as it grows.
  const sizes = Array.from({ length: faceUp ? DEALT_CARDS : THUMB_CARDS }, (_, index) => index + 1);
  const reserved = Math.max(...sizes.map((count) => fanned(count, allowed).height));
  const spread = fanned(cards, reserved);
  const hand = { x: (width - handWidth) / 2, y: height - pad - spread.height, width: handWidth, height: spread.height };

  const dockHeight = sideways ? Math.max(faceUp ? 76 : 92, 128 * unit) : Math.max(46, 54 * unit);
  const dockY = (sideways ? height - pad : hand.y - 2) - dockHeight;
  const ownSeatWidth = sideways ? flank : Math.max(92, width * 0.29);
  const actionsWidth = sideways ? flank : Math.min(width - ownSeatWidth - 3 * pad, 330 * unit);
  const ownSeat = { x: pad, y: dockY, width: ownSeatWidth, height: dockHeight };
  const actions = { x: width - pad - actionsWidth, y: dockY, width: actionsWidth, height: dockHeight };

  const arenaBottom = Math.min(dockY, hand.y);
  const leastBottom = Math.min(height - pad - reserved - (sideways ? 0 : dockHeight + 2), dockY);
  // With no height to spare, the ticker moves beside the pile.
  const cramped = sideways && leastBottom < 290;
  const leastTicker = cramped ? 0 : Math.max(36, 42 * unit);
  const tickerHeight = cramped ? 0 : leastTicker + Math.min((arenaBottom - leastBottom) / 2, sideways ? 0 : 24);
  const arenaWidth = Math.min(width - 2 * pad, cramped ? width : leastBottom * 2.15);
  const arena = {
    x: (width - arenaWidth) / 2,
    y: pad,
    width: arenaWidth,
    height: arenaBottom - tickerHeight - pad - 2,
  };
  const { seats, centre } = ring(arena, leastBottom - leastTicker - pad - 2, {
    opponents,
    seat: faceUp ? FACE_UP_SEAT : SEAT,
    maxScale: Math.max(0.8, unit * (sideways ? 1.12 : 0.95)),
    // Many open hands need the room more than the pile does.
    maxPile: Math.min(
      (sideways ? 128 : 98) * Math.max(0.62, unit) * (faceUp && opponents > 5 && width < 800 ? 0.6 : 1),
      cramped ? (width * 0.42) / CENTRE.width : width,
    ),
    maxPerSide: cramped ? 0 : 3,
  });
  const ticker = cramped
    ? { x: pad, y: centre.y, width: centre.x - 2 * pad, height: arenaBottom - centre.y - 2 }
    : { x: pad, y: arenaBottom - tickerHeight - 2, width: width - 2 * pad, height: tickerHeight };

  const card = centre.width / CENTRE.width;
  const beside = (offset: number, size: number): Pose => ({
    x: width / 2 + offset * card,
    y: centre.y + centre.height / 2,
    width: size * card,
    angle: 0,
  });
  const rim = (seats[0]?.height ?? 0) * (faceUp ? 0.2 : 0.42);
  const inset = sideways ? (seats[0]?.width ?? 0) * 0.4 : pad / 2;
  return {
    seats,
    centre,
    sideways,
    unit,
    arena,
    felt: {
      x: arena.x + inset,
      y: arena.y + rim,
      width: arena.width - 2 * inset,
      height: arenaBottom - rim + (sideways ? spread.height * 0.3 : -pad * 2),
    },
    ticker,
    ownSeat,
    actions,
    hand,
    slots: spread.slots.map((slot) => ({ ...slot, x: slot.x + width / 2, y: slot.y + height - pad })),
    lift: spread.lift,
    deck: beside(-1.18, 0.84),
    pile: beside(0, 1),
    dial: beside(1.18, 0.92),
  };
}

/** Undefined for the bottom seat, which is not in the ring. */
export function seatBox(layout: Layout, seat: number, bottomSeat: number): Box | undefined {
  const players = layout.seats.length + 1;
  return layout.seats[(seat - bottomSeat - 1 + players) % players];
}
