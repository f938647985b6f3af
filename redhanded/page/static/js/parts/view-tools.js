// Telling the referee about the picture: that it is mirrored, where play is, and where the table's corners are.

import { h, region, svg } from "../dom.js";
import { t } from "../words.js";
import { button, toggle } from "./controls.js";
import { movable, pointOf } from "./movable.js";
import { at } from "./picture.js";

/** How many taps each setting takes. */
const TAPS = { play_area: { fewest: 3, most: 64 }, table_corners: { fewest: 4, most: 4 } };

export function viewTools(picture, shared) {
  const [marks, tapping, prompt, tools] = [h("div.marks"), h("div.layer.tapping"), h("div.prompt"), h("div.row")];
  picture.layer.prepend(marks);
  picture.layer.append(tapping);
  let setting = null; // The one that is being tapped out.
  let taps = [];

  function begin(wanted) {
    [setting, taps] = [wanted, []];
    draw();
    if (wanted) prompt.scrollIntoView({ block: "nearest" });
  }
  function finish() {
    const change = { [setting]: setting === "table_corners" ? inOrderRound(taps) : taps };
    begin(null);
    return shared.change(change);
  }
  tapping.addEventListener("click", (event) => {
    taps = [...taps, pointOf(tapping, event)];
    if (taps.length === TAPS[setting].most) finish();
    else draw();
  });

  const handles = (name, points) =>
    points.map((point, index) => {
      const label = t("view.point", { number: index + 1, of: t(`view.${name}`) });
      const handle = h(`button.handle.${name}`, { type: "button", "aria-label": label, ...at(point) });
      return movable(tapping.parentNode, handle, (moved) => shared.change({ [name]: points.with(index, moved) }));
    });
  const showMarks = region(marks, (area, corners) => [
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
      area.length > 2 && svg("path", { class: "outside", d: `M0 0H1V1H0zM${area.join(" ")}z` }),
      svg("polygon", { class: "play_area", points: area.join(" ") }),
      svg("polygon", { class: "table_corners", points: corners.join(" ") }),
    ),
    handles("play_area", area),
    handles("table_corners", corners),
  ]);
  const showPrompt = region(prompt, (name, count) => {
    if (!name) return null;
    const { fewest, most } = TAPS[name];
    return [
      h("p", t(`view.${name}.help`)),
      fewest < most && button(t("done"), finish, { symbol: "check", variant: "gold", disabled: count < fewest }),
      button(t("cancel"), () => begin(null)),
    ];
  });
  const showTools = region(tools, (mirrored, ...marked) => [
    toggle(t("view.mirrored"), mirrored, (on) => shared.change({ mirrored: on }), t("view.mirrored.help")),
    Object.keys(TAPS).map((name, index) =>
      marked[index]
        ? button(t(`view.${name}.clear`), () => shared.change({ [name]: [] }), { symbol: "cross" })
        : button(t(`view.${name}.mark`), () => begin(name), { symbol: "pencil" }),
    ),
  ]);

  function draw() {
    const { mirrored, play_area: area, table_corners: corners } = shared.settings;
    tapping.hidden = !setting;
    showMarks(setting === "play_area" ? taps : area, setting === "table_corners" ? taps : corners);
    showPrompt(setting, taps.length);
    showTools(mirrored, area.length > 0, corners.length > 0);
  }
  return { prompt, element: h("details.view-tools", h("summary", t("view.title")), tools), draw };
}

/** People tap corners in any order. */
function inOrderRound(points) {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const angle = (point) => Math.atan2(point[1] - y, point[0] - x);
  return points.toSorted((a, b) => angle(a) - angle(b));
}
