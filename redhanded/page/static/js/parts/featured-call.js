// Which call, if any, fills this viewer's screen.

// Long enough for a child to read the reason, however fast the cards are swept up.
const VERDICT_STAYS_MS = 6000;

const gist = (call) => JSON.stringify([call.verdict, call.player, call.questions, call.proof]);

/** A new or changed call stays for a while, and for as long as its cards lie there or it has a question. */
export function featuredCall(redraw) {
  let known; // The gist of each call when it was last seen, to tell what is news.
  let number;
  let held = false;
  let timer;

  function hold(wanted, forMs) {
    [number, held] = [wanted, wanted !== undefined];
    clearTimeout(timer);
    if (forMs) {
      timer = setTimeout(() => {
        held = false;
        redraw();
      }, forMs);
    }
  }

  return {
    callToShow({ calls, phase }) {
      const news = known && calls.findLast((call) => known.get(call.number) !== gist(call));
      if (news) hold(news.number, VERDICT_STAYS_MS);
      else if (!known) number = calls.at(-1)?.number;
      known = new Map(calls.map((call) => [call.number, gist(call)]));
      const call = calls.find((one) => one.number === number);
      const onTable = call === calls.at(-1) && phase === "collecting";
      return call && (held || onTable || call.questions.length > 0) ? call : null;
    },
    /** Show this call until the next one. With no number, show none. */
    show(wanted) {
      hold(wanted);
      redraw();
    },
  };
}
