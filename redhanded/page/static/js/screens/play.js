// The table during a game: the live picture and the piles, then the verdict, then the winner.

import { path, post, tell } from "../api.js";
import { h, icon, region } from "../dom.js";
import { card, loadDeck } from "../parts/cards.js";
import { button, iconButton, link, note, onTap } from "../parts/controls.js";
import { correctCall, correctPile, pickPlayer, undoButton } from "../parts/corrections.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { onKeys, showKeys } from "../parts/keys.js";
import { at, livePicture } from "../parts/picture.js";
import { secondLook } from "../parts/second-look.js";
import { cameraAdvice, statusChips } from "../parts/status.js";
import { stamp, verdictCard } from "../parts/verdict.js";
import { listed, t } from "../words.js";
import { disputeAddress, gameAddress } from "./addresses.js";

// Long enough for a child to read the reason, however fast the cards are swept up.
const VERDICT_STAYS_MS = 6000;

export async function playScreen({ signal, state }, name) {
  const deck = await loadDeck(path`games/${name}/deck`);
  const picture = livePicture(signal);
  const spotlight = h("div.spotlight", { "aria-live": "assertive" });
  const [status, controls, players] = [h("div.status"), h("div.controls"), h("ul.players")];
  const element = h("div.play", spotlight, picture.element, h("aside", status, controls), players);
  const stage = director(() => !signal.aborted && update(state()));
  const game = () => state().game;

  const latest = () => game().calls.at(-1);
  const correct = (call) => call && correctCall(game(), deck, call);
  const pause = () => tell(game(), "pause", { paused: game().phase !== "paused" });
  const press = (seat, via) => seat < game().players.length && tell(game(), "press", { seat, via });

  const showSpotlight = region(spotlight, (call, winners) => {
    if (winners) return winnersCard(game());
    return (
      call &&
      verdictCard(game(), deck, call, [
        link(t("replay"), disputeAddress(name, call.number), { symbol: "film" }),
        button(t("correct"), () => correct(call), { symbol: "pencil" }),
        button(t(call.questions.length ? "later" : "ok"), stage.dismiss, { symbol: "check" }),
      ])
    );
  });
  const showSeats = region(picture.layer, (seats, hint, paused) => [
    seats.map((seat, index) => h("span.seat", at(seat), game().players[index])),
    hint &&
      h(
        "div.hint",
        h("p", t(`hint.${hint.verdict}`)),
        h(
          "div.proof",
          hint.cards.map((one) => card(deck, one)),
        ),
      ),
    paused && h("p.paused", icon("pause"), t("phase.paused")),
  ]);
  const showStatus = region(status, (phase, camera, box, asking, last) => [
    h("p.phase", t(`phase.${phase}`)),
    statusChips(camera.state, box),
    cameraAdvice(camera),
    asking.length > 0 &&
      button(t("questions", { count: asking.length }), () => stage.recall(asking[0]), {
        symbol: "question",
        look: "gold",
      }),
    last && button([t("last-grab"), stamp(last.verdict)], () => stage.recall(last.number), { look: "last" }),
  ]);
  const showControls = region(controls, (phase) => [
    phase === "paused"
      ? button(t("carry-on"), pause, { symbol: "play", look: "gold" })
      : button(t("pause"), pause, { symbol: "pause", disabled: phase === "over" }),
    undoButton(game()),
    button(t("missed"), () => missedGrab(game()), { symbol: "hand" }),
    ["collecting", "waiting"].includes(phase) && button(t("go-on"), () => tell(game(), "go-on"), { symbol: "next" }),
    button(t("new-game"), () => leave(game()), { symbol: "sliders" }),
    iconButton("warning", t("notices"), () => showNotices(game()), { hidden: !game().notices.length }),
    iconButton("keys", t("keys"), showKeys),
  ]);
  const showPlayers = region(players, () => game().players.map((_, seat) => plaque(game(), seat, press)));

  function update({ game, camera, box }) {
    if (game?.name !== name) return;
    const call = stage.callToShow(game);
    const winners = !call && game.winners.length > 0 && game.winners;
    const last = game.calls.at(-1);
    const asking = game.calls.filter((one) => one.questions.length && one !== call).map((one) => one.number);
    element.classList.toggle("lit", Boolean(call || winners));
    picture.update(camera);
    showSpotlight(call, winners, winners && [game.provisional, game.piles, game.heaps]);
    showSeats(game.seats, game.hint, game.phase === "paused");
    showStatus(game.phase, { ...camera, diamond: null }, box.state, asking, !call && last);
    showControls(game.phase, game.undoable, game.notices.length > 0);
    showPlayers(game.piles, game.heaps, game.provisional, game.winners, game.phase === "playing");
  }

  onKeys(signal, {
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((digit) => [digit, () => press(digit - 1, "key")])),
    p: pause,
    u: () => game().undoable && tell(game(), "undo"),
    v: () => latest() && tell(game(), "amend", { grab: latest().number, void: true }),
    g: () => tell(game(), "go-on"),
    c: () => correct(latest()),
    r: () => latest() && location.assign(disputeAddress(name, latest().number)),
    Escape: stage.dismiss,
  });
  return { element, update };
}

/** Decides which call, if any, has the spotlight. `redraw` is called when that may have changed. */
function director(redraw) {
  let known; // Every call as last seen, to tell news from what this viewer has already had.
  let number, fresh, recalled, timer;

  function light(call) {
    recalled = recalled && call.number === number;
    number = call.number;
    fresh = true;
    clearTimeout(timer);
    timer = setTimeout(() => {
      fresh = false;
      redraw();
    }, VERDICT_STAYS_MS);
  }

  return {
    callToShow({ calls, phase }) {
      const gist = (call) => JSON.stringify([call.verdict, call.player, call.questions, call.proof]);
      const news = known && calls.findLast((call) => known.get(call.number) !== gist(call));
      if (news) light(news);
      else if (!known) number = calls.at(-1)?.number;
      known = new Map(calls.map((call) => [call.number, gist(call)]));
      const call = calls.find((one) => one.number === number);
      const onTable = call === calls.at(-1) && phase === "collecting";
      return call && (fresh || recalled || onTable || call.questions.length > 0) ? call : null;
    },
    recall(wanted) {
      [number, recalled] = [wanted, true];
      redraw();
    },
    dismiss() {
      [number, recalled] = [undefined, false];
      redraw();
    },
  };
}

function plaque(game, seat, press) {
  const name = game.players[seat];
  const counter = (count, heap) => {
    const about = game.provisional && heap === game.quick;
    const label = `${t(heap ? "heap.title" : "pile.title", { name })}: ${about ? `${t("about")} ` : ""}${count}`;
    const parts = [
      h("i.stack", { "--cards": count }),
      h("b", about && "≈", count),
      game.quick && h("small", t(heap ? "heap" : "pile")),
    ];
    const element = h(`button.${heap ? "heap" : "pile"}`, { type: "button", "aria-label": label, title: label }, parts);
    return onTap(element, () => correctPile(game, name, heap));
  };
  return h(
    "li.plaque",
    h("h3", game.winners.includes(name) && icon("crown"), h("span", name)),
    h("div.counts", counter(game.piles[name], false), game.quick && counter(game.heaps[name], true)),
    button(h("kbd", seat + 1), () => press(seat, "tap"), {
      symbol: "hand",
      look: "grab",
      "aria-label": t("grab", { name }),
      title: t("grab", { name }),
      disabled: game.phase !== "playing",
    }),
  );
}

function winnersCard(game) {
  const confetti = Array.from({ length: 14 }, (_, index) => h("i", { "--n": index }, icon("diamond")));
  return h(
    "article.winners",
    h("div.confetti", confetti),
    icon("crown"),
    h("h2", t("wins", { count: game.winners.length, names: listed(game.winners) })),
    game.provisional && note(t("wins.provisional"), "question"),
    h(
      "div.row",
      button(t("rematch"), () => post(path`rematch`), { symbol: "again", look: "gold" }),
      link(t("see-game"), gameAddress(game.name), { symbol: "chart" }),
    ),
  );
}

async function missedGrab(game) {
  const byHand = async () => {
    const player = await pickPlayer(game, t("correct.player"));
    if (player) await tell(game, "missed", { player });
  };
  const chosen = await openDialog(t("missed"), (close) => [
    h("h3", t("correct.player")),
    h(
      "div.answers",
      game.players.map((player) =>
        button(player, () => close(() => tell(game, "missed", { player })), { look: "gold" }),
      ),
    ),
    button(
      t("missed.look"),
      () => close(() => secondLook(game, path`games/${game.name}/missed-look`, [t("missed.tell"), byHand])),
      { symbol: "lens" },
    ),
  ]);
  await chosen?.();
}

async function leave(game) {
  const sure = game.winners.length > 0 || (await confirmed(t("new-game"), t("leave.help"), t("leave")));
  if (sure) await post(path`stop`);
}

function showNotices(game) {
  return openDialog(t("notices"), () => game.notices.map((sentence) => h("p", { lang: "en" }, sentence)));
}
