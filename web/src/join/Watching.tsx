import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Claims, Knocking } from "./Claims";
import { TakeOver } from "./TakeOver";

/** Tells a watcher that they are one, and offers each way to a seat. */
export function Watching({ session, table }: { session: Session; table: TableInfo }) {
  const { door, lobby } = t();
  const you = table.watchers.find(({ id }) => id === session.you.value);
  if (!you) return null;
  const knock = table.knocks?.find(({ watcher }) => watcher === you.id);
  const people = table.seats.filter(({ bot }) => !bot);
  const absent = people.filter(({ attendance }) => attendance !== "here");
  const wait = (waiting: boolean) => () => session.send({ t: "wait_for_seat", waiting });
  const soon =
    absent.length < people.length &&
    table.phase === "playing" &&
    table.settings.new_seats_open &&
    table.seats.length < 10;
  return (
    <div class="notice">
      <p>
        <b>{door.youWatch}</b> {you.waiting && (soon ? door.seatSoon : door.seatLater)}{" "}
        {absent.length === people.length &&
          !table.deserted &&
          !table.free_seat &&
          !table.settings.locked &&
          door.takeOverLater}
      </p>
      {table.deserted && <TakeOver onConfirm={() => session.send({ t: "take_over", name: you.name })} />}
      {you.waiting ? (
        <Button onPress={wait(false)}>{door.justWatch}</Button>
      ) : (
        !table.settings.locked && <Button onPress={wait(true)}>{table.free_seat ? lobby.sit : door.askSeat}</Button>
      )}
      {knock ? (
        <Knocking session={session} knock={knock} unattended={absent.length === people.length} />
      ) : (
        <Claims session={session} people={absent} />
      )}
    </div>
  );
}
