// The players' names. A field is never drawn again, so nothing that another screen does moves the caret in it.

import { h } from "../dom.js";
import { t } from "../words.js";
import { button, iconButton } from "./controls.js";

export function nameList(shared) {
  const list = h("ol.names");
  async function addOne() {
    const added = shared.addPlayer();
    list.lastChild.querySelector("input").focus();
    await added;
  }
  const add = button(t("player.add"), addOne, { symbol: "plus" });

  function row(at) {
    const label = t("player", { number: at + 1 });
    const oninput = ({ target }) => shared.rename(at, target.value);
    return h(
      "li",
      h("kbd", at + 1),
      h("input", { maxlength: shared.max_name_length, placeholder: label, "aria-label": label, oninput }),
      iconButton("cross", t("player.remove", { number: at + 1 }), () => shared.removePlayer(at)),
    );
  }

  function draw() {
    const { players } = shared.settings;
    while (list.children.length > players.length) list.lastChild.remove();
    while (list.children.length < players.length) list.append(row(list.children.length));
    players.forEach((name, at) => {
      const [, input, remove] = list.children[at].children;
      if (input.value !== name) input.value = name;
      remove.disabled = !(players.length - 1 in shared.even_seats);
    });
    add.hidden = !(players.length + 1 in shared.even_seats);
  }
  return { elements: [list, add], draw };
}

/** As the game will call them. */
export function namesOf({ players }) {
  return players.map((name, at) => name.trim() || t("player", { number: at + 1 }));
}
