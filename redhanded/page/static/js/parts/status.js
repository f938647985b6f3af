// How the camera and the box are doing, in a symbol and words.

import { h, icon } from "../dom.js";
import { t } from "../words.js";
import { remedy, troubleWith } from "./remedies.js";

export function statusChips(cameraState, boxState) {
  const chip = (symbol, fine, text) => h("li", { class: fine ? "fine" : "" }, icon(symbol), text);
  return h(
    "ul.devices",
    chip("camera", cameraState === "good", t(cameraState === "frozen" ? "camera.failed" : `camera.${cameraState}`)),
    chip("box", boxState === "connected", t(`box.${boxState}`)),
  );
}

export function cameraAdvice(camera) {
  const trouble = troubleWith(camera);
  return trouble ? [remedy(trouble)] : [];
}
