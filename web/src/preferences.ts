import { STANDARD } from "./play/presets";
import type { Level, Rules } from "./protocol";
import { remembered } from "./storage";

export interface Solo {
  bots: number;
  level: Level;
  rules: Rules;
}

export const playerName = remembered("name", "");
export const soundOn = remembered("sound", true);
export const shortcutsOn = remembered("shortcuts", true);
export const noteSeen = remembered("note-seen", false);
export const botPace = remembered("pace", 1000);
export const solo = remembered<Solo>("solo", { bots: 3, level: "normal", rules: STANDARD });
