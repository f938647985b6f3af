// This viewer's copy of the set-up. A phone and a television may both be changing it.

import { ask, get, path } from "../api.js";

/** Gives the server's `settings`, `cameras` and `decks`, and the means to keep them in step. */
export async function sharedSettings() {
  let sent = Promise.resolve();
  let underWay = 0;
  let changes = 0;

  /** Requests go one after another, so that the last change made is the one that stays. */
  function inTurn(request) {
    underWay += 1;
    sent = sent.then(request, request).finally(() => (underWay -= 1));
    return sent;
  }

  const shared = {
    settings: {},
    change(fields) {
      changes += 1;
      Object.assign(shared.settings, fields);
      return inTurn(async () => {
        const { revision } = await ask("PATCH", path`settings`, fields);
        // A gap means that someone else has changed something too, which is still to be fetched.
        if (revision === shared.revision + 1) shared.revision = revision;
      });
    },
    fetch() {
      const before = changes;
      return inTurn(async () => {
        const { settings, ...rest } = await get(path`setup`);
        if (changes === before) Object.assign(shared, rest, { settings: Object.assign(shared.settings, settings) });
      });
    },
    isBehind: (revision) => underWay === 0 && revision > shared.revision,
    saved: () => inTurn(() => {}),
  };
  await shared.fetch();
  return shared;
}
