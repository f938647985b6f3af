// This viewer's copy of the set-up. A phone and a television may both be changing it.

import { ask, get, path } from "../api.js";

/** Gives the server's `settings`, `cameras` and `decks`, and keeps them in step. `redraw` follows each change. */
export async function sharedSettings(state, redraw) {
  let sent = Promise.resolve();
  let underWay = 0;
  let changes = 0;

  /** Requests go one after another, so that the last change made is the one that stays. */
  function inTurn(request) {
    underWay += 1;
    sent = sent.then(request, request).finally(() => (underWay -= 1));
    return sent;
  }

  /** `fields` show at once. If the server refuses them, its own come back. */
  async function send(fields, request) {
    changes += 1;
    Object.assign(shared.settings, fields);
    redraw();
    try {
      await inTurn(request);
    } catch (refusal) {
      shared.revision = -1;
      throw refusal;
    } finally {
      shared.keepUp();
    }
  }

  const shared = {
    settings: {},
    change: (fields) => send(fields, () => ask("PATCH", path`settings`, fields)),
    addPlayer: (name = "") =>
      send({ players: [...shared.settings.players, name] }, () => ask("POST", path`setup/players`, { name })),
    removePlayer: (at) =>
      send({ players: shared.settings.players.toSpliced(at, 1), seats: shared.settings.seats.toSpliced(at, 1) }, () =>
        ask("DELETE", path`setup/players/${at}`),
      ),
    rename: (at, name) =>
      send({ players: shared.settings.players.with(at, name) }, async () => {
        const { revision } = await ask("PUT", path`setup/players/${at}`, { name });
        // Nothing else depends on a name, so there is nothing to fetch unless someone else has changed something too.
        if (revision === shared.revision + 1) shared.revision = revision;
      }),
    async fetch() {
      const before = changes;
      const { settings, ...rest } = await inTurn(() => get(path`setup`));
      if (changes !== before) return;
      Object.assign(shared, rest, { settings: Object.assign(shared.settings, settings) });
      redraw();
      shared.keepUp();
    },
    keepUp() {
      if (underWay === 0 && state().settings_revision > shared.revision) shared.fetch();
    },
    saved: () => inTurn(() => {}),
  };
  return Object.assign(shared, await get(path`setup`));
}
