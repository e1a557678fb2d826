import type { KnockInfo, Person } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";

/** For someone whose seat is here, but who came with another browser. */
export function Claims({ session, people }: { session: Session; people: Person[] }) {
  return (
    <>
      {people.map(({ id, name }) => (
        <Button key={id} onPress={() => session.send({ t: "claim", id })}>
          {t().door.iAm(shownName(name))}
        </Button>
      ))}
    </>
  );
}

export function Knocking({ session, knock, unattended }: { session: Session; knock: KnockInfo; unattended?: boolean }) {
  const { door, common } = t();
  return (
    <>
      <p role="status">
        <b>{door.knocking(shownName(knock.name))}</b> {knock.claims && door.number(knock.id)}{" "}
        {unattended && door.unattended}
      </p>
      <Button onPress={() => session.send({ t: "withdraw" })}>{common.cancel}</Button>
    </>
  );
}
