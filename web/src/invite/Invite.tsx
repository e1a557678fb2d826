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

export function Invite({ session }: { session: Session }) {
  const { invite } = t();
  return (
    <>
      <div class="invite">
        <QrCode link={session.invitation.value} />
        <p>
          {invite.code}
          <b class="code" translate={false}>
            {session.table.value?.code}
          </b>
        </p>
      </div>
      <CopyField label={invite.link} text={session.invitation.value} />
      <LocalOnly session={session} />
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
