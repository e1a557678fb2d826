import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { updateTab } from "../browser/router";
import { goalOf, totalsBefore } from "../game/rules";
import { LinkField } from "../invite/LinkField";
import { Where } from "../invite/Where";
import { TroubleScreen } from "../join/TroubleScreen";
import { fetchFrames } from "../net/api";
import { MoveLog } from "../play/MoveLog";
import { Stage } from "../play/Stage";
import { Announcer, Ticker } from "../play/Ticker";
import { TopBar } from "../play/TopBar";
import type { Replay } from "../protocol";
import { MatchChart } from "../scores/MatchChart";
import { followWelcome } from "../state/reach";
import { t } from "../text";
import { credited, verdict, whoAtSeats } from "../text/sentences";
import { Button, Link } from "../ui/Button";
import { useTitle } from "../ui/hooks";
import { Waiting } from "../ui/Page";
import { Panel } from "../ui/Panel";
import { isFinal, useAnswer } from "../ui/requests";
import { FairDeal } from "../verify/FairDeal";
import { PlaybackControls } from "./PlaybackControls";
import { Playback } from "./playback";

const MOVE_MS = 900;
const BETWEEN_ROUNDS_MS = 2500;
// Safari refuses more than a hundred changes of address in half a minute.
const ADDRESS_MS = 350;

interface Props {
  id: string;
  replay: Replay;
  start: { round: number; move: number };
}

/** All on screen is of one round: the last that has loaded, which may not yet be the one that is wanted. */
export function ReplayViewer({ id, replay, start }: Props) {
  const { common, replay: words, rules, scores, troubles } = t();
  const [playback] = useState(() => new Playback());
  const [wanted, setWanted] = useState(start.round);
  const [playing, setPlaying] = useState(false);
  const [detailed, setDetailed] = useState(false);
  const round = playback.round.value;
  const { body, trouble } = useAnswer(async () => {
    const answer = await fetchFrames(id, wanted);
    return answer.body ? { body: { round: wanted, frames: answer.body } } : answer;
  }, wanted);
  useTitle(words.title);
  useEffect(() => (detailed ? followWelcome() : undefined), [detailed]);
  useLayoutEffect(() => {
    if (body && body.round !== round) playback.load(body.round, body.frames, round ? 0 : start.move);
  }, [body]);
  const index = playback.index.value;
  const path = `/r/${id}/${round}${index ? `/${index}` : ""}`;
  useEffect(() => {
    const timer = round && setTimeout(() => updateTab({}, path), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [path]);

  const atEnd = playback.atEnd.value;
  useEffect(() => {
    if (!playing || round !== wanted) return;
    if (atEnd && round === replay.rounds.length) return setPlaying(false);
    const timer = setTimeout(
      () => (atEnd ? setWanted(round + 1) : playback.step()),
      atEnd ? BETWEEN_ROUNDS_MS : MOVE_MS,
    );
    return () => clearTimeout(timer);
  }, [playing, wanted, playback.frame.value]);

  const played = replay.rounds[round - 1];
  if (!played) return trouble && isFinal(trouble) ? <TroubleScreen trouble={trouble} /> : <Waiting trouble={trouble} />;
  const loading = round === wanted ? undefined : trouble ? troubles[trouble] : common.connecting;
  const totals = atEnd ? played.totals : totalsBefore(played);
  const named = playback.move?.players?.map(({ name }) => ({ name })) ?? played.players.map((name) => ({ name }));
  const players = named.map(({ name }, seat) => ({ id: seat + 1, name, total: totals[seat] ?? 0 }));
  const whoAt = whoAtSeats(named, -1);
  const won = playback.move?.events.find((event) => event.e === "won");
  const finalists = whoAtSeats(replay.rounds.at(-1)?.players.map((name) => ({ name })) ?? [], -1);
  const result = verdict(replay.winners.map((seat) => credited(finalists(seat), replay.forfeited?.includes(seat))));
  const roundResult = won && scores.roundWon(credited(whoAt(won.seat), playback.move?.players?.[won.seat]?.forfeited));
  const bottomSeat = playback.bottomSeat.value;
  return (
    <div class="table-screen">
      <TopBar
        exit={
          <Link to="/" class="button quiet icon-only" label={common.home}>
            <Icon name="leave" />
          </Link>
        }
        title={words.title}
        round={round}
        rules={replay.rules}
      >
        <Button
          look="quiet"
          icon="menu"
          label={words.details}
          aria-expanded={detailed}
          onPress={() => setDetailed(!detailed)}
        />
      </TopBar>
      <main>
        <div class="table-column">
          <p class="notice">
            <b>{result ?? words.noWinner}</b> {rules.goal[goalOf(replay.rules)]}
          </p>
          <div class="table-area">
            <Stage
              scene={playback.scene}
              players={players}
              bottomSeat={bottomSeat}
              roundOver={atEnd}
              hands={playback.frame.value?.hands ?? []}
              atSeat={(seat) =>
                seat !== bottomSeat && (
                  <button
                    type="button"
                    class="view-from-seat"
                    aria-label={words.viewAs(whoAt(seat).name)}
                    onClick={() => playback.viewFrom(seat)}
                  />
                )
              }
              parts={(layout) => (
                <Ticker layout={layout} whoAt={whoAt} move={playback.move} message={loading} note={roundResult} />
              )}
            />
            <Announcer moves={playback.scene.log.value.slice(-1)} whoAt={whoAt} status={loading ?? roundResult} />
          </div>
          <PlaybackControls
            playback={playback}
            playing={playing}
            setPlaying={setPlaying}
            round={wanted}
            rounds={replay.rounds.length}
            setRound={setWanted}
          />
        </div>
        {detailed && (
          <Panel title={words.details} onClose={() => setDetailed(false)}>
            <MatchChart id={id} known={replay} />
            <Where />
            <LinkField label={words.link} path={path} message={words.message} />
            <small>{words.linkHelp}</small>
            <a class="button plain" href={`/api/replays/${id}/record`} download>
              <Icon name="download" />
              {words.download}
            </a>
            <FairDeal round={{ ...played, replay: id, round }} />
            <MoveLog scene={playback.scene} whoAt={whoAt} />
          </Panel>
        )}
      </main>
    </div>
  );
}
