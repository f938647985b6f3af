// The roster as names to tap, and a question when a typed name looks like one of them.

import { get, path } from "../api.js";
import { h, region } from "../dom.js";
import { t } from "../words.js";
import { button } from "./controls.js";

// Two tables' worth of those who played last. The rest are one tap away.
const AT_FIRST = 12;

const key = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();
/** As `look` in club/names.py. */
const look = (name) => key(name).normalize("NFKD").replace(/[\p{Mn}\p{Z}\p{P}]/gu, "");

/**
 * `chosen()` gives the names so far; call `update` when they change. A tap calls `onPick(name)`, or
 * `onPick(name, typed)` if the name is to take the place of one that was typed.
 */
export function rosterPicker({ chosen, onPick }) {
  const element = h("div.roster-picker");
  let people = [];
  let everyone = false;

  const find = (name, by) => people.find((person) => [person.name, ...person.aliases].map(by).includes(by(name)));
  const pick = async (...names) => {
    await onPick(...names);
    update();
  };
  const showEveryone = () => {
    everyone = true;
    update();
  };

  const draw = region(element, (names, seated, doubts) => [
    doubts.map(([typed, name]) =>
      h("p.row", h("span", t("picker.same", { typed, name })), button(t("picker.use", { name }), () => pick(name, typed))),
    ),
    names.length > 0 &&
      h(
        "div.chips",
        { role: "group", "aria-label": t("picker.title") },
        names.map((name) => button(name, () => pick(name), { disabled: seated.includes(name) })),
        names.length < people.length && button(t("picker.all"), showEveryone, { symbol: "people" }),
      ),
  ]);

  function update() {
    const typed = chosen().filter((name) => name.trim());
    const seated = typed.map((name) => find(name, key)?.name);
    const doubts = typed
      .filter((name) => !find(name, key))
      .map((name) => [name, find(name, look)?.name])
      .filter(([, name]) => name && !seated.includes(name));
    const names = people.slice(0, everyone ? undefined : AT_FIRST).map((person) => person.name);
    draw(names.sort(new Intl.Collator(document.documentElement.lang).compare), seated, doubts);
  }

  get(path`roster/names`).then((roster) => {
    people = roster.people;
    update();
  });
  return { element, update };
}
