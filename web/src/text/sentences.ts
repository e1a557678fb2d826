import { colorOf, faceOf, readMove } from "../game/cards";
import type { Card, GameEvent, Move } from "../protocol";
import type { Happening } from "../state/scene";
import { language, t } from ".";
import type { Who } from "./who";

export type Cast = (seat: number) => Who;

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name: string): string => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

export const castOf =
  (people: { name: string }[], yours: number): Cast =>
  (seat) => ({ name: isolated(people[seat]?.name ?? ""), you: seat === yours });

export const listed = (names: string[]): string => new Intl.ListFormat(language.value).format(names.map(isolated));

export const dated = (seconds: number): string =>
  new Date(seconds * 1000).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

export function cardName(card: Card): string {
  const { faces, colored } = t().cards;
  const face = faceOf(card);
  const name = face in faces ? faces[face as keyof typeof faces] : face;
  const color = colorOf(card);
  return color ? colored(t().colors[color], name) : name;
}

export function hintSentence(move: Move, cast: Cast): string {
  const { hints } = t();
  if (move === "draw" || move === "uno") return hints[move];
  const { card, color, target } = readMove(move);
  if (color) return hints.wild(cardName(card), t().colors[color]);
  return target === undefined ? hints.play(cardName(card)) : hints.swap(cardName(card), cast(target).name);
}

function sentence(event: GameEvent, cast: Cast): string {
  const { events } = t();
  switch (event.e) {
    case "dealt":
      return events.dealt(cardName(event.top));
    case "played":
      return events.played(cast(event.seat), cardName(event.card), event.color && t().colors[event.color]);
    case "drew":
      return events.drew(cast(event.seat), event.count);
    case "stacked":
      return events.stacked(cast(event.seat), event.total);
    case "swapped":
      return events.swapped(cast(event.seat), cast(event.other));
    case "reversed":
    case "reshuffled":
    case "rotated":
      return events[event.e];
    default:
      return events[event.e](cast(event.seat));
  }
}

export function narrate({ events, standIn }: Happening, cast: Cast): string {
  return [...events.map((event) => sentence(event, cast)), ...(standIn ? [t().events.standIn] : [])].join(" ");
}
