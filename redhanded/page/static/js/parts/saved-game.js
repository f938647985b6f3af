// What can be done with a game in the history.

import { ask, get, path, post } from "../api.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { confirmed } from "./dialog.js";

export function resumeButton(game) {
  const resume = async () => {
    await post(path`games/${game.name}/resume`);
    location.assign("#/");
  };
  return !game.running && !game.winners.length && button(t("resume"), resume, { symbol: "play", variant: "gold" });
}

// Deleting is a change too, and the game's own screen must not go and fetch it again.
let deleting;

export async function deleteGame(game) {
  const sure = await confirmed(t("delete.title"), t("delete.help"), t("delete"));
  if (!sure) return false;
  deleting = game.name;
  await ask("DELETE", path`games/${game.name}`).catch((refusal) => {
    deleting = null;
    throw refusal;
  });
  return true;
}

/** A screen's `update` that fetches the game again whenever any viewer has changed one. */
export function following(name, draw) {
  let revision;
  return async (state) => {
    if (state.revision === revision || name === deleting) return;
    revision = state.revision;
    const game = await get(path`games/${name}`);
    if (state.revision === revision) draw(game);
  };
}
