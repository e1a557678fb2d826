import { Avatar } from "../art/Avatar";
import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";

/** For the host. Play goes down the list. */
export function SeatOrder({ session, table }: { session: Session; table: TableInfo }) {
  const { hosting } = t();
  const move = (seat: number, to: number) => {
    const ids = table.seats.map(({ id }) => id);
    ids.splice(to, 0, ...ids.splice(seat, 1));
    session.send({ t: "arrange", ids });
  };
  return (
    <ol class="people">
      {table.seats.map((person, seat) => (
        <li key={person.id}>
          <Avatar {...person} />
          <div class="who">
            <bdi>{shownName(person.name)}</bdi>
          </div>
          <Button
            look="quiet"
            icon="up"
            label={hosting.up(shownName(person.name))}
            off={seat === 0}
            onPress={() => move(seat, seat - 1)}
          />
          <Button
            look="quiet"
            icon="down"
            label={hosting.down(shownName(person.name))}
            off={seat === table.seats.length - 1}
            onPress={() => move(seat, seat + 1)}
          />
        </li>
      ))}
    </ol>
  );
}
