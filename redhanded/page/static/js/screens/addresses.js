// Where the screens of a game are.

export const gameAddress = (name) => `#/history/${encodeURIComponent(name)}`;
export const disputeAddress = (name, grab) => `${gameAddress(name)}/${grab}`;
