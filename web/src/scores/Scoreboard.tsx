import type { ComponentChildren } from "preact";
import { Avatar } from "../art/Avatar";
import { Tile } from "../art/CardFace";
import { Icon } from "../art/Icon";
import { byRank } from "../game/cards";
import { goalOf } from "../game/rules";
import { AskToHost } from "../hosting/HostButtons";
import { ReplayLink } from "../invite/ReplayLink";
import type { MatchInfo, RoundResult, TableInfo } from "../protocol";
import type { Session } from "../state/session";
import { Bubble } from "../talk/Bubble";
import { t } from "../text";
import { credited, shownName, verdict, whoAtSeats } from "../text/sentences";
import { Button } from "../ui/Button";
import { Clock } from "../ui/Clock";
import { useFocusWhileShown } from "../ui/hooks";
import { Alert } from "../ui/Page";
import { Scroller } from "../ui/Panel";
import { FairDeal } from "../verify/FairDeal";
import { MatchChart } from "./MatchChart";

interface Props {
  session: Session;
  table: TableInfo;
  match: MatchInfo;
  result: RoundResult;
  children: ComponentChildren;
}

export function Scoreboard({ session, table, match, result, children }: Props) {
  const { scores, rules } = t();
  // The dialog, and not its button: a key that was meant for the last card must not skip the scores.
  const ref = useFocusWhileShown<HTMLDivElement>();
  const whoAt = whoAtSeats(table.seats, session.seat.value);
  const winnerAt = (seat: number) => credited(whoAt(seat, result.players), result.players?.[seat]?.forfeited);
  const final = verdict(result.winners.map(winnerAt));
  const title = final ?? scores.roundWon(winnerAt(result.winner));
  return (
    <div class="scoreboard-backdrop">
      <div class="scoreboard paper" role="dialog" aria-label={title} tabIndex={-1} ref={ref}>
        <div class={`verdict ${final ? "final" : ""}`}>
          {final && <Icon name="trophy" />}
          <div>
            <h2>{title}</h2>
            <p>
              {rules.goal[goalOf(table.rules)]} {!final && scores.endsAt(table.rules.target)}
            </p>
          </div>
        </div>
        <Scroller class="panel-body stack" label={scores.total}>
          <Scores session={session} table={table} result={result} />
          <ReplayLink id={match.replay} round={match.round}>
            {t().replay.watch}
          </ReplayLink>
          {match.round > 1 && <MatchChart id={match.replay} />}
          <FairDeal round={{ ...match, secret: result.secret }} nextHash={table.next_hash} />
        </Scroller>
        <div class="bottom-bar">
          <Alert trouble={session.replies.shown.value?.trouble} />
          {children}
          <NextSteps session={session} table={table} round={match.round} />
        </div>
      </div>
    </div>
  );
}

function Scores({ session, table, result }: Pick<Props, "session" | "table" | "result">) {
  const { scores } = t();
  const sign = table.rules.scoring === "collect" ? -1 : 1;
  const isLate = (seat: number) => seat >= result.hands.length;
  // The row stays that of whoever played the round, when someone else has the seat by now.
  const rows = table.seats.map((seated, seat) => {
    const played = result.players?.[seat] ?? seated;
    return { seated, player: played.id === seated.id ? seated : played, seat };
  });
  rows.sort(
    (a, b) =>
      +isLate(a.seat) - +isLate(b.seat) ||
      sign * (a.seated.total - b.seated.total) ||
      +(b.seat === result.winner) - +(a.seat === result.winner),
  );
  return (
    <table class="scores">
      <thead>
        <tr>
          <th>{scores.player}</th>
          <th>{scores.points}</th>
          <th>{scores.total}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ seated, player, seat }) => (
          <tr key={player.id} class={result.winners.includes(seat) ? "match-winner" : ""}>
            <th scope="row">
              <div class="scorer">
                <Avatar {...player} />
                <div class="who">
                  <bdi>{shownName(player.name)}</bdi>
                  {player.id === session.you.value && <span class="chip">{t().common.you}</span>}
                  {player !== seated && <small class="taken-by">{scores.takenBy(shownName(seated.name))}</small>}
                  {seated.ready && <span class="chip good">{scores.ready}</span>}
                  <Bubble session={session} id={seated.id} />
                </div>
                <div class="tiles">
                  {isLate(seat) && <span class="chip">{scores.latecomer}</span>}
                  {seat === result.winner && <span class="chip gold">{scores.wentOut}</span>}
                  {[...(result.hands[seat] ?? [])].sort(byRank).map((card, index) => (
                    <Tile key={index} card={card} />
                  ))}
                </div>
              </div>
            </th>
            <td>{!isLate(seat) && `+${result.points[seat]}`}</td>
            <td>{!(isLate(seat) && table.phase === "finished") && seated.total}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function NextSteps({ session, table, round }: Pick<Props, "session" | "table"> & { round: number }) {
  const { scores, lobby } = t();
  const mine = table.seats[session.seat.value];
  const deadline = session.deadline.value;
  if (table.phase === "finished") {
    return session.isHost.value ? (
      <>
        <Button onPress={() => session.send({ t: "reopen" })}>{scores.change}</Button>
        <Button look="primary" onPress={() => session.send({ t: "start" })}>
          {scores.rematch}
        </Button>
      </>
    ) : (
      <>
        {!table.deserted && <p>{scores.hostRematch(shownName(session.hostName.value))}</p>}
        <AskToHost session={session} />
      </>
    );
  }
  const offers = table.seats.flatMap(({ open, name }, seat) => (open && !mine ? { name, seat } : []));
  return (
    <>
      {deadline !== null && (
        <p>
          {scores.dealingIn} <Clock deadline={deadline} label={scores.dealingIn} />
        </p>
      )}
      {offers.map(({ name, seat }) => (
        <Button key={seat} onPress={() => session.send({ t: "take_seat", seat })}>
          {lobby.takeSeat(shownName(name))}
        </Button>
      ))}
      {mine ? (
        <Button look="primary" off={mine.ready} onPress={() => session.send({ t: "ready", round })}>
          {scores.nextRound}
        </Button>
      ) : (
        !offers.length && <p>{scores.waiting}</p>
      )}
    </>
  );
}
