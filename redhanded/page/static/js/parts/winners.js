// The end of a game.

import { path, post } from "../api.js";
import { h, icon } from "../dom.js";
import { isHost } from "../role.js";
import { gameAddress } from "../screens/addresses.js";
import { listed, t } from "../words.js";
import { button, link, note } from "./controls.js";

export function winnersCard(game) {
  const confetti = Array.from({ length: 14 }, (_, index) => h("i", { "--n": index }, icon("diamond")));
  return h(
    "article.winners",
    h("div.confetti", confetti),
    icon("crown"),
    h("h2", t("wins", { count: game.winners.length, names: listed(game.winners) })),
    game.provisional && note(t("wins.provisional"), "question"),
    isHost() &&
      h(
        "div.row",
        button(t("rematch"), () => post(path`rematch`), { symbol: "again", variant: "gold" }),
        link(t("see-game"), gameAddress(game.name), { symbol: "chart" }),
      ),
  );
}
