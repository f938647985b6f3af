// The frame round the screens of the History tab: their own tabs, and the wait while games are summed up.

import { get, path } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { link } from "./controls.js";

const TABS = [
  ["games", "#/history", "film"],
  ["standings", "#/club/standings", "crown"],
  ["players", "#/club/players", "people"],
  ["backup", "#/club/backup", "download"],
];

export const standingsAddress = (period) => `#/club/standings/${encodeURIComponent(period)}`;
export const playerAddress = (name, period = "") =>
  `#/club/player/${encodeURIComponent(period)}/${encodeURIComponent(name)}`;

export function clubTabs(current) {
  const tab = ([name, href, symbol]) =>
    link(t(`club.${name}`), href, { symbol, "aria-current": name === current ? "page" : null });
  return h("nav.club-tabs", { "aria-label": t("tab.history") }, TABS.map(tab));
}

/** A screen whose content `await draw(reload)` gives, once every game has been summed up. */
export async function clubScreen(signal, tab, draw) {
  const element = h("div.history");
  const reload = async () => fill(element, clubTabs(tab), await draw(reload));

  async function showProgress(progress) {
    const bar = h("progress", { "aria-label": t("club.summing") });
    const count = h("p.help");
    fill(element, clubTabs(tab), h("section.paper", h("h2", t("club.summing")), bar, count));
    for (; progress.pending; progress = await get(path`summing-up`)) {
      if (signal.aborted) return;
      const total = progress.done + progress.pending;
      bar.value = progress.done / total;
      count.textContent = t("club.summed", { done: progress.done, total });
    }
    await reload();
  }

  const progress = await get(path`summing-up`);
  if (progress.pending) showProgress(progress);
  else await reload();
  return { element };
}
