// Sounds are made here, so there is nothing to fetch.

import { settings } from "./settings";

/** Each note is its start and its length in seconds, and its pitch in hertz. */
const SOUNDS = {
  stone: [
    [0, 0.045, 1150],
    [0, 0.07, 410],
  ],
  end: [
    [0.12, 0.25, 523],
    [0.26, 0.45, 784],
  ],
  offer: [[0, 0.3, 660]],
} satisfies Record<string, [number, number, number][]>;

let audio: AudioContext | undefined;

export function playSound(name: keyof typeof SOUNDS): void {
  // A browser allows none before the first click.
  if (!settings.value.sound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [delay, length, frequency] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
