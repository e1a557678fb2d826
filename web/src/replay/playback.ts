import { batch, computed, signal } from "@preact/signals";
import { clamp } from "../play/geometry";
import type { Frame, Frames } from "../protocol";
import { type LoggedMove, playersAt } from "../state/history";
import { Scene } from "../state/scene";

/** A place in one finished round. */
export class Playback {
  readonly scene = new Scene();
  /** 0 until one has loaded. */
  readonly round = signal(0);
  readonly frames = signal<Frame[]>([]);
  readonly index = signal(0);
  /** The seat at the bottom of the screen. */
  readonly bottomSeat = signal(0);
  readonly frame = computed(() => this.frames.value[this.index.value]);
  readonly atEnd = computed(() => this.index.value === this.frames.value.length - 1);
  /** One for each frame. Both directions read from these. */
  private moves: LoggedMove[] = [];

  get move(): LoggedMove | undefined {
    return this.moves[this.index.value];
  }

  load(round: number, { frames, lineups = [] }: Frames, index: number): void {
    let count = 0;
    this.moves = frames.map(({ events }, place) => {
      count += events.length;
      return { key: `${round} ${place}`, events, players: playersAt(lineups, count - 1) };
    });
    batch(() => {
      this.round.value = round;
      this.frames.value = frames;
      // A latecomer's seat is not in the earlier rounds.
      if (!frames[0]?.hands[this.bottomSeat.value]) this.bottomSeat.value = 0;
      this.seek(index);
    });
  }

  /** Goes as near to `wanted` as the round allows. */
  seek(wanted: number): void {
    const index = clamp(wanted, 0, this.moves.length - 1);
    const frame = this.frames.value[index];
    if (!frame) return;
    batch(() => {
      this.index.value = index;
      this.scene.reset(frame.board, frame.hands[this.bottomSeat.value] ?? [], this.moves.slice(0, index + 1));
    });
  }

  /** One move on, with its animation. */
  step(): void {
    const index = this.index.value + 1;
    const [frame, move, seat] = [this.frames.value[index], this.moves[index], this.bottomSeat.value];
    if (!frame || !move) return;
    batch(() => {
      this.index.value = index;
      this.scene.advance(seat, frame.board, move, frame.hands[seat]);
    });
  }

  viewFrom(seat: number): void {
    batch(() => {
      this.bottomSeat.value = seat;
      this.seek(this.index.value);
    });
  }
}
