import { useState } from "preact/hooks";
import { Avatar } from "../art/Avatar";
import type { SeatInfo, TableInfo, WatcherInfo } from "../protocol";
import type { Session } from "../state/session";
import { Bubble } from "../talk/Bubble";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Choice, optionsOf } from "../ui/controls";

interface Props {
  session: Session;
  table: TableInfo;
}

export function People({ session, table }: Props) {
  const list = (people: (WatcherInfo & Partial<SeatInfo>)[]) => (
    <ul class="people">
      {people.map((person, seat) => (
        <Person key={person.id} session={session} table={table} person={person} seat={seat} />
      ))}
    </ul>
  );
  return (
    <>
      {list(table.seats)}
      {table.watchers.length > 0 && (
        <>
          <h3>{t().lobby.watching}</h3>
          {list(table.watchers)}
        </>
      )}
    </>
  );
}

function Person({ session, table, person, seat }: Props & { person: WatcherInfo & Partial<SeatInfo>; seat: number }) {
  const { lobby, common } = t();
  const { id, name, bot, attendance } = person;
  const [confirming, setConfirming] = useState(false);
  const you = id === session.you.value;
  const hosting = session.isHost.value && (!bot || table.phase === "lobby");
  const muted = session.talk.isMuted(id);
  const remove = () => session.send({ t: "remove", id });
  return (
    <li>
      <Avatar {...person} />
      <div class="who">
        <bdi>{name}</bdi>
        {you && <span class="chip">{common.you}</span>}
        {id === table.host && <span class="chip gold">{lobby.host}</span>}
        {bot && !hosting && <span class="chip">{lobby.levels[bot]}</span>}
        {attendance && attendance !== "here" && <span class="chip">{lobby.attendance[attendance]}</span>}
        <Bubble session={session} id={id} />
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
      {!bot && !you && (
        <Button
          look="quiet"
          icon={muted ? "muted" : "sound"}
          label={lobby.mute(name)}
          aria-pressed={muted}
          onPress={() => session.talk.mute(id, !muted)}
        />
      )}
      {hosting && !you && (
        <Button
          look="quiet"
          icon="close"
          label={lobby.remove(name)}
          onPress={bot ? remove : () => setConfirming(!confirming)}
        />
      )}
      {hosting && confirming && (
        <div class="caution confirm">
          <span class="grow">{lobby.removeHelp}</span>
          <Button onPress={remove}>{lobby.confirmRemove}</Button>
        </div>
      )}
    </li>
  );
}
