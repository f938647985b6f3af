// The standings. Printed, this screen is the sheet for the wall.

import { get, path } from "../api.js";
import { h, icon } from "../dom.js";
import { clubScreen, playerAddress, standingsAddress } from "../parts/club.js";
import { button, note } from "../parts/controls.js";
import { today } from "../parts/form.js";
import { dayInWords, editTerms, periodInWords, periodMenu } from "../parts/periods.js";
import { seconds, t } from "../words.js";

export const COLUMNS = ["rating", "games", "wins", "good_grabs", "false_alarms", "median_reaction_s"];

export function figure(standing, column) {
  const value = standing[column];
  return value === null ? "–" : column.endsWith("_s") ? seconds(value, 2) : value;
}

export function standingsScreen({ signal }, period = "") {
  return clubScreen(signal, "standings", async (reload) => {
    const standings = await get(path`standings?period=${period}`);
    async function terms() {
      const next = await editTerms(standings.terms);
      if (next === period) await reload();
      else if (next !== undefined) location.assign(standingsAddress(next));
    }
    return [
      h(
        "header.row.ends",
        periodMenu(standings, standingsAddress),
        button(t("terms"), terms, { symbol: "pencil" }),
        standings.players.length > 0 && button(t("standings.print"), () => print(), { symbol: "printer" }),
      ),
      standings.problem && note(standings.problem),
      standings.damaged > 0 && note(t("history.damaged", { count: standings.damaged })),
      sheet(standings),
    ];
  });
}

function sheet(standings) {
  const { players, games, left_out: leftOut } = standings;
  const row = (standing) =>
    h(
      "tr",
      h("td.place", standing.place === 1 && icon("crown"), standing.place),
      h("th", { scope: "row" }, h("a", { href: playerAddress(standing.name, standings.period) }, standing.name)),
      COLUMNS.map((column) => h(column === "rating" ? "td.rating" : "td", figure(standing, column))),
    );
  const headings = [t("standings.place"), t("standings.player"), ...COLUMNS.map((column) => t(`stats.${column}`))];
  const table = h(
    "table.standings",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", players.map(row)),
  );
  return h(
    "section.paper.wall-sheet",
    h(
      "header",
      h("img", { src: "/static/gem.svg", alt: "" }),
      h("div", h("h1", t("club.standings")), h("p", periodInWords(standings))),
    ),
    players.length ? h("div.sideways", { tabindex: 0 }, table) : h("p", t("standings.empty")),
    h(
      "p.help",
      [
        players.length > 0 && t("standings.counted", { count: games }),
        leftOut > 0 && t("standings.left-out", { count: leftOut }),
        t("standings.help", { rating: standings.first_rating }),
      ]
        .filter(Boolean)
        .join(" "),
    ),
    h("p.help.printed", t("standings.as-of", { day: dayInWords(today(), "long") })),
  );
}
