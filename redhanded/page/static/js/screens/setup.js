// Setting up a game on the live picture. Every change is remembered at once, so the next game is one tap.

import { Refusal, path, post } from "../api.js";
import { fill, h, region } from "../dom.js";
import { testBox } from "../parts/box-test.js";
import { button, choice, iconButton, link, menu, note, toggle } from "../parts/controls.js";
import { livePicture } from "../parts/picture.js";
import { seating } from "../parts/seating.js";
import { sharedSettings } from "../parts/shared-settings.js";
import { cameraAdvice } from "../parts/status.js";
import { seconds, t } from "../words.js";

const COACH_DELAYS_S = [0, 3, 5, 10];

export async function setupScreen({ signal, state }) {
  const shared = await sharedSettings();
  const { settings, change, even_seats: evenSeats, max_name_length: maxLength } = shared;
  const picture = livePicture(signal);
  const [playersPanel, gamePanel, equipment] = [h("section.paper"), h("section.paper"), h("section.paper.equipment")];
  const advice = h("div.advice");

  const names = () => settings.players.map((name, seat) => name.trim() || t("player", { number: seat + 1 }));
  const seats = () => (settings.seats.length ? settings.seats : evenSeats[settings.players.length]);
  const places = seating(picture.layer, {
    onSeat: (seat, point) => change({ seats: seats().with(seat, point) }),
    onDiamond: (diamond) => change({ diamond }),
  });
  const drawPlaces = () => places.draw(names(), seats(), settings.diamond);

  function seatPlayers(players) {
    change({ players, seats: [] });
    drawPlayers();
  }

  function nameField(name, seat) {
    const oninput = ({ target }) => {
      change({ players: settings.players.with(seat, target.value) });
      drawPlaces();
    };
    const label = t("player", { number: seat + 1 });
    const remove = () => seatPlayers(settings.players.toSpliced(seat, 1));
    return h(
      "li",
      h("kbd", seat + 1),
      h("input", { value: name, maxlength: maxLength, placeholder: label, "aria-label": label, oninput }),
      iconButton("cross", t("player.remove", { number: seat + 1 }), remove, {
        disabled: !(settings.players.length - 1 in evenSeats),
      }),
    );
  }

  function drawPlayers() {
    const add = () => {
      seatPlayers([...settings.players, ""]);
      [...playersPanel.querySelectorAll("input")].at(-1).focus();
    };
    fill(
      playersPanel,
      h("h2", t("setup.players")),
      h("ol.names", settings.players.map(nameField)),
      settings.players.length + 1 in evenSeats && button(t("player.add"), add, { symbol: "plus" }),
    );
    drawPlaces();
  }

  function drawGame() {
    const set = (key) => (value) => {
      change({ [key]: value });
      drawGame();
    };
    const delays = [...new Set([...COACH_DELAYS_S, settings.coach_s ?? 0])];
    const coach = delays.map((delay) => [
      delay,
      delay ? t("coach.after", { delay: seconds(delay, 0) }) : t("coach.at-once"),
    ]);
    fill(
      gamePanel,
      h("h2", t("setup.game")),
      choice(
        t("setup.game"),
        [
          [false, t("game.full")],
          [true, t("game.quick")],
        ],
        settings.quick,
        set("quick"),
      ),
      toggle(t("show-me"), settings.show_me, set("show_me"), t("show-me.help")),
      toggle(t("clips"), settings.clips, set("clips"), t("clips.help")),
      menu(t("coach"), [[null, t("coach.off")], ...coach], settings.coach_s, set("coach_s")),
    );
  }

  async function start() {
    if (new Set(names().map((name) => name.toLowerCase())).size < names().length) throw new Refusal(t("player.twins"));
    await shared.saved();
    await post(path`start`);
  }

  function drawEquipment() {
    const cameraName = ({ id, name }) => [id, name || t("camera.demo")];
    const deckName = ({ id, name }) => [id, id === null ? t("deck.built-in") : name];
    const aim = (camera) => change({ camera, diamond: null }).then(drawPlaces);
    fill(
      equipment,
      shared.cameras.length
        ? menu(t("camera"), shared.cameras.map(cameraName), settings.camera, aim)
        : [
            note(t("camera.none")),
            button(t("camera.look-again"), () => shared.fetch().then(drawAll), { symbol: "again" }),
          ],
      menu(t("deck"), shared.decks.map(deckName), settings.deck, (deck) => change({ deck })),
      link(t("learn.title"), "#/decks", { symbol: "cards" }),
      button(t("box.test"), () => testBox(state), { symbol: "box" }),
    );
  }

  const drawAll = () => [drawPlayers, drawGame, drawEquipment].forEach((draw) => draw());
  drawAll();
  const showAdvice = region(advice, (camera) => {
    const trouble = [cameraAdvice(camera)].flat();
    return trouble.length || camera.state !== "good" ? trouble : note(t("advice.none"), "check");
  });
  const element = h(
    "div.setup",
    h("div.view", h("h1", t("setup.title")), h("p.help", t("setup.help")), picture.element, advice, equipment),
    h("div.choices", playersPanel, gamePanel, button(t("start"), start, { symbol: "play", variant: "gold.start" })),
  );
  function update({ camera, settings_revision: revision }) {
    if (shared.isBehind(revision)) shared.fetch().then(drawAll);
    picture.update(camera);
    places.found(camera.diamond);
    showAdvice({ ...camera, diamond: null });
  }
  return { element, update };
}
