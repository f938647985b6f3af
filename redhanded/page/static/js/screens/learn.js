// Learning a deck: name it, photograph four sheets of cards, then check what was understood.

import { ask, path, post, worded } from "../api.js";
import { fill, h } from "../dom.js";
import { COLOURS, cardButton, loadDeck } from "../parts/cards.js";
import { contactSheet, mend } from "../parts/contact-sheet.js";
import { button, field, note } from "../parts/controls.js";
import { confirmed } from "../parts/dialog.js";
import { photoTaker } from "../parts/photo-taker.js";
import { savedDecks } from "../parts/saved-decks.js";
import { t } from "../words.js";

export async function learnScreen({ signal, state }) {
  let draft = await loadDeck(path`learn`);
  const steps = ["names", ...draft.sheets.map((sheet) => sheet.key), "check"];
  const [nav, body] = [h("nav.steps", { "aria-label": t("learn.steps") }), h("div")];
  const progress = h("progress", { max: 1, "aria-label": t("learn.working") });
  const taker = photoTaker(signal, draft.max_upload_bytes);
  let step = "names";
  // The server refuses changes while it learns, so the sheet is not offered from the moment that we ask it to.
  let fitting = false;

  const sheetOf = (key) => draft.sheets.find((sheet) => sheet.key === key);
  const isTaken = (sheet) => sheet?.rows.flat().every((label) => draft.pictured.includes(label));

  async function go(wanted) {
    draft = await loadDeck(path`learn`);
    step = wanted;
    if (fitting || step !== "check" || draft.learned || !draft.pictured.length) return draw();
    fitting = true;
    draw();
    try {
      await post(path`learn/fit`);
      draft = await loadDeck(path`learn`);
    } finally {
      fitting = false;
      if (step === "check") draw();
    }
  }
  async function redraw() {
    draft = await loadDeck(path`learn`);
    draw();
  }
  const goOn = () => go(steps[steps.indexOf(step) + 1]);

  function draw() {
    const stepButton = (key, index) =>
      button([String(index + 1), h("span", t(`step.${key}`))], () => go(key), {
        symbol: isTaken(sheetOf(key)) && "check",
        "aria-label": t(`step.${key}`),
        "aria-current": key === step ? "step" : null,
        disabled: !draft.name && index > 0,
      });
    fill(nav, steps.map(stepButton));
    if (!sheetOf(step)) taker.putAway();
    fill(body, step === "names" ? namesStep() : step === "check" ? checkStep() : sheetStep(sheetOf(step)));
  }

  function namesStep() {
    const text = (value, attributes) => h("input", { value, maxlength: draft.max_name_length, ...attributes });
    const name = text(draft.name, { required: true });
    const colours = COLOURS.map((slot) => text(draft.colour_names[slot], { placeholder: t(`colour.${slot}`) }));
    const onsubmit = async (event) => {
      event.preventDefault();
      const names = Object.fromEntries(COLOURS.map((slot, index) => [slot, colours[index].value]));
      await ask("PUT", path`learn/names`, { name: name.value, colour_names: names });
      await goOn();
    };
    const form = h(
      "form.paper.naming",
      { onsubmit },
      h("p", t("learn.help")),
      h("div.row", field(t("learn.name"), name)),
      h("p", t("learn.colours")),
      h(
        "div.row",
        colours.map((input, index) => field(t("learn.colour", { number: index + 1 }), input)),
      ),
      h(
        "div.row",
        h("button.button.gold", t("next")),
        draft.name && button(t("learn.afresh"), () => begin(null), { symbol: "again" }),
      ),
    );
    return [form, savedDecks(draft.max_name_length, begin)];
  }

  async function begin(deck) {
    if (draft.pictured.length && !(await confirmed(t("learn.afresh"), t("learn.afresh.help"), t("learn.afresh"))))
      return;
    await post(path`learn/begin`, { deck });
    await go(deck ? "check" : "names");
  }

  function sheetStep(sheet) {
    const taken = isTaken(sheet);
    const place = (label) => cardButton(draft, label, () => mend(draft, taker, label).then(redraw));
    const miss = draft.miss?.subject === sheet.key && [
      note(worded(draft.miss.problem)),
      h("img.miss", { src: `${path`learn/miss`}?${draft.version}`, alt: t("learn.miss") }),
      h("p.help", t("learn.miss")),
    ];
    const guide = h(
      "section.paper",
      h("h2", t(`step.${sheet.key}`)),
      taken ? note(t("learn.taken"), "check") : h("p", t("learn.lay-out")),
      h(
        "div.guide",
        sheet.rows.map((row) => h("div", row.map(place))),
      ),
      h("p.help", t("learn.singly")),
      button(t(taken ? "next" : "skip"), goOn, { symbol: "next", variant: taken ? "gold" : "plain" }),
    );
    return h("div.sheet-step", guide, h("div.photo-taker", miss, taker.aimedAt(sheet.key)));
  }

  function checkStep() {
    if (!draft.pictured.length) return note(t("refusal.no-photos"));
    if (fitting || state().learning.share !== null) return h("section.paper", h("h2", t("learn.working")), progress);
    const save = async () => {
      if (draft.replaces && !(await confirmed(t("decks.replace", draft), t("decks.kept"), t("decks.replace.yes")))) return;
      await post(path`learn/save`, { replace: draft.replaces });
      location.assign("#/");
    };
    // A face that was mended may now look like another, so the deck is checked again before it can be saved.
    const action = draft.learned
      ? button(t("learn.save"), save, { symbol: "check", variant: "gold" })
      : button(t("learn.check-again"), () => go("check"), { symbol: "lens", variant: "gold" });
    return contactSheet(draft, (label) => mend(draft, taker, label).then(redraw), action);
  }

  // Another viewer may be taking the photos, so the draft is fetched again whenever the server says it changed.
  let seen = JSON.stringify([draft.version, false]);
  async function update({ camera, learning }) {
    taker.update(camera);
    progress.value = learning.share ?? 0;
    const now = JSON.stringify([learning.version, learning.share !== null]);
    if (now === seen) return;
    seen = now;
    const fresh = await loadDeck(path`learn`);
    if (now !== seen) return;
    draft = fresh;
    if (step !== "names" && !document.querySelector("dialog .photo-taker")) draw();
  }

  draw();
  return { element: h("div.learn", h("h1", t("learn.title")), nav, body), update };
}
