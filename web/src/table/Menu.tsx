import { shortcutsOn, soundOn } from "../browser/preferences";
import { AskToHost, EndMatch } from "../hosting/HostButtons";
import { Invite, MoveSeat } from "../invite/Invite";
import { ReplayLink } from "../invite/ReplayLink";
import { NameField } from "../join/NameField";
import { OtherPlayers } from "../join/OtherPlayers";
import { People } from "../lobby/People";
import { SettingsForm } from "../lobby/SettingsForm";
import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Switch } from "../ui/controls";
import { LanguageChoice } from "../ui/Page";
import { FairDeal } from "../verify/FairDeal";

export function Menu({ session, table }: { session: Session; table: TableInfo }) {
  const { settings, lobby, invite } = t();
  const hosting = session.isHost.value;
  const mine = table.seats[session.seat.value];
  const lastFinished = (table.match?.round ?? 0) - (table.match?.result ? 0 : 1);
  const flip = (preference: typeof soundOn) => (on: boolean) => {
    preference.value = on;
  };
  return (
    <>
      {hosting && table.match && table.phase !== "finished" && (
        <div class="buttons">
          <Button
            icon={table.paused ? "play" : "pause"}
            onPress={() => session.send({ t: "pause", paused: !table.paused })}
          >
            {table.paused ? settings.resume : settings.pause}
          </Button>
          <EndMatch session={session} replay={table.match.replay} />
        </div>
      )}
      {table.match && <AskToHost session={session} />}
      {table.match && lastFinished > 0 && (
        <ReplayLink id={table.match.replay} round={lastFinished}>
          {t().replay.finishedRounds}
        </ReplayLink>
      )}
      <div>
        <Switch icon="sound" label={settings.sound} on={soundOn.value} onChange={flip(soundOn)} />
        <Switch icon="sliders" label={settings.shortcuts} on={shortcutsOn.value} onChange={flip(shortcutsOn)} />
      </div>
      <LanguageChoice />
      {table.match && (
        <>
          <h3>{lobby.players}</h3>
          <People session={session} table={table} />
          {mine && <NameField session={session} current={mine.name} />}
          {hosting && <SettingsForm session={session} settings={table.settings} />}
          <h3>{invite.title}</h3>
          <Invite session={session} table={table} />
        </>
      )}
      <h3>{settings.device}</h3>
      {mine && <MoveSeat session={session} />}
      <OtherPlayers session={session} table={table} />
      {table.match && (
        <FairDeal round={{ ...table.match, secret: table.match.result?.secret }} nextHash={table.next_hash} />
      )}
    </>
  );
}
