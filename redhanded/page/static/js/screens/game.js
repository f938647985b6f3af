// One game of the history: its grabs, its statistics and its exports.

import { path } from "../api.js";
import { h, icon, region } from "../dom.js";
import { face, loadDeck } from "../parts/cards.js";
import { MEASURES, pilesChart, statistics } from "../parts/charts.js";
import { button, download, link } from "../parts/controls.js";
import { deleteGame, following, resumeButton } from "../parts/saved-game.js";
import { stamp } from "../parts/verdict.js";
import { dated, listed, t } from "../words.js";
import { disputeAddress } from "./addresses.js";

export async function gameScreen(_, name) {
  const deck = await loadDeck(path`games/${name}/deck`);
  const element = h("div.history");
  return {
    element,
    update: following(
      name,
      region(element, (game) => drawGame(game, deck)),
    ),
  };
}

function drawGame(game, deck) {
  const remove = async () => (await deleteGame(game)) && location.assign("#/history");
  const dealt = Object.fromEntries(game.players.map((name) => [name, game.dealt]));
  const missed = game.stats[0].missed_thefts;
  const charts = statistics(game.stats, MEASURES);
  if (game.calls.length && !game.quick) {
    charts.prepend(pilesChart(game.players, [dealt, ...game.calls.map((call) => call.piles)]));
  }
  return [
    h("header.row", link(t("tab.history"), "#/history", { symbol: "back" }), h("h1", listed(game.players))),
    h(
      "p.row",
      game.winners.length > 0 &&
        h("b", icon("crown"), " ", t("won", { count: game.winners.length, names: listed(game.winners) })),
      h("span", dated(game.started)),
      missed > 0 && h("span", t("stats.missed", { count: missed })),
    ),
    h(
      "ol.grabs",
      game.calls.map((call) => grabRow(game, deck, call)),
    ),
    charts,
    h(
      "div.row",
      resumeButton(game),
      download(t("export.report"), path`games/${game.name}/report.html`),
      download(t("export.csv"), path`games/${game.name}/grabs.csv`),
      download(t("export.json"), path`games/${game.name}/events.jsonl`),
      !game.running && button(t("delete"), remove, { symbol: "bin" }),
    ),
  ];
}

function grabRow(game, deck, call) {
  const facts = [t("grab.number", { number: call.number }), call.corrected && t("corrected")].filter(Boolean);
  return h(
    "li",
    h(
      "a.paper",
      { href: disputeAddress(game.name, call.number) },
      h("div", h("small", facts.join(" · ")), h("b", call.player ?? "?"), stamp(call.verdict)),
      h(
        "div.hand",
        call.proof.map((label) => face(deck, label)),
      ),
      icon("film"),
    ),
  );
}
