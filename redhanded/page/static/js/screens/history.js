// Past games, and how everyone has done in them.

import { get, path } from "../api.js";
import { h, icon } from "../dom.js";
import { MEASURES, statistics } from "../parts/charts.js";
import { button, download, link, note } from "../parts/controls.js";
import { deleteGame, resumeButton } from "../parts/saved-game.js";
import { dated, listed, t } from "../words.js";
import { gameAddress } from "./addresses.js";

const GAMES_AT_A_TIME = 25;

export async function historyScreen() {
  const { games, players } = await get(path`games`);
  if (!games.length) {
    const empty = h("section.paper.empty", icon("cards"), h("p", t("history.empty")), link(t("tab.table"), "#/"));
    return { element: h("div.history", h("h1", t("history.title")), empty) };
  }
  const list = h("ul.games");
  const more = button(t("history.more"), showMore);
  function showMore() {
    list.append(...games.splice(0, GAMES_AT_A_TIME).map(gameRow));
    more.hidden = !games.length;
  }
  showMore();
  const element = h(
    "div.history",
    h("header.row", h("h1", t("history.title")), download(t("export.csv"), path`games.csv`)),
    players.length > 0 && statistics(players, ["wins", ...MEASURES]),
    list,
    more,
  );
  return { element };
}

function gameRow(game) {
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
  const remove = async () => (await deleteGame(game)) && location.reload();
  return h(
    "li.paper",
    summary,
    !game.problem && resumeButton(game),
    !game.running && button(t("delete"), remove, { symbol: "bin" }),
  );
}
