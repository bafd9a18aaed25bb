/** The New dialog, buttons that change games, and the question before a deal ends one. */

import { call, session } from "../api/client.js";
import { dealAgain, dealGame, resumeGame } from "../game/dealer.js";
import { endedBy, gamesInPlay, isOrdinary, rememberDeal, usualDeal } from "../game/deals.js";
import { el, fill } from "../page/dom.js";
import { explain } from "../page/messages.js";
import { dayAndTime } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName } from "../words/names.js";
import {
  deckFields,
  difficultyChoice,
  drawChoice,
  hasDifficulty,
  optionFields,
} from "./deal-fields.js";
import {
  button,
  caution,
  closeDialog,
  dialogSignal,
  note,
  openDialog,
  runAndClose,
} from "./dialog.js";
import { choice, choose, form, valuesOf } from "./fields.js";
/** @import { DealRequest, GameSummary } from "../../../client/index.js" */
/** @import { Daily } from "../api/types.js" */

export function showNewGame() {
  const usual = usualDeal();
  const difficulty = difficultyChoice(usual.difficulty);
  const options = optionFields(usual);
  const deck = deckFields(({ draw, passes }) => {
    if (draw) choose(choices, "draw", draw);
    if (passes) choose(choices, "passes", passes);
    if (passes) options.element.open = true;
  });
  const [about, warning] = [note(), caution()];
  const kinds = choice(
    "kind",
    words.kind,
    words.kinds,
    usual.rated ? "rated" : (usual.kind ?? "random"),
  );
  const fields = [drawChoice(usual.draw), kinds, difficulty, deck.element, about, options.element];

  /** @type {GameSummary[]} */
  let inPlay = session.game?.status === "active" ? [session.game] : [];
  /** @type {Record<string, Daily>} Keyed by draw. */
  const today = {};

  const choices = form(fields, words.deal, async (_, signal) => {
    if (!deck.element.hidden) await deck.checkRules();
    const request = /** @type {DealRequest} */ (readRequest());
    // Pressing Deal under the warning is consent to end the game that the warning names.
    const givingUp = endedBy(request, inPlay);
    if (await dealGame(request, { signal, givingUp })) rememberDeal(request);
  });
  choices.querySelector(".sticky")?.prepend(warning); // so that Deal is never seen without it
  choices.querySelector("button")?.setAttribute("data-autofocus", "");

  /** The request that the fields make. It also hides the fields that do not apply. */
  function readRequest() {
    const values = valuesOf(choices);
    const [kind, draw] = [values.kind, Number(values.draw)];
    const rules = options.read(values);
    const text = deck.read();
    options.element.hidden = kind === "daily" || kind === "rated";
    deck.element.hidden = deck.element.disabled = kind !== "custom";
    difficulty.hidden = !hasDifficulty(kind, rules);
    if (kind === "daily") return { draw, kind };
    if (kind === "rated") return { draw, kind: "random", rated: true };
    // Null overrides a pass limit that the text names. Vegas sets its own.
    const passes = rules.scoring === "vegas" ? undefined : (rules.passes ?? null);
    if (kind === "custom") return { draw, deck: text, ...rules, passes };
    const isGraded = !difficulty.hidden && values.difficulty !== "any";
    return { draw, kind, difficulty: isGraded ? values.difficulty : undefined, ...rules };
  }

  function updateNotes() {
    const request = /** @type {DealRequest} */ (readRequest());
    const daily = request.kind === "daily" ? today[String(request.draw)] : undefined;
    const key = /** @type {keyof typeof words.about} */ (
      request.difficulty ?? valuesOf(choices).kind
    );
    const ending = endedBy(request, inPlay);
    const hasOther = inPlay.some((game) => isOrdinary(game) && game.started_at);
    const waits = request.kind === "daily" && hasOther && !ending && words.otherGameWaits;
    const isUnbanked = request.scoring === "vegas" && request.kind !== "random";
    const dayEnd = daily && words.dayEnds(dayAndTime(daily.ends_at));
    const roundRunsOn =
      session.game?.status === "active" && session.getState().contest?.pause === false;
    const lines = [
      words.about[key],
      dayEnd,
      waits,
      isUnbanked && words.onlyRandomIsBanked,
      roundRunsOn && words.roundRunsOn,
    ];
    about.textContent = lines.filter(Boolean).join(" ");
    const dailyStatus = daily?.game?.status === "active" ? words.dailyInPlay : words.dailyPlayed;
    // With a daily deal or a round on the table, a new deal ends the ordinary game that is waiting.
    const otherGame =
      ending && ending.id !== session.game?.id && words.endsOtherGame(dealName(ending));
    fill(
      warning,
      otherGame,
      otherGame && " ",
      ending ? costOfEnding(ending) : daily?.game && dailyStatus,
    );
  }

  const otherActions = el("div", { class: "menu" });
  function updateOtherActions() {
    // Another game can come to the table behind the dialog, as when a contest closes.
    const shown = session.game?.id;
    const onShownGame = (/** @type {() => unknown} */ act) => () =>
      session.game?.id === shown ? act() : updateOtherActions();
    const restart = onShownGame(() => {
      session.undo(0);
      closeDialog();
    });
    const giveUp = onShownGame(() => runAndClose(() => session.giveUp()));
    const waiting = inPlay.filter(({ id, started_at }) => started_at && id !== session.game?.id);
    const resumes = waiting.map((it) => resumeButton(`${words.resume}: ${dealName(it)}`, it.id));
    const isRated = session.game?.rated && session.game.status === "active";
    fill(
      otherActions,
      session.game?.can.undo && button(words.restart, restart),
      isRated && button(words.giveUp, giveUp, "danger"),
      ...resumes,
    );
  }

  /** The form works without these answers, so a failure is not reported. */
  async function fetchGames() {
    const { kind, draw } = valuesOf(choices);
    if (kind === "daily") today[draw] ??= await call("GET", `daily/?draw=${draw}`);
    else inPlay = await gamesInPlay();
    updateNotes();
    updateOtherActions();
  }

  choices.addEventListener("input", updateNotes);
  choices.addEventListener("change", () => {
    if (valuesOf(choices).kind === "daily") fetchGames().catch(explain);
  });
  updateNotes();
  updateOtherActions();
  openDialog({ title: words.newGame, body: [choices, otherActions] });
  fetchGames().catch(explain);
}

/** @param {GameSummary} game Says what ending it would cost. */
export function costOfEnding(game) {
  if (game.rated) return words.ratedEndsAsLoss;
  if (game.deal.date) return words.earlierDailyEnds;
  return game.scoring === "vegas" ? words.vegasStaysUnfinished : words.staysUnfinished;
}

/**
 * @param {string} label
 * @param {string} id The game's.
 * @param {"primary"} [variant]
 */
export const resumeButton = (label, id, variant) =>
  button(label, () => runAndClose((signal) => resumeGame(id, signal)), variant);

/** @param {GameSummary} game The one on the table. The player has seen what ending it costs. */
export function dealAgainButton(game) {
  const deal = () => runAndClose((signal) => dealAgain({ signal, givingUp: game }));
  return button(game.contest ? words.leaveRound : words.dealAgain, deal, "primary");
}

/**
 * Resolves to whether it was dealt. The question stays open until then, so it can be called off.
 * @param {DealRequest} request
 * @param {GameSummary} game The started game that the deal would end.
 */
export async function askBeforeDealing(request, game) {
  const menu = el("div", { class: "menu" });
  const body = [
    el("p", {}, request.deck || request.date ? words.inTheWayOfDeck : words.inTheWay),
    note(`${dealName(game)} · ${words.moveCount(game.moves)}`),
    caution(costOfEnding(game)),
    menu,
  ];
  openDialog({ title: words.endGame, body });
  const closed = dialogSignal();
  /** @type {"keep" | "end" | "close"} */
  const answer = await new Promise((resolve) => {
    const keep = button(words.keepPlaying, () => resolve("keep"), "primary");
    const end = button(words.endAndDeal, () => resolve("end"), "danger");
    keep.addEventListener("click", closeDialog);
    end.addEventListener("click", () => (end.disabled = true));
    closed.addEventListener("abort", () => resolve("close"));
    menu.append(keep, end);
  });
  if (answer === "keep" && game.id !== session.game?.id) await resumeGame(game.id);
  if (answer !== "end") return false;
  try {
    return await dealGame(request, { signal: closed, givingUp: game });
  } catch (error) {
    if (error === closed.reason) return false;
    throw error;
  } finally {
    if (!closed.aborted) closeDialog();
  }
}
