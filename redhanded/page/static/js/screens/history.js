// Past games, and how everyone has done in them.

import { get, path } from "../api.js";
import { h, icon } from "../dom.js";
import { MEASURES, statistics } from "../parts/charts.js";
import { clubScreen } from "../parts/club.js";
import { button, download, link, note } from "../parts/controls.js";
import { gameRow } from "../parts/game-row.js";
import { enterResult } from "../parts/result-form.js";
import { t } from "../words.js";

const GAMES_AT_A_TIME = 25;

export function historyScreen({ signal }) {
  let most = GAMES_AT_A_TIME;
  return clubScreen(signal, "games", async (reload) => {
    const { games, players, total, damaged } = await get(path`games?most=${most}`);
    const add = async () => (await enterResult()) && reload();
    const heading = h("header.row", h("h1", t("history.title")), button(t("result.add"), add, { symbol: "plus" }));
    if (!total) {
      return [heading, h("section.paper.empty", icon("cards"), h("p", t("history.empty")), link(t("tab.table"), "#/"))];
    }
    const showMore = () => {
      most += GAMES_AT_A_TIME;
      return reload();
    };
    heading.append(download(t("export.players"), path`players.csv`), download(t("export.grabs"), path`games.csv`));
    return [
      heading,
      damaged > 0 && note(t("history.damaged", { count: damaged })),
      players.length > 0 && statistics(players, ["wins", ...MEASURES, "missed_thefts"]),
      h(
        "ul.games",
        games.map((game) => gameRow(game, reload)),
      ),
      total > games.length && button(t("history.more"), showMore),
    ];
  });
}
