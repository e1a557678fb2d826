import { CardFace, Lettering } from "./CardFace";
import { WORDMARK } from "./paths";

export function Wordmark() {
  return (
    <svg class="wordmark" viewBox="-22 -36 366 74" role="img" aria-label="Last Card">
      {WORDMARK.map(([x, stroke]) => (
        <Lettering key={x} stroke={stroke} at={`translate(${x})`} />
      ))}
    </svg>
  );
}

export function HeroCards() {
  return (
    <div class="hero-cards">
      {["BR", "G7", "W", "YD", "R1"].map((card, index) => (
        <span key={card} style={{ "--place": index - 2 }}>
          <CardFace card={card} />
        </span>
      ))}
    </div>
  );
}
