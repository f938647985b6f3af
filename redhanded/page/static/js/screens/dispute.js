// The evidence for one grab: the clip, a timeline of cards and hands, and a second look.

import { get, path } from "../api.js";
import { fill, h, region } from "../dom.js";
import { loadDeck } from "../parts/cards.js";
import { clipPlayer } from "../parts/clip.js";
import { button, link, note } from "../parts/controls.js";
import { correctCall, undoButton } from "../parts/corrections.js";
import { following } from "../parts/saved-game.js";
import { secondLook } from "../parts/second-look.js";
import { timeline } from "../parts/timeline.js";
import { verdictCard } from "../parts/verdict.js";
import { language, t } from "../words.js";
import { gameAddress } from "./addresses.js";

// A clip is written a moment after its grab. Until then, ask again this often.
const RETRY_MS = 700;
const RETRIES = 80;

export async function disputeScreen({ signal }, name, number) {
  const address = path`games/${name}/grabs/${number}`;
  const [deck, game] = await Promise.all([loadDeck(path`games/${name}/deck`), get(path`games/${name}`)]);
  const [replay, facts, ruling] = [h("div.replay"), h("div.facts"), h("div.ruling")];
  const unseen = !game.calls[number - 1]?.original;

  async function showEvidence(tries) {
    const { evidence, times, clip, still, coming } = await get(address);
    const sentences = times[language].map((sentence) => note(sentence, "hand"));
    const worthWaiting = coming && tries > 0;
    if (clip) {
      const player = clipPlayer(clip, evidence, { deck, players: game.players, fromStart: unseen, signal });
      const chart = timeline(evidence, deck, player.seek);
      player.onTime(chart.moveTo);
      fill(replay, player.element);
      fill(facts, sentences, chart.element);
    } else {
      const picture = still && h("img.still", { src: still, alt: t("clip.still") });
      fill(replay, picture, note(t(worthWaiting ? "clip.coming" : "clip.none"), "film"));
      fill(facts, sentences, evidence && timeline(evidence, deck).element);
      if (worthWaiting) setTimeout(() => signal.aborted || showEvidence(tries - 1), RETRY_MS);
    }
  }
  await showEvidence(RETRIES);

  const showRuling = region(ruling, (game, call) => [
    verdictCard(game, deck, call),
    call.corrected &&
      call.original &&
      note(
        t("first-call", { verdict: t(`verdict.${call.original.verdict}`), name: call.original.player ?? "?" }),
        "pencil",
      ),
    h(
      "div.row",
      button(t("look.title"), () => secondLook(game, `${address}/second-look`), { symbol: "lens", variant: "gold" }),
      button(t("correct"), () => correctCall(game, deck, call), { symbol: "pencil" }),
      game.undoable && undoButton(game),
    ),
  ]);
  const element = h(
    "div.dispute",
    h(
      "header.row",
      game.running && link(t("tab.table"), "#/", { symbol: "back" }),
      link(t("all-grabs"), gameAddress(name), { symbol: game.running ? "chart" : "back" }),
      h("h1", t("grab.number", { number })),
    ),
    replay,
    h("aside", ruling, facts),
  );
  const draw = ({ name, players, undoable, calls }) => showRuling({ name, players, undoable }, calls[number - 1]);
  return { element, update: following(name, draw) };
}
