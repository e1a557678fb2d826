import type { Card, GameEvent, Lineup, Occupant } from "../protocol";

/** The events of one move, and who held the seats when it was made. */
export interface LoggedMove {
  key: number | string;
  events: GameEvent[];
  players?: Occupant[];
  standIn?: boolean;
  /** The cards that it made the bottom seat draw, where they were seen. */
  drawn?: Card[];
}

export function moverOf({ events }: LoggedMove): number | string {
  const first = events.find((event) => "seat" in event);
  return first ? first.seat : "deal";
}

/** A call leaves the position as it is. */
export const movesOn = ({ events }: LoggedMove): boolean => events[0]?.e !== "called";

/** Who held the seats at this place in the history that `lineups` count. */
export const playersAt = (lineups: Lineup[], place: number) => lineups.find(({ events }) => place < events)?.players;

/** Splits a round's events into the moves that they came from. */
export function byMove(history: GameEvent[], lineups: Lineup[] = []): LoggedMove[] {
  const moves: LoggedMove[] = [];
  let answering = false;
  for (const [place, event] of history.entries()) {
    const before = history[place - 1]?.e;
    // A shuffle belongs to the draw that follows it.
    const cause = event.e === "reshuffled" ? history[place + 1] : event;
    const drawsByChoice = cause?.e === "drew" && before !== "reshuffled" && (cause.why === "turn" || answering);
    const opens = drawsByChoice || (["played", "called", "jumped"].includes(event.e) && before !== "jumped");
    const last = moves.at(-1);
    if (last && !opens) last.events.push(event);
    else moves.push({ key: `${place} ${event.e}`, events: [event], players: playersAt(lineups, place) });
    if (event.e !== "called" && event.e !== "reshuffled") answering = event.e === "stacked";
  }
  return moves;
}
