import { useMemo } from "preact/hooks";
import { COLORS, colorOf, faceOf } from "../play/cards";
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

/** `named` is the colour that a played wild put in force. */
export function CardFace({ card, named }: { card: Card; named?: Color }) {
  return useMemo(() => {
    const own = colorOf(card);
    const color = own ?? named;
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
      <svg class={`face suit-${color ?? "W"}`} viewBox="0 0 100 150" aria-hidden="true">
        <rect class="paper" width="100" height="150" rx="10" />
        <rect class="field" x="5" y="5" width="90" height="140" rx="6" />
        <path class="sheen" d="M5 108 95 42v97a6 6 0 0 1-6 6H11a6 6 0 0 1-6-6z" />
        {own && <path class="emblem" d={SHAPES[own]} transform={`translate(50 ${own === "R" ? 79 : 75}) scale(3.5)`} />}
        {!own && <circle class="hub" cx="50" cy="75" r="35" />}
        {!own && <FourShapes at="translate(50 75) scale(1.12)" />}
        {stroke && <Lettering stroke={stroke} at={`translate(50 75) scale(${own ? (wide ? 0.88 : 1) : 0.62})`} />}
        {corner}
        <g transform="rotate(180 50 75)">{corner}</g>
      </svg>
    );
  }, [card, named]);
}

/** A card's corner alone, for where whole cards would be too small to read. */
export function Tile({ card }: { card: Card }) {
  const color = colorOf(card);
  const stroke = STROKES[faceOf(card)];
  return (
    <svg class={`face tile suit-${color ?? "W"}`} viewBox="0 0 100 150" role="img" aria-label={cardName(card)}>
      <rect class="paper" width="100" height="150" rx="16" />
      <rect class="field" x="6" y="6" width="88" height="138" rx="11" />
      {stroke && <Lettering stroke={stroke} at="translate(50 52) scale(1.05)" />}
      {color && <path class="mark" d={SHAPES[color]} transform="translate(50 118) scale(1.8)" />}
      {!color && <FourShapes at={stroke ? "translate(50 114)" : "translate(50 75) scale(1.6)"} />}
    </svg>
  );
}
