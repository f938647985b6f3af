// One player's progress.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { progressChart } from "../parts/charts.js";
import { clubScreen, playerAddress } from "../parts/club.js";
import { gameRow } from "../parts/game-row.js";
import { dayInWords, periodMenu } from "../parts/periods.js";
import { seconds, t } from "../words.js";
import { COLUMNS, figure } from "./standings.js";

export function progressScreen({ signal }, period, name) {
  return clubScreen(signal, "players", async (reload) => {
    const player = await get(path`player?name=${name}&period=${period}`);
    return [
      h(
        "header.row.ends",
        h("h1", player.name),
        periodMenu(player, (chosen) => playerAddress(player.name, chosen)),
      ),
      player.standing ? progress(player) : h("section.paper", h("p", t("standings.empty"))),
      player.games.length > 0 && h("h2", t("player.recent")),
      h(
        "ul.games",
        player.games.map((game) => gameRow(game, reload)),
      ),
    ];
  });
}

function progress({ standing, outings, first_rating: firstRating }) {
  const tile = (label, value) => h("div.paper", h("dt", label), h("dd", value));
  const series = (measure) =>
    outings
      .filter((outing) => outing[measure] !== null)
      .map((outing) => ({ value: outing[measure], when: outing.day ? dayInWords(outing.day) : "" }));
  const [ratings, reactions] = [series("rating"), series("reaction_s")];
  return [
    h(
      "dl.figures",
      tile(t("standings.place"), standing.place),
      COLUMNS.map((column) => tile(t(`stats.${column}`), figure(standing, column))),
    ),
    h(
      "div.progress-charts",
      progressChart(t("player.rating"), [{ ...ratings[0], value: firstRating }, ...ratings], String),
      reactions.length > 1 && progressChart(t("player.reaction"), reactions, (value) => seconds(value, 2)),
    ),
  ];
}
