// The roster: adding, renaming, merging and removing players.

import { get, path, post } from "../api.js";
import { h, icon } from "../dom.js";
import { addPlayers } from "../parts/class-list.js";
import { clubScreen, playerAddress } from "../parts/club.js";
import { button, field, iconButton, note } from "../parts/controls.js";
import { confirmed, openDialog, toast } from "../parts/dialog.js";
import { form } from "../parts/form.js";
import { listed, t } from "../words.js";

export function rosterScreen({ signal }) {
  return clubScreen(signal, "players", async (reload) => {
    const roster = await get(path`roster`);
    const change = (action, details) => post(path`roster/${action}`, details).then(reload);
    const add = async () => (await addPlayers()) && reload();
    const edit = async (person) => (await editPerson(person, roster)) && reload();
    return [
      h(
        "header.row",
        h("h1", t("club.players")),
        roster.undoable && button(undoLabel(roster.undoable), () => change("undo"), { symbol: "undo" }),
        button(t("roster.add-players"), add, { symbol: "plus", variant: "gold" }),
      ),
      roster.problem && note(roster.problem),
      roster.look_alikes.map(([one, other]) =>
        h(
          "div.paper.row.look-alikes",
          h("b", t("roster.same", { one, other })),
          button(t("roster.keep", { name: one }), () => change("merge", { name: other, into: one })),
          button(t("roster.keep", { name: other }), () => change("merge", { name: one, into: other })),
          button(t("roster.apart"), () => change("apart", { one, other })),
        ),
      ),
      roster.people.length
        ? h(
            "ul.people",
            roster.people.map((person) => personRow(person, edit)),
          )
        : h("section.paper.empty", icon("people"), h("p", t("roster.empty"))),
    ];
  });
}

function undoLabel({ action, names }) {
  return t(`roster.undo.${action}`, { one: names[0], other: names[1], count: names.length });
}

function personRow(person, edit) {
  const facts = [
    t("roster.games", { count: person.games }),
    person.aliases.length > 0 && t("roster.aliases", { names: listed(person.aliases) }),
  ];
  return h(
    "li.paper",
    h(
      "a.summary",
      { href: playerAddress(person.name) },
      h("b", person.name),
      h("small", facts.filter(Boolean).join(" · ")),
    ),
    iconButton("pencil", t("roster.edit", person), () => edit(person)),
  );
}

/** Resolves to true if anything changed. */
function editPerson({ name }, roster) {
  const to = h("input", { value: name, maxlength: roster.max_name_length, required: true, autocomplete: "off" });
  const others = roster.people.filter((person) => person.name !== name);
  const into = h(
    "select",
    { required: true },
    h("option", { value: "" }),
    others.map((person) => h("option", { value: person.name }, person.name)),
  );
  return openDialog(name, (close) => {
    const change = (action, details) => post(path`roster/${action}`, { name, ...details }).then(() => close(true));
    async function remove() {
      if (!(await confirmed(t("remove.title", { name }), t("remove.help", { name }), t("remove.yes")))) return;
      await change("remove");
      toast(icon("check"), t("remove.done"));
    }
    return [
      h("p.help", t("roster.edit.help")),
      form(t("roster.rename"), () => change("rename", { to: to.value }), field(t("roster.name"), to)),
      others.length > 0 &&
        form(t("roster.merge"), () => change("merge", { into: into.value }), field(t("roster.merge-into"), into)),
      button(t("remove"), remove, { symbol: "bin" }),
    ];
  });
}
