// Adding the result of a game that was played without the referee.

import { path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { button, field, iconButton, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { form, today } from "./form.js";
import { rosterPicker } from "./roster-picker.js";

/** Resolves to true once a result is saved. */
export function enterResult() {
  let seats = [];
  const list = h("ul.entrants");
  const typed = h("input", { autocomplete: "off" });
  const day = h("input", { type: "date", value: today(), max: today(), required: true });
  let quick = false;

  function seat(name, insteadOf) {
    const replaced = seats.find((each) => each.name === insteadOf);
    if (replaced) replaced.name = name;
    else if (name && !seats.some((each) => each.name === name)) seats.push({ name, won: false });
    drawSeats();
  }
  const picker = rosterPicker({ chosen: () => seats.map((each) => each.name), onPick: seat });

  function drawSeats() {
    const row = (entrant) => {
      const unseat = () => {
        seats = seats.filter((each) => each !== entrant);
        drawSeats();
      };
      const tick = toggle(t("won", { count: 1, names: entrant.name }), entrant.won, (won) => (entrant.won = won));
      return h("li", tick, iconButton("cross", t("result.unseat", { name: entrant.name }), unseat));
    };
    fill(list, seats.map(row));
    picker.update();
  }

  function seatTyped() {
    seat(typed.value.trim());
    typed.value = "";
  }
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    seatTyped();
  });

  return openDialog(t("result.add"), (close) => {
    async function save() {
      seatTyped();
      const names = (some) => some.map((each) => each.name);
      const winners = names(seats.filter((each) => each.won));
      await post(path`results`, { players: names(seats), winners, day: day.value, quick });
      close(true);
    }
    return form(
      t("save"),
      save,
      h("p.help", t("result.help")),
      picker.element,
      h("div.row.ends", field(t("result.other"), typed), button(t("roster.add"), seatTyped, { symbol: "plus" })),
      list,
      h(
        "div.row.ends",
        field(t("result.day"), day),
        toggle(t("game.quick"), quick, (ticked) => (quick = ticked)),
      ),
    );
  });
}
