// Sending a large file. `fetch` cannot tell how far an upload has got.

import { Refusal, worded } from "../api.js";
import { t } from "../words.js";

/** Resolves to the server's answer, or to undefined if `signal` aborted it. `onProgress` gets the share sent. */
export function sendFile(address, file, { onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onload = () =>
      request.status === 200
        ? resolve(request.response)
        : reject(new Refusal(worded(request.response ?? { detail: request.statusText })));
    request.onerror = () => reject(new Refusal(t("link.lost")));
    request.onabort = () => resolve();
    signal?.addEventListener("abort", () => request.abort());
    request.open("POST", address);
    request.send(file);
  });
}
