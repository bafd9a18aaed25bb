/** Choosing a deal, or going back to another game in play. */

import { call } from "../api/session.js";
import { endedBy, gamesInPlay, isOrdinary, makeUsual, usualOrder } from "../game/orders.js";
import { el, fill } from "../page/dom.js";
import { explain } from "../page/messages.js";
import { dayAndTime } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName } from "../words/names.js";
import { deckFields, drawChoice, optionFields } from "./deal-fields.js";
import { button, closeDialog, dialogSignal, taskRunner, note, openDialog } from "./dialog.js";
import { choice, form, valuesOf } from "./fields.js";
/** @import { Daily, Summary } from "../api/types.js" */
/** @import { Order } from "../game/orders.js" */
/** @import { Client } from "../page/features.js" */

/** @param {Client} client */
export function showNewGame({ play, dealer }) {
  const usual = usualOrder();
  const levels = { any: words.anyDifficulty, ...words.difficulties };
  const difficulty = choice("difficulty", words.difficulty, levels, usual.difficulty ?? "any");
  const [deck, options] = [deckFields(), optionFields(usual)];
  const [about, warning] = [note(), el("p", { class: "caution" })];
  const kinds = choice("kind", words.kind, words.kinds, usual.kind ?? "random");
  const fields = [drawChoice(usual.draw), kinds, difficulty, deck.element, about, options.element];

  /** @type {Summary[]} */
  let inPlay = play.game?.status === "active" ? [play.game] : [];
  /** @type {Record<string, Daily>} By draw. */
  const today = {};

  const choices = form(fields, words.deal, async (_, signal) => {
    const order = readOrder();
    // Pressing Deal under the warning is the player's say, for the game that it names.
    if (await dealer.deal(order, { signal, givingUp: endedBy(order, inPlay) })) makeUsual(order);
  });
  choices.querySelector(".sticky")?.prepend(warning); // Deal is never in sight without it
  choices.querySelector("button")?.setAttribute("data-autofocus", "");

  /** @returns {Order} It also hides the fields that do not apply. */
  function readOrder() {
    const values = valuesOf(choices);
    const [kind, draw] = [values.kind, Number(values.draw)];
    const rules = options.read(values);
    const text = deck.read(values);
    options.element.hidden = kind === "daily";
    deck.element.hidden = deck.element.disabled = kind !== "custom";
    // Deals are graded only for unlimited passes.
    difficulty.hidden = kind !== "winnable" || Boolean(rules.passes) || rules.scoring === "vegas";
    if (kind === "daily") return { draw, kind };
    if (kind === "custom") return { draw, deck: text, ...rules };
    const isGraded = !difficulty.hidden && values.difficulty !== "any";
    return { draw, kind, difficulty: isGraded ? values.difficulty : undefined, ...rules };
  }

  function describe() {
    const order = readOrder();
    const daily = order.kind === "daily" ? today[order.draw] : undefined;
    const key = /** @type {keyof typeof words.about} */ (
      order.difficulty ?? order.kind ?? "custom"
    );
    const ending = endedBy(order, inPlay);
    const hasOther = inPlay.some((game) => isOrdinary(game) && game.started_at);
    const waits = order.kind === "daily" && hasOther && !ending && words.otherGameWaits;
    const isUnbanked = order.scoring === "vegas" && order.kind !== "random";
    const dayEnd = daily && words.dayEnds(dayAndTime(daily.ends_at));
    const runsOn = play.game?.status === "active" && play.contest?.pause === false;
    const lines = [
      words.about[key],
      dayEnd,
      waits,
      isUnbanked && words.onlyRandomIsBanked,
      runsOn && words.roundRunsOn,
    ];
    about.textContent = lines.filter(Boolean).join(" ");
    const tried = daily?.game?.status === "active" ? words.dailyInPlay : words.dailyPlayed;
    // Over a daily deal or a round, the game that would end is not the one in sight.
    const which = ending && ending.id !== play.game?.id && words.endsOtherGame(dealName(ending));
    fill(warning, which, which && " ", ending ? costOfEnding(ending) : daily?.game && tried);
  }

  const { errorLine, runAndClose } = taskRunner();
  const others = el("div", { class: "menu" });
  function offerOthers() {
    const restart = button(words.restart, () => {
      play.make({ kind: "undo", toMove: 0 });
      closeDialog();
    });
    const waiting = inPlay.filter(({ id, started_at }) => started_at && id !== play.game?.id);
    const resumes = waiting.map((game) =>
      button(`${words.resume}: ${dealName(game)}`, () =>
        runAndClose((signal) => dealer.resume(game, signal)),
      ),
    );
    fill(others, play.game?.can.undo && restart, ...resumes);
  }

  /** The choices work without these answers, so a failure is not worth a message. */
  async function lookAround() {
    const { kind, draw } = valuesOf(choices);
    if (kind === "daily") today[draw] ??= await call("GET", `daily/?draw=${draw}`);
    else inPlay = await gamesInPlay();
    describe();
    offerOthers();
  }

  choices.addEventListener("input", describe);
  choices.addEventListener("change", () => {
    if (valuesOf(choices).kind === "daily") lookAround().catch(explain);
  });
  describe();
  offerOthers();
  openDialog({ title: words.newGame, body: [choices, others, errorLine] });
  lookAround().catch(explain);
}

/** @param {Summary} game What ending it would cost. */
export function costOfEnding(game) {
  if (game.deal.date) return words.earlierDailyEnds;
  return game.scoring === "vegas" ? words.vegasStaysUnfinished : words.staysUnfinished;
}

/** @type {import("../game/dealer.js").Question} */
export function askToEnd(game, order) {
  return new Promise((resolve) => {
    const keep = button(words.keepPlaying, keepPlaying, "primary");
    const end = button(words.endAndDeal, endAndDeal, "danger");
    function keepPlaying() {
      resolve("continue");
      closeDialog();
    }
    function endAndDeal() {
      end.disabled = true;
      resolve({ closed, close: () => closed.aborted || closeDialog() });
    }
    const body = [
      el("p", {}, order.deck ? words.inTheWayOfDeck : words.inTheWay),
      note(`${dealName(game)} · ${words.moveCount(game.moves)}`),
      el("p", { class: "caution" }, costOfEnding(game)),
      el("div", { class: "menu" }, keep, end),
    ];
    openDialog({ title: words.endGame, body });
    const closed = dialogSignal();
    closed.addEventListener("abort", () => resolve(null));
  });
}
