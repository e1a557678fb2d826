import { expect, test } from "vitest";
import { MIN_TAP_PX } from "./fan";
import { arrange } from "./layout";

const SCREENS = [
  [320, 568],
  [360, 640],
  [375, 667],
  [390, 844],
  [430, 932],
  [600, 700],
  [768, 1024],
  [800, 1280],
  [1080, 1920],
].flatMap(([short, long]) => [
  [short, long],
  [long, short],
]);

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;

test.each(SCREENS)("at %ix%i every part has room of its own, and every card a thumb's width", (width, screenHeight) => {
  const height = screenHeight - (screenHeight > 620 ? 56 : 44);
  const faults = [];
  for (let opponents = 1; opponents <= 9; opponents++) {
    for (let cards = 1; cards <= 30; cards++) {
      const { seats, centre, ticker, ownSeat, actions, hand, slots } = arrange(width, height, opponents, cards, false);
      const boxes = [...seats, centre, ticker, ownSeat, actions, hand];
      const checks = {
        seated: seats.length === opponents && seats.every((seat) => seat.width >= 56),
        inside: boxes.every((b) => b.x >= 0 && b.y >= 0 && b.x + b.width <= width && b.y + b.height <= height),
        apart: boxes.every((a, index) => boxes.slice(index + 1).every((b) => !overlap(a, b))),
        thumb: slots.length === cards && slots.every((s) => Math.min(s.shownWidth, s.shownHeight) >= MIN_TAP_PX - 0.01),
      };
      for (const [name, ok] of Object.entries(checks)) if (!ok) faults.push(`${name} ${opponents} ${cards}`);
    }
  }
  expect(faults).toEqual([]);
});

test.each(SCREENS)("at %ix%i a hand of nearly the whole pack stays on screen", (width, height) => {
  const { slots, seats } = arrange(width, height - 56, 1, 100, false);
  expect(seats).toHaveLength(1);
  expect(slots.every(({ x, y, width: card }) => x > card / 2 && x < width - card / 2 && y > 0)).toBe(true);
});

test.each(SCREENS)("at %ix%i the opponents keep their places as the hand grows", (width, height) => {
  for (const faceUp of [false, true]) {
    for (let opponents = 1; opponents <= 9; opponents++) {
      const seats = [1, 7, 13, 22, 30, 60].map((cards) => arrange(width, height - 56, opponents, cards, faceUp).seats);
      expect(new Set(seats.map((boxes) => JSON.stringify(boxes))).size).toBe(1);
    }
  }
});
