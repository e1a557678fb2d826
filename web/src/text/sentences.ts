import { colorOf, faceOf, readMove } from "../game/cards";
import type { Card, GameEvent, Move, Occupant } from "../protocol";
import type { LoggedMove } from "../state/scene";
import { shownLanguage, t } from ".";
import type { Who } from "./who";

/** Who has a seat, or who had it when these `players` sat there. */
export type WhoAt = (seat: number, players?: Occupant[]) => Who;

/** Keeps a right-to-left name from reordering the sentence around it. */
export const bidiIsolated = (name: string): string => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

export const whoAtSeats =
  (people: { id?: number; name: string }[], yours: number): WhoAt =>
  (seat, players) => {
    const then = players?.[seat];
    const place = then ? people.findIndex(({ id }) => id === then.id) : seat;
    return { name: bidiIsolated((people[place] ?? then)?.name ?? ""), you: place >= 0 && place === yours };
  };

/** Who a seat's win belongs to. */
export const credited = (who: Who, forfeited?: boolean): Who =>
  forfeited ? { name: t().scores.standIn(who.name), you: false } : who;

export const formatList = (names: string[]): string =>
  new Intl.ListFormat(shownLanguage.value).format(names.map(bidiIsolated));

export const formatDate = (seconds: number): string =>
  new Date(seconds * 1000).toLocaleString(shownLanguage.value, { dateStyle: "medium", timeStyle: "short" });

export function cardName(card: Card): string {
  const { faces, colored } = t().cards;
  const face = faceOf(card);
  const name = face in faces ? faces[face as keyof typeof faces] : face;
  const color = colorOf(card);
  return color ? colored(t().colors[color], name) : name;
}

export function hintSentence(move: Move, whoAt: WhoAt): string {
  const { hints } = t();
  if (move === "draw" || move === "uno") return hints[move];
  const { card, color, target } = readMove(move);
  if (color) return hints.wild(cardName(card), t().colors[color]);
  return target === undefined ? hints.play(cardName(card)) : hints.swap(cardName(card), whoAt(target).name);
}

function sentence(event: GameEvent, whoAt: WhoAt): string {
  const { events } = t();
  switch (event.e) {
    case "dealt":
      return events.dealt(cardName(event.top));
    case "played":
      return events.played(whoAt(event.seat), cardName(event.card), event.color && t().colors[event.color]);
    case "drew":
      return events.drew(whoAt(event.seat), event.count);
    case "stacked":
      return events.stacked(whoAt(event.seat), event.total);
    case "swapped":
      return events.swapped(whoAt(event.seat), whoAt(event.other));
    case "reversed":
    case "reshuffled":
    case "rotated":
      return events[event.e];
    default:
      return events[event.e](whoAt(event.seat));
  }
}

export function narrate({ events, players, standIn }: LoggedMove, whoAt: WhoAt): string {
  return [
    ...events.map((event) => sentence(event, (seat) => whoAt(seat, players))),
    ...(standIn ? [t().events.standIn] : []),
  ].join(" ");
}
