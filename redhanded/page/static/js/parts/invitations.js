// Inviting phones by QR code, and seeing who has joined. Nothing listens on the network until a role is picked.

import { ask, get, path, post } from "../api.js";
import { fill, h, icon, region } from "../dom.js";
import { t } from "../words.js";
import { choice, iconButton, menu, note } from "./controls.js";
import { openDialog } from "./dialog.js";

const SYMBOLS = { camera: "camera", player: "hand", viewer: "film", host: "sliders" };
const REDRAW_MS = 200;

export async function showInvitations(state, role) {
  const [roles, code, members] = [h("div.roles"), h("div.invitation"), h("div.members")];
  let address;

  async function invite(wanted) {
    role = wanted;
    const options = Object.keys(SYMBOLS).map((name) => [name, t(`role.${name}`)]);
    fill(roles, choice(t("join.as"), options, role, invite));
    if (!role) return fill(code, h("p", t("join.choose")));
    await post(path`join`, { role });
    const query = new URLSearchParams({ role: wanted, ...(address && { address }) });
    const { url, networks } = await get(`${path`join`}?${query}`);
    if (role !== wanted) return;
    const onNetwork = (picked) => {
      address = picked;
      return invite(role);
    };
    const named = networks.map((network) => [network.address, `${network.address} (${network.adapter})`]);
    fill(
      code,
      // The ending changes with the key, so that a renewed code is never taken from the browser's memory.
      h("img.qr", { src: `${path`join/qr.svg`}?${query}&at=${Date.now()}`, alt: t("join.code") }),
      h(
        "div",
        h("p", t(`role.${role}.help`)),
        role === "camera"
          ? h("ol.numbered", ["scan", "warning", "iphone", "android", "allow"].map((step) => h("li", t(`join.${step}`))))
          : h("p", t("join.scan")),
        networks[0].address.startsWith("127.") && note(t("join.no-network")),
        networks.length > 1 && menu(t("join.network"), named, address ?? networks[0].address, onNetwork),
        h("p.help", t("join.trouble")),
        h("p.address", url),
      ),
    );
  }

  const showMembers = region(members, (joined, myId) => {
    const remove = (member) => () => ask("DELETE", path`members/${member.id}`).then(() => invite(role));
    const row = (member) => {
      const name = member.player ?? t(`role.${member.role}`);
      return h(
        "li.row",
        icon(SYMBOLS[member.role]),
        h("b", name),
        h("small", member.id === myId ? t("join.this-screen") : member.address),
        member.id !== myId && iconButton("cross", t("join.remove", { name }), remove(member)),
      );
    };
    return joined.length > 0 && [h("h3", t("join.members")), h("ul", joined.map(row))];
  });

  const cameraId = () => state().members.find((member) => member.role === "camera")?.id;
  const [cameraBefore, wasSending] = [cameraId(), state().phone_sending];
  let timer;
  await invite(role);
  showMembers(state().members, state().me.id); // At once, or the code would jump while a phone is aimed at it.
  await openDialog(t("join.title"), (close) => {
    timer = setInterval(() => {
      showMembers(state().members, state().me.id);
      // The picture is behind this dialog, and whoever holds the phone needs it to aim.
      if (role === "camera" && state().phone_sending && (!wasSending || cameraId() !== cameraBefore)) close();
    }, REDRAW_MS);
    return [roles, code, members];
  });
  clearInterval(timer);
}
