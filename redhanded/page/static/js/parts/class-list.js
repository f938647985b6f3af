// Adding players: one name, or a whole class pasted from anywhere. The names are shown before they are added.

import { path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { field, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { form } from "./form.js";

/** Resolves to true once names are added. */
export function addPlayers() {
  const text = h("textarea", { rows: 8, required: true, autofocus: true, spellcheck: "false" });
  const step = h("div");
  return openDialog(t("roster.add-players"), (close) => {
    async function check() {
      const found = await post(path`roster/class-list`, { text: text.value });
      const wanted = new Set(found.filter((each) => !each.known_as && !each.like).map((each) => each.name));
      const row = ({ name, known_as: known, like }) => {
        if (known) return h("li", h("small", t(known === name ? "list.known" : "list.known-as", { name, known })));
        const tick = (ticked) => (ticked ? wanted.add(name) : wanted.delete(name));
        return h("li", toggle(name, wanted.has(name), tick, like && t("list.like", { like })));
      };
      const add = () => post(path`roster/add`, { names: [...wanted] }).then(() => close(true));
      fill(step, form(t("roster.add"), add, h("p.help", t("list.check")), h("ul", found.map(row))));
    }
    fill(step, form(t("next"), check, field(t("list.paste"), text)));
    return step;
  });
}
