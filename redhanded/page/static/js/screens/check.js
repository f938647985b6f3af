// The ready check: everyone turns a card, lifts the diamond and presses their button, and the referee shows what it saw.

import { ask, get, path, post } from "../api.js";
import { h, icon, region } from "../dom.js";
import { say } from "../parts/caller.js";
import { card, loadDeck } from "../parts/cards.js";
import { button, link } from "../parts/controls.js";
import { namesOf } from "../parts/name-list.js";
import { cardMarks, overlay } from "../parts/overlay.js";
import { livePicture, nameTags } from "../parts/picture.js";
import { remedy, troubleWith } from "../parts/remedies.js";
import { t } from "../words.js";

const STEPS = ["cards", "lifts", "buttons", "ready"];

// This screen is drawn afresh for another language, and the old one's leaving must not end the new one's check.
let left;

export async function checkScreen({ signal }) {
  await Promise.allSettled([left]);
  const begin = () => post(path`check`);
  const [deck, { settings }] = await Promise.all([loadDeck(path`deck`), get(path`setup`), begin()]);
  const leave = () => (left = ask("DELETE", path`check`));
  signal.addEventListener("abort", leave);
  if (signal.aborted) leave();
  const names = namesOf(settings);
  const picture = livePicture(signal);
  const [task, seats, actions] = [h("div.task", { "aria-live": "polite" }), h("ul.checked-seats"), h("div.row")];
  const start = () => post(path`start`);

  const showTask = region(task, (step, turn, trouble) => {
    const asked = t(`check.${step}`, { name: names[turn], number: turn + 1 });
    say(trouble ? trouble.words : asked);
    return [
      h(`h2.${step}`, icon({ cards: "cards", lifts: "hand", buttons: "box", ready: "check" }[step]), asked),
      step === "ready" && h("p", t("check.ready.help")),
      trouble && remedy(trouble),
    ];
  });
  const showSeats = region(seats, (step, turn, cards) =>
    names.map((name, seat) => {
      const passed = (wanted) => STEPS.indexOf(step) > STEPS.indexOf(wanted) || (step === wanted && seat < turn);
      const read = cards.filter((seen) => seen.seat === seat);
      return h(
        "li",
        { "aria-current": ["lifts", "buttons"].includes(step) && seat === turn ? "step" : null },
        h("b", name),
        read.length ? read.slice(0, 2).map((seen) => card(deck, seen.card)) : h("div.card", icon("question")),
        passed("lifts") && h("span.passed", icon("check"), t("check.lifted")),
      );
    }),
  );
  const showActions = region(actions, (step) =>
    step === "ready"
      ? button(t("start"), start, { symbol: "play", variant: "gold.start" })
      : [
          !step && button(t("check.title"), begin, { symbol: "lens", variant: "gold" }),
          step === "buttons" && button(t("check.no-buttons"), () => post(path`check/skip-buttons`)),
          link(t("check.back"), "#/", { symbol: "back" }),
          button(t("start.unchecked"), start),
        ],
  );
  const showOnPicture = region(picture.layer, ({ cards, size_px: size, seats }) => [
    overlay(size, cardMarks(deck, cards)),
    nameTags(names, seats),
  ]);

  function update({ check, camera, game }) {
    if (game) return location.replace("#/");
    picture.update(camera);
    if (!check) return showActions(null); // Another screen has ended it.
    const { step, turn, obstacle, cards } = check;
    const words = obstacle && t(`obstacle.${obstacle}`, { name: names[turn], number: turn + 1 });
    const trouble = step !== "ready" && (troubleWith(camera) ?? (obstacle && { code: obstacle, words }));
    showTask(step, turn, trouble);
    showSeats(
      step,
      turn,
      cards.map(({ card, seat }) => ({ card, seat })),
    );
    showActions(step);
    showOnPicture(check);
  }
  const panel = h("section.paper", task, seats, h("p.help", t("check.wrong-card")), actions);
  return { element: h("div.check", h("h1", t("check.title")), picture.element, panel), update };
}
