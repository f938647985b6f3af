// The bar at the top of every screen.

import { ask, get, path } from "../api.js";
import { h, icon } from "../dom.js";
import { languages, t } from "../words.js";
import { button, iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { soundButton } from "./sound.js";

const TABS = [
  ["table", "#/", "diamond"],
  ["decks", "#/decks", "cards"],
  ["history", "#/history", "chart"],
];

export function drawBar(current, language, lan) {
  const tab = ([name, href, symbol]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, icon(symbol), h("span", t(`tab.${name}`)));
  const codes = Object.keys(languages);
  const other = codes[(codes.indexOf(language) + 1) % codes.length];
  const itsName = languages[other];
  const switchLanguage = () => ask("PATCH", path`settings`, { language: other });
  return [
    h("a.brand", { href: "#/" }, h("img", { src: "/static/gem.svg", alt: "" }), h("span", "Red-Handed")),
    h("nav", TABS.map(tab)),
    h(
      "div.tools",
      lan && iconButton("phone", t("join.title"), showJoinCode),
      soundButton(),
      button(other.toUpperCase(), switchLanguage, {
        variant: "round",
        "aria-label": itsName,
        title: itsName,
        lang: other,
      }),
    ),
  ];
}

async function showJoinCode() {
  const { url } = await get(path`join`);
  await openDialog(t("join.title"), () => [
    h("img.qr", { src: path`join/qr.svg`, alt: t("join.code") }),
    h("p", t("join.help")),
    h("p.address", url),
  ]);
}
