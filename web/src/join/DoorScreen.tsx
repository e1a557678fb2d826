import { tabState } from "../browser/router";
import { draft } from "../browser/storage";
import { MAX_SEATS } from "../game/rules";
import { Knocks } from "../hosting/Requests";
import { Invitation } from "../invite/Invite";
import type { Command } from "../net/outbox";
import type { Door } from "../protocol";
import { RulesSummary } from "../rules/RulesForm";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button, Link } from "../ui/Button";
import { Field } from "../ui/controls";
import { Alert, Page } from "../ui/Page";
import { Claims, Knocking } from "./Claims";
import { rememberedName, rememberName } from "./NameField";
import { CancelOtherPlayer, Guests } from "./OtherPlayers";
import { TakeOver } from "./TakeOver";

interface Props {
  session: Session;
  door: Door;
}

export function DoorScreen({ session, door }: Props) {
  const words = t().door;
  const vouching = door.code && door.claimable && !door.knock;
  const noRoom = door.state === "finished" && door.names.length === MAX_SEATS;
  const wayBack = (
    <>
      <Guests session={session} tableKey={door.key} names={door.names} />
      {!door.claimable && door.state !== "open" && <small>{words.claimLater}</small>}
      {door.claimable && !vouching && <OwnSeat session={session} door={door} />}
    </>
  );
  return (
    <Page title={words.title(shownName(door.host))}>
      {!(door.knock || vouching) && (
        <p>{door.removed ? words.removed : door.deserted ? words.deserted : words[noRoom ? "full" : door.state]}</p>
      )}
      <ul class="names" aria-label={t().lobby.players}>
        {door.names.map((other) => (
          <li key={other} class="chip">
            <bdi>{shownName(other)}</bdi>
          </li>
        ))}
      </ul>
      {vouching && <Vouching session={session} door={door} />}
      {door.knock ? (
        <>
          <Knocking session={session} knock={door.knock} unattended={door.unattended} />
          <TakeOverLater door={door} />
          {door.deserted && (
            <TakeOver onConfirm={() => session.send({ t: "take_over", name: door.knock?.name ?? "" })} />
          )}
        </>
      ) : (
        <>
          {/* Once a match is under way, most who come to the door are coming back. */}
          {door.state !== "open" && wayBack}
          {door.state !== "locked" && <Entry session={session} door={door} />}
          {door.state === "open" && wayBack}
          <CancelOtherPlayer />
        </>
      )}
      <Alert trouble={session.replies.shown.value?.trouble ?? session.outageAdvice.value} />
      {door.state !== "open" && (
        <Link to="/" class="button quiet">
          {words.ownGame}
        </Link>
      )}
      <RulesSummary rules={door.rules} />
    </Page>
  );
}

function OwnSeat({ session, door }: Props) {
  return (
    <>
      <small>{t().door.claimHelp}</small>
      <div class="buttons">
        <Claims session={session} people={door.claimable ?? []} />
      </div>
    </>
  );
}

/** For the operator, at a table that someone is missing from. */
function Vouching({ session, door }: Props) {
  const { door: words, invite } = t();
  return (
    <>
      <p>{words.operator}</p>
      <div class="door-requests" aria-live="polite">
        <Knocks session={session} knocks={door.knocks ?? []} />
      </div>
      <OwnSeat session={session} door={door} />
      <h2>{invite.title}</h2>
      <Invitation code={door.code ?? ""} />
      {door.state !== "locked" && <h2>{words.joinToo}</h2>}
    </>
  );
}

function Entry({ session, door }: Props) {
  const words = t().door;
  const { text: name = rememberedName(), keep } = draft(`name ${tabState().guest}`);
  const open = door.state === "open";
  const namesake = door.claimable?.find((other) => other.name.toLowerCase() === name.trim().toLowerCase());
  const send = (message: Command) => {
    if (rememberName(name)) keep();
    session.send(message);
  };
  const enter = (event: Event) => {
    event.preventDefault();
    send(open ? { t: "join", name } : { t: "watch", name, wants_seat: true });
  };
  return (
    <form class="stack" onSubmit={enter}>
      <Field
        label={t().common.yourName}
        value={name}
        maxLength={32}
        enterKeyHint="go"
        // A keyboard would cover the way back to their seat.
        ref={door.claimable?.length ? undefined : focusOnce}
        onInput={(event) => keep(event.currentTarget.value)}
      />
      {namesake && <p class="caution">{words.namesake(shownName(namesake.name))}</p>}
      <div class="buttons">
        <Button look="primary">{open ? words.join : words.askSeat}</Button>
        {!open && <Button onPress={() => send({ t: "watch", name })}>{words.watch}</Button>}
        {door.deserted && <TakeOver onConfirm={() => send({ t: "take_over", name })} />}
      </div>
      <TakeOverLater door={door} />
      {door.must_knock && !door.removed && <small>{words.mustKnock}</small>}
    </form>
  );
}

function TakeOverLater({ door }: { door: Door }) {
  const shut = door.state === "locked" || door.must_knock;
  const needless = door.state === "open" || door.state === "finished";
  return door.unattended && !(shut || needless || door.deserted) ? <small>{t().door.takeOverLater}</small> : null;
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}
