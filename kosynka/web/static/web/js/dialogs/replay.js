/** Watching a game again, on a table of its own. */

import { call } from "../api/session.js";
import { afterStep, pilesOf } from "../game/piles.js";
import { el } from "../page/dom.js";
import { mayMove } from "../table/motion.js";
import { Table } from "../table/table.js";
import { duration } from "../words/figures.js";
import { words } from "../words/language.js";
import { stepName } from "../words/naming.js";
import { iconButton, load, openDialog, relabel } from "./dialog.js";
/** @import { Replay, Summary } from "../api/types.js" */

const PACE_MS = 550;

/**
 * @param {Summary} game
 * @param {() => void} back
 */
export function showReplay(game, back) {
  const stage = load(el("div", { class: "replay" }), async () =>
    projector(await call("GET", `games/${game.id}/replay/`), game.draw),
  );
  openDialog({ title: words.replay, body: [stage], look: "full", back });
}

/**
 * @param {Replay} replay
 * @param {number} draw
 */
function projector({ board, steps }, draw) {
  const positions = [pilesOf(board)];
  steps.forEach((step, at) => positions.push(afterStep(positions[at], step)));

  const table = new Table(el("div", { class: "table" }), { isPlayable: false });
  const slider = el("input", { type: "range", max: steps.length, "aria-label": words.moves });
  const caption = el("p", { class: "caption" });
  const commentary = el("p", { class: "unseen", "aria-live": "polite" });
  const toggle = iconButton("play", words.play, () => (timer ? stop() : start()));
  let [shown, timer] = [0, 0];

  /** @param {number} move */
  function goTo(move) {
    shown = Math.min(Math.max(move, 0), steps.length);
    const step = steps[shown - 1];
    table.show(positions[shown]);
    slider.valueAsNumber = shown;
    caption.textContent = `${shown} / ${steps.length} · ${duration(step?.elapsed_ms ?? 0)}`;
    commentary.textContent = step && !timer ? stepName(step) : "";
  }

  function start() {
    if (shown === steps.length) goTo(0);
    relabel(toggle, "pause", words.pause);
    timer = setInterval(() => {
      goTo(shown + 1);
      if (shown === steps.length || !slider.isConnected) stop();
    }, PACE_MS);
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    relabel(toggle, "play", words.play);
  }

  /** @param {number} move */
  function seek(move) {
    stop();
    goTo(move);
  }

  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  table.set(positions[0], draw, false);
  goTo(0);
  if (mayMove()) start();
  const controls = el(
    "div",
    { class: "controls" },
    iconButton("back", words.previousMove, () => seek(shown - 1)),
    toggle,
    iconButton("forward", words.nextMove, () => seek(shown + 1)),
    slider,
    caption,
  );
  return [table.root, controls, commentary];
}
