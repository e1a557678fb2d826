import { Avatar } from "../art/Avatar";
import type { SeatInfo, TableInfo, WatcherInfo } from "../protocol";
import type { Session } from "../state/session";
import { Bubble } from "../talk/Bubble";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Confirm";
import { Choice, optionsOf } from "../ui/controls";

type Listed = WatcherInfo & Partial<SeatInfo>;

interface Props {
  session: Session;
  table: TableInfo;
}

export function People({ session, table }: Props) {
  const { lobby } = t();
  const list = (people: Listed[], title?: string) =>
    people.length > 0 && (
      <>
        {title && <h3>{title}</h3>}
        <ul class="people">
          {people.map((person, seat) => (
            <Person key={person.id} session={session} table={table} person={person} seat={seat} />
          ))}
        </ul>
      </>
    );
  return (
    <>
      {list(table.seats)}
      {list(table.watchers, lobby.watching)}
      {table.earlier && (
        <details class="earlier">
          <summary>{lobby.earlier}</summary>
          {list(table.earlier)}
        </details>
      )}
    </>
  );
}

function Person({ session, table, person, seat }: Props & { person: Listed; seat: number }) {
  const { lobby, common, hosting: words } = t();
  const { id, bot, attendance } = person;
  const name = shownName(person.name);
  const you = id === session.you.value;
  const hosting = session.isHost.value && !you && (!bot || table.phase === "lobby");
  const muted = session.talk.isMuted(id);
  return (
    <li>
      <Avatar {...person} />
      <div class="who">
        <bdi>{name}</bdi>
        {you && <span class="chip">{common.you}</span>}
        {id === table.host ? (
          <span class="chip gold">{lobby.host}</span>
        ) : (
          id === table.owner && <span class="chip">{lobby.owner}</span>
        )}
        {bot && !hosting && <span class="chip">{lobby.levels[bot]}</span>}
        {attendance && attendance !== "here" && <span class="chip">{lobby.attendance[attendance]}</span>}
        {person.waiting && <span class="chip">{lobby.wantsSeat}</span>}
        {(!table.match || attendance) && <Bubble session={session} id={id} />}
      </div>
      {bot && hosting && (
        <Choice
          label={lobby.levelOf(name)}
          hideLabel
          options={optionsOf(lobby.levels)}
          value={bot}
          onChange={(level) => session.send({ t: "set_bot_level", id, level })}
        />
      )}
      {person.open && session.seat.value < 0 && (
        <Button icon="plus" label={lobby.takeSeat(name)} onPress={() => session.send({ t: "take_seat", seat })} />
      )}
      {hosting && !bot && attendance === "here" && (
        <ConfirmButton
          look="quiet"
          icon="key"
          label={words.handOver(name)}
          question={words.handOverAsk(name)}
          cost={table.owner === session.you.value ? words.giveAwayCost : words.handOverCost}
          answers={[[words.yes, () => session.send({ t: "hand_over", id })]]}
        />
      )}
      {!bot && !you && (
        <Button
          look="quiet"
          icon={muted ? "muted" : "sound"}
          label={lobby.mute(name)}
          aria-pressed={muted}
          onPress={() => session.talk.mute(id, !muted)}
        />
      )}
      {hosting && id !== table.owner && (
        <ConfirmButton
          look="quiet"
          icon="close"
          label={lobby.remove(name)}
          question={lobby.removeAsk(name)}
          cost={bot ? undefined : lobby.removeHelp}
          answers={[[lobby.confirmRemove, () => session.send({ t: "remove", id })]]}
        />
      )}
    </li>
  );
}
