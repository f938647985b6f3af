// Keeps the state that the server pushes, and shows the screen that the address names.

import { Refusal, get, path, stayConnected } from "./api.js";
import { fill, h, icon, region } from "./dom.js";
import { drawBar } from "./parts/top-bar.js";
import { call } from "./parts/caller.js";
import { note } from "./parts/controls.js";
import { closeDialogs, toast } from "./parts/dialog.js";
import { remedy, troubleWith } from "./parts/remedies.js";
import { announce } from "./parts/sound.js";
import { isHost, isPlayer, setMe } from "./role.js";
import { cameraScreen } from "./screens/camera.js";
import { checkScreen } from "./screens/check.js";
import { clubRoute } from "./screens/club-routes.js";
import { disputeScreen } from "./screens/dispute.js";
import { gameScreen } from "./screens/game.js";
import { playerScreen, waitingScreen } from "./screens/guest.js";
import { historyScreen } from "./screens/history.js";
import { howToPlayScreen } from "./screens/how-to-play.js";
import { learnScreen } from "./screens/learn.js";
import { playScreen } from "./screens/play.js";
import { setupScreen } from "./screens/setup.js";
import { uploadScreen } from "./screens/upload.js";
import { language, loadLanguage, t } from "./words.js";

const main = document.getElementById("screen");
const showBar = region(document.getElementById("bar"), (tab) => drawBar(tab, () => state));
const showWarnings = region(document.getElementById("warnings"), (sentences, trouble) => [
  sentences.map((text) => note(text)),
  trouble && remedy(trouble),
]);

let state;
let connected = false;
let shown = {};

/** A screen is an async function of ({signal, state}, ...parameters) that gives {element, update?}. */
function route() {
  const [place, name, grab] = location.hash.split("/").slice(1).map(decodeURIComponent);
  if (place === "how") return { tab: "how", screen: howToPlayScreen, parameters: [] };
  if (!isHost()) return guestRoute(name, grab);
  if (place === "check") return { tab: "table", screen: checkScreen, parameters: [] };
  if (place === "upload") return { tab: "upload", screen: uploadScreen, parameters: [] };
  if (place === "club") return clubRoute();
  if (place === "decks") return { tab: "decks", screen: learnScreen, parameters: [] };
  if (place !== "history") {
    return { tab: "table", screen: state.game ? playScreen : setupScreen, parameters: [state.game?.name] };
  }
  const screen = grab ? disputeScreen : name ? gameScreen : historyScreen;
  return { tab: "history", screen, parameters: [name, Number(grab)] };
}

/** Guests see the game that is being played, and no other. */
function guestRoute(name, grab) {
  const { game } = state;
  if (!game) return { tab: "table", screen: waitingScreen, parameters: [] };
  if (isPlayer()) return { tab: "table", screen: playerScreen, parameters: [game.name] };
  if (grab && name === game.name) return { tab: "table", screen: disputeScreen, parameters: [name, Number(grab)] };
  return { tab: "table", screen: playScreen, parameters: [game.name] };
}

async function mount(key, screen, parameters) {
  shown.leaving?.abort();
  closeDialogs();
  const mine = (shown = { key, leaving: new AbortController() });
  let view;
  try {
    view = await screen({ signal: mine.leaving.signal, state: () => state }, ...parameters);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    view = { element: h("section.paper", note(error.message)) };
  }
  if (mine !== shown) return;
  fill(main, view.element);
  scrollTo(0, 0);
  mine.update = view.update;
  mine.update?.(state);
}

function render() {
  if (!language || !state) return;
  const { tab, screen, parameters } = route();
  showBar(tab, language);
  const troubles = {
    "link.lost": !connected,
    "log.trouble": state.game?.log_trouble,
    "settings.trouble": state.settings_trouble,
  };
  showWarnings(
    Object.keys(troubles)
      .filter((key) => troubles[key])
      .map((key) => t(key)),
    screen === playScreen && state.game.phase !== "over" && troubleWith(state.camera),
  );
  const key = JSON.stringify([screen.name, parameters, language]);
  if (key === shown.key) shown.update?.(state);
  else mount(key, screen, parameters);
}

async function receive(text) {
  const before = state;
  state = JSON.parse(text);
  if (before && before.run !== state.run) return location.reload(); // Nothing that this tab remembers holds any more.
  connected = true;
  setMe(state.me);
  if (before && language) for (const tellNews of [announce, call]) tellNews(before, state);
  if (state.language !== language) await loadLanguage(state.language);
  render();
}

async function disconnected() {
  connected = false;
  render();
  // A screen that was removed, or whose key is of an earlier run, is told by the server how to join again.
  const answer = await fetch(path`me`).catch(() => null);
  if (answer?.status === 403) location.reload();
}

async function begin() {
  const me = await get(path`me`);
  if (me.role !== "camera") return stayConnected("state", { onMessage: receive, onClose: disconnected });
  await loadLanguage(me.language);
  fill(main, cameraScreen());
}

// A refusal can come from any button, and is shown in this one place.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(icon("warning"), event.reason.message);
});
addEventListener("hashchange", render);
begin();
