// The caller: verdicts, questions and the win, spoken by a voice of this device.
// A browser's other voices send the words, and so the children's names, to a server.

import { h, region } from "../dom.js";
import { isPlayer } from "../role.js";
import { language, listed, t } from "../words.js";
import { note, toggle } from "./controls.js";
import { inWords } from "./findings.js";
import { asked } from "./questions.js";
import { troubleWith } from "./remedies.js";
import { muted } from "./sound.js";

const SILENT_KEY = "redhanded-no-caller";
// A verdict's tune comes first, and the longest of them takes about this long.
const AFTER_THE_TUNE_MS = 1200;

const speech = globalThis.speechSynthesis;
speech?.getVoices(); // Some browsers list their voices only some time after they are first asked.
let waiting;

const wanted = () => localStorage.getItem(SILENT_KEY) !== "yes";

export function localVoice() {
  const fitting = (voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language.split("-")[0];
  const voices = speech?.getVoices().filter(fitting) ?? [];
  return voices.find((voice) => voice.default) ?? voices[0];
}

/** Whatever is still being said is out of date, and is cut off. */
export function say(text, delayMs = 0) {
  const voice = localVoice();
  if (!voice || !wanted() || muted() || isPlayer()) return;
  clearTimeout(waiting);
  speech.cancel();
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  waiting = setTimeout(() => speech.speak(utterance), delayMs);
}

/** Say whatever is news in `now`. */
export function call({ game: before, camera: cameraBefore }, { game: now, camera }) {
  if (!now || before?.name !== now.name) return;
  const trouble = troubleWith(camera);
  const gist = (one) => one && JSON.stringify([one.verdict, one.player, one.questions[0]]);
  const news = now.calls.findLast((one, index) => {
    const old = before.calls.find(({ number }) => number === one.number);
    return old ? gist(old) !== gist(one) : index === now.calls.length - 1 || one.corrected;
  });
  const won = now.winners.length > 0 && String(now.winners) !== String(before.winners);
  const lines = [
    ...(news ? linesOf(news) : []),
    won && t("wins", { count: now.winners.length, names: listed(now.winners) }),
    now.hint && !before.hint && t(`hint.${now.hint.verdict}`),
    trouble?.code !== troubleWith(cameraBefore)?.code && trouble?.words,
  ].filter(Boolean);
  if (lines.length) say(lines.map((line) => (/[.!?]$/.test(line) ? line : `${line}.`)).join(" "), AFTER_THE_TUNE_MS);
}

function linesOf(one) {
  const { verdict, player, players, findings, takes } = one;
  const [open] = one.questions;
  const who = player && verdict !== "void" && t(`grabber.${verdict}`, { name: player });
  if (open) return [who, asked(one, open)];
  const takers = players.filter((name) => takes[name] > 0);
  return [
    `${t(`verdict.${verdict}`)}!`,
    who,
    ...findings.filter(({ fits }) => verdict !== "false-alarm" || !fits).map(inWords),
    ...takers.map((name) => t("takes.spoken", { name, count: takes[name] })),
  ];
}

/** The switch in the set-up or, with no voice for the language, the sentence that says so. */
export function callerSwitch(signal) {
  const element = h("div");
  function onToggle(on) {
    localStorage.setItem(SILENT_KEY, on ? "no" : "yes");
    say(t("caller.hello"));
  }
  const show = region(element, (able) =>
    able ? toggle(t("caller"), wanted(), onToggle, t("caller.help")) : note(t("caller.no-voice"), "silent"),
  );
  const draw = () => show(Boolean(localVoice()));
  speech?.addEventListener?.("voiceschanged", draw, { signal });
  draw();
  return element;
}
