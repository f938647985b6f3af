// The phone that is the table's camera. Nothing here uses a WebSocket.

import { path, post } from "../api.js";
import { h, region } from "../dom.js";
import { button, note } from "../parts/controls.js";
import { toast } from "../parts/dialog.js";
import { sendFrames } from "../parts/frame-sender.js";
import { keepAwake } from "../parts/wake-lock.js";
import { knows, language, loadLanguage, t } from "../words.js";

const WANTED = { facingMode: "environment", width: 1280, height: 720, frameRate: 30 };
const LOOK_AGAIN_MS = 2000;
const SYMBOLS = { sending: "check", waiting: "camera", opening: "camera" };

export function cameraScreen() {
  const leaving = new AbortController();
  const video = h("video.viewfinder", { playsinline: true, autoplay: true });
  video.muted = true;
  const panel = h("section.paper", { "aria-live": "polite" });
  let [status, subject, opening] = ["opening", null, false];

  const show = region(panel, () => [
    h("h1", t("phone.title")),
    note(t(`phone.${status}`), SYMBOLS[status]),
    status === "denied" && button(t("phone.try-again"), open, { symbol: "again" }),
    subject
      ? button(t("phone.photo", { subject: t(knows(`step.${subject}`) ? `step.${subject}` : "phone.one-card") }), photograph, {
          symbol: "camera",
          variant: "gold.start",
        })
      : h("p.help", t("phone.help")),
  ]);
  function draw(now = status) {
    status = now;
    show(status, subject, language);
  }

  async function open() {
    if (opening) return;
    opening = true;
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      await video.play();
    } catch (error) {
      draw(error.name === "NotAllowedError" ? "denied" : "no-camera");
    }
    opening = false;
  }

  /** A lock or a call takes the camera away. Some phones end its track then, and others only pause the video. */
  function keepOpen() {
    if (document.hidden || status === "denied") return;
    if (!video.srcObject?.active) open();
    else if (video.paused) video.play().catch(() => {});
  }

  async function photograph() {
    const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
    await post(path`camera/photo`, await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.95)));
    toast(t("phone.photo-taken"));
  }

  const timer = setInterval(keepOpen, LOOK_AGAIN_MS);
  async function onAnswer(answer) {
    if (leaving.signal.aborted) return;
    subject = answer?.photo_wanted;
    if (answer?.refused) {
      leaving.abort();
      clearInterval(timer);
      for (const track of video.srcObject.getTracks()) track.stop();
      return draw("removed");
    }
    if (answer && answer.language !== language) await loadLanguage(answer.language);
    draw(!answer ? "unheard" : answer.turned ? "turned" : answer.watched ? "sending" : "waiting");
  }

  document.addEventListener("visibilitychange", keepOpen, { signal: leaving.signal });
  keepAwake(leaving.signal);
  sendFrames(video, onAnswer, leaving.signal);
  draw();
  open();
  return h("div.phone-camera", video, panel);
}
