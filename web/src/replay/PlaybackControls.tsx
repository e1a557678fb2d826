import { t } from "../text";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/hooks";
import type { Playback } from "./playback";

interface Props {
  playback: Playback;
  playing: boolean;
  setPlaying: (playing: boolean) => void;
  round: number;
  rounds: number;
  setRound: (round: number) => void;
}

/** A button that the mouse has pressed must not take the space bar over. */
const keepFocus = (event: Event) => (event.target as Element).closest("button") && event.preventDefault();

export function PlaybackControls({ playback, playing, setPlaying, round, rounds, setRound }: Props) {
  const { replay, common } = t();
  const index = playback.index.value;
  const last = Math.max(0, playback.frames.value.length - 1);
  const paused = (act: () => void) => {
    setPlaying(false);
    act();
  };
  const back = () => playback.seek(playback.index.value - 1);
  const toggle = () => {
    if (!playing && playback.atEnd.value && round === rounds) playback.seek(0);
    setPlaying(!playing);
  };
  useKeys((event) => {
    const seek = {
      ArrowLeft: back,
      ArrowRight: () => playback.step(),
      Home: () => playback.seek(0),
      End: () => playback.seek(last),
    }[event.key];
    // A control that has its own use for the key keeps it.
    const taken = (event.target as Element).closest?.(seek ? "input, dialog" : "button, summary, .panel");
    if (taken || !(seek || event.key === " ")) return;
    event.preventDefault();
    if (seek) paused(seek);
    else toggle();
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus where it is.
    <div class="playback-controls" onMouseDown={keepFocus}>
      <div>
        <Button repeats look="quiet" icon="back" label={replay.back} off={index === 0} onPress={() => paused(back)} />
        <Button
          look="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? replay.pause : replay.play}
          onPress={toggle}
        />
        <Button
          repeats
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
            repeats
            look="quiet"
            icon="minus"
            label={replay.earlier}
            off={round === 1}
            onPress={() => setRound(round - 1)}
          />
          <b>{common.round(round)}</b>
          <Button
            repeats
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
