/** One entrant's dialog: their rounds and replays, and the organiser's Strike out. */

import { call } from "../api/client.js";
import { actions, button, note, openDialog, taskRunner } from "../dialogs/dialog.js";
import { showReplay } from "../dialogs/replay.js";
import { el } from "../page/dom.js";
import { words } from "../words/language.js";
import { playerTitle } from "../words/names.js";
import { entrantCaution, entrantName, roundItem } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Contest, Entrant, Snapshot, Round } from "./types.js" */

/**
 * @param {Contest} contest
 * @param {Round | null} round
 * @param {string} title
 * @param {() => void} back
 */
export function replayButton({ id, draw, passes, status }, round, title, back) {
  if (status !== "closed" || !round?.moves) return false;
  const route = `contests/${id}/games/${round.game}/replay/`;
  const game = { id: round.game, draw, passes };
  return button(words.replay, () => showReplay(game, back, { route, title }));
}

/**
 * @param {Entrant} entrant
 * @param {Snapshot} snapshot
 * @param {() => void} back
 */
export function showEntrant(entrant, { contest, player }, back) {
  const { errorLine, run } = taskRunner();
  const { struck } = entrant;
  const toggleStruck = () =>
    run(async (closed) => {
      await call(struck ? "DELETE" : "PUT", `contests/${contest.id}/struck/${entrant.player?.id}/`);
      if (!closed.aborted) back();
    });
  const ruling = [
    errorLine,
    actions(button(struck ? contestWords.restore : contestWords.strike, toggleStruck, "danger")),
    note(struck ? contestWords.aboutRestoring : contestWords.aboutStriking),
  ];
  const rounds = entrant.rounds.map((round, at) => {
    const title = `${entrant.player && playerTitle(entrant.player)} · ${contestWords.round(at + 1)}`;
    return roundItem(at, round, replayButton(contest, round, title, open));
  });
  const body = [
    el("p", { class: "name" }, entrantName(entrant)),
    entrantCaution(entrant),
    el("ul", { class: "games rounds" }, ...rounds),
    contest.status !== "closed" && note(contestWords.replaysLater),
    ...(contest.organiser?.id === player.id ? ruling : []),
  ];
  function open() {
    openDialog({ title: contestWords.entrant, body, variant: "wide", back });
  }
  open();
}
