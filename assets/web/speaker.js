// Plays what the program's synthesizer makes. That runs between frames, so its sound is queued ahead.

import { isStopped } from "./cover.js";

const TICK_MILLISECONDS = 15;
/** In seconds. Each time that the queue runs dry it is made longer, and it then shrinks slowly. */
const SHORTEST_QUEUE = 0.07;
const LONGEST_QUEUE = 0.35;
const SHRINKING = 0.9995;
/** A queue that runs dry fades out and in over so many seconds, and so never clicks. */
const FADE = 0.015;

/** @type {AudioContext | undefined} */
let context;

export function isSpeakerPlaying() {
  return context?.state === "running";
}

/**
 * @param {AudioContext} context
 * @param {Float32Array} samples Left and right in turn.
 */
function sourceOf(context, samples) {
  const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let index = 0; index < channel.length; index++) channel[index] = samples[2 * index + side];
  }
  return new AudioBufferSourceNode(context, { buffer });
}

/**
 * @param {AudioContext} context
 * @param {(count: number) => Float32Array} fill
 */
function keepFed(context, fill) {
  const rate = context.sampleRate;
  const volume = new GainNode(context, { gain: 0 });
  volume.connect(context.destination);
  let queue = SHORTEST_QUEUE;
  /** The sample at which what is queued ends. */
  let end = 0;
  setInterval(() => {
    if (context.state !== "running" || document.hidden || isStopped()) return;
    const now = context.currentTime;
    queue = Math.max(queue * SHRINKING, SHORTEST_QUEUE);
    const hasRunDry = end / rate < now + 2 * FADE;
    if (hasRunDry) {
      if (end > 0) queue = Math.min(1.5 * queue, LONGEST_QUEUE);
      end = Math.ceil((now + 2 * FADE) * rate);
    }
    const count = Math.ceil((now + queue) * rate) - end;
    if (count < FADE * rate * (hasRunDry ? 2 : 1)) return;
    const source = sourceOf(context, fill(count));
    source.connect(volume);
    source.start(end / rate);
    if (hasRunDry) volume.gain.setValueAtTime(0, end / rate).linearRampToValueAtTime(1, end / rate + FADE);
    else volume.gain.cancelScheduledValues(end / rate - FADE / 2);
    end += count;
    volume.gain.setValueAtTime(1, end / rate - FADE).linearRampToValueAtTime(0, end / rate);
  }, TICK_MILLISECONDS);
}

/**
 * Tells whether the browser has sound at all.
 * @param {number} rate
 * @param {(count: number) => Float32Array} fill
 */
export function openSpeaker(rate, fill) {
  if (!("AudioContext" in window)) return false;
  // A browser allows sound only from a click, a tap or a key, and a phone takes it back after a call.
  const wake = () => {
    if (!context) keepFed((context = new AudioContext({ sampleRate: rate })), fill);
    if (context.state !== "running") context.resume();
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });
  return true;
}

/**
 * An iPhone's silent switch mutes a page unless it says that it plays. That stops other music, so a muted game does not.
 * @param {boolean} isAudible
 */
export function setAudible(isAudible) {
  const session = Reflect.get(navigator, "audioSession");
  if (session) session.type = isAudible ? "playback" : "ambient";
}
