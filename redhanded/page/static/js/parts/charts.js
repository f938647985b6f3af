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

/** Each player's pile after every grab. `rounds` is a list of {name: count}, for those who played that round. */
export function pilesChart(players, rounds, called) {
  const most = Math.max(...rounds.flatMap(Object.values));
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / (rounds.length - 1);
  const y = (count) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / most;
  const last = Object.assign({}, ...rounds);

  // Each name goes by the end of its line, with a sample of that line, pushed up where two piles end alike.
  let floor = PLOT.bottom + PLOT.labelGap;
  const line = (name) => {
    const seat = players.indexOf(name) % DASHES.length;
    floor = Math.min(y(last[name]), floor - PLOT.labelGap);
    const points = rounds
      .flatMap((piles, round) => (Object.hasOwn(piles, name) ? `${x(round)},${y(piles[name])}` : []))
      .join(" ");
    return [
      [points, `${PLOT.right + 8},${floor} ${PLOT.right + 34},${floor}`].map((through) =>
        svg("polyline", { points: through, class: `seat-${seat}`, "stroke-dasharray": DASHES[seat] }),
      ),
      svg("text", { x: PLOT.right + 40, y: floor + 4 }, `${[...called(name)].slice(0, 9).join("")} ${last[name]}`),
    ];
  };
  const rule = (count) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(count), y2: y(count) }),
    svg("text", { x: PLOT.left - 6, y: y(count) + 4, "text-anchor": "end" }, count),
  ];
  const lines = players
    .filter((name) => Object.hasOwn(last, name))
    .toSorted((a, b) => last[a] - last[b])
    .map(line);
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

/** One number from game to game. `points` are two or more {value, when}; `shown` words a value. */
export function progressChart(title, points, shown) {
  const [left, right] = [56, PLOT.width - 56];
  const values = points.map((point) => point.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const x = (game) => left + ((right - left) * game) / (values.length - 1);
  const y = (value) => PLOT.bottom - (PLOT.bottom - PLOT.top) * (most > least ? (value - least) / (most - least) : 0.5);
  const rule = (value) => [
    svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, shown(value)),
  ];
  const [from, to] = [values[0], values.at(-1)];
  const label = t("player.from-to", { title, from: shown(from), to: shown(to) });
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": label },
    [...new Set([least, most])].map(rule),
    svg("polyline", { points: values.map((value, game) => `${x(game)},${y(value)}`).join(" "), class: "seat-1" }),
    svg("circle", { cx: right, cy: y(to), r: 5 }),
    svg("text", { x: right + 9, y: y(to) + 4, "font-weight": 800 }, shown(to)),
    svg("text", { x: left, y: PLOT.bottom + 22 }, points[0].when),
    svg("text", { x: right, y: PLOT.bottom + 22, "text-anchor": "end" }, points.at(-1).when),
  );
  return h("figure.lines.paper", h("figcaption", title), chart);
}
