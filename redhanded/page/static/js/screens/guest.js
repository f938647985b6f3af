// What a guest sees between games, and a player's own phone during one.

import { ask, path, tell } from "../api.js";
import { h, icon, region } from "../dom.js";
import { loadDeck } from "../parts/cards.js";
import { link } from "../parts/controls.js";
import { playerButtons } from "../parts/corrections.js";
import { featuredCall } from "../parts/featured-call.js";
import { verdictCard } from "../parts/verdict.js";
import { keepAwake } from "../parts/wake-lock.js";
import { winnersCard } from "../parts/winners.js";
import { t } from "../words.js";

export function waitingScreen() {
  const how = link(t("how.title"), "#/how", { symbol: "question" });
  return { element: h("section.paper.empty", icon("diamond"), h("p", t("guest.waiting")), how) };
}

export async function playerScreen({ signal, state }, name) {
  const deck = await loadDeck(path`games/${name}/deck`);
  const element = h("div.own-phone");
  const keeper = featuredCall(() => signal.aborted || update(state()));
  const game = () => state().game;
  const press = () => tell(game(), "press", { seat: game().players.indexOf(state().me.player) });

  const show = region(element, (player, phase, pile, call) => {
    if (!player) {
      const choose = (chosen) => ask("PUT", path`me/player`, { player: chosen });
      return h("section.paper", h("h1", t("guest.who")), playerButtons(game(), choose));
    }
    if (call) return h("div.featured", verdictCard(game(), deck, call));
    if (phase === "over") return h("div.featured", winnersCard(game()));
    // A race is decided as the finger comes down, and a click comes only when it leaves. A keyboard gives only a click.
    const attributes = { onpointerdown: press, onclick: ({ detail }) => detail === 0 && press() };
    return [
      h("header.row", h("h1", player), h("b", icon("cards"), " ", pile)),
      h(
        "button.grab",
        { type: "button", disabled: phase !== "playing", ...attributes },
        icon("hand"),
        t(phase === "playing" ? "guest.grab" : `phase.${phase}`),
      ),
    ];
  });

  function update({ game, me }) {
    if (game?.name !== name) return;
    const player = game.players.includes(me.player) && me.player;
    const call = keeper.callToShow(game);
    // Once play goes on, the button must be there, unless this player still has cards to show.
    const mine = call?.player === player && call.questions[0]?.about === "claim";
    show(player, game.phase, game.piles[player], (game.phase !== "playing" || mine) && call, game.winners);
  }
  keepAwake(signal);
  return { element, update };
}
