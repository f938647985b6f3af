// Nobody touches the screen during a game, and it must not go dark.

/** Browsers grant this to pages on localhost, and take it back whenever the page is hidden. */
export function keepAwake(signal) {
  async function ask() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
