import { remembered } from "./storage";

export const playerName = remembered("name", "");
export const soundOn = remembered("sound", true);
export const shortcutsOn = remembered("shortcuts", true);
export const noteSeen = remembered("note-seen", false);
export const botPace = remembered("pace", 1000);
