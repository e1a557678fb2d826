import { MAX_SEATS } from "../game/rules";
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
  const unattended = absent.length === people.length;
  const soon =
    !unattended && table.phase === "playing" && table.settings.new_seats_open && table.seats.length < MAX_SEATS;
  const mayTakeOverLater = unattended && !(table.deserted || table.free_seat || table.settings.locked);
  return (
    <div class="notice">
      <p>
        <b>{door.youWatch}</b> {you.waiting && (soon ? door.seatSoon : door.seatLater)}{" "}
        {mayTakeOverLater && door.takeOverLater}
      </p>
      {table.deserted && <TakeOver onConfirm={() => session.send({ t: "take_over", name: you.name })} />}
      {you.waiting ? (
        <Button onPress={wait(false)}>{door.justWatch}</Button>
      ) : (
        !table.settings.locked && <Button onPress={wait(true)}>{table.free_seat ? lobby.sit : door.askSeat}</Button>
      )}
      {knock ? (
        <Knocking session={session} knock={knock} unattended={unattended} />
      ) : (
        <Claims session={session} people={absent} />
      )}
    </div>
  );
}
