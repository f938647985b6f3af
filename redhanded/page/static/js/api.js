// Talking to the server: requests, and sockets that come back by themselves.

import { knows, t } from "./words.js";

const RECONNECT_MS = 1000;

/** The server said no. The message is fit to show. */
export class Refusal extends Error {}

/** A problem from the server, {code, detail, values}, in the page's language. */
export function worded({ code, detail, values }) {
  return knows(`refusal.${code}`) ? t(`refusal.${code}`, values) : detail;
}

/** path`games/${name}` escapes what it is given. */
export function path(parts, ...values) {
  return "/api/" + String.raw(parts, ...values.map(encodeURIComponent));
}

export async function ask(method, address, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const options = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(address, { method, ...options }).catch(() => {
    throw new Refusal(t("link.lost"));
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Refusal(worded(answer));
  return answer;
}

export const get = (address) => ask("GET", address);
export const post = (address, body) => ask("POST", address, body);

/** Tell a game's referee something: a grab, an answer, a correction. */
export const tell = (game, input, details = {}) => post(path`games/${game.name}/inputs`, { input, ...details });

/** Keep a socket open until `signal` aborts. */
export function stayConnected(name, { onOpen, onMessage, onClose, signal }) {
  if (signal?.aborted) return;
  const socket = new WebSocket(`ws://${location.host}/ws/${name}`);
  // Closing a socket that is still connecting makes the browser complain, so that case waits for `open`.
  const leave = () => socket.readyState === WebSocket.OPEN && socket.close();
  signal?.addEventListener("abort", leave);
  socket.onopen = () => (signal?.aborted ? leave() : onOpen?.(socket));
  socket.onmessage = ({ data }) => onMessage(data, socket);
  socket.onclose = () => {
    signal?.removeEventListener("abort", leave);
    onClose?.();
    setTimeout(() => stayConnected(name, { onOpen, onMessage, onClose, signal }), RECONNECT_MS);
  };
}
