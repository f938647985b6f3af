// Setting up a game on the live picture. Every change is remembered at once, so the next game is one tap.

import { Refusal, path, post } from "../api.js";
import { h, region } from "../dom.js";
import { testBox } from "../parts/box-test.js";
import { callerSwitch } from "../parts/caller.js";
import { button, choice, link, menu, note, toggle } from "../parts/controls.js";
import { showInvitations } from "../parts/invitations.js";
import { nameList, namesOf } from "../parts/name-list.js";
import { livePicture } from "../parts/picture.js";
import { rosterPicker } from "../parts/roster-picker.js";
import { seating } from "../parts/seating.js";
import { sharedSettings } from "../parts/shared-settings.js";
import { cameraAdvice } from "../parts/status.js";
import { viewTools } from "../parts/view-tools.js";
import { knows, seconds, t } from "../words.js";

const COACH_DELAYS_S = [0, 3, 5, 10];

export async function setupScreen({ signal, state }) {
  const shared = await sharedSettings(state, draw);
  const { settings, change } = shared;
  const picture = livePicture(signal);
  const [rules, equipment, advice, launch] = [h("div.rules"), h("div.row"), h("div.advice"), h("div.launch")];
  const players = nameList(shared);
  const roster = rosterPicker({ chosen: () => settings.players, onPick: pick });

  /** A name from the roster takes the place of the one that was `typed`, or else of the first blank one. */
  function pick(name, typed) {
    const at = settings.players.findIndex((old) => (typed === undefined ? !old.trim() : old === typed));
    if (at >= 0) return shared.rename(at, name);
    if (!(settings.players.length + 1 in shared.even_seats)) throw new Refusal(t("player.too-many"));
    return shared.addPlayer(name);
  }

  function seats() {
    const count = settings.players.length;
    return [settings.seats, shared.seats, shared.even_seats[count]].find((places) => places.length === count);
  }
  const places = seating(picture, {
    onSeat: (seat, point) => change({ seats: seats().with(seat, point) }),
    onDiamond: (diamond) => change({ diamond }),
  });
  const view = viewTools(picture, shared);

  async function settled() {
    const names = namesOf(settings).map((name) => name.toLowerCase());
    if (new Set(names).size < names.length) throw new Refusal(t("player.twins"));
    await shared.saved();
  }
  const start = () => settled().then(() => post(path`start`));
  const check = () => settled().then(() => location.assign("#/check"));

  const showRules = region(rules, () => drawRules(shared));
  const showEquipment = region(equipment, () => drawEquipment(shared, state));
  const showLaunch = region(launch, (checked, checkable) =>
    checked || !checkable
      ? [
          button(t("start"), start, { symbol: "play", variant: "gold.start" }),
          checkable && button(t("check.again"), check, { symbol: "lens" }),
        ]
      : [button(t("check.title"), check, { symbol: "lens", variant: "gold.start" }), button(t("start.unchecked"), start)],
  );
  const showAdvice = region(advice, (camera, found, placed, checked, noneFound) => {
    if (noneFound) return [note(t("camera.none")), usePhone(state, "gold")];
    const trouble = cameraAdvice(camera);
    const fine = !trouble.length && camera.state === "good" && found;
    return [
      trouble,
      camera.state === "off" && note(t("camera.off.help"), "hand"),
      fine && note(t(checked ? "advice.none" : "advice.unproved"), checked ? "check" : "lens"),
      placed && button(t("diamond.find"), () => change({ diamond: null }), { symbol: "diamond" }),
    ];
  });

  function draw() {
    const { diamond: found, ...camera } = state().camera;
    element.classList.toggle("no-camera", camera.state === "off");
    players.draw();
    roster.update();
    places.draw(namesOf(settings), seats());
    places.mark(settings.diamond, found);
    view.draw();
    picture.update(camera);
    showRules(settings.quick, settings.show_me, settings.clips, settings.coach_s);
    showEquipment(shared.cameras, shared.decks, settings.camera, settings.deck);
    showLaunch(shared.checked, shared.checkable);
    showAdvice(camera, Boolean(found), Boolean(settings.diamond), shared.checked, settings.camera === null);
  }

  const element = h(
    "div.setup",
    h(
      "div.view",
      h("h1", t("setup.title")),
      h("p.help.needs-camera", t("setup.help")),
      picture.element,
      view.prompt,
      advice,
      h("section.paper.equipment", equipment, view.element),
    ),
    h(
      "div.choices",
      h("section.paper", h("h2", t("setup.players")), players.elements, roster.element),
      h("section.paper", h("h2", t("setup.game")), rules, callerSwitch(signal)),
      launch,
    ),
  );
  function update() {
    shared.keepUp();
    draw();
  }
  return { element, update };
}

function usePhone(state, variant) {
  return button(t("camera.use-phone"), () => showInvitations(state, "camera"), { symbol: "phone", variant });
}

function drawRules({ settings, change }) {
  const set = (key) => (value) => change({ [key]: value });
  const delays = [...new Set([...COACH_DELAYS_S, settings.coach_s ?? 0])];
  const coach = delays.map((delay) => [
    delay,
    delay ? t("coach.after", { delay: seconds(delay, 0) }) : t("coach.at-once"),
  ]);
  const games = [
    [false, t("game.full")],
    [true, t("game.quick")],
  ];
  return [
    choice(t("setup.game"), games, settings.quick, set("quick")),
    h(
      "div.rules.needs-camera",
      toggle(t("show-me"), settings.show_me, set("show_me"), t("show-me.help")),
      toggle(t("clips"), settings.clips, set("clips"), t("clips.help")),
      menu(t("coach"), [[null, t("coach.off")], ...coach], settings.coach_s, set("coach_s")),
    ),
  ];
}

function drawEquipment({ settings, change, cameras, decks, fetch }, state) {
  const cameraName = ({ id, name }) => [id, name || t(knows(`camera.${id}`) ? `camera.${id}` : "camera.demo")];
  const unchosen = settings.camera === null ? [[null, "–"]] : [];
  const deckName = ({ id, name }) => [id, id === null ? t("deck.built-in") : name];
  return [
    menu(t("camera"), [...unchosen, ...cameras.map(cameraName)], settings.camera, (camera) => change({ camera })),
    menu(t("deck"), decks.map(deckName), settings.deck, (deck) => change({ deck })),
    h(
      "div.row.actions",
      settings.camera === null && button(t("camera.look-again"), fetch, { symbol: "again" }),
      settings.camera !== null && usePhone(state),
      link(t("learn.title"), "#/decks", { symbol: "cards" }),
      button(t("box.test"), () => testBox(state), { symbol: "box" }),
    ),
  ];
}
