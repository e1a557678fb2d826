import { expect, test } from "vitest";
import { chosenLanguage, preferredLanguage, shownLanguage } from ".";
import { en } from "./en";
import { es } from "./es";
import { pt } from "./pt";
import { cardName, narrate, shownName, whoAtSeats } from "./sentences";

test("the browser's first known language is chosen", () => {
  expect(preferredLanguage(["de", "PT-br", "en"])).toBe("pt");
  expect(preferredLanguage(["ja"])).toBe("en");
});

async function speak(code) {
  chosenLanguage.value = code;
  await expect.poll(() => shownLanguage.value, { timeout: 4000 }).toBe(code);
}

test("someone with no name is called so in the reader's language, whichever stored it", async () => {
  await speak("pt");
  expect(["Player", "Player 2", "Jugador", "Player One", "Ann"].map(shownName)).toEqual([
    "Jogador",
    "Jogador 2",
    "Jogador",
    "Player One",
    "Ann",
  ]);
});

test("cards have their public names", async () => {
  await speak("en");
  expect(["R7", "BS", "GD", "YR", "W", "W4"].map(cardName)).toEqual([
    "Red 7",
    "Blue Skip",
    "Green Draw Two",
    "Yellow Reverse",
    "Wild",
    "Wild Draw Four",
  ]);
});

test.each([
  ["en", "You played Red 7. You swapped hands with Ben."],
  ["es", "Jugaste 7 rojo. Cambiaste de mano con Ben."],
  ["pt", "Você jogou 7 vermelho. Você trocou de mão com Ben."],
])("a move is told in %s", async (code, sentence) => {
  await speak(code);
  const events = [
    { e: "played", seat: 0, card: "R7" },
    { e: "swapped", seat: 0, other: 1 },
  ];
  expect(narrate({ events }, whoAtSeats([{ name: "Ann" }, { name: "Ben" }], 0))).toBe(sentence);
});

test("no refusal is left in English", () => {
  for (const { troubles } of [es, pt]) {
    expect(Object.entries(troubles).filter(([code, text]) => text === en.troubles[code])).toEqual([]);
  }
});
