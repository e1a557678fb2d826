import { isUnnamed, shownName } from "../text/sentences";

const TINTS = [
  "#ffb38a",
  "#9ad8f5",
  "#f7a8cf",
  "#b9e38c",
  "#ffd970",
  "#c9b3fa",
  "#8fe3cf",
  "#ff9f9f",
  "#d9c7a3",
  "#aebfff",
];
const EYES = ["M15 20v3M25 20v3", "M13 22q2-4 4 0M23 22q2-4 4 0", "M15 20v3M23 22h4"];
const MOUTHS = ["M16 27q4 3 8 0", "M17 28h6"];

export const tintOf = (id: number): string => TINTS[id % TINTS.length] ?? "";

/** A person's initial, or a robot's face. */
export function Avatar({ id, name, bot }: { id: number; name: string; bot?: unknown }) {
  return (
    <svg class="avatar" viewBox="0 0 40 40" aria-hidden="true">
      <circle cx="20" cy="20" r="20" fill={tintOf(id)} />
      {bot ? (
        <g class="robot">
          <rect x="8" y="14" width="24" height="18" rx="6" />
          <path d={`M20 14V9M20 8v-.1M5 21v4M35 21v4${EYES[id % EYES.length]}${MOUTHS[id % MOUTHS.length]}`} />
        </g>
      ) : (
        <text x="20" y="27.5">
          {[...(isUnnamed(name) ? shownName(name) : name)][0]?.toUpperCase()}
        </text>
      )}
    </svg>
  );
}
