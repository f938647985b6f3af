// Making a backup, and restoring or merging one.

import { path } from "../api.js";
import { fill, h } from "../dom.js";
import { clubTabs } from "../parts/club.js";
import { button, download, note } from "../parts/controls.js";
import { sendFile } from "../parts/upload.js";
import { t } from "../words.js";

export function backupScreen() {
  const chooser = h("input", { type: "file", accept: ".zip", hidden: true, onchange: restore });
  const choose = button(t("restore.choose"), () => chooser.click(), { symbol: "upload" });
  const outcome = h("div.outcome", { role: "status" });

  async function restore() {
    const [file] = chooser.files;
    if (!file) return;
    const bar = h("progress", { "aria-label": t("restore.working") });
    // Once the file has arrived, there is no telling how long the rest takes.
    const onProgress = (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute("value"));
    fill(outcome, h("p", t("restore.working")), bar);
    choose.disabled = true;
    try {
      const { sentences } = await sendFile(path`restore?name=${file.name}`, file, { onProgress });
      fill(outcome, note(sentences.join(" "), "check"));
    } catch (refusal) {
      fill(outcome, note(refusal.message));
    } finally {
      choose.disabled = false;
      chooser.value = "";
    }
  }

  const element = h(
    "div.history",
    clubTabs("backup"),
    h("h1", t("club.backup")),
    h(
      "section.paper",
      h("h2", t("backup.title")),
      h("p", t("backup.help")),
      h(
        "div.row",
        download(t("backup.with-clips"), path`backup.zip`),
        download(t("backup.no-clips"), path`backup.zip?clips=false`),
      ),
    ),
    h("section.paper", h("h2", t("restore.title")), h("p", t("restore.help")), h("div.row", choose, chooser), outcome),
  );
  return { element };
}
