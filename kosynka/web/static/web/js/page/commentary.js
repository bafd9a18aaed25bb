/** What the table shows and says as the game goes on. */

import { dayEndOf, isOutdated } from "../game/orders.js";
import { isFoundation } from "../game/piles.js";
import { isBlind, isLastPassOver } from "../game/position.js";
import { dayAndTime } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, MOST_PAUSES, stepName } from "../words/names.js";
import { advise, announce, dropAdvice, mention, say } from "./messages.js";
/** @import { Game } from "../api/types.js" */
/** @import { Play } from "../game/play.js" */
/** @import { CardGesture, Gesture } from "../game/position.js" */
/** @import { Table } from "../table/table.js" */

const WARNED_PAUSES = 3;

/**
 * @param {Table} table
 * @param {Play} play
 */
export function followGame(table, play) {
  let idleTurnOvers = 0;
  let pausesTold = 0;

  function dropHint() {
    table.mark("hinted", []);
    table.mark("suggested", []);
    dropAdvice();
  }

  play.on("seated", ({ game, isFresh }) => {
    dropHint();
    idleTurnOvers = pausesTold = 0;
    table.set(play.piles, game.draw, isFresh);
    announce(`${isFresh ? words.dealt : words.continued} ${dealName(game)}.`);
    if (game.status !== "active") return;
    if (play.contest?.pause === false) mention(words.clockNeverStops);
    else if (isOutdated(game)) mention(words.dayOver);
    else if (game.deal.date && game.unranked_reason) mention(words.unrankedTry);
    else if (game.deal.date) mention(words.dayEnds(dayAndTime(dayEndOf(game))));
  });

  // Only a running clock: the player is back, and there to read it.
  play.on("heard", ({ clock, unranked_reason }) => {
    if (!clock.running || unranked_reason || !(clock.pauses > pausesTold)) return;
    pausesTold = clock.pauses;
    const left = MOST_PAUSES - clock.pauses;
    if (left === -1) say(words.tooManyPauses);
    else if (left >= 0 && left < WARNED_PAUSES) say(words.pausesLeft(left));
  });

  play.on("accepted", dropHint);

  play.on("foreseen", () => {
    table.turnOversLeft = play.position?.turnOversLeft ?? null;
    table.show(play.piles);
    // A gesture on a card that has yet to turn up is at least seen to have been noticed.
    const blind = /** @type {CardGesture[]} */ (play.waiting.filter(isBlind));
    const noticed = blind.flatMap(({ from, index = 0 }) =>
      table.viewsOf(from).slice(index, index + 1),
    );
    table.mark("waiting", noticed);
  });

  play.on("moved", ({ game, by }) => {
    if (!by) dropHint();
    table.turnOversLeft = play.position?.turnOversLeft ?? null;
    table.show(play.piles, play.waiting.length ? [] : game.steps);
    announce(account(game, by));
    const [step] = game.steps;
    if (by !== "draw") idleTurnOvers = 0;
    else if (step?.to !== "stock") return;
    else if (game.turn_overs_left === 0) advise(words.lastPass);
    else if (++idleTurnOvers > 1 && game.can.hint !== false) advise(words.fruitlessPass);
  });

  play.on("refused", ({ gesture, why }) => {
    if (why === "over") return advise(words.gameOver);
    if (why === "unseen") return advise(words.notTurnedUp, true);
    const isSpent = play.position && isLastPassOver(play.position);
    if (gesture.kind === "draw" && isSpent) advise(words.noPassesLeft, true);
    if (gesture.kind !== "card") return;
    const { from, card, to } = gesture;
    if (to) return advise(words.doesNotFit, true);
    table.run(from, card).forEach((view) => view.shake());
    const howToTakeOff = table.focused() ? words.keyFromFoundation : words.dragFromFoundation;
    advise(isFoundation(from) ? howToTakeOff : words.noPlace, true);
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
