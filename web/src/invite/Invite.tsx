import { DoorControls } from "../hosting/HostButtons";
import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/controls";
import { QrCode } from "./QrCode";

function LocalOnly({ session }: { session: Session }) {
  // Behind a proxy the server listens on loopback too, but the page's own address shows that others can come.
  const here = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return here && session.welcome.value?.local_only ? (
    <p class="caution">
      {t().invite.localOnly} <code>lastcard serve --lan</code>
    </p>
  ) : null;
}

export function Invite({ session, table }: { session: Session; table: TableInfo }) {
  const { invite } = t();
  const hosting = session.isHost.value;
  if (table.settings.locked) {
    const unlock = () => session.send({ t: "configure", settings: { ...table.settings, locked: false } });
    return (
      <>
        <p>{invite.locked}</p>
        {hosting && <Button onPress={unlock}>{invite.unlock}</Button>}
      </>
    );
  }
  if (table.code_withheld) return <p>{t().troubles.invitation_changed}</p>;
  return (
    <>
      <div class="invite">
        <QrCode link={session.invitation.value} />
        <p>
          {invite.code}
          <b class="code" translate={false}>
            {table.code}
          </b>
        </p>
      </div>
      <CopyField label={invite.link} text={session.invitation.value} />
      <LocalOnly session={session} />
      {hosting && <DoorControls session={session} table={table} />}
    </>
  );
}

export function MoveSeat({ session }: { session: Session }) {
  const { invite } = t();
  const token = session.transferToken.value;
  const link = `${session.invitation.value}#move=${token}`;
  return (
    <>
      <Button onPress={() => session.send({ t: "ask_transfer" })}>{invite.move}</Button>
      {token && (
        <>
          <div class="invite">
            <QrCode link={link} />
            <small>{invite.moveHelp}</small>
          </div>
          <CopyField label={invite.moveLink} text={link} />
          <LocalOnly session={session} />
        </>
      )}
    </>
  );
}
