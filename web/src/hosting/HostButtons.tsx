import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Confirm";

export function AskToHost({ session }: { session: Session }) {
  if (session.isHost.value || session.seat.value < 0) return null;
  const table = session.table.value;
  const asked = table?.host_request !== undefined && table.owner !== session.you.value;
  return (
    <Button repeats off={asked} onPress={() => session.send({ t: "ask_to_host" })}>
      {t().hosting.ask}
    </Button>
  );
}

/** For the host. */
export function EndMatch({ session, replay }: { session: Session; replay: string }) {
  const { hosting } = t();
  const end = () => session.send({ t: "end_match", replay });
  return (
    <ConfirmButton question={hosting.endAsk} cost={hosting.endCost} answers={[[hosting.endIt, end]]}>
      {hosting.end}
    </ConfirmButton>
  );
}

/** For the host: who stands at the door, and the way to clear it. */
export function DoorControls({ session, table }: { session: Session; table: TableInfo }) {
  const { hosting } = t();
  const change = (without_watchers: boolean) => () =>
    session.send({ t: "new_invitation", code: table.code, without_watchers });
  const answers: [string, () => void][] = [[hosting.changeIt, change(false)]];
  if (table.watchers.length) answers.push([hosting.changeWithoutWatchers, change(true)]);
  return (
    <div class="row">
      <small class="grow">{hosting.atDoor(table.at_door ?? 0)}</small>
      <ConfirmButton question={hosting.changeAsk} cost={hosting.changeCost} answers={answers}>
        {hosting.change}
      </ConfirmButton>
    </div>
  );
}
