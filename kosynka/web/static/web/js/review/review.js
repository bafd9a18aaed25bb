/** The review dialog: the solver's findings, a replay under a graph of the chances, and a retry. */

import { COLUMNS } from "../../../client/rules.js";
import { call, session } from "../api/client.js";
import {
  actions,
  button,
  dialogSignal,
  isDialogOpen,
  load,
  note,
  pushDialog,
  runAndClose,
  runTask,
  showError,
} from "../dialogs/dialog.js";
import { choice } from "../dialogs/fields.js";
import { figure } from "../dialogs/lists.js";
import { ReplayView } from "../dialogs/replay.js";
import { luckSentence, ratedResult } from "../dialogs/skill.js";
import { dealAgain, dealGame } from "../game/dealer.js";
import { remember } from "../page/browser.js";
import { el, fill, setAttributes, sprite } from "../page/dom.js";
import { say } from "../page/messages.js";
import { percent } from "../words/format.js";
import { words } from "../words/language.js";
import { gesturesName } from "../words/names.js";
import { Arrows } from "./arrows.js";
import { chancesGraph } from "./graph.js";
import { dealOut, moveOf, winningLine } from "./solution.js";
import { reviewWords } from "./words.js";
/** @import { GameSummary, Move, Step } from "../../../client/index.js" */
/** @import { Review } from "../api/types.js" */
/** @import { Line } from "../dialogs/replay.js" */

const MAX_MOVES_PER_REQUEST = 1000;

/** @param {string} id Of a game that has ended, and whose deck is known. */
export function showReview(id) {
  const offersDeal = !isDialogOpen(); // there is no dialog to go back to
  const stage = el("div", { class: "replay" });
  pushDialog({ title: reviewWords.title, body: [stage], variant: "full" });
  const signal = dialogSignal();
  load(stage, async () => {
    const [game, review, line] = await Promise.all([
      call("GET", `games/${id}/`, { signal }),
      call("POST", `games/${id}/review/`, { signal }),
      call("GET", `games/${id}/replay/`, { signal }),
    ]);
    return [screenOf(game, review, line, offersDeal)];
  });
}

/**
 * @param {GameSummary} game
 * @param {Review} review
 * @param {Line} line
 * @param {boolean} offersDeal
 */
function screenOf(game, review, line, offersDeal) {
  const { turning_point: point, deal, end } = review;
  const isUnfinished = game.status !== "won" && end === "winnable";
  const branchAt = point?.at ?? (isUnfinished ? game.moves : 0);
  const { choices, graph, stage } = replayOf(game, review, line, branchAt);
  const opening = line.steps.slice(0, branchAt).map(moveOf);
  const again = button(isUnfinished ? reviewWords.playOn : reviewWords.retry, () =>
    runAndClose((signal) => playAgain(game, opening, signal)),
  );
  if (point) again.append(el("span", {}, ` ${reviewWords.fromMove(branchAt + 1)}`));
  const dealNew = () => runAndClose((signal) => dealAgain({ signal }));
  const findings = el(
    "div",
    { class: "findings" },
    ...findingsOf(game, review),
    parOf(game, review),
    game.rated ? ratedResult(game) : review.luck && note(luckSentence(review.luck.total)),
    deal === "winnable" && choices,
    actions(deal !== "lost" && again, offersDeal && button(words.dealAgain, dealNew)),
  );
  const isShaded = point || deal === "lost";
  const about = [reviewWords.aboutChances, isShaded && ` ${reviewWords.aboutShade}`];
  return el(
    "div",
    { class: "review" },
    findings,
    graph,
    stage,
    el("p", { class: "method" }, ...about),
  );
}

/**
 * It claims nothing that the solver has not proved.
 * @param {GameSummary} game
 * @param {Review} review
 * @returns {keyof typeof reviewWords.findings}
 */
function findingOf({ status, moves }, { deal, end, par, turning_point }) {
  if (status === "won") return par !== null && par < moves ? "won" : "atPar";
  if (deal === "lost") return "hopeless";
  if (turning_point) return turning_point.foreseeable ? "mistake" : "badLuck";
  if (end === "winnable") return "stillWinnable";
  if (deal === "winnable") return end === "lost" ? "lostSomewhere" : "endUnknown";
  return end === "lost" ? "dealUnknown" : "unknown";
}

/** @param {Move} move */
function moveName(move) {
  if (move.card) return gesturesName([{ kind: "card", ...move }]);
  return move.to === "stock" ? reviewWords.turnOver : reviewWords.draw;
}

/**
 * The better move. If that is a draw, it also names the card that the draws are for.
 * @param {Move[]} solution
 */
function betterMoveName(solution) {
  const at = solution.findIndex(({ card }) => card);
  if (at <= 0) return moveName(solution[0]);
  const isOnePass = solution.slice(0, at).every(({ from }) => from === "stock");
  const draws = isOnePass ? reviewWords.drawsThen(at) : reviewWords.roundThen;
  return draws + moveName(solution[at]);
}

/** @param {Review} review Names the lowest chance in a won game, if it was under a half. */
function lowestChance({ chances }) {
  const move = chances.indexOf(chances.reduce((least, chance) => Math.min(least, chance)));
  const chance = percent(chances[move]);
  return move > 0 && chances[move] < 0.5 && ` ${reviewWords.lowest(move, chance)}`;
}

/**
 * @param {GameSummary} game
 * @param {Review} review
 */
function findingsOf(game, review) {
  const point = review.turning_point;
  const finding = findingOf(game, review);
  const [heading, text] = reviewWords.findings[finding];
  const moves = point && [
    figure(reviewWords.played, moveName(point.played), "played"),
    figure(reviewWords.better, betterMoveName(point.solution), "better"),
  ];
  const explanation = text.replace("{move}", String(point && point.at + 1));
  return [
    el("h3", { "data-finding": finding }, heading),
    el("p", {}, explanation, game.status === "won" && lowestChance(review)),
    moves && el("dl", { class: "key" }, ...moves),
  ];
}

/**
 * @param {GameSummary} game
 * @param {Review} review
 */
function parOf(game, { par }) {
  const moves = words.moveCount(game.moves);
  // Set beside par, the few moves of a lost game would read as beating it.
  const [result, about] =
    game.status === "won"
      ? [par === null ? moves : reviewWords.withPar(moves, par), reviewWords.aboutPar]
      : [reviewWords.unfinishedAfter(moves), reviewWords.shortestWin(words.moveCount(par ?? 0))];
  return note(el("b", { class: "par" }, result), par !== null && ` ${about}`);
}

/**
 * A replay with its graph, and the choice between the player's moves and a winning line.
 * @param {GameSummary} game
 * @param {Review} review
 * @param {Line} line The player's moves.
 * @param {number} branchAt The move count at which the winning line branches off.
 */
function replayOf(game, review, line, branchAt) {
  const point = review.turning_point;
  const other = game.status === "won" ? reviewWords.solversWin : reviewWords.winningLine;
  const labels = { own: reviewWords.yourGame, winning: other };
  const choices = choice("line", reviewWords.line, labels, "own");
  const [ownChoice, winningChoice] = choices.querySelectorAll("input");
  const view = new ReplayView(line, game);
  const graph = chancesGraph(review, (move) => watch(line.steps, move));
  const arrows = new Arrows(view.table);
  const tintHiddenCards = addHiddenCardsButton(view, game.deal.deck ?? "");
  let ownMove = branchAt;
  /** @type {Step[] | undefined} */
  let winning;

  view.onShow = (move) => {
    tintHiddenCards();
    if (view.steps === line.steps) {
      graph.show((ownMove = move));
      arrows.show(point?.at === move ? point : {});
      if (point?.at === move) view.stop();
    } else if (move < branchAt) {
      graph.show(move);
      arrows.show({});
    } else {
      const better = view.steps[move] && moveOf(view.steps[move]);
      graph.show(branchAt, better ? reviewWords.next(moveName(better)) : reviewWords.wonIn(move));
      arrows.show({ better });
    }
  };

  /** @param {AbortSignal} signal */
  async function findWin(signal) {
    const options = { body: { to_move: branchAt }, signal };
    /** @type {{solution: Move[] | null}} */
    const { solution } = point ?? (await call("POST", `games/${game.id}/analysis/`, options));
    if (solution) winning = winningLine(game, line, branchAt, solution);
    else showError(reviewWords.noLine);
  }

  /** @type {(steps: Step[], move: number) => void} */
  function watch(steps, move) {
    (steps === line.steps ? ownChoice : winningChoice).checked = true;
    view.steps = steps;
    view.seek(move);
  }

  ownChoice.addEventListener("change", () => watch(line.steps, ownMove));
  winningChoice.addEventListener("change", async () => {
    if (!winning) await runTask(findWin);
    if (winning && winningChoice.checked) watch(winning, branchAt);
    else ownChoice.checked = true;
  });
  view.seek(branchAt);
  return { choices, graph: graph.element, stage: el("div", { class: "replay" }, ...view.elements) };
}

/**
 * Returns a function that tints the cards that the button has revealed, to call after each move.
 * @param {ReplayView} view
 * @param {string} deck Face-down cards never move, so the deal tells what they are.
 */
function addHiddenCardsButton(view, deck) {
  const { columns } = dealOut(deck);
  const label = reviewWords.hiddenCards;
  let isOn = false;
  const toggle = button(label, () => {
    isOn = !isOn;
    view.seek(view.shown);
  });
  setAttributes(toggle, { class: "peek", title: label, "aria-label": label });
  view.controls.append(fill(toggle, sprite("icon-eye"), el("span", {}, label)));
  view.transformPiles = (piles) => {
    const revealed = COLUMNS.map((pile) => [
      pile,
      piles[pile].map((card, at) => card ?? columns[pile][at]),
    ]);
    return isOn ? { ...piles, ...Object.fromEntries(revealed) } : piles;
  };
  return () => {
    setAttributes(toggle, { "aria-pressed": String(isOn) });
    for (const [pile, cards] of Object.entries(view.piles)) {
      for (const { element, card, index } of view.table.viewsOf(pile)) {
        element.classList.toggle("peeked", card !== cards[index]);
      }
    }
  };
}

/**
 * Deal the same deck as a new game. Like any deal, it asks before it ends a game in play.
 * @param {GameSummary} game
 * @param {Move[]} opening The moves to play for the player.
 * @param {AbortSignal} signal
 */
async function playAgain({ deal, draw, passes, scoring }, opening, signal) {
  const request = { deck: deal.deck ?? "", draw, passes: passes ?? undefined, scoring };
  if (!(await dealGame(request, { signal })) || !session.game) return;
  let copy = session.game;
  remember("solver-game", copy.id);
  try {
    for (let at = 0; at < opening.length; at += MAX_MOVES_PER_REQUEST) {
      const body = { moves: opening.slice(at, at + MAX_MOVES_PER_REQUEST), version: copy.version };
      copy = await call("POST", `games/${copy.id}/moves/`, { body });
    }
  } finally {
    await session.refresh(); // they may have been played even if the answer was lost
  }
  say(reviewWords.retrying);
}
