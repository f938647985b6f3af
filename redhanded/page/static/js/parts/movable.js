// Things on the live picture that are moved by finger, mouse or arrow keys. Places are fractions of the picture.

import { at } from "./picture.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;

const within = (point) => point.map((share) => Number(Math.min(1, Math.max(0, share)).toFixed(4)));

export function put(token, point) {
  for (const [name, share] of Object.entries(at(point))) token.style.setProperty(name, share);
}

export function pointOf(layer, { clientX, clientY }) {
  const box = layer.getBoundingClientRect();
  return within([(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
}

export function movable(layer, token, onMoved) {
  const where = () => ["--x", "--y"].map((name) => Number(token.style.getPropertyValue(name)));
  let dragged = false;
  token.addEventListener("pointerdown", (event) => token.setPointerCapture(event.pointerId));
  token.addEventListener("pointermove", (event) => {
    if (!token.hasPointerCapture(event.pointerId)) return;
    dragged = true;
    put(token, pointOf(layer, event));
  });
  token.addEventListener("pointerup", () => {
    if (dragged) onMoved(where());
    dragged = false;
  });
  token.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    put(token, within(where().map((share, axis) => share + ARROWS[event.key][axis] * KEY_STEP)));
    onMoved(where());
  });
  return token;
}
