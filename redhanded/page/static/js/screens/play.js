// The table during a game: the live picture and the piles, then the verdict, then the winner.

import { path, post, tell } from "../api.js";
import { h, icon, region } from "../dom.js";
import { keepAwake } from "../parts/wake-lock.js";
import { card, loadDeck } from "../parts/cards.js";
import { button, iconButton, link } from "../parts/controls.js";
import { correctCall, takeStep, undoButtons } from "../parts/corrections.js";
import { openDialog } from "../parts/dialog.js";
import { onKeys, showKeys } from "../parts/keys.js";
import { livePicture, nameTags } from "../parts/picture.js";
import { changePlayers, finishing } from "../parts/players-dialog.js";
import { playerTile } from "../parts/player-tile.js";
import { missedGrab } from "../parts/second-look.js";
import { featuredCall } from "../parts/featured-call.js";
import { statusChips } from "../parts/status.js";
import { stamp, verdictCard } from "../parts/verdict.js";
import { winnersCard } from "../parts/winners.js";
import { isHost } from "../role.js";
import { t } from "../words.js";
import { disputeAddress } from "./addresses.js";

export async function playScreen({ signal, state }, name) {
  const deck = await loadDeck(path`games/${name}/deck`);
  const picture = livePicture(signal);
  const featured = h("div.featured", { "aria-live": "assertive" });
  const [status, controls, players] = [h("div.status"), h("div.controls"), h("ul.players")];
  const element = h("div.play", featured, picture.element, players, h("aside", status, controls));
  const keeper = featuredCall(() => signal.aborted || update(state()));

  const game = () => state().game;
  const withLatest = (action) => () => game().calls.length && action(game().calls.at(-1));
  const correct = (call) => correctCall(game(), deck, call);
  const pause = () => tell(game(), "pause", { paused: game().phase !== "paused" });
  const goOn = () => tell(game(), "go-on");
  const press = (seat, via) => () => tell(game(), "press", { seat, via });

  function pressKey(index) {
    const seat = game().buttons[index];
    if (seat in game().players) press(seat, "key")();
  }

  const showFeatured = region(featured, (call, ending) => {
    if (call || ending) scrollTo(0, 0); // A phone may be showing the buttons further down.
    if (!call) return ending && winnersCard(game());
    return verdictCard(game(), deck, call, [
      !call.no_camera && link(t("replay"), disputeAddress(name, call.number), { symbol: "film" }),
      isHost() && button(t("correct"), () => correct(call), { symbol: "pencil" }),
      button(t(call.questions.length ? "later" : "ok"), keeper.show),
    ]);
  });
  const showOnPicture = region(picture.layer, (names, seats, paused) => [
    nameTags(names, seats),
    paused && h("p.paused", icon("pause"), t("phase.paused")),
  ]);
  const showStatus = region(status, (phase, hint, cameraState, box, asking, last) => [
    h("p.phase", t(`phase.${phase}`)),
    hint &&
      h(
        "div.hint",
        h("p", t(`hint.${hint.verdict}`)),
        h(
          "div.proof",
          hint.cards.map((one) => card(deck, one)),
        ),
      ),
    statusChips(cameraState, box),
    asking.length > 0 &&
      button(t("questions", { count: asking.length }), () => keeper.show(asking[0]), {
        symbol: "question",
        variant: "gold",
      }),
    last &&
      h(
        "div.last",
        button([t("last-grab"), stamp(last.verdict)], () => keeper.show(last.number)),
        isHost() && iconButton("pencil", t("key.correct"), () => correct(last)),
      ),
  ]);
  const showControls = region(controls, (phase, noCamera) => [
    ["collecting", "waiting"].includes(phase)
      ? button(t("go-on"), goOn, { symbol: "next" })
      : button(t("missed"), () => missedGrab(game()), { symbol: "hand", disabled: phase === "over", hidden: noCamera }),
    phase === "paused"
      ? button(t("carry-on"), pause, { symbol: "play", variant: "gold" })
      : button(t("pause"), pause, { symbol: "pause", disabled: ["over", "ended"].includes(phase) }),
    button(t("players.change"), () => changePlayers(game()), { symbol: "people", disabled: phase === "over" }),
    undoButtons(game()),
    button(t("new-game"), () => leave(game()), { symbol: "sliders" }),
    iconButton("warning", t("notices"), () => showNotices(game()), { hidden: !game().notices.length }),
    iconButton("keys", t("keys"), showKeys, { variant: "round.for-keyboards" }),
  ]);
  const showPlayers = region(players, () => game().players.map((_, seat) => playerTile(game(), seat, press(seat, "tap"))));

  function update({ game, camera, box }) {
    if (game?.name !== name) return;
    const call = keeper.callToShow(game);
    const ending = !call && game.winners.length > 0 && [game.winners, game.provisional];
    const asking = game.calls.filter((one) => one.questions.length && one !== call).map((one) => one.number);
    element.classList.toggle("no-camera", camera.state === "off");
    element.classList.toggle("featuring", Boolean(call || ending));
    picture.update(camera);
    showFeatured(call, ending);
    showOnPicture(game.players, game.seats, game.phase === "paused");
    showStatus(game.phase, game.hint, camera.state, box.state, asking, !call && game.calls.at(-1));
    if (isHost()) showControls(game.phase, camera.state === "off", game.undo, game.redo, game.notices.length > 0);
    showPlayers(game.piles, game.heaps, game.provisional, game.uncounted, asking, game.winners, game.phase === "playing");
  }

  if (game()?.name !== name) return { element }; // It ended while the deck was loading.
  keepAwake(signal);
  if (!isHost()) return { element, update };
  onKeys(signal, {
    ...Object.fromEntries(game().buttons.map((_, index) => [index + 1, () => pressKey(index)])),
    p: pause,
    g: goOn,
    u: () => takeStep(game(), "undo"),
    y: () => takeStep(game(), "redo"),
    v: withLatest((call) => tell(game(), "amend", { grab: call.number, void: true })),
    c: withLatest(correct),
    r: withLatest((call) => location.assign(disputeAddress(name, call.number))),
    Escape: keeper.show,
  });
  return { element, update };
}

async function leave(game) {
  const stop = () => post(path`stop`);
  if (game.winners.length > 0) return stop();
  const chosen = await openDialog(t("new-game"), (close) => [
    h("p", t("leave.help")),
    button(t("leave"), () => close(stop), { symbol: "pause" }),
    finishing(game, close),
  ]);
  await chosen?.();
}

function showNotices(game) {
  return openDialog(t("notices"), () => game.notices.map((sentence) => h("p", sentence)));
}
