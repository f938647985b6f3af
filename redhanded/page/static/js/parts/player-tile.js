// A player's name and pile. The pile is corrected by tapping it, and the hand is that player's grab.

import { h, icon } from "../dom.js";
import { isHost } from "../role.js";
import { t } from "../words.js";
import { iconButton, onTap } from "./controls.js";
import { correctPile } from "./corrections.js";

export function playerTile(game, seat, onGrab) {
  const name = game.players[seat];
  const asking = game.calls.some((call) => call.questions.length > 0);
  const inDoubt = game.provisional && (asking || game.uncounted.includes(name));

  function counter(kind, count) {
    const about = inDoubt && (kind === "heap") === game.quick;
    const label = [`${t(`${kind}.title`, { name })}:`, about && t("about"), String(count)].filter(Boolean).join(" ");
    const element = h(
      `button.${kind}`,
      { type: "button", "aria-label": label, title: label, disabled: !isHost() },
      game.quick ? h("small", t(kind)) : h("i.stack", { "--cards": count }),
      h("b", about && h("sup", "≈"), count),
    );
    return onTap(element, () => correctPile(game, name, kind === "heap"));
  }

  return h(
    "li.player-tile",
    h("h3", game.winners.includes(name) && icon("crown"), h("span", name), isHost() && h("kbd", game.buttons.indexOf(seat) + 1)),
    h("div.counts", counter("pile", game.piles[name]), game.quick && counter("heap", game.heaps[name])),
    isHost() &&
      iconButton("hand", t("grab", { name }), onGrab, { variant: "round.gold", disabled: game.phase !== "playing" }),
  );
}
