import { t } from "../text";
import { Button } from "../ui/Button";
import type { Playback } from "./playback";

interface Props {
  playback: Playback;
  playing: boolean;
  setPlaying: (playing: boolean) => void;
  round: number;
  rounds: number;
  setRound: (round: number) => void;
}

export function PlaybackControls({ playback, playing, setPlaying, round, rounds, setRound }: Props) {
  const { replay, common } = t();
  const index = playback.index.value;
  const last = Math.max(0, playback.frames.value.length - 1);
  const paused = (act: () => void) => {
    setPlaying(false);
    act();
  };
  const toggle = () => {
    if (!playing && playback.atEnd.value && round === rounds) playback.seek(0);
    setPlaying(!playing);
  };
  return (
    <div class="playback-controls">
      <div>
        <Button
          look="quiet"
          icon="back"
          label={replay.back}
          off={index === 0}
          onPress={() => paused(() => playback.seek(index - 1))}
        />
        <Button
          look="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? replay.pause : replay.play}
          onPress={toggle}
        />
        <Button
          look="quiet"
          icon="forward"
          label={replay.forward}
          off={index === last}
          onPress={() => paused(() => playback.step())}
        />
      </div>
      <input
        type="range"
        min={0}
        max={last}
        value={index}
        aria-label={replay.position}
        aria-valuetext={replay.of(index, last)}
        onInput={(event) => paused(() => playback.seek(event.currentTarget.valueAsNumber))}
      />
      {rounds > 1 && (
        <div>
          <Button
            look="quiet"
            icon="minus"
            label={replay.earlier}
            off={round === 1}
            onPress={() => setRound(round - 1)}
          />
          <b>{common.round(round)}</b>
          <Button
            look="quiet"
            icon="plus"
            label={replay.later}
            off={round === rounds}
            onPress={() => setRound(round + 1)}
          />
        </div>
      )}
    </div>
  );
}
