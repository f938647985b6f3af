// When there is no box, the page plays the box's tunes.

import { get, path } from "../api.js";
import { fill, icon } from "../dom.js";
import { isPlayer } from "../role.js";
import { t } from "../words.js";
import { iconButton } from "./controls.js";

const LOUDNESS = 0.08;
const MUTED_KEY = "redhanded-muted";

let audio;
let tunes;
let switchButton;

// Browsers allow sound only once the person has touched the page.
async function wake() {
  if (tunes || !switchButton) return;
  audio ??= new AudioContext();
  tunes = await get(path`box/tunes`);
  showSwitch();
}
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });

/** Six phones that all play the tune are a din, so a player's is silent until they switch it on. */
export const muted = () => (localStorage.getItem(MUTED_KEY) ?? (isPlayer() ? "yes" : "no")) === "yes";

export function playTune(name) {
  if (!tunes || muted()) return;
  audio.resume();
  let at = audio.currentTime;
  for (const { hz, ms, rest_ms: restMs } of tunes[name]) {
    const voice = new OscillatorNode(audio, { type: "square", frequency: hz });
    voice.connect(new GainNode(audio, { gain: LOUDNESS })).connect(audio.destination);
    voice.start(at);
    voice.stop(at + ms / 1000);
    at += (ms + restMs) / 1000;
  }
}

/** Sound whatever is news in `now`. */
export function announce({ game: before, camera: cameraBefore }, { game: now, box, camera }) {
  if (box.state === "connected" || !now || before?.name !== now.name) return;
  const [old, call] = [before.calls.at(-1), now.calls.at(-1)];
  const isNews = call && (call.number !== old?.number || call.verdict !== old.verdict);
  if (now.winners.length && !before.winners.length) playTune("win");
  else if (isNews && call.verdict !== "void") playTune(call.verdict);
  else if (now.hint && !before.hint) playTune(now.hint.verdict);
  else if (camera.advice.some((code) => !cameraBefore.advice.includes(code))) playTune("notice");
}

/** It shows silence until sound is really possible, so that a tap on it is what switches the sound on. */
export function soundButton() {
  switchButton = iconButton("silent", t("sound"), () => {
    localStorage.setItem(MUTED_KEY, switchButton.getAttribute("aria-pressed") === "true" ? "yes" : "no");
    showSwitch();
    playTune("ready");
  });
  showSwitch();
  return switchButton;
}

function showSwitch() {
  const on = Boolean(tunes) && !muted();
  fill(switchButton, icon(on ? "sound" : "silent"));
  switchButton.setAttribute("aria-pressed", on);
}
