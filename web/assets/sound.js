import { saved } from './saved.js';

/**
 * The notes of each sound that a signal can name, in hertz. Bad news falls and buzzes; good news rises.
 * @type {Record<string, {wave: OscillatorType, notes: number[]}>}
 */
const sounds = {
  reset: { wave: 'sawtooth', notes: [311, 208] },
  lock: { wave: 'square', notes: [110, 110, 82] },
  defeated: { wave: 'triangle', notes: [196, 147, 98] },
  escaped: { wave: 'triangle', notes: [392, 523, 392] },
  lost: { wave: 'sawtooth', notes: [262, 220, 175, 131] },
  mixed: { wave: 'sine', notes: [523, 392, 440] },
  offer: { wave: 'sine', notes: [660, 880] },
  spared: { wave: 'sine', notes: [523, 659, 784, 1047] },
};

const noteSeconds = 0.11;

export const muted = saved('muted', 'localStorage');

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name */
export function playSound(name) {
  if (muted.get() || !Object.hasOwn(sounds, name)) return;
  const context = audio ??= new AudioContext();
  const { wave, notes } = sounds[name];
  notes.forEach((frequency, index) => {
    const from = context.currentTime + index * noteSeconds;
    const tone = new OscillatorNode(context, { type: wave, frequency });
    const fade = new GainNode(context);
    fade.gain.setValueAtTime(0.08, from).exponentialRampToValueAtTime(0.001, from + 2 * noteSeconds);
    tone.connect(fade).connect(context.destination);
    tone.start(from);
    tone.stop(from + 2 * noteSeconds);
  });
}
