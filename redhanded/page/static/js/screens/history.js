// Past games, and how everyone has done in them.

import { get, path } from "../api.js";
import { fill, h, icon } from "../dom.js";
import { MEASURES, statistics } from "../parts/charts.js";
import { button, download, link, note } from "../parts/controls.js";
import { deleteGame, resumeButton } from "../parts/saved-game.js";
import { dated, listed, t } from "../words.js";
import { gameAddress } from "./addresses.js";

const GAMES_AT_A_TIME = 25;

export async function historyScreen() {
  const element = h("div.history");
  const load = async () => fill(element, drawHistory(await get(path`games`), load));
  await load();
  return { element };
}

function drawHistory({ games, players }, reload) {
  if (!games.length) {
    const empty = h("section.paper.empty", icon("cards"), h("p", t("history.empty")), link(t("tab.table"), "#/"));
    return [h("h1", t("history.title")), empty];
  }
  const list = h("ul.games");
  const more = button(t("history.more"), showMore);
  function showMore() {
    list.append(...games.splice(0, GAMES_AT_A_TIME).map((game) => gameRow(game, reload)));
    more.hidden = !games.length;
  }
  showMore();
  return [
    h("header.row", h("h1", t("history.title")), download(t("export.csv"), path`games.csv`)),
    players.length > 0 && statistics(players, ["wins", ...MEASURES, "missed_thefts"]),
    list,
    more,
  ];
}

function gameRow(game, reload) {
  const outcome = game.winners.length
    ? [icon("crown"), t("won", { count: game.winners.length, names: listed(game.winners) })]
    : t(game.running ? "game.running" : "game.unfinished");
  const facts = [dated(game.started), t(game.quick ? "game.quick" : "game.full"), t("grabs", { count: game.grabs })];
  const summary = game.problem
    ? h("div.summary", h("b", game.name), note(`${t("game.damaged")} ${game.problem}`))
    : h(
        "a.summary",
        { href: gameAddress(game.name) },
        h("b", listed(game.players)),
        h("span", outcome),
        h("small", facts.join(" · ")),
      );
  const remove = async () => (await deleteGame(game)) && reload();
  return h(
    "li.paper",
    summary,
    !game.problem && resumeButton(game),
    !game.running && button(t("delete"), remove, { symbol: "bin" }),
  );
}
