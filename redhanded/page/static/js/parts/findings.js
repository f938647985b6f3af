// The reason for a verdict as a picture: each thing that was compared, ticked or crossed.

import { h, icon } from "../dom.js";
import { listed, t } from "../words.js";

const THEFT_KINDS = ["diamond", "thief", "fingerprints"];

export function findings(deck, found) {
  const line = (one) =>
    h(
      `li.${one.fits ? "fits" : "fails"}`,
      h("span.values", valuesOf(deck, one)),
      h("span", inWords(one)),
      h("span.tick", { role: "img", "aria-label": t(one.fits ? "yes" : "no") }, icon(one.fits ? "check" : "cross")),
    );
  return found.length > 0 && h("ul.findings", found.map(line));
}

export function inWords({ about, finding, values }) {
  if (about === "kinds") return t("finding.missing", { kinds: listed(values.map((kind) => t(`kind.${kind}`))) });
  return t(values.length === 2 && finding !== "dark" ? `finding.pair.${finding}` : `finding.${about}.${finding}`);
}

function valuesOf(deck, { about, finding, values }) {
  if (about === "kinds") return THEFT_KINDS.map((kind) => h(values.includes(kind) ? "i.absent" : "i", icon(kind)));
  if (finding === "dark") return h("i", icon("lights-out"));
  // A colour has a shape too, for those who cannot tell colours apart.
  const one = (value) => (about === "count" ? h("i", value) : h("i.swatch", { "--swatch": deck.swatches[value] }, icon(value)));
  return values.map(one);
}
