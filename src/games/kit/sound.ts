import * as v from 'valibot';
import { openSave } from './saves.ts';

/** A tone in hertz that starts `at` seconds from now, lasts `length` seconds, and may glide `to` another. */
export interface Note {
  pitch: number;
  length: number;
  at?: number;
  to?: number;
  wave?: OscillatorType;
}

const preference = openSave({ name: 'sound', version: 1, schema: v.boolean(), merge: (latest) => latest });
let on: boolean | undefined;
let audio: AudioContext | undefined;

export function isSoundOn(): boolean {
  on ??= preference.load() ?? false;
  return on;
}

export function setSoundOn(wanted: boolean): void {
  on = wanted;
  preference.store(wanted);
  playSound([{ pitch: 660, length: 0.12 }]);
}

/** Silent until the player turns sounds on. */
export function playSound(notes: readonly Note[]): void {
  if (!isSoundOn() || typeof AudioContext === 'undefined') return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const { pitch, length, at = 0, to, wave = 'triangle' } of notes) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type: wave });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to ?? pitch, start + length);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
