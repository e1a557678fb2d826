import { useId } from "preact/hooks";
import { share } from "../net/api";
import type { Extent, TableInfo } from "../protocol";
import { welcome } from "../state/reach";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Confirm";
import { CopyField } from "../ui/controls";
import { Alert } from "../ui/Page";
import { useRequest } from "../ui/requests";

/** Lets whoever started the server open it to friends, and close it again. `withFriends`: some may have come. */
export function Where({ withFriends = true }: { withFriends?: boolean }) {
  const { where } = t();
  const id = useId();
  const { tell, trouble: refusal } = useRequest();
  const sharing = welcome.value?.sharing;
  if (!sharing) return null;
  const { extent, starting, trouble, detail, fixed } = sharing;
  const choose = (wanted: Extent) => async () => {
    const before = welcome.value;
    const answer = await share(wanted);
    tell(answer.trouble);
    // What the socket has said meanwhile is no older.
    if (answer.body && welcome.value === before) welcome.value = answer.body;
  };
  return (
    <fieldset class="where stack" aria-labelledby={id}>
      <b id={id}>{where.ask}</b>
      <div class="buttons">
        <ConfirmButton
          icon="network"
          aria-pressed={extent === "network"}
          question={where.narrowAsk}
          cost={withFriends && extent === "anywhere" && !starting ? where.narrowCost : undefined}
          answers={[[where.narrowIt, choose("network")]]}
        >
          {where.network}
        </ConfirmButton>
        <Button icon="anywhere" aria-pressed={extent === "anywhere"} onPress={choose("anywhere")}>
          {where.anywhere}
        </Button>
      </div>
      <p role="status" class={trouble ? "caution" : ""}>
        {trouble ? where.troubles[trouble] : starting ? where.starting : where[`${extent}Help`]}{" "}
        {detail && <code>{detail}</code>}
      </p>
      {trouble === "no_cloudflared" && <CopyField label={where.install} text={detail ?? ""} />}
      {trouble && extent === "network" && <small>{where.networkHelp}</small>}
      {extent !== "network" && (
        <small>
          {where.seen} {extent === "anywhere" && where.terms}
        </small>
      )}
      {extent !== "computer" && !(fixed && extent === "network") && (
        <Button onPress={choose("computer")}>{where.stop}</Button>
      )}
      <Alert trouble={refusal} />
    </fieldset>
  );
}

/** During a match, tells the operator when friends have no way to it. */
export function CutOff({ session, table, onInvite }: { session: Session; table: TableInfo; onInvite: () => void }) {
  const { where, invite, settings } = t();
  const { extent, trouble } = welcome.value?.sharing ?? {};
  const missing = table.seats.some(({ attendance }) => attendance === "away" || attendance === "gone");
  const broken = trouble === "tunnel_died" || trouble === "tunnel_lost";
  if (!(broken ? table.seats.filter(({ bot }) => !bot).length > 1 : missing && extent === "computer")) return null;
  return (
    <div class="notice request">
      <p>{broken ? where.down : where.closed}</p>
      {session.isHost.value && !table.paused && table.phase !== "finished" && (
        <Button onPress={() => session.send({ t: "pause", paused: true })}>{settings.pause}</Button>
      )}
      <Button onPress={onInvite}>{invite.title}</Button>
    </div>
  );
}
