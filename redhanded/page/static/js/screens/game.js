// One game of the history: its grabs, its statistics and its exports.

import { get, path } from "../api.js";
import { h, icon, region } from "../dom.js";
import { face, loadDeck } from "../parts/cards.js";
import { MEASURES, pilesChart, statistics } from "../parts/charts.js";
import { button, download, link } from "../parts/controls.js";
import { heapsInWords } from "../parts/game-row.js";
import { deleteGame, following, resumeButton } from "../parts/saved-game.js";
import { stamp } from "../parts/verdict.js";
import { dated, listed, t } from "../words.js";
import { disputeAddress } from "./addresses.js";

export async function gameScreen(_, name) {
  const [deck, names] = await Promise.all([loadDeck(path`games/${name}/deck`), get(path`games/${name}/names`)]);
  const present = new Map(names);
  const called = (logged) => present.get(logged) ?? logged;
  const element = h("div.history");
  return {
    element,
    update: following(
      name,
      region(element, (game) => drawGame(game, deck, called)),
    ),
  };
}

/** `called` gives the present name for one in the log. */
function drawGame(game, deck, called) {
  const remove = async () => (await deleteGame(game)) && location.assign("#/history");
  const everyone = game.stats.map((own) => own.name);
  const missed = game.stats[0].missed_thefts;
  const charts = statistics(
    game.stats.map((own) => ({ ...own, name: called(own.name) })),
    MEASURES,
  );
  if (game.calls.length && !game.quick) {
    const rounds = game.calls.map((call) => call.piles);
    const dealt = Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, game.dealt]));
    charts.prepend(pilesChart(everyone, [dealt, ...rounds], called));
  }
  return [
    h("header.row", link(t("tab.history"), "#/history", { symbol: "back" }), h("h1", listed(everyone.map(called)))),
    h(
      "p.row",
      game.winners.length > 0 &&
        h("b", icon("crown"), " ", t("won", { count: game.winners.length, names: listed(game.winners.map(called)) })),
      h("span", dated(game.started)),
      game.quick && h("span", heapsInWords(Object.entries(game.heaps).map(([name, heap]) => [called(name), heap]))),
      game.winners.length > 0 && game.provisional && h("span", t("game.provisional")),
      missed > 0 && h("span", t("stats.missed", { count: missed })),
    ),
    h(
      "ol.grabs",
      game.calls.map((call) => grabRow(game, deck, call, called)),
    ),
    charts,
    h(
      "div.row",
      resumeButton(game),
      download(t("export.report"), path`games/${game.name}/report.html`),
      download(t("export.csv"), path`games/${game.name}/grabs.csv`),
      download(t("export.json"), path`games/${game.name}/events.jsonl`),
      (!game.running || game.winners.length > 0) && button(t("delete"), remove, { symbol: "bin" }),
    ),
  ];
}

function grabRow(game, deck, call, called) {
  const facts = [t("grab.number", { number: call.number }), call.corrected && t("corrected")].filter(Boolean);
  return h(
    "li",
    h(
      "a.paper",
      { href: disputeAddress(game.name, call.number) },
      h("div", h("small", facts.join(" · ")), h("b", called(call.player) ?? "?"), stamp(call.verdict)),
      h(
        "div.hand",
        call.proof.map((label) => face(deck, label)),
      ),
      icon("film"),
    ),
  );
}
