/** Keeps the table in step with the game, and tells the player what is happening. */

import { isBlind, isFoundation } from "../../../client/rules.js";
import { session } from "../api/client.js";
import { isLastPassOver } from "../game/dead-end.js";
import { dayEndOf, isOutdated } from "../game/deals.js";
import { table } from "../table/table.js";
import { dayAndTime } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, gesturesName, MAX_PAUSES, stepName } from "../words/names.js";
import { recall } from "./browser.js";
import {
  advise,
  announce,
  clearAdvice,
  clearDroppedMoves,
  mention,
  report,
  say,
  showDroppedMoves,
  troubleText,
  warn,
} from "./messages.js";
/** @import { CardGesture, Game, Gesture, Step } from "../../../client/index.js" */

const WARNED_PAUSES = 3;
const MAX_ANNOUNCED_STEPS = 5;
const SLOW_HINT_MS = 1000;

export function followGame() {
  /** @param {Step[]} [steps] */
  function showPosition(steps) {
    const { piles, turnOversLeft } = session.getState();
    table.turnOversLeft = turnOversLeft;
    if (table.piles !== piles) table.show(piles, steps);
  }

  session.on("opened", ({ game, isNew }) => {
    const { piles, turnOversLeft, contest } = session.getState();
    table.turnOversLeft = turnOversLeft;
    table.set(piles, game.draw, isNew);
    clearAdvice();
    announce(`${isNew ? words.dealt : words.continued} ${dealName(game)}.`);
    if (game.status !== "active") return;
    if (contest?.pause === false) mention(words.clockNeverStops);
    else if (isOutdated(game) && !game.unranked_reason) mention(words.dayOver);
    else if (!game.deal.date || isOutdated(game)) return;
    else if (game.unranked_reason) mention(words.unrankedTry);
    else mention(words.dayEnds(dayAndTime(dayEndOf(game))));
  });

  session.on("steps", (steps) => showPosition(/** @type {Step[]} */ (steps)));

  session.subscribe(({ pending, hint }) => {
    showPosition();
    // A tap on a card that has yet to turn up is marked, so the player sees that it was noticed.
    const blind = /** @type {CardGesture[]} */ (pending.filter(isBlind));
    const tapped = blind.flatMap(({ from, index = 0 }) => table.viewsOf(from)[index] ?? []);
    table.mark("waiting", tapped);
    const move = hint?.move;
    table.mark("hinted", move?.card ? table.run(move.from, move.card) : move ? ["stock"] : []);
    table.mark("suggested", move?.card ? [move.to] : []);
  });

  session.on("refused", ({ gesture, reason }) => {
    if (reason === "gameOver") return advise(words.gameOver);
    if (reason === "faceDown") return advise(words.notTurnedUp, true);
    const isOutOfPasses = gesture.kind === "draw" && isLastPassOver(session.getState());
    if (isOutOfPasses) advise(words.noPassesLeft, true);
    if (gesture.kind !== "card") return;
    const { from, card, to } = gesture;
    if (to) return advise(words.doesNotFit, true);
    table.run(from, card).forEach((view) => view.shake());
    const howToTakeOff = table.focused() ? words.keyFromFoundation : words.dragFromFoundation;
    advise(isFoundation(from) ? howToTakeOff : words.noPlace, true);
  });

  followMoves();
  followPauses();
  followUnsentMoves();
}

function followMoves() {
  let idleTurnOvers = 0;
  session.on("opened", () => (idleTurnOvers = 0));
  session.on("queued", clearAdvice);
  session.on("moved", ({ game, gestures }) => {
    if (!gestures.length) clearAdvice();
    announce(describeChange(game, gestures));
    if (!gestures.length || gestures.some(({ kind }) => kind !== "draw")) idleTurnOvers = 0;
    const isUndo = gestures[0]?.kind === "undo";
    if (!gestures.length || isUndo || !game.steps.some(({ to }) => to === "stock")) return;
    if (game.turn_overs_left === 0) advise(words.lastPass);
    else if (++idleTurnOvers > 1 && game.can.hint) advise(words.fruitlessPass);
  });
}

/** @type {(game: Game, gestures: Gesture[]) => string} */
function describeChange({ steps, status, moves, can }, gestures) {
  if (status === "won") return words.won;
  const isShort = steps.length > 0 && steps.length <= MAX_ANNOUNCED_STEPS;
  const what = isShort ? steps.map(stepName).join(" ") : words.nowAtMove(moves);
  return [gestures[0]?.kind === "undo" && words.undone, what, can.collect && words.canCollect]
    .filter(Boolean)
    .join(" ");
}

/** Warn before pauses take a game off the time leaderboards. */
function followPauses() {
  let pausesTold = 0;
  session.on("opened", () => (pausesTold = 0));
  session.on("serverUpdate", ({ clock, unranked_reason }) => {
    // The clock runs again once the player is back, and able to read the warning.
    if (!clock.running || unranked_reason || clock.pauses <= pausesTold) return;
    pausesTold = clock.pauses;
    const left = MAX_PAUSES - clock.pauses;
    if (left === -1) say(words.tooManyPauses);
    else if (left >= 0 && left < WARNED_PAUSES) say(words.pausesLeft(left));
  });
}

/** Tell of moves that are held up, or will never be played. */
function followUnsentMoves() {
  session.subscribe(({ trouble, pending, isSaved }) => {
    const fate = isSaved ? words.unsentKept : words.unsentNotKept;
    const moves = pending.length ? ` ${words.unsent(pending.length)} ${fate}` : "";
    warn(trouble && troubleText(trouble) + moves, "session");
  });
  session.on("opened", () => warn(null, "opening"));
  session.on("queued", clearDroppedMoves);
  session.on("dropped", ({ gestures, problem }) => {
    if (gestures.length) showDroppedMoves(words.notPlayed(gesturesName(gestures)));
    if (problem?.code === "stale_version") say(words.changedElsewhere);
    else if (problem) report(problem);
  });
  addEventListener("beforeunload", (event) => {
    const { trouble, pending, isSaved } = session.getState();
    if (trouble && pending.length && !isSaved) event.preventDefault();
  });
}

/** Ask for a hint and put it into words. Resolves to the hint, if one came. */
export async function askForHint() {
  const { game, trouble, pending, can } = session.getState();
  if (!game || !can.hint) return null;
  if (trouble && pending.length) {
    advise(words.hintNeedsServer, true);
    return null;
  }
  // Once the solver's help has unranked a game, its hints come from the solver too.
  const solver = game.unranked_reason === "solver" || recall("solver-game") === game.id;
  const slowTimer = setTimeout(() => advise(words.seekingHint), SLOW_HINT_MS);
  try {
    const hint = await session.hint({ solver });
    clearAdvice();
    if (hint?.move) advise(hint.message);
    if (hint?.move?.card) announce(stepName({ ...hint.move, cards: [hint.move.card] }));
    return hint;
  } catch (error) {
    report(error);
    return null;
  } finally {
    clearTimeout(slowTimer);
  }
}
