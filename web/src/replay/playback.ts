import { batch, computed, signal } from "@preact/signals";
import type { Frame, Frames, Lineup } from "../protocol";
import { playersAt, Scene } from "../state/scene";

/** A place in one finished round. */
export class Playback {
  readonly scene = new Scene();
  readonly frames = signal<Frame[]>([]);
  readonly index = signal(0);
  /** The seat at the bottom of the screen. */
  readonly bottomSeat = signal(0);
  readonly frame = computed(() => this.frames.value[this.index.value]);
  readonly atEnd = computed(() => this.index.value === this.frames.value.length - 1);
  private lineups: Lineup[] = [];
  /** Who held the seats at this frame, where the round says. */
  readonly players = computed(() => playersAt(this.lineups, this.history(this.index.value).length - 1));

  load({ frames, lineups = [] }: Frames): void {
    this.lineups = lineups;
    batch(() => {
      this.frames.value = frames;
      // A latecomer's seat is not in the earlier rounds.
      if (!frames[0]?.hands[this.bottomSeat.value]) this.bottomSeat.value = 0;
      this.seek(0);
    });
  }

  seek(index: number): void {
    const frame = this.frames.value[index];
    if (!frame) return;
    batch(() => {
      this.index.value = index;
      this.scene.reset(frame.board, frame.hands[this.bottomSeat.value] ?? [], this.history(index), this.lineups);
    });
  }

  /** One move on, with its animation. */
  step(): void {
    const frame = this.frames.value[this.index.value + 1];
    if (!frame) return;
    batch(() => {
      this.index.value++;
      const seat = this.bottomSeat.value;
      this.scene.advance(seat, frame.board, frame.events, frame.hands[seat], { players: this.players.value });
    });
  }

  viewFrom(seat: number): void {
    batch(() => {
      this.bottomSeat.value = seat;
      this.seek(this.index.value);
    });
  }

  private history(index: number) {
    return this.frames.value.slice(0, index + 1).flatMap(({ events }) => events);
  }
}
