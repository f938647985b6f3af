// The live picture. Each frame is asked for once the last is on screen, so a slow or hidden page costs nothing.

import { stayConnected } from "../api.js";
import { h, icon, region } from "../dom.js";
import { t } from "../words.js";

/** `layer` lies exactly over the picture: place things in it with --x and --y as fractions. */
export function livePicture(signal) {
  const canvas = h("canvas", { width: 16, height: 9, role: "img", "aria-label": t("picture.live") });
  const layer = h("div.layer");
  const veil = h("div.veil");
  const element = h("div.picture", canvas, veil, layer);

  async function show(jpeg, socket) {
    const bitmap = await createImageBitmap(jpeg);
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      element.style.setProperty("--shape", bitmap.width / bitmap.height);
    }
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
    element.classList.add("showing");
    requestAnimationFrame(() => socket.readyState === WebSocket.OPEN && socket.send("next"));
  }
  stayConnected("picture", { signal, onOpen: (socket) => socket.send("next"), onMessage: show });

  const drawVeil = region(veil, (state) =>
    ["good", "unsettled", "ended"].includes(state) ? null : h("p", icon("camera"), t(`camera.${state}`)),
  );
  return { element: h("div.picture-space", element), layer, update: (camera) => drawVeil(camera.state) };
}

export function at([x, y]) {
  return { "--x": x, "--y": y };
}
