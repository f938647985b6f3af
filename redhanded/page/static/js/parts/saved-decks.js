// The saved decks: mending, renaming and deleting one, and getting back one that was replaced.

import { ask, get, path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { dated, t } from "../words.js";
import { button, field, iconButton } from "./controls.js";
import { confirmed, openDialog } from "./dialog.js";

export function savedDecks(maxNameLength, onMend) {
  const element = h("div.saved-decks");

  async function rename(deck) {
    const name = await openDialog(t("decks.rename", deck), (close) => {
      const input = h("input", { value: deck.name, maxlength: maxNameLength, required: true, autofocus: true });
      const onsubmit = (event) => {
        event.preventDefault();
        close(input.value);
      };
      return h("form.naming", { onsubmit }, field(t("learn.name"), input), h("button.button.gold", t("save")));
    });
    if (name) await ask("PATCH", path`decks/${deck.id}`, { name });
  }
  async function remove(deck) {
    const sure = await confirmed(t("decks.delete", deck), t("decks.kept"), t("delete"));
    if (sure) await ask("DELETE", path`decks/${deck.id}`);
  }
  const restore = (old) => post(path`decks/restore`, { replaced: old.id });
  const thenLoad = (action, deck) => () => action(deck).then(load);

  const current = (deck) =>
    h(
      "li.row",
      h("b", deck.name),
      button(t("learn.mend"), () => onMend(deck.id), { symbol: "lens" }),
      deck.saved && iconButton("pencil", t("decks.rename", deck), thenLoad(rename, deck)),
      deck.saved && iconButton("bin", t("decks.delete", deck), thenLoad(remove, deck)),
    );
  const earlier = (old) =>
    h(
      "li.row",
      h("b", old.name, " ", h("small", dated(old.when))),
      button(t("decks.restore"), thenLoad(restore, old), { symbol: "undo" }),
    );

  async function load() {
    const { decks, replaced } = await get(path`decks`);
    fill(
      element,
      decks.length > 0 && h("section.paper", h("h2", t("learn.saved")), h("ul.decks", decks.map(current))),
      replaced.length > 0 &&
        h("details.paper", h("summary", t("decks.replaced")), h("ul.decks", replaced.map(earlier))),
    );
  }
  load();
  return element;
}
