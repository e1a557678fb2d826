import { navigate } from "../browser/router";
import { MAX_SEATS } from "../game/rules";
import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";
import { ConfirmButton } from "../ui/Confirm";

/** What leaving would cost this person. A game that nobody else has come to just waits for them. */
function costOfLeaving(session: Session, table: TableInfo): string | undefined {
  const { leaving } = t();
  const seat = session.seat.value;
  const you = session.you.value;
  const others = table.seats.some(({ id, bot, attendance }) => !bot && id !== you && attendance !== "left");
  const dealtIn = seat >= 0 && seat < (session.scene.board.value?.counts.length ?? 0);
  const shut = table.settings.locked || table.settings.approval || table.code_withheld;
  const visited = table.watchers.length || table.at_door || table.seats.filter(({ bot }) => !bot).length > 1;
  const underWay = dealtIn && table.phase !== "finished";
  const costs = [
    underWay && !others && visited && !table.settings.locked && leaving.last,
    underWay && others && leaving.standIn,
    table.owner === you && (others || !table.match) && leaving.table,
    !dealtIn && seat >= 0 && (table.match || table.seats.length === MAX_SEATS) && leaving.seat,
    !dealtIn && shut && others && leaving.shut,
  ];
  return costs.filter(Boolean).join(" ") || undefined;
}

export function LeaveButton({ session, table }: { session: Session; table: TableInfo }) {
  const { leaving, table: words } = t();
  const leave = () => {
    session.leave();
    navigate("/");
  };
  return (
    <ConfirmButton
      look="quiet"
      icon="leave"
      question={leaving.ask}
      cost={costOfLeaving(session, table)}
      answers={[[leaving.confirm, leave]]}
    >
      <span class="wide-only">{words.leave}</span>
    </ConfirmButton>
  );
}
