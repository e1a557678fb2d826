import { expect, test } from "vitest";
import { Scene } from "./scene";

const board = (position, top) => ({
  position,
  top,
  color: top[0],
  turn: 0,
  next: 1,
  clockwise: true,
  counts: [],
  deck: 9,
});
const played = (seat, card) => ({ e: "played", seat, card });
const cards = (list) => list.value.map(({ card }) => card);

function dealt(hand) {
  const scene = new Scene();
  scene.reset(board(1, "R8"), hand, []);
  return scene;
}

test("a hand is sorted by colour and face, with wilds last", () => {
  expect(cards(dealt(["W4", "B1", "RS", "W", "R9", "Y0", "RD"]).hand)).toEqual([
    "R9",
    "RS",
    "RD",
    "Y0",
    "B1",
    "W",
    "W4",
  ]);
});

test("the twin that was tapped is the one that leaves, and it flies once", () => {
  const scene = dealt(["R5", "R5", "B1"]);
  const [first, second] = scene.hand.value;
  scene.showPlayEarly(second, played(0, "R5"));
  expect(cards(scene.pile)).toEqual(["R8", "R5"]);
  scene.advance(0, board(2, "R5"), { events: [played(0, "R5")] }, ["R5", "B1"]);
  expect(scene.hand.value[0]).toBe(first);
  expect(cards(scene.pile)).toEqual(["R8", "R5"]);
  expect(scene.takeCues().map(({ event }) => event.e)).toEqual(["played"]);
});

test("a call's answer leaves the card that follows it on the pile", () => {
  const scene = dealt(["R5", "B1"]);
  scene.showPlayEarly(scene.hand.value[0], played(0, "R5"));
  scene.advance(0, board(1, "R8"), { events: [{ e: "called", seat: 0 }] }, ["R5", "B1"]);
  expect([cards(scene.hand), cards(scene.pile)]).toEqual([["B1"], ["R8", "R5"]]);
});

test("a card that loses a race comes back", () => {
  const scene = dealt(["R8", "B1"]);
  scene.showPlayEarly(scene.hand.value[0], played(0, "R8"));
  scene.advance(0, board(2, "R3"), { events: [played(1, "R3")] });
  expect(cards(scene.hand)).toEqual(["R8", "B1"]);
  expect(cards(scene.pile)).toEqual(["R8", "R3"]);
  expect(scene.takeCues().map(({ event }) => event.e)).toEqual(["played", "taken_back", "played"]);
});

test("after a swap every card arrives anew", () => {
  const scene = dealt(["R5", "B1"]);
  scene.advance(0, board(2, "R7"), { events: [played(1, "R7"), { e: "swapped", seat: 1, other: 0 }] }, [
    "R5",
    "G2",
    "G3",
  ]);
  expect(scene.takeCues().map(({ arrived }) => arrived.length)).toEqual([0, 3]);
});
