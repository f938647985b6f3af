// The players' names and the diamond on the live picture, moved by finger, mouse or arrow keys.

import { fill, h, icon } from "../dom.js";
import { t } from "../words.js";
import { at } from "./picture.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;
const MIDDLE = [0.5, 0.5];

const within = (point) => point.map((share) => Number(Math.min(1, Math.max(0, share)).toFixed(4)));

function put(token, point) {
  for (const [name, share] of Object.entries(at(point))) token.style.setProperty(name, share);
}

export function seating(layer, { onSeat, onDiamond }) {
  function pointOf({ clientX, clientY }) {
    const box = layer.getBoundingClientRect();
    return within([(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
  }

  function movable(token, onMoved) {
    const where = () => ["--x", "--y"].map((name) => Number(token.style.getPropertyValue(name)));
    let dragged = false;
    token.addEventListener("pointerdown", (event) => token.setPointerCapture(event.pointerId));
    token.addEventListener("pointermove", (event) => {
      if (!token.hasPointerCapture(event.pointerId)) return;
      dragged = true;
      put(token, pointOf(event));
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

  let placed = false;
  const marker = h(
    "button.marker",
    { type: "button", "aria-label": t("diamond.place"), ...at(MIDDLE) },
    icon("diamond"),
  );
  function placeDiamond(point) {
    placed = true;
    put(marker, point);
    onDiamond(point);
  }
  movable(marker, placeDiamond);
  layer.classList.add("seating");
  layer.addEventListener("click", (event) => event.target === layer && placeDiamond(pointOf(event)));

  return {
    draw(names, seats, diamond) {
      const token = (name, seat) => {
        const attributes = { type: "button", "aria-label": t("seat.move", { name }), ...at(seats[seat]) };
        return movable(h("button.seat", attributes, name), (point) => onSeat(seat, point));
      };
      if (diamond) put(marker, diamond);
      placed = Boolean(diamond);
      fill(layer, marker, names.map(token));
    },
    /** Until someone says where the diamond is, the marker shows where the referee has found it. */
    found(point) {
      if (point && !placed) put(marker, point);
    },
  };
}
