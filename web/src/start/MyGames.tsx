import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { dropPastMatch, fetchHome } from "../net/api";
import { depart, departures, resumeDepartures } from "../net/departures";
import type { Home, OpenGame, PastMatch } from "../protocol";
import { t } from "../text";
import { credited, formatDate, formatList, verdict, whoAtSeats } from "../text/sentences";
import { Link } from "../ui/Button";
import { useAnswer } from "../ui/requests";
import { GameList, type Row } from "./GameList";

export function MyGames() {
  const { home } = t();
  const [drops, setDrops] = useState(0);
  useEffect(resumeDepartures, []);
  const leaving = departures.value;
  const { body: games, trouble } = useAnswer(fetchHome, `${drops} ${leaving.length}`);
  const status = (
    <p class="alert" role="status">
      {leaving.some(({ delayed }) => delayed) ? home.leaving : trouble && `${home.unlisted} ${t().troubles[trouble]}`}
    </p>
  );
  if (!games) return status;
  const more = (rowsOf: (home: Home) => Row[]) => async (skip: number) => {
    const answer = await fetchHome(skip);
    return answer.body ? { body: rowsOf(answer.body) } : answer;
  };
  const dropPast = (replay: string) => dropPastMatch(replay).finally(() => setDrops((count) => count + 1));
  return (
    <>
      {status}
      <GameList
        title={home.unfinished}
        first={games.unfinished.map(openRow)}
        total={games.unfinished_games ?? 0}
        fetchMore={more(({ unfinished }) => unfinished.map(openRow))}
        drop={(code) => depart({ code, commands: [{ t: "leave", drop: true }] })}
        dropCost={home.dropGameCost}
      />
      {games.others && (
        <section class="paper sheet stack">
          <h2>{home.others}</h2>
          <small>{home.othersHelp}</small>
          <ul class="games">
            {games.others.map(openRow).map(({ id, link }) => (
              <li key={id}>{link}</li>
            ))}
          </ul>
        </section>
      )}
      <GameList
        title={home.past}
        first={games.past.map(pastRow)}
        total={games.matches}
        fetchMore={more(({ past }) => past.map(pastRow))}
        drop={dropPast}
        dropCost={home.dropPastCost}
      >
        <p>{home.tally(games.matches, games.matches_won, games.rounds_won)}</p>
      </GameList>
    </>
  );
}

function openRow({ code, players, round, played_at }: OpenGame): Row {
  const { home, common } = t();
  const link = (
    <Link to={`/t/${code}`} state={{ known: true }}>
      <span class="grow">
        <b>{formatList(players)}</b>
        <small>
          {round ? common.round(round) : home.inLobby} · {formatDate(played_at)}
        </small>
      </span>
      <Icon name="forward" />
    </Link>
  );
  return { id: code, title: formatList(players), link };
}

function pastRow({ replay, players, winners, forfeited = [], seat, ended_at }: PastMatch): Row {
  const { home } = t();
  const whoAt = whoAtSeats(
    players.map((name) => ({ name })),
    seat,
  );
  const won = winners.includes(seat) && !forfeited.includes(seat);
  const link = (
    <Link to={`/r/${replay}`}>
      <span class="grow">
        <b>
          {verdict(winners.map((winner) => credited(whoAt(winner), forfeited.includes(winner)))) ?? home.endedEarly}
        </b>
        <small>
          {formatDate(ended_at)} · {formatList(players)}
        </small>
      </span>
      <Icon name={won ? "trophy" : "play"} />
    </Link>
  );
  return { id: replay, title: formatDate(ended_at), link };
}
