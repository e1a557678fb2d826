import type { MoveStage } from "../state/move";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { Alert, Page, Waiting } from "../ui/Page";
import { becomeGuest } from "./OtherPlayers";

/** What a link that moves a seat opens. */
export function MoveScreen({ session, stage }: { session: Session; stage: NonNullable<MoveStage> }) {
  const { move, common, troubles } = t();
  if (stage.at === "offered") {
    return (
      <Page title={move.ask(shownName(stage.name))}>
        <p>{move.help}</p>
        <Button look="primary" onPress={() => session.acceptMove()}>
          {move.accept}
        </Button>
        <Button onPress={() => session.endMove()}>{common.cancel}</Button>
        <Alert trouble={session.outage.value} />
      </Page>
    );
  }
  if (stage.at !== "refused") return <Waiting trouble={session.outage.value} />;
  return (
    <Page title={troubles[stage.why]}>
      <Button look="primary" onPress={() => session.endMove()}>
        {move.toTable}
      </Button>
      {stage.why === "already_seated" && (
        <Button onPress={() => becomeGuest(undefined, `#move=${session.move.token}`)}>{move.asSecond}</Button>
      )}
    </Page>
  );
}
