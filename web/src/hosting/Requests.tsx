import type { KnockInfo, TableInfo } from "../protocol";
import { welcome } from "../state/reach";
import type { Session } from "../state/session";
import { t } from "../text";
import { formatList, shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { Clock } from "../ui/Clock";

const SHOWN_KNOCKS = 2;
const SHOWN_NAMES = 3;

interface Props {
  session: Session;
  table: TableInfo;
}

const mayAnswer = (session: Session, knock: KnockInfo) =>
  session.isHost.value ||
  (knock.anyone === true && session.seat.value >= 0) ||
  (welcome.value?.operator === true && !!knock.claims && !knock.removed && knock.watcher !== session.you.value);

function knockSentence({ id, name, claims, removed }: KnockInfo): string {
  const { hosting } = t();
  return `${(claims ? hosting.claims : hosting.knocks)(shownName(name))} ${claims ? t().door.number(id) : ""} ${removed ? hosting.wasRemoved : ""}`;
}

function hostRequestSentence(table: TableInfo): string | undefined {
  const asker = table.seats.find(({ id }) => id === table.host_request?.id);
  return asker && t().hosting.asks(shownName(asker.name));
}

/** The question that waits for this player's answer, if there is one. */
export function questionFor({ session, table }: Props): string | undefined {
  const knock = table.knocks?.find((knock) => mayAnswer(session, knock));
  return (session.isHost.value && hostRequestSentence(table)) || (knock && knockSentence(knock));
}

/** Everyone sees who is waiting for what. Whoever may answer gets the buttons. */
export function Requests({ session, table }: Props) {
  const { hosting } = t();
  const you = session.you.value;
  const asker = table.host_request?.id;
  const knocks = (table.knocks ?? []).filter(({ watcher }) => watcher !== you);
  const waiting = table.watchers.filter(({ id, waiting }) => waiting && id !== you).map(({ name }) => name);
  const { settings } = table;
  const shut = table.match && table.phase !== "finished" && !settings.new_seats_open;
  return (
    <>
      {asker !== undefined && (
        <div class="notice request">
          <p>{asker === you ? hosting.youAsked(shownName(session.hostName.value)) : hostRequestSentence(table)}</p>
          <Clock deadline={session.hostDeadline.value} label={hosting.silence} />
          {session.isHost.value && (
            <>
              <Button onPress={() => session.send({ t: "keep_hosting", id: asker })}>{hosting.no}</Button>
              <Button onPress={() => session.send({ t: "hand_over", id: asker })}>{hosting.yes}</Button>
            </>
          )}
        </div>
      )}
      <Knocks session={session} knocks={knocks} />
      {waiting.length > 0 && (
        <div class="notice">
          <p>
            {hosting.waiting(formatList(waiting.slice(0, SHOWN_NAMES)))}{" "}
            {waiting.length > SHOWN_NAMES && hosting.more(waiting.length - SHOWN_NAMES)}
          </p>
          {shut && session.isHost.value && (
            <Button onPress={() => session.send({ t: "configure", settings: { ...settings, new_seats_open: true } })}>
              {t().settings.newSeats}
            </Button>
          )}
        </div>
      )}
    </>
  );
}

export function Knocks({ session, knocks: all }: { session: Session; knocks: KnockInfo[] }) {
  const { hosting } = t();
  const knocks = [...all].sort((a, b) => +mayAnswer(session, b) - +mayAnswer(session, a));
  return (
    <>
      {knocks.slice(0, SHOWN_KNOCKS).map((knock, place) => (
        <div key={knock.id} class="notice request">
          <p>
            {knockSentence(knock)}{" "}
            {place === SHOWN_KNOCKS - 1 && knocks.length > SHOWN_KNOCKS && hosting.more(knocks.length - SHOWN_KNOCKS)}
          </p>
          {mayAnswer(session, knock) && (
            <span class="answers">
              <Button onPress={() => session.send({ t: "turn_away", id: knock.id })}>{hosting.turnAway}</Button>
              <Button onPress={() => session.send({ t: "let_in", id: knock.id })}>{hosting.letIn}</Button>
            </span>
          )}
        </div>
      ))}
    </>
  );
}
