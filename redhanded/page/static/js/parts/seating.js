// The players' names and the diamond on the live picture.

import { h, icon, region } from "../dom.js";
import { t } from "../words.js";
import { movable, pointOf, put } from "./movable.js";
import { at } from "./picture.js";

const MIDDLE = [0.5, 0.5];

export function seating(picture, { onSeat, onDiamond }) {
  const [layer, tokens] = [h("div.layer.seating"), h("div")];
  const label = t("diamond.place");
  const marker = h("button.marker", { type: "button", "aria-label": label, ...at(MIDDLE) }, icon("diamond"));
  layer.append(movable(layer, marker, onDiamond), tokens);
  layer.addEventListener("click", (event) => event.target === layer && onDiamond(pointOf(layer, event)));
  picture.layer.append(layer);

  const showSeats = region(tokens, (names, seats) =>
    names.map((name, seat) => {
      const attributes = { type: "button", "aria-label": t("seat.move", { name }), ...at(seats[seat]) };
      return movable(layer, h("button.seat", attributes, name), (point) => onSeat(seat, point));
    }),
  );
  let shown;
  return {
    draw: showSeats,
    /** Until someone has `placed` the diamond, the marker shows where the referee has `found` it. */
    mark(placed, found) {
      const point = placed ?? found ?? MIDDLE;
      marker.classList.toggle("lost", !placed && !found);
      if (String(point) !== shown) put(marker, point); // Otherwise it would jump back while it is being dragged.
      shown = String(point);
    },
  };
}
