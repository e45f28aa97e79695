/** This module sounds the chime and the voice. Each console remembers its own choice. */

import { toast } from "../../hall/js/toasts.js";

const SOUNDS = ["Sound off", "Chime", "Voice and chime"];
const KEPT_AS = "console-sound";

let sound = Number(localStorage.getItem(KEPT_AS)) % SOUNDS.length || 0;
/** @type {AudioContext | undefined} */
let audio;
let warned = false;

export const soundName = () => SOUNDS[sound];

/**
 * @param {number} hertz
 * @param {number} seconds
 */
function tone(hertz, seconds) {
  if (!sound) return;
  audio ??= new AudioContext();
  // Browsers hold sound back until a key is pressed. Notes must not pile up meanwhile.
  if (!navigator.userActivation?.hasBeenActive && audio.state === "suspended") return;
  audio.resume();
  const [note, volume] = [new OscillatorNode(audio, { frequency: hertz }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.3, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + seconds);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + seconds);
}

export const buzz = () => tone(160, 0.3);
export const hush = () => window.speechSynthesis?.cancel();

/** Pick a voice on this computer. The default may need the internet, which a hall may lack. */
function localVoice() {
  const voices = speechSynthesis.getVoices().filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return voices.find(({ lang }) => lang.endsWith("CA")) ?? voices[0] ?? null;
}

/** @param {SpeechSynthesisErrorEvent} event */
function reportSilence({ error }) {
  if (warned || ["canceled", "interrupted", "not-allowed"].includes(error)) return;
  warned = true;
  toast("This computer has no voice that works. Call the balls yourself.", "bad");
}

/** @param {string} words */
export function announce(words) {
  tone(880, 0.5);
  if (sound < 2 || !window.speechSynthesis) return;
  // A list of wilds is let finish, but the voice never falls more than one ball behind.
  if (speechSynthesis.pending) hush();
  // A voice would read B-7 as "B minus 7".
  const utterance = new SpeechSynthesisUtterance(words.replace(/\b([BINGO])-(?=\d)/g, "$1, "));
  speechSynthesis.speak(Object.assign(utterance, { lang: "en-CA", voice: localVoice(), rate: 0.9, onerror: reportSilence }));
}

export function nextSound() {
  sound = (sound + 1) % SOUNDS.length;
  localStorage.setItem(KEPT_AS, String(sound));
  warned = false;
  hush();
  announce("The voice is on.");
}
