// Trying the box before a game: its signals, its buttons and its settings.

import { ask, path, post } from "../api.js";
import { h, region } from "../dom.js";
import { t } from "../words.js";
import { button, menu, note, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { playTune } from "./sound.js";

const REDRAW_MS = 100;
const CHOICES = { buzzer: ["passive", "active"], buzzer_on: ["high", "low"], leds_on: ["high", "low"] };

export async function testBox(state) {
  const { settings, signals } = await post(path`box/open`);
  const change = (key) => (value) => ask("PUT", path`box/settings`, Object.assign(settings, { [key]: value }));
  const sound = (name) => (state().box.state === "connected" ? post(path`box/signals/${name}`) : playTune(name));

  const status = h("div", { "aria-live": "polite" });
  const showStatus = region(status, ({ state, port, input, problem }) =>
    state === "connected"
      ? [note(t("box.found", { port }), "check"), h("p", input ? t(`box.${input.kind}`, input) : t("box.try-buttons"))]
      : [note(t(`box.${state}.help`)), problem && h("p.help", problem)],
  );
  const timer = setInterval(() => showStatus(state().box), REDRAW_MS);

  const setting = ([key, values]) =>
    menu(
      t(`box.${key}`),
      values.map((value) => [value, t(`box.${value}`)]),
      settings[key],
      change(key),
    );
  await openDialog(t("box.test"), () => [
    status,
    h(
      "div.row",
      signals.map((name) => button(t(`verdict.${name}`), () => sound(name), { symbol: "sound" })),
    ),
    h("div.row", Object.entries(CHOICES).map(setting)),
    toggle(t("box.mute"), settings.mute, change("mute")),
  ]);
  clearInterval(timer);
  await post(path`box/close`);
}
