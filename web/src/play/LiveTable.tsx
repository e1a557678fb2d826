import { useEffect, useState } from "preact/hooks";
import type { TableInfo } from "../protocol";
import { Scoreboard } from "../scores/Scoreboard";
import type { Session } from "../state/session";
import { Bubble } from "../talk/Bubble";
import { t } from "../text";
import { castOf, hintSentence } from "../text/sentences";
import { Button } from "../ui/Button";
import { Actions } from "./Actions";
import { styleOf } from "./geometry";
import type { Layout } from "./layout";
import { Picker } from "./Picker";
import { Stage } from "./Stage";
import { play } from "./sound";
import { Announcer, Ticker } from "./Ticker";

// Time to see the last card land before the scoreboard covers it.
const LAST_CARD_MS = 1200;

export function LiveTable({ session, table }: { session: Session; table: TableInfo }) {
  const { scene, turn } = session;
  const seat = session.seat.value;
  const cast = castOf(table.seats, seat);
  const result = table.match?.result;
  const [lingering, setLingering] = useState(!result);
  useEffect(() => {
    if (!result) setLingering(true);
    const timer = result ? setTimeout(() => setLingering(false), LAST_CARD_MS) : 0;
    return () => clearTimeout(timer);
  }, [!result]);

  const complaint = session.complaint.value;
  useEffect(() => {
    if (complaint) play("refused");
  }, [complaint]);
  const hint = turn.hinted.value && hintSentence(turn.hinted.value, cast);
  const aside = complaint ? t().troubles[complaint.trouble] : hint;
  const held = turn.choosing.value;
  const myTurn = scene.board.value?.turn === seat;
  const status = !result && turn.moves.value.length > 0 && (myTurn ? t().table.yourTurn : t().table.canJump);
  const covered = !!result && !lingering;

  const parts = (layout: Layout) => (
    <>
      <Ticker scene={scene} cast={cast} box={layout.ticker} aside={aside} />
      {seat >= 0 && <Actions session={session} box={layout.actions} />}
      {held && !session.obstacle.value && <Picker key={held.key} session={session} held={held} box={layout.arena} />}
      {table.paused && !result && (
        <div class="over-arena" style={styleOf(layout.arena)}>
          <div class="paper paused">
            <Paused session={session} table={table} />
          </div>
        </div>
      )}
    </>
  );
  return (
    <>
      <Stage
        scene={scene}
        sitters={table.seats}
        anchor={Math.max(0, seat)}
        over={!!result}
        turn={seat >= 0 ? turn : undefined}
        covered={covered}
        atSeat={(place) => <Bubble session={session} id={table.seats[place]?.id ?? 0} />}
        parts={parts}
      />
      {covered && table.match && (
        <Scoreboard session={session} table={table} match={table.match} result={result}>
          {table.paused && <Paused session={session} table={table} />}
        </Scoreboard>
      )}
      <Announcer scene={scene} cast={cast} status={status} />
      <p class="unseen" role="alert">
        {!covered && aside}
      </p>
    </>
  );
}

function Paused({ session, table }: { session: Session; table: TableInfo }) {
  const host = table.seats.find(({ id }) => id === table.host);
  return session.isHost.value ? (
    <Button look="primary" icon="play" onPress={() => session.send({ t: "pause", paused: false })}>
      {t().settings.resume}
    </Button>
  ) : (
    <p>{t().table.pausedBy(host?.name ?? "")}</p>
  );
}
