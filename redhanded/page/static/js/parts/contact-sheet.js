// Every face of a deck as it was understood, with the doubtful ones marked. A tap on a face mends it.

import { ask, path, post } from "../api.js";
import { h } from "../dom.js";
import { listed, t } from "../words.js";
import { LABELS, caption, card, cardButton, face, pickCard, sketch } from "./cards.js";
import { button, note } from "./controls.js";
import { openDialog } from "./dialog.js";

export function contactSheet(draft, onMend, saveButton) {
  const labels = [...LABELS, "back"];
  const missing = labels.filter((label) => !draft.pictured.includes(label));
  const doubts = draft.problems.filter((problem) => problem.kind !== "missing");
  const doubted = doubts.flatMap((problem) => problem.labels);
  const place = (label) =>
    cardButton(draft, label, () => onMend(label), {
      picture: missing.includes(label) ? sketch(draft, null) : face(draft, label),
      badge: doubted.includes(label) && "?",
    });
  const sentence = ({ kind, labels }) =>
    t(`problem.${kind}`, { cards: listed(labels.map((label) => caption(draft, label))) });
  return h(
    "section.paper.contact",
    h("h2", draft.name),
    h("p", t("learn.check")),
    missing.length > 0 && note(t("problem.missing", { count: missing.length })),
    doubts.map((problem) => note(sentence(problem))),
    h("div.picker", labels.map(place)),
    saveButton,
  );
}

export async function mend(draft, taker, label) {
  const address = path`learn/faces/${label}`;
  const rename = async () => {
    const other = await pickCard(
      { ...draft, pictured: [] },
      { above: h("figure.card.seen", face(draft, label)), extras: ["back"] },
    );
    if (other) await post(`${address}/swap/${other}`);
  };
  const chosen = await openDialog(caption(draft, label), (close) => {
    const offer = (key, symbol, action) => button(t(key), () => close(action), { symbol });
    return [
      draft.pictured.includes(label) &&
        h(
          "div.row",
          card(draft, label),
          offer("mend.rename", "pencil", rename),
          offer("mend.turn", "again", () => post(`${address}/turn`)),
          offer("mend.remove", "bin", () => ask("DELETE", address)),
        ),
      h("p", t("mend.retake")),
      taker.aimedAt(label, close),
    ];
  });
  await chosen?.();
}
