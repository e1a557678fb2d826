import { CARD_ASPECT, clamp, type Pose } from "./geometry";

/** The least that a thumb can hit, across and down. */
export const MIN_TAP_PX = 33;

/** The least that shows of a card, and its least width: in a hand that is tapped, or in one that is only read. */
export const LEAST = { tapped: { shown: MIN_TAP_PX, card: 46 }, read: { shown: 16, card: 30 } };
type Least = typeof LEAST.tapped;

/** A card's place, and the part of it that its neighbours leave showing. */
export interface Slot extends Pose {
  shownWidth: number;
  shownHeight: number;
}

export interface Fan {
  /** Measured from the middle of the hand's bottom edge. */
  slots: Slot[];
  height: number;
  /** How far a playable card rises. */
  lift: number;
}

/** One fanned row if every card shows a thumb's width, and otherwise flat rows of smaller cards. */
export function fan(count: number, width: number, maxHeight: number, cardWidth: number, least: Least): Fan {
  const leastStep = Math.max(least.shown, cardWidth * 0.36);
  // The outer cards of a fan lean out by about this much.
  const lean = cardWidth * 0.12;
  if (cardWidth + 2 * lean + (count - 1) * leastStep <= width) return arc(count, width - 2 * lean, cardWidth);
  for (let smaller = cardWidth * 0.88; smaller >= least.card; smaller -= 2) {
    const flat = rows(count, width, smaller, Number.POSITIVE_INFINITY, least);
    if (flat.height <= maxHeight) return flat;
  }
  return rows(count, width, least.card, maxHeight, least);
}

function arc(count: number, width: number, card: number): Fan {
  const step = Math.min(card * 0.72, (width - card) / Math.max(1, count - 1));
  const lift = card * 0.23;
  const sag = card * 0.08;
  const reach = Math.max(3, (count - 1) / 2);
  const slots = Array.from({ length: count }, (_, index) => {
    const offset = index - (count - 1) / 2;
    const edge = offset / reach;
    return {
      x: offset * step,
      y: -card * (CARD_ASPECT / 2 + 0.06) - sag * (1 - edge ** 2),
      width: card,
      angle: edge * 7,
      shownWidth: index === count - 1 ? card : step,
      shownHeight: card * CARD_ASPECT,
    };
  });
  return { slots, lift, height: card * (CARD_ASPECT + 0.06) + sag + lift };
}

function rows(count: number, width: number, card: number, maxHeight: number, least: Least): Fan {
  const lift = clamp(card * 0.12, 6, 14);
  const rise = Math.max(least.shown, card * 0.54) + lift;
  const wanted = Math.ceil(count / (Math.floor((width - card) / Math.max(least.shown, card * 0.36)) + 1));
  const lines = clamp(Math.floor((maxHeight - card * CARD_ASPECT - lift) / rise) + 1, 1, wanted);
  const perLine = Math.ceil(count / lines);
  const step = Math.min(card * 0.72, (width - card) / Math.max(1, perLine - 1));
  const slots = Array.from({ length: count }, (_, index) => {
    const line = Math.floor(index / perLine);
    const inLine = Math.min(perLine, count - line * perLine);
    return {
      x: ((index % perLine) - (inLine - 1) / 2) * step,
      y: (-card * CARD_ASPECT) / 2 - (lines - 1 - line) * rise,
      width: card,
      angle: 0,
      shownWidth: index % perLine === inLine - 1 ? card : step,
      shownHeight: line === lines - 1 ? card * CARD_ASPECT : rise - lift,
    };
  });
  return { slots, lift, height: card * CARD_ASPECT + (lines - 1) * rise + lift };
}
