import { goalOf, totalsBefore } from "../game/rules";
import type { Replay } from "../protocol";
import { t } from "../text";
import { shownName } from "../text/sentences";

const INKS = [
  "#c62828",
  "#1565c0",
  "#2e7d32",
  "#a35f00",
  "#6a1b9a",
  "#00798c",
  "#ad1457",
  "#5d4037",
  "#455a64",
  "#6b6b00",
];
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 190, 34, 104, 10, 22];
const LABEL_HEIGHT = 13;
const MAX_NAME = 9;

function shortened(name: string): string {
  const letters = [...shownName(name)];
  return letters.length > MAX_NAME ? `${letters.slice(0, MAX_NAME - 1).join("")}…` : letters.join("");
}

/** Up is always better. Each line ends in its player's name, for those who cannot tell the colours apart. */
export function Chart({ replay }: { replay: Replay }) {
  const { rounds } = replay;
  const last = rounds.at(-1);
  if (!last) return null;
  const peak = Math.max(1, replay.rules.target, ...last.totals);
  const x = (round: number) => LEFT + (round / rounds.length) * (WIDTH - LEFT - RIGHT);
  const depth = (total: number) => (replay.rules.scoring === "collect" ? 1 - total / peak : total / peak);
  const y = (total: number) => TOP + depth(total) * (HEIGHT - TOP - BOTTOM);
  const lines = last.players
    .map((name, seat) => ({ name, seat, total: last.totals[seat] ?? 0 }))
    .sort((a, b) => y(b.total) - y(a.total));
  let below = HEIGHT;
  const every = Math.ceil(rounds.length / 10);
  return (
    <figure class="chart">
      <figcaption>
        {t().scores.chart} <small>{t().rules.goal[goalOf(replay.rules)]}</small>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={lines
          .map(({ name, total }) => `${shownName(name)} ${total}`)
          .reverse()
          .join(", ")}
      >
        {[0, replay.rules.target || peak].map((total) => (
          <g key={total}>
            <path class="grid" d={`M${LEFT} ${y(total)}H${x(rounds.length)}`} />
            <text x={LEFT - 5} y={y(total) + 4} text-anchor="end">
              {total}
            </text>
          </g>
        ))}
        {rounds.map(
          (_, index) =>
            (index + 1) % every === 0 && (
              <text key={index} x={x(index + 1)} y={HEIGHT - 6} text-anchor="middle">
                {index + 1}
              </text>
            ),
        )}
        {lines.map(({ name, seat, total }, place) => {
          below = Math.max(TOP + (lines.length - 1 - place) * LABEL_HEIGHT, Math.min(y(total), below - LABEL_HEIGHT));
          // A latecomer's line starts at their first round.
          const first = rounds.findIndex((round) => seat < round.totals.length);
          const start = totalsBefore(rounds[first])[seat] ?? 0;
          const points = rounds
            .slice(first)
            .map((round, index) => `L${x(first + index + 1)} ${y(round.totals[seat] ?? 0)}`);
          return (
            <g key={seat} style={{ color: INKS[seat] }}>
              <path class="line" d={`M${x(first)} ${y(start)}${points.join("")}`} />
              <text class="name" x={x(rounds.length) + 6} y={below + 4}>
                {total} {shortened(name)}
              </text>
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
