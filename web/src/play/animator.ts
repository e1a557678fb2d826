import type { Cue, HandCard } from "../state/scene";
import { t } from "../text";
import { Effects, FLIGHT_MS, type Tone } from "./effects";
import type { Pose } from "./geometry";
import { type Layout, seatBox } from "./layout";
import { playSound } from "./sound";

// Further behind than this, the animations in progress are ended at once.
const MAX_BACKLOG_MS = 900;
const STAGGER_MS = 70;
const MAX_FLYING_CARDS = 6;

/** What is on the stage after a render. */
export interface Rendered {
  layout: Layout;
  bottomSeat: number;
  hand: HandCard[];
}

/** Plays cues one after another, over a stage that already shows their outcome. */
export class Animator {
  private readonly effects: Effects;
  private freeAt = 0;
  /** Where each card of the hand last lay. */
  private lastPoses = new Map<number, Pose>();

  constructor(
    private readonly stage: HTMLElement,
    layer: HTMLElement,
    private rendered: Rendered,
  ) {
    this.effects = new Effects(layer);
  }

  /** A dragged card flies on from where it was let go. */
  dropped(key: number, pose: Pose): void {
    this.lastPoses.set(key, pose);
  }

  animate(cues: Cue[], rendered: Rendered): void {
    this.rendered = rendered;
    const now = performance.now();
    if (cues.length && this.freeAt - now > MAX_BACKLOG_MS) {
      this.effects.finish();
      this.freeAt = now;
    }
    const moves = cues.filter(({ event }) => event.e === "played").length;
    for (const cue of document.hidden || moves > 3 ? [] : cues) {
      const delay = cue.own ? 0 : Math.max(0, this.freeAt - now);
      this.freeAt = Math.max(this.freeAt, now + delay + this.show(cue, delay));
    }
    this.lastPoses = new Map(rendered.hand.map(({ key }, index) => [key, rendered.layout.slots[index] as Pose]));
  }

  /** Returns how long the next cue should wait. */
  private show({ event, arrived = [], laid, left }: Cue, delay: number): number {
    const { effects } = this;
    const { layout, bottomSeat } = this.rendered;
    const { stamps, table } = t();
    const seatCount = layout.seats.length + 1;
    const stamp = (text: string, seat: number | null, tone: Tone) =>
      effects.stamp(
        text,
        seat === null ? layout.pile : this.stampPose(seat),
        tone,
        layout.hand.width + 2 * layout.hand.x,
        delay,
      );
    const land = (from: Pose, wait: number) =>
      effects.arrive(this.stage.querySelector(`[data-laid="${laid}"]`), layout.pile.width, from, wait);

    switch (event.e) {
      case "dealt":
        for (let seat = 0; seat < seatCount; seat++) this.sendCards(layout.deck, seat, 3, arrived, delay + seat * 25);
        land(layout.deck, delay + 7 * STAGGER_MS);
        playSound("shuffle", delay);
        return 7 * STAGGER_MS + 150;
      case "played":
        land(this.lastPoses.get(left ?? 0) ?? this.seatPose(event.seat), delay);
        playSound(event.color ? "color" : "card", delay + 120);
        if (event.color) effects.ripple(event.color, layout.pile, delay + 200);
        return FLIGHT_MS - 80;
      case "drew":
        this.sendCards(layout.deck, event.seat, event.count, arrived, delay + (event.why === "turn" ? 0 : 120));
        if (event.why === "penalty") stamp(`+${event.count}`, event.seat, "red");
        playSound(event.why === "penalty" ? "penalty" : "draw", delay);
        return 160 + Math.min(event.count, MAX_FLYING_CARDS) * STAGGER_MS;
      case "draw_sent":
        effects.fly(layout.deck, this.seatPose(bottomSeat), 0);
        return 0;
      case "taken_back":
        this.sendCards(layout.pile, bottomSeat, 1, arrived, 0);
        return 0;
      case "reshuffled":
        for (let card = 0; card < MAX_FLYING_CARDS; card++) effects.fly(layout.pile, layout.deck, delay + card * 50);
        stamp(stamps.reshuffled, null, "ink");
        playSound("shuffle", delay);
        return 450;
      case "skipped":
        stamp(stamps.skipped, event.seat, "ink");
        playSound("skip", delay);
        return 200;
      case "reversed":
        stamp(stamps.reversed, null, "ink");
        effects.spin(this.stage.querySelector(".dial-arrows"), event.clockwise, delay);
        playSound("reverse", delay);
        return 200;
      case "called":
        stamp(table.uno, event.seat, "gold");
        playSound("call", delay);
        return 120;
      case "jumped":
        stamp(stamps.jumped, event.seat, "gold");
        return 0;
      case "caught":
        stamp(stamps.caught, event.seat, "red");
        playSound("caught", delay);
        return 250;
      case "stacked":
        stamp(`+${event.total}`, event.seat, "red");
        playSound("penalty", delay);
        return 150;
      case "swapped":
        this.sendCards(this.seatPose(event.seat), event.other, 4, arrived, delay);
        this.sendCards(this.seatPose(event.other), event.seat, 4, arrived, delay);
        stamp(stamps.swapped, null, "ink");
        playSound("shuffle", delay);
        return 450;
      case "rotated":
        for (let seat = 0; seat < seatCount; seat++) {
          this.sendCards(
            this.seatPose(seat),
            (seat + (event.clockwise ? 1 : seatCount - 1)) % seatCount,
            3,
            arrived,
            delay,
          );
        }
        stamp(stamps.rotated, null, "ink");
        playSound("shuffle", delay);
        return 450;
      case "won":
        stamp(stamps.won, event.seat, "gold");
        effects.confetti(layout.pile, delay);
        playSound("win", delay);
        return 300;
    }
  }

  /** Sends cards to a seat: face up to the bottom seat, and face down to any other. */
  private sendCards(from: Pose, seat: number, count: number, arrived: number[], delay: number): void {
    const { layout, bottomSeat } = this.rendered;
    if (seat === bottomSeat && arrived.length) {
      const stagger = Math.min(STAGGER_MS, (7 * STAGGER_MS) / arrived.length);
      arrived.forEach((key, index) => {
        const card = this.stage.querySelector(`[data-held="${key}"]`);
        this.effects.arrive(card, layout.slots[0]?.width ?? 1, from, delay + index * stagger);
      });
      return;
    }
    for (let card = 0; card < Math.min(count, MAX_FLYING_CARDS); card++) {
      this.effects.fly(from, this.seatPose(seat), delay + card * STAGGER_MS);
    }
  }

  private seatPose(seat: number): Pose {
    const { layout, bottomSeat } = this.rendered;
    const box = seatBox(layout, seat, bottomSeat) ?? layout.hand;
    const width = seat === bottomSeat ? layout.pile.width * 0.8 : box.width * 0.3;
    return { x: box.x + box.width / 2, y: box.y + box.height * (seat === bottomSeat ? 0.55 : 0.3), width, angle: -18 };
  }

  private stampPose(seat: number): Pose {
    const pose = this.seatPose(seat);
    return seat === this.rendered.bottomSeat ? { ...pose, y: this.rendered.layout.hand.y + 10 } : pose;
  }
}
