// Choosing all time, a term or an evening, and naming the terms.

import { path, post } from "../api.js";
import { h } from "../dom.js";
import { language, t } from "../words.js";
import { field, iconButton, menu } from "./controls.js";
import { openDialog } from "./dialog.js";
import { form, today } from "./form.js";

export const dayInWords = (day, dateStyle = "medium") =>
  new Date(`${day}T12:00`).toLocaleDateString(language, { dateStyle });

const daysOf = ({ first, last }) => `${dayInWords(first)} – ${dayInWords(last)}`;

export function periodInWords({ period, terms }) {
  const term = terms.find((each) => each.name === period);
  if (term) return `${term.name} · ${daysOf(term)}`;
  return period ? dayInWords(period, "full") : t("period.all");
}

/** `addressOf(period)` is the screen to go to. */
export function periodMenu({ period, terms, evenings }, addressOf) {
  const options = [
    ["", t("period.all")],
    ...terms.map(({ name }) => [name, name]),
    ...evenings.map((day) => [day, dayInWords(day)]),
  ];
  return menu(t("period"), options, period, (chosen) => location.assign(addressOf(chosen)));
}

/** Resolves to the period to show next, or undefined if nothing changed. */
export function editTerms(terms) {
  const name = h("input", { required: true, autocomplete: "off" });
  const [first, last] = [0, 1].map(() => h("input", { type: "date", required: true, value: today() }));
  return openDialog(t("terms"), (close) => {
    const row = (term) => {
      const edit = () => ([name.value, first.value, last.value] = [term.name, term.first, term.last]);
      const drop = () => post(path`roster/drop-term`, { name: term.name }).then(() => close(""));
      return h(
        "li",
        h("span", h("b", term.name), " ", h("small", daysOf(term))),
        iconButton("pencil", t("term.edit", term), edit),
        iconButton("bin", t("term.drop", term), drop),
      );
    };
    async function save() {
      await post(path`roster/term`, { name: name.value, first: first.value, last: last.value });
      close(name.value.trim());
    }
    return [
      h("p.help", t("terms.help")),
      h("ul.entrants", terms.map(row)),
      form(
        t("save"),
        save,
        field(t("term.name"), name),
        h("div.row", field(t("term.first"), first), field(t("term.last"), last)),
      ),
    ];
  });
}
