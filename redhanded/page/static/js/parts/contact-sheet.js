// Every face of a deck as it was understood, with the doubtful ones marked. A tap on a face mends it.

import { ask, path, post } from "../api.js";
import { h } from "../dom.js";
import { listed, t } from "../words.js";
import { LABELS, caption, card, cardButton, face, pickCard, sketch } from "./cards.js";
import { button, note } from "./controls.js";
import { openDialog } from "./dialog.js";

export function contactSheet(lesson, booth, saveButton) {
  const labels = [...LABELS, "back"];
  const missing = labels.filter((label) => !lesson.pictured.includes(label));
  const doubts = lesson.problems.filter((problem) => problem.kind !== "missing");
  const doubted = doubts.flatMap((problem) => problem.labels);
  const place = (label) =>
    cardButton(lesson, label, () => mend(lesson, booth, label), {
      picture: missing.includes(label) ? sketch(lesson, null) : face(lesson, label),
      badge: doubted.includes(label) && "?",
    });
  const sentence = ({ kind, labels }) =>
    t(`problem.${kind}`, { cards: listed(labels.map((label) => caption(lesson, label))) });
  return h(
    "section.paper.contact",
    h("h2", lesson.name),
    h("p", t("learn.check")),
    missing.length > 0 && note(t("problem.missing", { count: missing.length })),
    doubts.map((problem) => note(sentence(problem))),
    h("div.picker", labels.map(place)),
    saveButton,
  );
}

async function mend(lesson, booth, label) {
  const address = path`learn/faces/${label}`;
  const rename = async () => {
    const other = await pickCard(
      { ...lesson, pictured: [] },
      { above: h("figure.card.seen", face(lesson, label)), extras: ["back"] },
    );
    if (other) await post(`${address}/swap/${other}`);
  };
  const chosen = await openDialog(caption(lesson, label), (close) => {
    const offer = (key, symbol, action) => button(t(key), () => close(action), { symbol });
    return [
      lesson.pictured.includes(label) &&
        h(
          "div.row",
          card(lesson, label),
          offer("mend.rename", "pencil", rename),
          offer("mend.turn", "again", () => post(`${address}/turn`)),
          offer("mend.remove", "bin", () => ask("DELETE", address)),
        ),
      h("p", t("mend.retake")),
      booth.aimedAt(label, close),
    ];
  });
  await chosen?.();
}
