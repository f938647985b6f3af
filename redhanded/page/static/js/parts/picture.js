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
    // A torn JPEG is skipped. The next must still be asked for, or the picture would stop for good.
    const bitmap = await createImageBitmap(jpeg).catch(() => null);
    if (bitmap) paint(bitmap);
    requestAnimationFrame(() => socket.readyState === WebSocket.OPEN && socket.send("next"));
  }

  function paint(bitmap) {
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      element.style.setProperty("--shape", bitmap.width / bitmap.height);
    }
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
    element.classList.add("showing");
  }
  stayConnected("picture", { signal, onOpen: (socket) => socket.send("next"), onMessage: show });

  const drawVeil = region(veil, (state) =>
    ["good", "unsettled", "ended"].includes(state) ? null : h("p", icon("camera"), t(state === "frozen" ? "camera.failed" : `camera.${state}`)),
  );
  return { element: h("div.picture-space", element), layer, update: (camera) => drawVeil(camera.state) };
}

/** Each name lies just outside the edge of the picture that is nearest to its seat, where it covers no card. */
export function nameTags(names, seats) {
  return names.map((name, seat) => {
    const [x, y] = seats[seat];
    const distances = { bottom: 1 - y, top: y, left: x, right: 1 - x };
    const edge = Object.keys(distances).reduce((best, one) => (distances[one] < distances[best] ? one : best));
    return h(`span.tag.${edge}`, at([x, y]), name);
  });
}

export function at([x, y]) {
  return { "--x": x, "--y": y };
}
