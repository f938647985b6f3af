// How the camera and the box are doing, in a symbol and words.

import { worded } from "../api.js";
import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { note } from "./controls.js";

export function statusChips(cameraState, boxState) {
  const chip = (symbol, fine, text) => h("li", { class: fine ? "fine" : "" }, icon(symbol), text);
  return h(
    "ul.chips",
    chip("camera", cameraState === "good", t(`camera.${cameraState}`)),
    chip("box", boxState === "connected", t(`box.${boxState}`)),
  );
}

export function cameraAdvice({ problem, advice }) {
  return problem ? note(worded(problem)) : advice.map((code) => note(t(`advice.${code}`)));
}
