import { batch, computed, signal } from "@preact/signals";
import { byRank } from "../game/cards";
import type { Board, Card, Color, GameEvent, Lineup, Occupant, Played } from "../protocol";

/** A card in the hand at the bottom of the screen. Its key tells equal cards apart. */
export interface HandCard {
  key: number;
  card: Card;
}

/** A card on the pile. */
export interface PileCard {
  key: number;
  card: Card;
  color?: Color;
}

/** The events of one move, and who held the seats when it was made. */
export interface LoggedMove {
  key: number;
  events: GameEvent[];
  players?: Occupant[];
  standIn?: boolean;
}

/** Something to animate. The keys name the cards that it moved. */
export interface Cue {
  event: GameEvent | { e: "taken_back" } | { e: "draw_sent" };
  /** The player's own act, which is animated at once, ahead of waiting cues. */
  own?: boolean;
  arrived?: number[];
  laid?: number;
  left?: number;
}

const PILE_CARDS = 5;
const LOG_MOVES = 60;

let lastKey = 0;

/** The cards on screen. It is always up to date: animations only follow it. */
export class Scene {
  readonly board = signal<Board | null>(null);
  readonly log = signal<LoggedMove[]>([]);
  private readonly held = signal<HandCard[]>([]);
  private readonly laid = signal<PileCard[]>([]);
  /** A play that is shown before the server has answered. */
  private readonly ahead = signal<PileCard | null>(null);
  private cues: Cue[] = [];

  readonly hand = computed(() => this.held.value.filter(({ key }) => key !== this.ahead.value?.key));
  readonly pile = computed(() => (this.ahead.value ? [...this.laid.value, this.ahead.value] : this.laid.value));

  /** Shows a position with no animation. `history` is what led to it. */
  reset(board: Board | null, hand: Card[], history: GameEvent[], lineups: Lineup[] = []): void {
    const under = history.flatMap((event) =>
      event.e === "played" ? event.card : event.e === "dealt" ? event.top : [],
    );
    const pile: PileCard[] = under.slice(-PILE_CARDS, -1).map((card) => ({ key: ++lastKey, card }));
    if (board) pile.push({ key: ++lastKey, card: board.top, color: board.color ?? undefined });
    this.cues = [];
    batch(() => {
      this.board.value = board;
      this.ahead.value = null;
      this.held.value = matched(this.held.value, hand);
      this.laid.value = pile;
      this.log.value = byMove(history, lineups).slice(-LOG_MOVES);
    });
  }

  /** Shows one move or deal. `seat` owns the hand, which is undefined if it has not changed. */
  advance(
    seat: number,
    board: Board,
    events: GameEvent[],
    hand?: Card[],
    by?: Pick<LoggedMove, "players" | "standIn">,
  ): void {
    batch(() => {
      const play = events.find((event) => event.e === "played");
      const ahead = this.ahead.value;
      const shownEarly = play?.seat === seat && play.card === ahead?.card ? ahead : null;
      if (!shownEarly && board.position !== this.board.value?.position) this.takeBack();
      const left = shownEarly ?? this.held.value.find(({ card }) => play?.seat === seat && card === play.card);
      const newHand = events.find((event) => replacesHand(event, seat));
      const kept = newHand ? [] : this.held.value.filter(({ key }) => key !== left?.key);
      if (hand) this.held.value = matched(kept, hand);
      const arrived = this.held.value.filter((held) => hand && !kept.includes(held)).map(({ key }) => key);
      const source = newHand ?? events.find((event) => event.e === "drew" && event.seat === seat);
      for (const event of events) {
        const laid = this.lay(event, shownEarly?.key ?? ++lastKey);
        if (event === play && shownEarly) continue;
        this.cues.push({ event, laid, left: left?.key, arrived: event === source ? arrived : [] });
      }
      if (shownEarly) this.ahead.value = null;
      this.board.value = board;
      this.log.value = [...this.log.value.slice(1 - LOG_MOVES), { key: ++lastKey, events, ...by }];
    });
  }

  /** Puts a card on the pile at once, until `advance` confirms it or it is taken back. */
  showPlayEarly({ key }: HandCard, play: Played): void {
    this.cues.push({ event: play, own: true, laid: key, left: key });
    this.ahead.value = { key, card: play.card, color: play.color };
  }

  showDrawEarly(): void {
    this.cues.push({ event: { e: "draw_sent" }, own: true });
  }

  takeBack(): void {
    if (this.ahead.value) this.cues.push({ event: { e: "taken_back" }, own: true, arrived: [this.ahead.value.key] });
    this.ahead.value = null;
  }

  takeCues(): Cue[] {
    return this.cues.splice(0);
  }

  private lay(event: GameEvent, key: number): number | undefined {
    if (event.e === "dealt") this.laid.value = [{ key, card: event.top }];
    else if (event.e !== "played") return undefined;
    else this.laid.value = [...this.laid.value.slice(1 - PILE_CARDS), { key, card: event.card, color: event.color }];
    return key;
  }
}

function replacesHand(event: GameEvent, seat: number): boolean {
  return (
    event.e === "dealt" || event.e === "rotated" || (event.e === "swapped" && [event.seat, event.other].includes(seat))
  );
}

/** `cards` in order, keeping the keys of those that were already held. */
function matched(held: HandCard[], cards: Card[]): HandCard[] {
  const unused = [...held];
  return [...cards].sort(byRank).map((card) => {
    const place = unused.findIndex((other) => other.card === card);
    return (place >= 0 && unused.splice(place, 1)[0]) || { key: ++lastKey, card };
  });
}

/** Who held the seats at this place in the history that `lineups` count. */
export const playersAt = (lineups: Lineup[], place: number) => lineups.find(({ events }) => place < events)?.players;

function byMove(history: GameEvent[], lineups: Lineup[]): LoggedMove[] {
  const moves: LoggedMove[] = [];
  for (const [place, event] of history.entries()) {
    const opens = ["played", "called", "jumped"].includes(event.e) || (event.e === "drew" && event.why === "turn");
    const last = moves.at(-1);
    if (last && !opens) last.events.push(event);
    else moves.push({ key: ++lastKey, events: [event], players: playersAt(lineups, place) });
  }
  return moves;
}
