// The evidence for one grab: the clip, a timeline of cards and hands, and a second look.

import { Refusal, get, path } from "../api.js";
import { fill, h, region } from "../dom.js";
import { loadDeck } from "../parts/cards.js";
import { clipPlayer } from "../parts/clip.js";
import { button, link, note } from "../parts/controls.js";
import { correctCall, undoButtons } from "../parts/corrections.js";
import { following } from "../parts/saved-game.js";
import { secondLook } from "../parts/second-look.js";
import { timeline } from "../parts/timeline.js";
import { verdictCard } from "../parts/verdict.js";
import { isHost } from "../role.js";
import { dated, language, t } from "../words.js";
import { gameAddress } from "./addresses.js";

// A clip is written a moment after its grab. Until then, ask again this often.
const RETRY_MS = 700;
const RETRIES = 80;

export async function disputeScreen({ signal }, name, number) {
  const address = path`games/${name}/grabs/${number}`;
  const [deck, game] = await Promise.all([loadDeck(path`games/${name}/deck`), get(path`games/${name}`)]);
  const [replay, facts, ruling] = [h("div.replay"), h("div.facts"), h("div.ruling")];
  const first = game.calls[number - 1];
  if (!first) throw new Refusal(t("refusal.not-found"));

  let player, timer;
  /** The clip is loaded once. The facts beside it are those of the call as it now stands. */
  async function showEvidence(tries = RETRIES) {
    clearTimeout(timer);
    const { evidence, times, clip, still, coming } = await get(address);
    if (clip && !player) {
      player = clipPlayer(clip, evidence, { deck, players: first.players, fromStart: !first.original, signal });
      fill(replay, player.element);
    } else if (!clip) {
      const worthWaiting = coming && tries > 0;
      const picture = still && h("img.still", { src: still, alt: t("clip.still") });
      fill(replay, picture, note(t(worthWaiting ? "clip.coming" : "clip.none"), "film"));
      if (worthWaiting) timer = setTimeout(() => signal.aborted || showEvidence(tries - 1), RETRY_MS);
    }
    const chart = evidence && timeline(evidence, deck, player?.seek);
    player?.follow(evidence, chart.moveTo);
    const sentences = times[language].map((sentence) => note(sentence, "hand"));
    fill(facts, sentences, chart?.element);
  }

  const showRuling = region(ruling, (game, call) => {
    showEvidence();
    const { verdict, player: name } = call.original ?? {};
    return [
      verdictCard(game, deck, call),
      call.corrected && verdict && note(t("first-call", { verdict: t(`verdict.${verdict}`), name: name ?? "?" }), "pencil"),
      game.runs > 1 && note(t("clip.run", { number: call.run.number, runs: game.runs, when: dated(call.run.started) }), "play"),
      isHost() &&
        h(
          "div.row",
          button(t("look.title"), () => secondLook(game, `${address}/second-look`), { symbol: "lens", variant: "gold" }),
          button(t("correct"), () => correctCall(game, deck, call), { symbol: "pencil" }),
          undoButtons(game, call),
        ),
    ];
  });
  const element = h(
    "div.dispute",
    h(
      "header.row",
      game.running && link(t("tab.table"), "#/", { symbol: "back" }),
      isHost() && link(t("all-grabs"), gameAddress(name), { symbol: game.running ? "chart" : "back" }),
      h("h1", t("grab.number", { number })),
    ),
    replay,
    h("aside", ruling, facts),
  );
  const draw = ({ name, players, runs, calls }) => showRuling({ name, players, runs }, calls[number - 1]);
  return { element, update: following(name, draw) };
}
