// A double tap's halves are up to 250 ms apart. Seeing what has taken a control's place, and pressing it, takes longer.
const ECHO_MS = 350;
// Drumming on one spot counts as one press, for this long.
const DRUMMING_MS = 1000;
const SLOP_PX = { mouse: 16, finger: 32 };

/** A key, or a place on the screen. */
interface Spot {
  key?: string;
  x: number;
  y: number;
}

/** The last press that counted. `again` is its control, if that may be pressed twice. */
let last: (Spot & { at: number; echoedAt: number; again: Element | null }) | undefined;
let pointer: { spot: Spot; echo: boolean } | undefined;

export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement && target.type === "text" && !target.readOnly;

/** A counter, or a control that does nothing just now. */
const repeatable = ({ target }: Event, { key = " " }: Spot) =>
  /^( |Enter)$/.test(key) ? ((target as Element).closest?.("[data-repeats], [aria-disabled=true]") ?? null) : null;

function isEcho(event: Event, spot: Spot, slop = 0): boolean {
  const now = event.timeStamp;
  if (!last || now > Math.min(last.echoedAt + ECHO_MS, last.at + DRUMMING_MS)) return false;
  last.echoedAt = now;
  const sameSpot = last.key === spot.key && Math.hypot(last.x - spot.x, last.y - spot.y) <= slop;
  return sameSpot && !last.again?.contains(event.target as Node);
}

function settle(event: Event, spot: Spot, echo: boolean): void {
  if (echo) {
    event.stopImmediatePropagation();
    // The space bar may still scroll.
    if (spot.key !== " " || (event.target as Element).matches?.("button, summary")) event.preventDefault();
  } else last = { ...spot, at: event.timeStamp, echoedAt: event.timeStamp, again: repeatable(event, spot) };
}

/**
 * Drops the second half of a double tap, and a key that is held or struck twice, before any control sees it. It goes by
 * the spot and not the control, since the first press may have put another one there.
 */
export function ignoreEchoes(): void {
  const listen = <K extends keyof WindowEventMap>(type: K, handle: (event: WindowEventMap[K]) => void) =>
    addEventListener(type, handle, true);
  listen("pointerdown", (event) => {
    const spot = { x: event.clientX, y: event.clientY };
    pointer = { spot, echo: isEcho(event, spot, SLOP_PX[event.pointerType === "mouse" ? "mouse" : "finger"]) };
  });
  listen("click", (event) => {
    // A click that a key makes has no `detail`.
    if (pointer && event.detail) settle(event, pointer.spot, pointer.echo);
    pointer = undefined;
  });
  listen("keydown", (event) => {
    // The browser's own shortcuts, and the keys that compose a letter.
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.keyCode === 229) return;
    const spot = { key: event.key, x: 0, y: 0 };
    const presses = event.key === "Enter" || (event.key?.length === 1 && !isTyping(event.target));
    if (presses) settle(event, spot, event.repeat || isEcho(event, spot));
    else last = undefined;
  });
  listen("beforeinput", ({ inputType }) => {
    if (inputType !== "insertLineBreak") last = undefined;
  });
}
