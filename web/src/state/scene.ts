import { batch, computed, signal } from "@preact/signals";
import { byRank } from "../game/cards";
import type { Board, Card, Color, GameEvent, Played } from "../protocol";
import type { LoggedMove } from "./history";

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

  /** Shows a position with no animation. `moves` led to it. A play that was shown early stays while its position does. */
  reset(board: Board | null, hand: Card[], moves: LoggedMove[]): void {
    const log = moves.slice(-LOG_MOVES);
    const under = log
      .flatMap(({ events }) => events)
      .flatMap((event) => (event.e === "played" ? event : event.e === "dealt" ? { card: event.top } : []));
    const top = board ? [{ card: board.top, color: board.color ?? undefined }] : [];
    this.cues = [];
    batch(() => {
      if (board?.position !== this.board.value?.position) this.ahead.value = null;
      this.board.value = board;
      this.held.value = matched(this.held.value, hand);
      this.laid.value = [...under.slice(-PILE_CARDS, -1), ...top].map((laid) => ({ ...laid, key: ++lastKey }));
      this.log.value = log;
    });
  }

  /** Shows one move or deal. `seat` owns the hand, which is undefined if it has not changed. */
  advance(seat: number, board: Board, move: Omit<LoggedMove, "key">, hand?: Card[]): void {
    const { events } = move;
    batch(() => {
      const play = events.find((event) => event.e === "played");
      const ahead = this.ahead.value;
      const shownEarly = play?.seat === seat && play.card === ahead?.card ? ahead : null;
      if (!shownEarly && board.position !== this.board.value?.position) this.takeBack();
      const left = shownEarly ?? this.held.value.find(({ card }) => play?.seat === seat && card === play.card);
      const newHand = events.find((event) => replacesHand(event, seat));
      const kept = newHand ? [] : this.held.value.filter(({ key }) => key !== left?.key);
      if (hand) this.held.value = matched(kept, hand);
      const fresh = this.held.value.filter((held) => hand && !kept.includes(held));
      const arrived = fresh.map(({ key }) => key);
      const source = newHand ?? events.find((event) => event.e === "drew" && event.seat === seat);
      for (const event of events) {
        const laid = this.lay(event, shownEarly?.key ?? ++lastKey);
        if (event === play && shownEarly) continue;
        this.cues.push({ event, laid, left: left?.key, arrived: event === source ? arrived : [] });
      }
      if (shownEarly) this.ahead.value = null;
      this.board.value = board;
      const drawn = source?.e === "drew" ? fresh.map(({ card }) => card) : undefined;
      this.log.value = [...this.log.value.slice(1 - LOG_MOVES), { key: ++lastKey, drawn, ...move }];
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
