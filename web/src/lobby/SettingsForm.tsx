import { botPace } from "../browser/preferences";
import type { Settings } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { clockName, PACES } from "../text/news";
import { Choice, Switch } from "../ui/controls";

const CLOCKS: Settings["turn_seconds"][] = [null, 0, 15, 30, 60];

export function PaceChoice({ value, onChange }: { value: number; onChange?: (ms: number) => void }) {
  const { pace, paces } = t().settings;
  return (
    <Choice
      label={pace}
      options={PACES.map(([ms, pace]) => [ms, paces[pace]])}
      value={value}
      onChange={(ms) => {
        botPace.value = ms;
        onChange?.(ms);
      }}
    />
  );
}

/** For the host. */
export function SettingsForm({ session, settings: stored }: { session: Session; settings: Settings }) {
  const words = t().settings;
  const settings = session.outbox.all("configure").at(-1)?.settings ?? stored;
  const change = (part: Partial<Settings>) => session.send({ t: "configure", settings: { ...settings, ...part } });
  return (
    <>
      <Choice
        label={words.clock}
        help={words.clockHelp}
        options={CLOCKS.map((seconds) => [seconds, clockName(seconds)])}
        value={settings.turn_seconds}
        onChange={(turn_seconds) => change({ turn_seconds })}
      />
      <PaceChoice value={settings.pace_ms} onChange={(pace_ms) => change({ pace_ms })} />
      <div>
        <Switch
          label={words.locked}
          help={words.lockedHelp}
          on={settings.locked}
          onChange={(locked) => change({ locked })}
        />
        <Switch
          label={words.approval}
          help={words.approvalHelp}
          on={settings.approval}
          onChange={(approval) => change({ approval })}
        />
        <Switch
          label={words.newSeats}
          help={words.newSeatsHelp}
          on={settings.new_seats_open}
          onChange={(new_seats_open) => change({ new_seats_open })}
        />
        <Switch
          label={words.seatsOpen}
          help={words.seatsOpenHelp}
          on={settings.bot_seats_open}
          onChange={(bot_seats_open) => change({ bot_seats_open })}
        />
      </div>
    </>
  );
}
