import type { Board, Card, Color, Move } from "../protocol";

export const COLORS: Color[] = ["R", "Y", "G", "B"];

export const colorOf = (card: Card): Color | undefined => COLORS.find((color) => color === card[0]);

/** "0" to "9", "S", "R", "D", "W" or "W4". */
export const faceOf = (card: Card): string => (colorOf(card) ? card.slice(1) : card);

/** The parts of a move's text form. */
export function readMove(move: Move): { card: Card; color?: Color; target?: number } {
  const [, card = "", color, target] = /^([^:>]+)(?::(.)|>(.))?$/.exec(move) ?? [];
  return { card, color: color as Color | undefined, target: target ? Number(target) : undefined };
}

const rank = (card: Card) => "RYGBW".indexOf(card.charAt(0)) * 20 + "0123456789SRD".indexOf(card.charAt(1));

export const byRank = (a: Card, b: Card): number => rank(a) - rank(b);

/** `callers` has a bit for each seat that has called UNO. */
export const hasCalled = (board: Board | null, seat: number): boolean => (((board?.callers ?? 0) >> seat) & 1) === 1;
