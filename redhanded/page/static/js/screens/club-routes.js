// Which screen an address under #/club/ names.

import { backupScreen } from "./backup.js";
import { progressScreen } from "./progress.js";
import { rosterScreen } from "./roster.js";
import { standingsScreen } from "./standings.js";

const SCREENS = { standings: standingsScreen, players: rosterScreen, player: progressScreen, backup: backupScreen };

export function clubRoute() {
  const [, name, ...parameters] = location.hash.split("/").slice(1).map(decodeURIComponent);
  return { tab: "history", screen: Object.hasOwn(SCREENS, name) ? SCREENS[name] : standingsScreen, parameters };
}
