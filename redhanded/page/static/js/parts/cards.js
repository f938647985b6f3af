// Cards as the deck in use draws them. Every card also says in words what it is.

import { get } from "../api.js";
import { h, icon } from "../dom.js";
import { language, t } from "../words.js";
import { button, onTap } from "./controls.js";
import { openDialog } from "./dialog.js";

export const COLOURS = ["red", "green", "blue"];
const counted = (kind) => COLOURS.flatMap((colour) => [1, 2, 3].map((count) => `${kind}-${colour}-${count}`));
/** In rows of nine, or of three on a phone, the same card is always in the same place. */
export const LABELS = [
  ...["diamond", "thief", "fingerprints"].flatMap(counted),
  ...COLOURS.map((colour) => `police-${colour}`),
  "lights-out",
];

/** The deck at an address: its colours, its cards' names, and where their pictures are. */
export async function loadDeck(address) {
  return { ...(await get(address)), address };
}

export function caption(deck, label) {
  if (label === null) return t("card.none");
  return label === "back" ? t("card.back") : deck.captions[label][language];
}

/** `inside`, cut to the deck's own shape and proportions, with a rim. */
function shaped(deck, inside) {
  const points = deck.polygon.map((point) => point.map((share) => `${(share * 100).toFixed(1)}%`).join(" "));
  const outline = deck.shape === "rectangle" ? null : `polygon(${points.join(",")})`;
  return h("span.face", { "--aspect": deck.aspect, "--outline": outline }, inside);
}

/** A card drawn from its name alone, for a deck that has no picture of it. */
export function sketch(deck, label) {
  if (label === null || label === "back") {
    return shaped(deck, h(`span.${label ?? "none"}`, icon(label ? "diamond" : "cross")));
  }
  const [kind, colour, count = 1] = label === "lights-out" ? [label] : label.split("-");
  const symbols = Array.from({ length: Number(count) }, () => icon(kind));
  return shaped(deck, h("span.sketch", { "--swatch": deck.swatches[colour] }, colour && h("i", icon(colour)), symbols));
}

export function face(deck, label) {
  if (!deck.pictured.includes(label)) return sketch(deck, label);
  return shaped(deck, h("img", { src: `${deck.address}/faces/${label}?${deck.version}`, alt: "" }));
}

export function card(deck, label, picture = face(deck, label)) {
  return h("figure.card", picture, h("figcaption", caption(deck, label)));
}

export function cardButton(deck, label, action, { picture = face(deck, label), badge, ...attributes } = {}) {
  const parts = [picture, h("span.caption", caption(deck, label)), badge && h("span.badge", badge)];
  return onTap(h("button.card", { type: "button", ...attributes }, parts), action);
}

/** What the camera saw of a card in a grab. */
export function cameraView(deck, seen) {
  if (!seen.picture) return face(deck, seen.card);
  return shaped(deck, h("img", { src: seen.picture, alt: "" }));
}

/** Ask which card it is. Resolves to its name, to null for "not a game card", or to undefined if dismissed. */
export function pickCard(deck, { title = t("ask.card"), above, extras = [null], below } = {}) {
  return openDialog(title, (close) => {
    const option = (label) => cardButton(deck, label, () => close(label));
    const grid = h("div.picker", [...LABELS, ...extras].map(option));
    const actions = below?.map(([label, value]) => button(label, () => close(value)));
    return [h("div.row", above, actions), grid];
  });
}
