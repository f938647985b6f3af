// Games as they really go: someone leaves, someone joins, or the bell rings.

import { tell } from "../api.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { button, field, menu } from "./controls.js";
import { openDialog } from "./dialog.js";
import { rosterPicker } from "./roster-picker.js";

const [MIN_PLAYERS, MAX_PLAYERS, MAX_NAME_LENGTH] = [2, 6, 40];

export async function changePlayers(game) {
  const chosen = await openDialog(t("players.change"), (close) => {
    // The dialog stays open if the referee refuses, as it does in the middle of a round.
    const then = (input, details) => tell(game, input, details).then(() => close());
    const leaving = (player) =>
      button(t("players.leaves", { name: player }), () => then("leave", { player }), { symbol: "minus" });
    return [
      h("p", t("players.help")),
      game.players.length > MIN_PLAYERS && h("div.row", game.players.map(leaving)),
      game.players.length < MAX_PLAYERS && joining(game, (details) => then("join", details)),
      finishing(game, close),
    ];
  });
  await chosen?.();
}

function joining(game, onJoin) {
  let after = game.players.at(-1);
  const name = h("input", { required: true, maxlength: MAX_NAME_LENGTH, oninput: () => picker.update() });
  const picker = rosterPicker({ chosen: () => [...game.players, name.value], onPick: (picked) => (name.value = picked) });
  const onsubmit = (event) => {
    event.preventDefault();
    onJoin({ player: name.value, after });
  };
  const neighbours = game.players.map((player) => [player, player]);
  return h(
    "form.naming",
    { onsubmit },
    h("div.row", field(t("players.newcomer"), name), menu(t("players.after"), neighbours, after, (player) => (after = player))),
    picker.element,
    h("button.button.gold", t("players.join")),
  );
}

/** For a dialog that gives back, through `close`, what is to be done. */
export function finishing(game, close) {
  return [
    h("p", t(game.quick ? "finish.help.quick" : "finish.help")),
    button(t("finish"), () => close(() => tell(game, "finish")), { symbol: "crown" }),
  ];
}
