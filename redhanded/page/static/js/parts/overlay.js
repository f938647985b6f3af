// What the referee saw, drawn over a picture in that picture's pixels.

import { svg } from "../dom.js";
import { caption } from "./cards.js";

export function overlay([width, height], ...marks) {
  return svg("svg", { class: "overlay", viewBox: `0 0 ${width} ${height}`, "font-size": width / 62 }, marks);
}

/** Each card's outline, and a label that is no wider than the card, so that no two overlap. */
export function cardMarks(deck, cards) {
  const marked = cards.filter(({ card, check, corners }) => (card || check) && corners.length === 4);
  const outline = (seen) =>
    svg("polygon", {
      points: shapeOf(deck, seen).join(" "),
      class: seen.check ? "doubted" : seen.hidden ? "covered" : "seen",
    });
  return [marked.map(outline), marked.filter((seen) => seen.card).map((seen) => label(deck, seen))];
}

/** A deck may hold two printings, so a card's own outline comes before the deck's shape. */
function shapeOf(deck, { corners, outline }) {
  return outline?.length ? outline : deck.polygon.map((point) => across(corners, point));
}

/** `corners` are those of the square that a card's shape fills, and [u, v] is a place in that square. */
function across([a, b, c, d], [u, v]) {
  return [0, 1].map((axis) => (1 - v) * ((1 - u) * a[axis] + u * b[axis]) + v * ((1 - u) * d[axis] + u * c[axis]));
}

/** Count, colour and kind as symbols, which need no language and little room. */
function label(deck, seen) {
  const { card, corners } = seen;
  const [kind, colour, count] = card === "lights-out" ? [card] : card.split("-");
  const side = (from, to) => Math.hypot(corners[from][0] - corners[to][0], corners[from][1] - corners[to][1]);
  const symbol = (name, attributes) =>
    svg("use", { href: `/static/icons.svg#${name}`, y: -10, width: 20, height: 20, ...attributes });
  const parts = [
    count && ((x) => svg("text", { x: x + 10, y: 7 }, count)),
    colour && ((x) => symbol(colour, { x, fill: deck.swatches[colour] })),
    (x) => symbol(kind, { x }),
  ].filter(Boolean);
  const left = -11 * parts.length;
  const [x, y] = across(corners, [0.5, 0.5]);
  const bottom = Math.max(...shapeOf(deck, seen).map(([, down]) => down));
  const scale = Math.min(side(0, 1), side(1, 2)) / 76;
  return svg(
    "g",
    { class: "label", transform: `translate(${x} ${y + (bottom - y) * 0.95}) scale(${scale})` },
    svg("title", {}, caption(deck, card)),
    svg("rect", { x: left - 3, y: -13, width: -2 * left + 6, height: 26, rx: 10 }),
    parts.map((part, index) => part(left + 1 + 22 * index)),
  );
}
