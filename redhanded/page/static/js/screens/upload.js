// Settling a dispute from a photo or a video that someone took.

import { Refusal, ask, get, path, worded } from "../api.js";
import { fill, h, icon, region } from "../dom.js";
import { caption, card } from "../parts/cards.js";
import { button, download, note } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { showInvitations } from "../parts/invitations.js";
import { cardMarks, overlay } from "../parts/overlay.js";
import { sendFile } from "../parts/upload.js";
import { stamp } from "../parts/verdict.js";
import { language, t } from "../words.js";

const isPhoto = (file) => file.type.startsWith("image/") || /\.(hei[cf]|jpe?g|png|webp)$/i.test(file.name);

export async function uploadScreen({ signal, state }) {
  const limits = await get(path`upload`);
  const sizes = { megabytes: limits.max_photo_bytes / 2 ** 20, gigabytes: limits.max_video_bytes / 2 ** 30 };
  const [drop, result] = [h("section.paper.drop"), h("div.result")];
  const progress = h("progress", { max: 1, "aria-label": t("upload.working") });
  const chooser = h("input", { type: "file", accept: "image/*,video/*,.heic,.heif", hidden: true });
  let sending = null;
  let revision;

  async function send(file) {
    if (!file || sending) return;
    const kind = isPhoto(file) ? "photo" : "video";
    if (file.size > limits[`max_${kind}_bytes`]) throw new Refusal(t(`upload.${kind}.too-large`, sizes));
    sending = new AbortController();
    progress.value = 0;
    update(state());
    try {
      const address = `${path`upload/${kind}`}?${new URLSearchParams({ name: file.name })}`;
      await sendFile(address, file, { signal: sending.signal, onProgress: (share) => (progress.value = share) });
    } finally {
      [sending, chooser.value] = [null, ""];
      update(state());
    }
  }
  function cancel() {
    sending?.abort();
    return ask("DELETE", path`upload`);
  }
  chooser.addEventListener("change", () => send(chooser.files[0]));
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  const onDrop = (event) => {
    event.preventDefault();
    send(event.dataTransfer.files[0]);
  };
  addEventListener("drop", onDrop, { signal });

  const showDrop = region(drop, (busy) =>
    busy
      ? [h("h2", t(`upload.${busy}`)), progress, button(t("cancel"), cancel, { symbol: "cross" })]
      : [
          icon("upload"),
          h("p", t("upload.help")),
          h(
            "div.row",
            button(t("upload.choose"), () => chooser.click(), { symbol: "film", variant: "gold" }),
            button(t("upload.from-phone"), () => showInvitations(state, "host"), { symbol: "phone" }),
          ),
          h("p.help", t("upload.limits", sizes)),
        ],
  );

  async function update({ upload }) {
    if (!sending && upload.share !== null) progress.value = upload.share;
    showDrop(sending ? "sending" : upload.share !== null && "working");
    if (upload.revision === revision) return;
    revision = upload.revision;
    const found = await get(path`upload`);
    if (found.revision < revision) return;
    fill(result, found.problem && note(worded(found.problem)), found.photo && photo(found), found.video && video(found));
  }
  return { element: h("div.upload", h("h1", t("upload.title")), drop, chooser, result), update };
}

function photo({ photo: read, deck: shown, revision }) {
  const deck = { ...shown, address: path`upload` };
  const [width, height] = read.size_px;
  const doubt = ({ plausible, unreadable }) => {
    if (unreadable) return note(t("upload.unreadable"));
    const options = plausible.map((label) => caption(deck, label));
    return note(t("upload.doubt", { cards: new Intl.ListFormat(language, { type: "disjunction" }).format(options) }));
  };
  const count = read.cards.filter((seen) => seen.card && seen.card !== "back").length;
  return h(
    "div.read-photo",
    h(
      "div.picture-space",
      h(
        "div.picture.showing",
        { "--shape": width / height },
        h("img", { src: `${path`upload/picture`}?${deck.version}-${revision}-${Date.now()}`, alt: t("upload.picture") }),
        overlay(read.size_px, cardMarks(deck, read.cards)),
      ),
    ),
    h(
      "section.paper",
      count > 0 ? h("h2", stamp(read.verdict)) : note(t("upload.no-cards")),
      count > 0 && [
        h(
          "div.proof",
          read.proof.map((label) => card(deck, label)),
        ),
        findings(deck, read.findings),
        read.reason && h("p", read.reason[language]),
        read.cards.filter((seen) => seen.check).map(doubt),
        h("p.help", t("upload.count", { count })),
      ],
    ),
  );
}

function video({ video: { grabs, warnings } }) {
  const grab = ({ verdict, lines }) =>
    h(
      "section.paper",
      h("h2", stamp(verdict)),
      lines[language].map((line) => h("p", line)),
    );
  return [
    warnings.map((text) => note(text)),
    grabs.length ? [grabs.map(grab), h("div.row", download(t("export.report"), path`upload/report.html`))] : note(t("upload.no-grabs")),
  ];
}
