import { useEffect, useState } from "preact/hooks";
import { AskToHost } from "../hosting/HostButtons";
import type { GameEvent, TableInfo } from "../protocol";
import { Scoreboard } from "../scores/Scoreboard";
import type { Session } from "../state/session";
import { Bubble } from "../talk/Bubble";
import { t } from "../text";
import { hintSentence, narrate, shownName, whoAtSeats } from "../text/sentences";
import { Button } from "../ui/Button";
import { Actions } from "./Actions";
import { styleOf } from "./geometry";
import type { Layout } from "./layout";
import { Picker } from "./Picker";
import { Stage } from "./Stage";
import { playSound } from "./sound";
import { Announcer, Ticker } from "./Ticker";

// Time to see the last card land before the scoreboard covers it.
const LAST_CARD_MS = 1200;
const SPOKEN_MOVES = 6;

const isPenalty = (event: GameEvent) => event.e === "caught" || (event.e === "drew" && event.why === "caught");

function whatToDo({ scene, seat, turn }: Session): string | undefined {
  const { yourTurn, canJump, mustDraw, playDrawn } = t().table;
  const [first] = turn.moves.value;
  const board = scene.board.value;
  if (!first) return undefined;
  if (board?.turn !== seat.value) return canJump;
  return first === "draw" ? `${yourTurn}. ${mustDraw}` : board.drawn ? `${yourTurn}. ${playDrawn}` : yourTurn;
}

export function LiveTable({ session, table }: { session: Session; table: TableInfo }) {
  const { scene, turn } = session;
  // Latecomers are not at the felt until the next deal.
  const players = table.seats.slice(0, scene.board.value?.counts.length);
  const seat = session.seat.value < players.length ? session.seat.value : -1;
  const whoAt = whoAtSeats(table.seats, seat);
  const result = table.match?.result;
  const [lastCardShowing, setLastCardShowing] = useState(!result);
  useEffect(() => {
    if (!result) setLastCardShowing(true);
    const timer = result ? setTimeout(() => setLastCardShowing(false), LAST_CARD_MS) : 0;
    return () => clearTimeout(timer);
  }, [!result]);

  const refusal = session.replies.shown.value;
  useEffect(() => {
    if (refusal) playSound("refused");
  }, [refusal]);
  const hint = turn.hinted.value && hintSentence(turn.hinted.value, whoAt);
  const reply = refusal && t().troubles[refusal.trouble];
  const message = (!refusal?.lasting && reply) || hint;
  const last = scene.log.value.at(-1);
  const caught = turn.caught.value;
  const penalty = caught && narrate({ ...caught, events: caught.events.filter(isPenalty), standIn: false }, whoAt);
  const move = last && last === caught ? { ...last, events: last.events.filter((event) => !isPenalty(event)) } : last;
  const note = [penalty, refusal?.lasting && reply].filter(Boolean).join(" ");
  const held = turn.choosing.value;
  const covered = !!result && !lastCardShowing;

  const parts = (layout: Layout) => (
    <>
      <Ticker layout={layout} whoAt={whoAt} move={move} message={message} note={note} />
      {seat >= 0 && <Actions session={session} box={layout.actions} />}
      {held && !session.blockedBy.value && <Picker key={held.key} session={session} held={held} box={layout.arena} />}
      {table.paused && !result && (
        <div class="over-arena" style={styleOf(layout.arena)}>
          <div class="paper paused">
            <Paused session={session} />
          </div>
        </div>
      )}
    </>
  );
  return (
    <>
      <Stage
        scene={scene}
        players={players}
        bottomSeat={Math.max(0, seat)}
        roundOver={!!result}
        turn={seat >= 0 ? turn : undefined}
        covered={covered}
        atSeat={(place) => <Bubble session={session} id={table.seats[place]?.id ?? 0} />}
        parts={parts}
      />
      {covered && table.match && (
        <Scoreboard session={session} table={table} match={table.match} result={result}>
          {table.paused && <Paused session={session} />}
        </Scoreboard>
      )}
      <Announcer moves={scene.log.value.slice(-SPOKEN_MOVES)} whoAt={whoAt} status={whatToDo(session)} />
      <p class="sr-only" role="alert">
        {!covered && (reply ?? hint)}
      </p>
    </>
  );
}

function Paused({ session }: { session: Session }) {
  return session.isHost.value ? (
    <Button look="primary" icon="play" onPress={() => session.send({ t: "pause", paused: false })}>
      {t().settings.resume}
    </Button>
  ) : (
    <>
      <p>{t().table.pausedBy(shownName(session.hostName.value))}</p>
      <AskToHost session={session} />
    </>
  );
}
