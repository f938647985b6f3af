// What this screen is. It only decides what is offered: the server refuses whatever a role may not do.

let me = {};

export function setMe(now) {
  me = now;
}

export const isHost = () => me.role === "host";
export const isPlayer = (name) => me.role === "player" && (name === undefined || me.player === name);
