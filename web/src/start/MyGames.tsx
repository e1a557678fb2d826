import { Icon } from "../art/Icon";
import { fetchHome } from "../net/api";
import { t } from "../text";
import { credited, formatDate, formatList, whoAtSeats } from "../text/sentences";
import { Link } from "../ui/Button";
import { useAnswer } from "../ui/hooks";

export function MyGames() {
  const { home, common, scores } = t();
  const games = useAnswer(fetchHome, "")?.body;
  if (!games) return null;
  return (
    <>
      {games.unfinished.length > 0 && (
        <section class="paper sheet stack">
          <h2>{home.unfinished}</h2>
          <ul class="games">
            {games.unfinished.map(({ code, players, round, played_at }) => (
              <li key={code}>
                <Link to={`/t/${code}`} state={{ known: true }}>
                  <span class="grow">
                    <b>{formatList(players)}</b>
                    <small>
                      {round ? common.round(round) : home.inLobby} · {formatDate(played_at)}
                    </small>
                  </span>
                  <Icon name="forward" />
                </Link>
              </li>
            ))}
          </ul>
        </section>
      )}
      {games.past.length > 0 && (
        <section class="paper sheet stack">
          <h2>{home.past}</h2>
          <p>{home.tally(games.matches, games.matches_won, games.rounds_won)}</p>
          <ul class="games">
            {games.past.map(({ replay, players, winners, forfeited = [], seat, ended_at }) => {
              const whoAt = whoAtSeats(
                players.map((name) => ({ name })),
                seat,
              );
              const won = winners.includes(seat) && !forfeited.includes(seat);
              const winner = won ? seat : (winners[0] ?? 0);
              return (
                <li key={replay}>
                  <Link to={`/r/${replay}`}>
                    <span class="grow">
                      <b>{scores.matchWon(credited(whoAt(winner), forfeited.includes(winner)))}</b>
                      <small>
                        {formatDate(ended_at)} · {formatList(players)}
                      </small>
                    </span>
                    <Icon name={won ? "trophy" : "play"} />
                  </Link>
                </li>
              );
            })}
          </ul>
        </section>
      )}
    </>
  );
}
