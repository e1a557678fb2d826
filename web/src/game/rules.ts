import type { ReplayRound, Rules } from "../protocol";

export const MAX_SEATS = 10;

export const STANDARD: Rules = {
  stacking: false,
  seven_zero: false,
  jump_in: false,
  draw_until_playable: false,
  scoring: "caught",
  target: 500,
};

export const PRESETS = {
  standard: STANDARD,
  quick: { ...STANDARD, target: 0 },
  party: { ...STANDARD, stacking: true, seven_zero: true, jump_in: true, draw_until_playable: true },
} satisfies Record<string, Rules>;

export type Preset = keyof typeof PRESETS;

export const SWITCHES = ["stacking", "seven_zero", "jump_in", "draw_until_playable", "collect"] as const;
export type HouseRule = (typeof SWITCHES)[number];

export const isOn = (rules: Rules, rule: HouseRule): boolean =>
  rule === "collect" ? rules.scoring === "collect" : rules[rule];

export const switched = (rules: Rules, rule: HouseRule, on: boolean): Rules =>
  rule === "collect" ? { ...rules, scoring: on ? "collect" : "caught" } : { ...rules, [rule]: on };

export const houseRules = (rules: Rules): HouseRule[] => SWITCHES.filter((rule) => isOn(rules, rule));

export function presetOf(rules: Rules): Preset | undefined {
  const same = (preset: Rules) =>
    preset.target === rules.target && SWITCHES.every((rule) => isOn(preset, rule) === isOn(rules, rule));
  return (Object.keys(PRESETS) as Preset[]).find((name) => same(PRESETS[name]));
}

export const goalOf = (rules: Rules) => (rules.target === 0 ? "out" : rules.scoring);

export const totalsBefore = (round?: ReplayRound): number[] =>
  round?.totals.map((total, seat) => total - (round.points?.[seat] ?? 0)) ?? [];
