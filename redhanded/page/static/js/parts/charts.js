// Small charts. Every bar and line carries its own name and number.

import { h, svg } from "../dom.js";
import { seconds, t } from "../words.js";

export const MEASURES = ["good_grabs", "false_alarms", "median_reaction_s"];
const DASHES = ["none", "8 5", "2 5", "12 4 2 4", "4 4", "16 6"];
const PLOT = { left: 30, right: 300, top: 12, bottom: 150, width: 440, height: 180, labelGap: 15 };

/** A bar chart for each measure. `players` is a list of {name, wins, good_grabs, …}. */
export function statistics(players, measures) {
  return h(
    "div.charts",
    measures.map((measure) => bars(measure, players)),
  );
}

function bars(measure, players) {
  const most = Math.max(...players.map((player) => player[measure] ?? 0)) || 1;
  const shown = (value) => (value === null ? "–" : measure.endsWith("_s") ? seconds(value) : value);
  const bar = ({ name, [measure]: value }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      h("td.track", h("i", { "--share": (value ?? 0) / most })),
      h("td", shown(value)),
    );
  return h(`table.bars.paper.${measure}`, h("caption", t(`stats.${measure}`)), h("tbody", players.map(bar)));
}

/** Each player's pile after every grab. `rounds` is a list of {name: count}. */
export function pilesChart(players, rounds) {
  const most = Math.max(...rounds.flatMap(Object.values));
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / (rounds.length - 1);
  const y = (count) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / most;
  const last = rounds.at(-1);

  // Each name goes by the end of its line, with a sample of that line, pushed up where two piles end alike.
  let floor = PLOT.bottom + PLOT.labelGap;
  const line = (name) => {
    const seat = players.indexOf(name);
    floor = Math.min(y(last[name]), floor - PLOT.labelGap);
    const points = rounds.map((piles, round) => `${x(round)},${y(piles[name])}`).join(" ");
    return [
      [points, `${PLOT.right + 8},${floor} ${PLOT.right + 34},${floor}`].map((through) =>
        svg("polyline", { points: through, class: `seat-${seat}`, "stroke-dasharray": DASHES[seat] }),
      ),
      svg("text", { x: PLOT.right + 40, y: floor + 4 }, `${[...name].slice(0, 9).join("")} ${last[name]}`),
    ];
  };
  const rule = (count) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(count), y2: y(count) }),
    svg("text", { x: PLOT.left - 6, y: y(count) + 4, "text-anchor": "end" }, count),
  ];
  const lines = players.toSorted((a, b) => last[a] - last[b]).map(line);
  const top = Math.min(0, floor - PLOT.labelGap);
  const chart = svg(
    "svg",
    { viewBox: `0 ${top} ${PLOT.width} ${PLOT.height - top}`, role: "img", "aria-label": t("stats.piles") },
    [0, most].map(rule),
    svg("text", { x: PLOT.left, y: PLOT.bottom + 20 }, t("stats.deal")),
    svg(
      "text",
      { x: PLOT.right, y: PLOT.bottom + 20, "text-anchor": "end" },
      t("grab.number", { number: rounds.length - 1 }),
    ),
    lines,
  );
  return h("figure.lines.paper", h("figcaption", t("stats.piles")), chart);
}
