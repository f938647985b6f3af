// A grab's clip: slow motion, stepping by true frame times, and what the referee saw drawn over it.

import { fill, h, icon, region, svg } from "../dom.js";
import { seconds, t } from "../words.js";
import { choice, iconButton, toggle } from "./controls.js";
import { onKeys } from "./keys.js";
import { cardMarks, overlay as emptyOverlay } from "./overlay.js";

const OPENS_BEFORE_TOUCH_S = 0.7;
// Seeking to a frame's exact time may round down to the frame before it.
const INTO_FRAME_S = 0.002;
const SPEEDS = [
  [1, "1×"],
  [0.5, "½×"],
  [0.25, "¼×"],
  [0.125, "⅛×"],
];

/** It opens just before the touch or, `fromStart`, at the beginning: a missed grab may be anywhere in it. */
export function clipPlayer(source, evidence, { deck, players, fromStart, signal }) {
  const {
    frame_times: times,
    size_px: [width, height],
  } = evidence;
  const video = h("video", { src: source, playsinline: true, preload: "auto", "aria-label": t("replay") });
  video.muted = true;
  const overlay = emptyOverlay([width, height]);
  const slider = h("input", { type: "range", min: 0, max: times.length - 1, "aria-label": t("clip.position") });
  const [clock, speeds] = [h("output.clock"), h("div")];
  let onTime;
  let named = evidence.cards;

  const frameAt = (time) =>
    Math.max(
      0,
      times.findLastIndex((each) => each <= time + INTO_FRAME_S / 2),
    );
  const frame = () => frameAt(times[0] + video.currentTime);
  function goTo(index) {
    video.pause();
    video.currentTime = times[Math.min(times.length - 1, Math.max(0, index))] - times[0] + INTO_FRAME_S;
    follow();
  }
  const step = (by) => () => goTo(frame() + by);
  // A pause that comes before the first frame rejects the promise, and is no fault.
  const playOrPause = () => void (video.paused ? video.play().catch(() => {}) : video.pause());
  const playButton = iconButton("play", t("clip.play"), playOrPause);

  const showPlaying = region(playButton, (paused) => icon(paused ? "play" : "pause"));
  const showOverlay = region(overlay, (index, names) => {
    const seen = evidence.overlays[index];
    const asCorrected = (mark) => (mark.id in names ? { ...mark, card: names[mark.id] } : mark);
    return seen && drawOverlay({ ...seen, cards: seen.cards.map(asCorrected) }, deck, players);
  });
  function follow() {
    const time = times[frame()];
    slider.value = frame();
    clock.value = relativeTime(time - evidence.t);
    showPlaying(video.paused);
    const names = Object.fromEntries(named.map(({ id, card }) => [id, card]));
    showOverlay(
      evidence.overlays.findLastIndex((each) => each.t <= time + INTO_FRAME_S / 2),
      names,
    );
    onTime?.(time);
  }
  function followWhilePlaying() {
    follow();
    if (!video.paused) requestAnimationFrame(followWhilePlaying);
  }
  function setSpeed(speed) {
    video.playbackRate = speed;
    fill(speeds, choice(t("clip.speed"), SPEEDS, speed, setSpeed));
  }

  video.addEventListener("loadedmetadata", () => goTo(fromStart ? 0 : frameAt(evidence.t - OPENS_BEFORE_TOUCH_S)));
  video.addEventListener("play", followWhilePlaying);
  video.addEventListener("click", playOrPause);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  signal.addEventListener("abort", () => video.pause());
  onKeys(signal, { ArrowLeft: step(-1), ArrowRight: step(1), p: playOrPause });
  setSpeed(1);

  const element = h(
    "div.clip",
    h("div.picture-space", h("div.picture.showing", { "--shape": width / height }, video, overlay, clock)),
    h(
      "div.row.transport",
      iconButton("step-back", t("clip.back"), step(-1)),
      playButton,
      iconButton("step-on", t("clip.on"), step(1)),
      slider,
    ),
    h(
      "div.row",
      speeds,
      toggle(t("clip.overlays"), true, (on) => overlay.classList.toggle("off", !on)),
    ),
  );
  return {
    element,
    seek: (time) => goTo(frameAt(time)),
    /** Label the cards as `fresh` evidence has them, and tell `listener` the time of each frame that is shown. */
    follow(fresh, listener) {
      [named, onTime] = [fresh.cards, listener];
      follow();
    },
  };
}

export function relativeTime(offset) {
  if (Math.abs(offset) < 0.005) return t("clip.touch");
  return t(offset < 0 ? "clip.before" : "clip.after", { time: seconds(Math.abs(offset), 2) });
}

function drawOverlay({ cards, hands, diamond }, deck, players) {
  const outline = (points, kind) => svg("polygon", { points: points.join(" "), class: kind });
  const label = ([x, y], text) => svg("text", { x, y }, text);
  return [
    cardMarks(deck, cards),
    hands.map((hand) => outline(hand.outline, "arm")),
    diamond.at &&
      svg("circle", { cx: diamond.at[0], cy: diamond.at[1], r: diamond.radius_px * 1.5, class: diamond.state }),
    hands.map(({ seat, tip }) => label(tip, players[seat] ?? "?")),
  ];
}
