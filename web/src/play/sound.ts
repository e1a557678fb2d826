import { soundOn } from "../browser/preferences";

// A tune is its waveform, the length of each note in seconds, and the notes in hertz.
const TUNES = {
  card: ["triangle", 0.045, 330, 190],
  draw: ["triangle", 0.04, 190, 280],
  shuffle: ["triangle", 0.045, 220, 300, 240, 330, 260, 360, 280],
  turn: ["sine", 0.11, 659, 880],
  skip: ["square", 0.07, 392, 262],
  reverse: ["sine", 0.05, 440, 587, 740, 587, 440],
  penalty: ["sawtooth", 0.08, 247, 208, 165],
  color: ["sine", 0.05, 523, 659, 784, 1047],
  call: ["square", 0.1, 587, 880],
  caught: ["sawtooth", 0.14, 311, 233, 156],
  knock: ["triangle", 0.07, 196, 98, 196, 98],
  refused: ["square", 0.06, 147, 131],
  win: ["triangle", 0.12, 523, 659, 784, 1047, 784, 1047],
} satisfies Record<string, [OscillatorType, number, ...number[]]>;

export type Sound = keyof typeof TUNES;

const FRAME_MS = 40;

let audio: AudioContext | undefined;

// Browsers allow sound only after a gesture, and suspend it again when a phone sleeps.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!soundOn.value) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

export function playSound(sound: Sound, delayMs = 0): void {
  // Making a sound takes time, which must not delay the frame that shows a tap.
  setTimeout(() => synthesise(sound), Math.max(delayMs, FRAME_MS));
}

function synthesise(sound: Sound): void {
  if (!soundOn.value || audio?.state !== "running") return;
  const [type, seconds, ...notes] = TUNES[sound];
  const start = audio.currentTime;
  const voice = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio, { gain: 0 });
  const loudness = type === "sine" || type === "triangle" ? 0.16 : 0.045;
  notes.forEach((hertz, index) => {
    const at = start + index * seconds;
    voice.frequency.setValueAtTime(hertz, at);
    volume.gain.setTargetAtTime(loudness, at, 0.004);
    volume.gain.setTargetAtTime(0, at + seconds / 2, seconds / 3);
  });
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + (notes.length + 2) * seconds);
}
