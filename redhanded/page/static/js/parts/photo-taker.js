// Taking a photo of cards with the table's camera, or sending one from this device.

import { Refusal, ask, path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { livePicture } from "./picture.js";

export function photoTaker(signal, maxBytes) {
  let picture, camera;
  /** The phone that is the camera offers to photograph whatever the lesson is at. */
  const want = (subject) => ask("PUT", path`learn/wanted`, { subject });
  signal.addEventListener("abort", () => want(null));

  /** `subject` is a sheet or one card. The camera is first switched on here, when it is needed. */
  function aimedAt(subject, onTaken) {
    picture ??= livePicture(signal);
    want(subject);
    if (camera) picture.update(camera);
    const chooser = h("input", { type: "file", accept: "image/*,.heic,.heif", hidden: true });
    const element = h("div.photo-taker");

    async function send(what, photo) {
      if (photo?.size > maxBytes)
        throw new Refusal(t("learn.too-large", { megabytes: Math.floor(maxBytes / 2 ** 20) }));
      element.classList.add("working");
      await post(path`learn/${what}/${subject}`, photo).finally(() => element.classList.remove("working"));
      onTaken?.();
    }
    chooser.addEventListener("change", () => {
      const [photo] = chooser.files;
      if (photo) send("photo", photo).finally(() => (chooser.value = "")); // The same file may be chosen again.
    });
    const actions = h(
      "div.row",
      button(t("learn.snapshot"), () => send("snapshot"), { symbol: "camera", variant: "gold" }),
      button(t("learn.upload"), () => chooser.click(), { symbol: "upload" }),
    );
    fill(element, picture.element, actions, chooser);
    return element;
  }

  return {
    aimedAt,
    putAway: () => picture && want(null),
    update(now) {
      camera = now;
      picture?.update(camera);
    },
  };
}
