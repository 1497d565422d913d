// The knock of a piece on the board.

/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} isCapture */
export function knock(isCapture) {
  // A browser allows no sound before the user has touched the page.
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.type = "triangle";
  tone.frequency.setValueAtTime(isCapture ? 620 : 380, now);
  tone.frequency.exponentialRampToValueAtTime(120, now + 0.07);
  volume.gain.setValueAtTime(0.25, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.09);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.1);
}
