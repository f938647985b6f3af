// When each card lay visible and each hand arrived, against the moment the diamond was touched.

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { caption, face } from "./cards.js";
import { relativeTime } from "./clip.js";

// The span to draw when there is no clip to take it from.
const BEFORE_S = 3;
const AFTER_S = 1.5;

/** Tapping a line calls `seek` with its time. */
export function timeline({ frame_times: times, t: touched, cards, arrivals }, deck, seek) {
  const [from, to] = times.length > 1 ? [times[0], times.at(-1)] : [touched - BEFORE_S, touched + AFTER_S];
  const share = (time) => Math.min(1, Math.max(0, (time - from) / (to - from)));

  function line(kind, symbol, name, time, [start, end], when = relativeTime(time - touched)) {
    const bar = h("span.lane", h("i", { "--from": share(start), "--to": share(end) }));
    const attributes = { type: "button", disabled: !seek, onclick: () => seek(time) };
    return h("li", h(`button.${kind}`, attributes, symbol, h("span.what", name), bar, h("small", when)));
  }
  const hand = ({ player, t: time, error_s: error }) =>
    line("arm", icon("hand"), player ?? "?", time, [time - error, time + error]);
  const card = ({ card: label, since_t: since }) =>
    line(since > touched ? "late" : "down", face(deck, label), caption(deck, label), since, [since, to]);

  const newestFirst = cards.filter((each) => each.card).toSorted((a, b) => b.since_t - a.since_t);
  const list = h("ol", { "--touch": share(touched) }, arrivals.map(hand), newestFirst.map(card));
  const element = h("section.timeline.paper", h("h2", t("timeline")), h("p.help", t("timeline.help")), list);
  return { element, moveTo: (time) => list.style.setProperty("--now", share(time)) };
}
