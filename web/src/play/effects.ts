import { COLORS } from "../game/cards";
import type { Color } from "../protocol";
import { clamp, type Pose, transformTo } from "./geometry";

export const FLIGHT_MS = 340;
const STAMP_MS = 1150;
const GLIDE = "cubic-bezier(.2,.7,.3,1)";

export type Tone = "gold" | "red" | "ink";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws what comes and goes over the table. It moves only transforms and opacity, and takes no input. */
export class Effects {
  private readonly running = new Set<Animation>();

  constructor(private readonly layer: HTMLElement) {}

  /** Ends everything at once. */
  finish(): void {
    for (const animation of this.running) animation.finish();
  }

  /** Brings a card that is already in its place there from somewhere else. */
  arrive(card: Element | null, width: number, from: Pose, delay: number): void {
    if (!card || reducedMotion.matches) return;
    const transform = transformTo(from, width);
    const keyframes = [
      { offset: 0, transform, opacity: delay ? 0 : 1 },
      { offset: 0.02, transform, opacity: 1 },
    ];
    this.track(card.animate(keyframes, { duration: FLIGHT_MS, delay, easing: GLIDE, fill: "backwards" }));
  }

  /** A face-down card in flight. */
  fly(from: Pose, to: Pose, delay: number): void {
    if (reducedMotion.matches) return;
    const width = Math.max(from.width, to.width);
    const keyframes = [
      { transform: transformTo(from, width), opacity: 1 },
      { offset: 0.93, opacity: 1 },
      { transform: transformTo(to, width), opacity: 0 },
    ];
    const card = this.add("flying-card back", keyframes, { duration: FLIGHT_MS + 60, delay, easing: GLIDE });
    card.style.setProperty("--card", `${width}px`);
  }

  stamp(text: string, at: Pose, tone: Tone, stageWidth: number, delay: number): void {
    const margin = 16 + text.length * 7;
    const place = `translate(${clamp(at.x, margin, stageWidth - margin)}px, ${at.y}px) translate(-50%, -50%) rotate(-6deg)`;
    const scaled = (scale: number) => `${place} scale(${reducedMotion.matches ? 1 : scale})`;
    const keyframes = [
      { transform: scaled(2), opacity: 0 },
      { offset: 0.12, transform: scaled(0.94), opacity: 1 },
      { offset: 0.2, transform: scaled(1) },
      { offset: 0.82, transform: scaled(1), opacity: 1 },
      { transform: scaled(1.12), opacity: 0 },
    ];
    this.add(`stamp ${tone}`, keyframes, { duration: STAMP_MS, delay }).textContent = text;
  }

  /** A ring of the new colour spreads from the pile. */
  ripple(color: Color, at: Pose, delay: number): void {
    if (reducedMotion.matches) return;
    const sized = (size: number) => `translate(${at.x - 100}px, ${at.y - 100}px) scale(${(at.width * size) / 200})`;
    const keyframes = [
      { transform: sized(1), opacity: 0.9 },
      { transform: sized(4.5), opacity: 0 },
    ];
    this.add(`ripple suit-${color}`, keyframes, { duration: 650, delay, easing: "ease-out" });
  }

  confetti(at: Pose, delay: number): void {
    if (reducedMotion.matches) return;
    for (let piece = 0; piece < 20; piece++) {
      const reach = at.width * (1.3 + (piece % 3) * 0.55);
      const [x, y] = [at.x + Math.cos(piece) * reach, at.y + Math.sin(piece) * reach];
      const keyframes = [
        { transform: `translate(${at.x}px, ${at.y}px) rotate(0deg)`, opacity: 1, easing: GLIDE },
        { offset: 0.55, transform: `translate(${x}px, ${y}px) rotate(${piece * 40}deg)`, opacity: 1 },
        { transform: `translate(${x}px, ${y + 40}px) rotate(${piece * 60}deg)`, opacity: 0 },
      ];
      this.add(`confetti suit-${COLORS[piece % 4]}`, keyframes, { duration: 1000, delay });
    }
  }

  spin(element: Element | null, clockwise: boolean, delay: number): void {
    if (!element || reducedMotion.matches) return;
    const rotate = [`${clockwise ? -360 : 360}deg`, "0deg"];
    this.track(element.animate({ rotate }, { duration: 700, delay, easing: GLIDE }));
  }

  private add(classes: string, keyframes: Keyframe[], timing: KeyframeAnimationOptions): HTMLElement {
    const element = this.layer.appendChild(document.createElement("div"));
    element.className = classes;
    this.track(element.animate(keyframes, timing), () => element.remove());
    return element;
  }

  private track(animation: Animation, after?: () => void): void {
    this.running.add(animation);
    animation.onfinish = animation.oncancel = () => {
      this.running.delete(animation);
      after?.();
    };
  }
}

export function shake(element: Element | null): void {
  if (!reducedMotion.matches) element?.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 260);
}
