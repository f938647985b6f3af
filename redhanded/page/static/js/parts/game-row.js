// One game in a list.

import { h, icon } from "../dom.js";
import { gameAddress } from "../screens/addresses.js";
import { dated, listed, t } from "../words.js";
import { button, note } from "./controls.js";
import { deleteGame, resumeButton } from "./saved-game.js";

export const heapsInWords = (heaps) =>
  t("game.heaps", { heaps: heaps.map(([name, cards]) => `${name} ${cards}`).join(", ") });

export function gameRow(game, reload) {
  const remove = async () => (await deleteGame(game)) && reload();
  return h(
    "li.paper",
    game.problem ? h("div.summary", h("b", game.name), note(`${t("game.damaged")} ${game.problem}`)) : summary(game),
    !game.problem && resumeButton(game),
    (!game.running || game.winners.length > 0) && button(t("delete"), remove, { symbol: "bin" }),
  );
}

function summary(game) {
  const outcome = game.winners.length
    ? [icon("crown"), t("won", { count: game.winners.length, names: listed(game.winners) })]
    : t(game.running ? "game.running" : "game.unfinished");
  const facts = [
    dated(game.started),
    t(game.quick ? "game.quick" : "game.full"),
    game.refereed ? t("grabs", { count: game.grabs }) : t("game.entered"),
    game.heaps.length > 0 && heapsInWords(game.heaps),
    game.left.length > 0 && t("game.left", { names: listed(game.left) }),
  ];
  return h(
    game.refereed ? "a.summary" : "div.summary",
    { href: game.refereed ? gameAddress(game.name) : null },
    h("b", listed(game.players)),
    h("span", outcome),
    h("small", facts.filter(Boolean).join(" · ")),
    game.state === "provisional" && h("small", t("game.provisional")),
    game.state === "demo" && h("small", t("game.demo")),
  );
}
