// Sending a camera's frames to the referee, each in a request of its own: an iPhone refuses a WebSocket here.

import { path } from "../api.js";

// Enough for the smallest cards that can be read. More would only fill the Wi-Fi.
const LONG_SIDE_PX = 1280;
const QUALITY = 0.8;
// Enough to hide the time that an answer takes. With more, a slow network would queue up stale frames.
const MOST_UNDER_WAY = 3;
const GIVE_UP_MS = 2500;
// While nobody watches, or the referee does not answer, a frame now and then says that the phone is there.
const IDLE_GAP_MS = 500;

/** `onAnswer` gets the referee's answer, {refused: true} once this phone has been removed, or null for silence. */
export function sendFrames(video, onAnswer, signal) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  let [underWay, sentAt, watched] = [0, -Infinity, false];

  async function send(capturedAt) {
    const scale = Math.min(1, LONG_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.drawImage(video, 0, 0, width, height);
    // The wall clock, since a page's own stands still while the phone is locked.
    const query = new URLSearchParams({
      captured_ms: Date.now() - (performance.now() - capturedAt),
      angle: screen.orientation?.angle ?? 0,
    });
    const request = { method: "POST", body: jpegOf(canvas), signal: AbortSignal.timeout(GIVE_UP_MS) };
    const response = await fetch(`${path`camera/frames`}?${query}`, request);
    return response.ok ? response.json() : response.status === 403 ? { refused: true } : null;
  }

  async function onFrame(now, { captureTime }) {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(onFrame);
    if (underWay >= MOST_UNDER_WAY || (!watched && now - sentAt < IDLE_GAP_MS)) return;
    underWay += 1;
    sentAt = now;
    const answer = await send(captureTime || now).catch(() => null);
    underWay -= 1;
    watched = Boolean(answer?.watched);
    onAnswer(answer);
  }
  video.requestVideoFrameCallback(onFrame);
}

/** `toBlob` waits for the page to be idle, which a page that handles every frame seldom is. */
function jpegOf(canvas) {
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}
