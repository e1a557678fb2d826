import type { Told } from "../state/talk";
import { t } from ".";
import { shownName } from "./sentences";

export const PACES = [
  [1800, "slow"],
  [1000, "normal"],
  [500, "fast"],
  [0, "instant"],
] as const;

export const clockName = (seconds: number | null): string =>
  seconds ? t().common.seconds(seconds) : seconds === 0 ? t().settings.off : t().settings.auto;

export function noticeSentence({ what, table, id, ...notice }: Told): string {
  const { news, settings: words, lobby } = t();
  const { settings } = table;
  const [name = "", by = ""] = [notice.name, notice.by].map((text) => shownName(text ?? ""));
  const switched = (label: string, on: boolean) => (on ? news.turnedOn : news.turnedOff)(by, label);
  switch (what) {
    case "locked":
      return (settings.locked ? news.locked : news.unlocked)(by);
    case "turn_seconds":
      return news.set(by, words.clock, clockName(settings.turn_seconds));
    case "pace_ms": {
      const pace = PACES.find(([ms]) => ms === settings.pace_ms)?.[1];
      return news.set(by, words.pace, pace ? words.paces[pace] : t().common.seconds(settings.pace_ms / 1000));
    }
    case "level":
      return news.set(by, lobby.levelOf(name), lobby.levels[table.seats.find((s) => s.id === id)?.bot ?? "normal"]);
    case "bot_seats_open":
      return switched(words.seatsOpen, settings.bot_seats_open);
    case "new_seats_open":
      return switched(words.newSeats, settings.new_seats_open);
    case "approval":
      return switched(words.approval, settings.approval);
    case "opened":
      return news.opened;
    case "removed":
    case "vouched_for":
      return news[what](name, by);
    default:
      return news[what](id ? name : by);
  }
}
