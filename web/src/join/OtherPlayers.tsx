import { navigate, tabState } from "../browser/router";
import { guestsAt, randomHex } from "../net/identity";
import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";

/** This tab becomes a further player's on the same browser. */
export function becomeGuest(guest = randomHex(32), fragment = ""): void {
  navigate(location.pathname + fragment, { guest, known: true, before: { guest: tabState().guest } });
}

/** The players on this browser who are still among `names`. */
export function Guests({ session, tableKey, names }: { session: Session; tableKey?: string; names: string[] }) {
  return (
    <>
      {guestsAt(tableKey, session.code)
        .filter(({ secret, name }) => secret !== tabState().guest && names.includes(name))
        .map(({ secret, name }) => (
          <Button key={secret} onPress={() => becomeGuest(secret)}>
            {t().door.playAs(shownName(name))}
          </Button>
        ))}
    </>
  );
}

/** For people who share one browser. */
export function OtherPlayers({ session, table }: { session: Session; table: TableInfo }) {
  const names = [...table.seats, ...table.watchers].map(({ name }) => name);
  return (
    <>
      <Guests session={session} tableKey={table.key} names={names} />
      {!table.settings.locked && <Button onPress={() => becomeGuest()}>{t().door.another}</Button>}
    </>
  );
}

/** Back to whoever had this tab before. */
export function CancelOtherPlayer() {
  const { guest, before } = tabState();
  const cancel = () => navigate(location.pathname, { guest: before?.guest, known: true });
  return guest ? <Button onPress={cancel}>{t().common.cancel}</Button> : null;
}
