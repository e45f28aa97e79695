/** The chime and the voice. Each console remembers its own choice. */

const SOUNDS = ["Sound off", "Chime", "Voice and chime"];
const KEPT_AS = "console-sound";

let sound = Number(localStorage.getItem(KEPT_AS)) % SOUNDS.length || 0;
/** @type {AudioContext | undefined} */
let audio;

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

/** @param {string} words */
export function announce(words) {
  tone(880, 0.5);
  if (sound < 2 || !window.speechSynthesis) return;
  // A list of wilds is let finish, but the voice never falls more than one ball behind.
  if (speechSynthesis.pending) hush();
  // A voice would read B-7 as "B minus 7".
  const spoken = words.replace(/\b([BINGO])-(?=\d)/g, "$1, ");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(spoken), { lang: "en-CA", rate: 0.9 }));
}

export function nextSound() {
  sound = (sound + 1) % SOUNDS.length;
  localStorage.setItem(KEPT_AS, String(sound));
  hush();
  announce("The voice is on.");
}
