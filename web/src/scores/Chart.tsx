import { fetchReplay } from "../net/api";
import type { Replay, ReplayRound } from "../protocol";
import { t } from "../text";
import { useAnswer } from "../ui/hooks";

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
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 190, 34, 92, 10, 22];
const LABEL_HEIGHT = 13;
const MAX_NAME = 8;

export const totalsBefore = (round?: ReplayRound): number[] =>
  round?.totals.map((total, seat) => total - (round.points?.[seat] ?? 0)) ?? [];

/** Each line ends in its player's name, for those who cannot tell the colours apart. */
export function Chart({ replay }: { replay: Replay }) {
  const { rounds } = replay;
  const last = rounds.at(-1);
  if (!last) return null;
  const peak = Math.max(1, replay.rules.target, ...last.totals);
  const x = (round: number) => LEFT + (round / rounds.length) * (WIDTH - LEFT - RIGHT);
  const y = (total: number) => HEIGHT - BOTTOM - (total / peak) * (HEIGHT - TOP - BOTTOM);
  const lines = last.players
    .map((name, seat) => ({ name, seat, total: last.totals[seat] ?? 0 }))
    .sort((a, b) => a.total - b.total);
  let below = HEIGHT;
  const every = Math.ceil(rounds.length / 10);
  return (
    <figure class="chart">
      <figcaption>{t().scores.chart}</figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={lines.map(({ name, total }) => `${name} ${total}`).join(", ")}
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
                {total} {[...name].slice(0, MAX_NAME).join("")}
              </text>
            </g>
          );
        })}
      </svg>
    </figure>
  );
}

export function MatchChart({ id }: { id: string }) {
  const replay = useAnswer(() => fetchReplay(id), id)?.body;
  return replay ? <Chart replay={replay} /> : null;
}
