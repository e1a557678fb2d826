import { useMemo } from "preact/hooks";
import { useFrameBudget } from "../browser/frameBudget";
import { COLORS, colorOf, faceOf } from "../game/cards";
import type { Card, Color } from "../protocol";
import { cardName } from "../text/sentences";
import { SHAPES, STROKES } from "./paths";

export function Lettering({ stroke, at }: { stroke?: string; at: string }) {
  return (
    <g transform={at}>
      <path class="outline" d={stroke} />
      <path class="letter" d={stroke} />
    </g>
  );
}

export function Shape({ color }: { color: Color }) {
  return (
    <svg class={`shape suit-${color}`} viewBox="-12 -12 24 24" aria-hidden="true">
      <path d={SHAPES[color]} />
    </svg>
  );
}

function FourShapes({ at }: { at: string }) {
  return (
    <g transform={at}>
      {COLORS.map((color, index) => (
        <path
          key={color}
          class={`pip suit-${color}`}
          d={SHAPES[color]}
          transform={`translate(${index % 3 ? 12 : -12} ${index < 2 ? -12 : 12})`}
        />
      ))}
    </g>
  );
}

/** A wild's diamond: a facet for each colour, or once played the colour that it named. */
function Diamond({ named, bare }: { named?: Color; bare: boolean }) {
  return (
    <g transform="translate(50 75)">
      <path class={`diamond suit-${named ?? "W"}`} d="M0-52 40 0 0 52-40 0z" />
      {named && !bare && <path class="mark" d={SHAPES[named]} transform="scale(1.9)" />}
      {!named &&
        COLORS.map((color, index) => (
          <g key={color} transform={`translate(${["0 -25", "19 0", "0 25", "-19 0"][index]})`}>
            <path class={`pip suit-${color}`} d="M0-23.5 18 0 0 23.5-18 0z" />
            {!bare && <path class="facet-shape" d={SHAPES[color]} transform="scale(.8)" />}
          </g>
        ))}
    </g>
  );
}

function faceArt(card: Card, named?: Color) {
  const color = colorOf(card);
  const stroke = STROKES[faceOf(card)];
  const wide = /D|W4/.test(card);
  const corner = (
    <>
      {stroke ? (
        <Lettering stroke={stroke} at={wide ? "translate(22 20) scale(.36)" : "translate(19 21) scale(.37)"} />
      ) : (
        <FourShapes at="translate(21 21) scale(.5)" />
      )}
      {color && <path class="mark" d={SHAPES[color]} transform="translate(18 45) scale(.7)" />}
    </>
  );
  return (
    <>
      <rect class="field" x="2.5" y="2.5" width="95" height="145" rx="8" />
      <path class="sheen" d="M5 108 95 42v97a6 6 0 0 1-6 6H11a6 6 0 0 1-6-6z" />
      {color ? (
        <path class="emblem" d={SHAPES[color]} transform={`translate(50 ${color === "R" ? 79 : 75}) scale(3.5)`} />
      ) : (
        <Diamond named={named} bare={wide} />
      )}
      {stroke && <Lettering stroke={stroke} at={`translate(50 75) scale(${color ? (wide ? 0.88 : 1) : 0.74})`} />}
      {corner}
      <g transform="rotate(180 50 75)">{corner}</g>
    </>
  );
}

function tileArt(card: Card) {
  const color = colorOf(card);
  const stroke = STROKES[faceOf(card)];
  return (
    <>
      <rect class="field" x="2.5" y="2.5" width="95" height="145" rx="8" />
      {stroke && <Lettering stroke={stroke} at="translate(50 52) scale(1.05)" />}
      {color && <path class="mark" d={SHAPES[color]} transform="translate(50 118) scale(1.8)" />}
      {!color && <FourShapes at={stroke ? "translate(50 114)" : "translate(50 75) scale(1.6)"} />}
    </>
  );
}

/** `named` is the colour that a played wild put in force. With `now`, it does not wait for a quiet frame. */
export function CardFace({ card, named, now }: { card: Card; named?: Color; now?: boolean }) {
  const ready = useFrameBudget(now);
  const art = useMemo(() => ready && faceArt(card, named), [ready, card, named]);
  return (
    <svg class={`face suit-${colorOf(card) ?? "W"}`} viewBox="0 0 100 150" aria-hidden="true">
      {art}
    </svg>
  );
}

/** A card's corner alone, for where whole cards would be too small to read. */
export function Tile({ card, now }: { card: Card; now?: boolean }) {
  const ready = useFrameBudget(now);
  const art = useMemo(() => ready && tileArt(card), [ready, card]);
  return (
    <svg class={`face tile suit-${colorOf(card) ?? "W"}`} viewBox="0 0 100 150" role="img" aria-label={cardName(card)}>
      {art}
    </svg>
  );
}
