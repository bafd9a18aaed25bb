/** What the table shows and says as the game goes on. */

import { isFoundation } from "../game/piles.js";
import { words } from "../words/language.js";
import { dealName, stepName } from "../words/naming.js";
import { advise, announce, dropAdvice } from "./messages.js";
/** @import { Game } from "../api/types.js" */
/** @import { Gesture } from "../game/gestures.js" */
/** @import { Play } from "../game/play.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @param {Table} table
 * @param {Play} play
 */
export function followGame(table, play) {
  let idleTurnOvers = 0;

  function dropHint() {
    table.mark("hinted", []);
    table.mark("suggested", []);
  }

  play.on("seated", ({ game, isFresh }) => {
    dropHint();
    dropAdvice();
    idleTurnOvers = 0;
    table.set(play.piles, game.draw, isFresh);
    announce(`${isFresh ? words.dealt : words.continued} ${dealName(game)}.`);
  });

  play.on("foreseen", () => {
    if (play.waiting.some(({ kind }) => kind !== "hint")) dropHint();
    table.show(play.piles);
    // A tap that cannot be shown yet is at least seen to have been noticed.
    const taps = play.waiting.slice(1).filter((gesture) => gesture.kind === "card");
    const noticed = taps.flatMap(({ from, card }) => table.run(from, card).slice(0, 1));
    table.mark("waiting", noticed);
  });

  play.on("moved", ({ game, by }) => {
    dropHint();
    dropAdvice();
    table.show(play.piles, game.steps);
    announce(account(game, by));
    const [step] = game.steps;
    if (by !== "draw") idleTurnOvers = 0;
    else if (step?.to === "stock" && ++idleTurnOvers > 1) advise(words.fruitlessPass);
  });

  play.on("refused", ({ from, card, to }) => {
    if (!to) table.run(from, card).forEach((piece) => piece.shake());
    if (to) advise(words.doesNotFit);
    else advise(isFoundation(from) ? words.dragFromFoundation : words.noPlace);
  });

  play.on("hinted", ({ move, message }) => {
    if (!move) return;
    table.mark("hinted", move.card ? table.run(move.from, move.card) : ["stock"]);
    table.mark("suggested", move.card ? [move.to] : []);
    advise(message);
    if (move.card) announce(stepName({ ...move, cards: [move.card], turned_up: null }));
  });
}

/**
 * @param {Game} game
 * @param {Gesture["kind"] | null} by
 */
function account({ steps, status, moves, can }, by) {
  if (status === "won") return words.won;
  const what = steps.length === 1 ? stepName(steps[0]) : words.nowAtMove(moves);
  return [by === "undo" && words.undone, what, can.collect && words.canCollect]
    .filter(Boolean)
    .join(" ");
}
