// Keeps the state that the server pushes, and shows the screen that the address names.

import { Refusal, stayConnected } from "./api.js";
import { fill, h, icon, region } from "./dom.js";
import { drawBar } from "./parts/top-bar.js";
import { note } from "./parts/controls.js";
import { closeDialogs, toast } from "./parts/dialog.js";
import { announce } from "./parts/sound.js";
import { clubRoute } from "./screens/club-routes.js";
import { disputeScreen } from "./screens/dispute.js";
import { gameScreen } from "./screens/game.js";
import { historyScreen } from "./screens/history.js";
import { learnScreen } from "./screens/learn.js";
import { playScreen } from "./screens/play.js";
import { setupScreen } from "./screens/setup.js";
import { language, loadLanguage, t } from "./words.js";

const main = document.getElementById("screen");
const showBar = region(document.getElementById("bar"), drawBar);
const showWarnings = region(document.getElementById("warnings"), (sentences) => sentences.map((text) => note(text)));

let state;
let connected = false;
let shown = {};

/** A screen is an async function of ({signal, state}, ...parameters) that gives {element, update?}. */
function route() {
  const [place, name, grab] = location.hash.split("/").slice(1).map(decodeURIComponent);
  if (place === "club") return clubRoute();
  if (place === "decks") return { tab: "decks", screen: learnScreen, parameters: [] };
  if (place !== "history") {
    return { tab: "table", screen: state.game ? playScreen : setupScreen, parameters: [state.game?.name] };
  }
  const screen = grab ? disputeScreen : name ? gameScreen : historyScreen;
  return { tab: "history", screen, parameters: [name, Number(grab)] };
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
  if (!language) return;
  const { tab, screen, parameters } = route();
  showBar(tab, language, state.lan);
  const troubles = {
    "link.lost": !connected,
    "log.trouble": state.game?.log_trouble,
    "settings.trouble": state.settings_trouble,
  };
  showWarnings(
    Object.keys(troubles)
      .filter((key) => troubles[key])
      .map((key) => t(key)),
  );
  const key = JSON.stringify([screen.name, parameters, language]);
  if (key === shown.key) shown.update?.(state);
  else mount(key, screen, parameters);
}

async function receive(text) {
  const before = state;
  state = JSON.parse(text);
  connected = true;
  if (before) announce(before, state);
  if (state.language !== language) await loadLanguage(state.language);
  render();
}

function disconnected() {
  connected = false;
  render();
}

// A refusal can come from any button, and is shown in this one place.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(icon("warning"), event.reason.message);
});
addEventListener("hashchange", render);
stayConnected("state", { onMessage: receive, onClose: disconnected });
