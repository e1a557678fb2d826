import { expect, test } from "vitest";
import { byMove } from "./history";

const drew = (why) => ({ e: "drew", seat: 1, count: 2, why });
const [dealt, played, jumped, called, caught, stacked, reshuffled] =
  "dealt played jumped called caught stacked reshuffled".split(" ").map((e) => ({ e, seat: 0 }));

test("a round's events are split into the moves that made them", () => {
  const moves = [
    [dealt],
    [played, reshuffled, drew("penalty")],
    [called],
    [jumped, played, stacked],
    [played, caught, drew("caught"), stacked],
    [called],
    [reshuffled, drew("penalty")],
    [reshuffled, drew("turn")],
    [played, stacked],
    [drew("penalty")],
    [drew("turn")],
  ];
  expect(byMove(moves.flat()).map(({ events }) => events)).toEqual(moves);
});
