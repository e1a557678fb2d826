import { colorOf, faceOf, readMove } from "../game/cards";
import type { Card, GameEvent, Move, Occupant } from "../protocol";
import type { LoggedMove } from "../state/history";
import { shownLanguage, t } from ".";
import { bidiIsolated, type Who } from "./who";

/** Who has a seat, or who had it when these `players` sat there. */
export type WhoAt = (seat: number, players?: Occupant[]) => Who;

// The server's name for someone who has given none, and the same as other languages have stored it.
const UNNAMED = /^(Player|Jugador|Jogador)(?=( \d+)?$)/;

export const isUnnamed = (name: string): boolean => UNNAMED.test(name);

/** Every name goes on screen through this. */
export const shownName = (name: string): string => bidiIsolated(name.replace(UNNAMED, t().common.player));

export const whoAtSeats =
  (people: { id?: number; name: string }[], yours: number): WhoAt =>
  (seat, players) => {
    const then = players?.[seat];
    const place = then ? people.findIndex(({ id }) => id === then.id) : seat;
    return { name: shownName((people[place] ?? then)?.name ?? ""), you: place >= 0 && place === yours };
  };

/** Who a seat's win belongs to. */
export const credited = (who: Who, forfeited?: boolean): Who =>
  forfeited ? { name: t().scores.standIn(who.name), you: false } : who;

const listOf = (words: string[]) => new Intl.ListFormat(shownLanguage.value).format(words);

export const formatList = (names: string[]): string => listOf(names.map(shownName));

/** Of a match, which has one winner or more. */
export function verdict([winner, ...others]: Who[]): string | undefined {
  const { scores } = t();
  if (!winner) return undefined;
  return others.length ? scores.shared(listOf([winner, ...others].map(({ name }) => name))) : scores.matchWon(winner);
}

export const formatDate = (seconds: number): string =>
  new Date(seconds * 1000).toLocaleString(shownLanguage.value, { dateStyle: "medium", timeStyle: "short" });

export const faceName = (card: Card): string =>
  (t().cards.faces as Record<string, string>)[faceOf(card)] ?? faceOf(card);

export function cardName(card: Card): string {
  const color = colorOf(card);
  return color ? t().cards.colored(t().colors[color], faceName(card)) : faceName(card);
}

export function hintSentence(move: Move, whoAt: WhoAt): string {
  const { hints } = t();
  if (move === "draw" || move === "uno") return hints[move];
  const { card, color, target } = readMove(move);
  if (color) return hints.wild(cardName(card), t().colors[color]);
  return target === undefined ? hints.play(cardName(card)) : hints.swap(cardName(card), whoAt(target).name);
}

function sentence(event: GameEvent, whoAt: WhoAt, drawn: Card[]): string {
  const { events } = t();
  switch (event.e) {
    case "dealt":
      return events.dealt(cardName(event.top));
    case "played":
      return events.played(whoAt(event.seat), cardName(event.card), event.color && t().colors[event.color]);
    case "drew": {
      const who = whoAt(event.seat);
      return events.drew(who, event.count, who.you && drawn.length ? `: ${listOf(drawn.map(cardName))}` : "");
    }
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

/** `drawn` are the reader's own cards, to be named. */
export function narrate({ events, players, standIn }: LoggedMove, whoAt: WhoAt, drawn: Card[] = []): string {
  return [
    ...events.map((event) => sentence(event, (seat) => whoAt(seat, players), drawn)),
    ...(standIn ? [t().events.standIn] : []),
  ].join(" ");
}
