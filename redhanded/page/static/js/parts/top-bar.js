// The bar at the top of every screen.

import { ask, path } from "../api.js";
import { h, icon } from "../dom.js";
import { isHost } from "../role.js";
import { language, languages, t } from "../words.js";
import { button, iconButton } from "./controls.js";
import { showInvitations } from "./invitations.js";
import { soundButton } from "./sound.js";

const TABS = [
  ["table", "#/", "diamond"],
  ["decks", "#/decks", "cards"],
  ["history", "#/history", "chart"],
  ["upload", "#/upload", "film"],
  ["how", "#/how", "question"],
];
const GUESTS_TABS = ["table", "how"];

export function drawBar(current, state) {
  const tab = ([name, href, symbol]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, icon(symbol), h("span", t(`tab.${name}`)));
  const codes = Object.keys(languages);
  const other = codes[(codes.indexOf(language) + 1) % codes.length];
  const itsName = languages[other];
  const switchLanguage = () => ask("PATCH", path`settings`, { language: other });
  return [
    h("a.brand", { href: "#/" }, h("img", { src: "/static/gem.svg", alt: "" }), h("span", "Red-Handed")),
    h("nav", TABS.filter(([name]) => isHost() || GUESTS_TABS.includes(name)).map(tab)),
    h(
      "div.tools",
      isHost() && iconButton("phone", t("join.title"), () => showInvitations(state, state().lan ? "host" : null)),
      soundButton(),
      isHost() &&
        button(other.toUpperCase(), switchLanguage, {
          variant: "round",
          "aria-label": itsName,
          title: itsName,
          lang: other,
        }),
    ),
  ];
}
