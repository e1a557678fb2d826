import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../art/CardFace";
import { isTyping } from "../browser/echoes";
import { readMove } from "../game/cards";
import type { HandCard } from "../state/scene";
import type { Turn } from "../state/turn";
import { t } from "../text";
import { cardName, shownName } from "../text/sentences";
import { useKeys } from "../ui/hooks";
import { drag } from "./drag";
import { shake } from "./effects";
import type { Slot } from "./fan";
import { cardStyle, type Pose, styleOf } from "./geometry";
import type { Layout } from "./layout";

interface Props {
  layout: Layout;
  hand: HandCard[];
  turn: Turn;
  /** The position at which it is this player's turn to move, while it is. */
  mine: number | false;
  onDrop: (key: number, pose: Pose) => void;
}

export function Hand({ layout, hand, turn, mine, onDrop }: Props) {
  const group = useRef<HTMLFieldSetElement>(null);
  const cards = () => [...(group.current?.querySelectorAll("button") ?? [])];
  const focusedPlace = useRef(0);

  // When the focused card, or the dialog that had the focus, is gone, the nearest card takes over.
  useLayoutEffect(() => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (document.activeElement === document.body) {
      (cards()[Math.min(focusedPlace.current, hand.length - 1)] ?? group.current)?.focus({ preventScroll: true });
    } else if (document.activeElement === group.current) cards()[0]?.focus({ preventScroll: true });
  });

  // When the turn comes, the focus leaves what cannot be used for what can.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const stage = group.current?.parentElement;
    if (!mine || !stage?.contains(focused) || !focused?.matches("[aria-disabled=true], .hand")) return;
    stage.querySelector<HTMLElement>(":is(.hand button, .draw)[aria-disabled=false]")?.focus({ preventScroll: true });
  }, [mine]);

  useKeys((event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || isTyping(event.target) || (event.target as Element).closest?.("[role=dialog]")) return;
    const all = cards();
    const from = all.indexOf(document.activeElement as HTMLButtonElement);
    const start = from < 0 && step < 0 ? 0 : from;
    const onward = all.map((_, index) => all.at((start + (index + 1) * step) % all.length));
    const anyCard = /Left|Right/.test(event.key);
    onward.find((card) => anyCard || card?.getAttribute("aria-disabled") === "false")?.focus({ preventScroll: true });
    event.preventDefault();
  });

  const hinted = turn.hinted.value && readMove(turn.hinted.value).card;
  const onTurn = turn.moves.value.length > 0;
  return (
    <fieldset
      class={`hand ${onTurn ? "on-turn" : ""}`}
      aria-label={t().table.hand}
      tabIndex={-1}
      ref={group}
      style={{ ...styleOf(layout.hand), "--x": `${-layout.hand.x}px`, "--y": `${-layout.hand.y}px` }}
    >
      {hand.map((held, index) => {
        const slot = layout.slots[index] as Slot;
        const playable = turn.movesWith(held.card).length > 0;
        const pose = { ...slot, y: slot.y - (playable ? layout.lift : 0) };
        const pick = () => turn.pick(held) || shake(cards()[index]?.firstElementChild ?? null);
        const drop = (at: Pose) => {
          if (at.y > pose.y - pose.width * 0.5) return;
          onDrop(held.key, at);
          pick();
        };
        return (
          <button
            key={held.key}
            type="button"
            class={`card ${turn.choosing.value?.key === held.key || hinted === held.card ? "marked" : ""}`}
            data-held={held.key}
            style={{ ...cardStyle(pose), width: `${slot.shownWidth}px`, height: `${slot.shownHeight}px` }}
            aria-label={cardName(held.card)}
            aria-disabled={!playable}
            onClick={pick}
            onPointerDown={(event) => drag(event, pose, drop)}
            onFocus={() => {
              focusedPlace.current = index;
            }}
          >
            <span>
              <CardFace card={held.card} />
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}

/** Someone else's hand at the bottom of the screen: face up in a replay, and otherwise face down. */
export function ShownHand({ layout, hand, owner }: { layout: Layout; hand: HandCard[]; owner: string }) {
  return (
    <fieldset class="shown-hand" aria-label={t().replay.handOf(shownName(owner))}>
      {layout.slots.map((slot, index) => {
        const held = hand[index];
        return held ? (
          <div
            key={held.key}
            class="card"
            data-held={held.key}
            style={cardStyle(slot)}
            role="img"
            aria-label={cardName(held.card)}
          >
            <CardFace card={held.card} now />
          </div>
        ) : (
          <div key={-index} class="card back" style={cardStyle(slot)} />
        );
      })}
    </fieldset>
  );
}
