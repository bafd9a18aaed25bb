/** Choosing a deal, or going back to another game in play. */

import { call } from "../api/session.js";
import { gamesInPlay, isOrdinary, usualOrder } from "../game/dealer.js";
import { el, fill } from "../page/dom.js";
import { explain } from "../page/messages.js";
import { words } from "../words/language.js";
import { dealName } from "../words/naming.js";
import { button, closeDialog, errands, note, openDialog } from "./dialog.js";
import { choice, form, valuesOf } from "./fields.js";
/** @import { Game, Summary } from "../api/types.js" */
/** @import { Dealer } from "../game/dealer.js" */
/** @import { Play } from "../game/play.js" */

/**
 * @param {Play} play
 * @param {Dealer} dealer
 */
export function showNewGame(play, dealer) {
  const usual = usualOrder();
  const { random, winnable, daily } = words.kinds;
  const levels = { any: words.anyDifficulty, ...words.difficulties };
  const difficulty = choice("difficulty", words.difficulty, levels, usual.difficulty ?? "any");
  const [about, warning] = [note(), el("p", { class: "caution" })];
  const fields = [
    choice("draw", words.draw, { 1: words.drawOne, 3: words.drawThree }, usual.draw),
    choice("kind", words.kind, { random, winnable, daily }, usual.kind),
    difficulty,
    about,
    warning,
  ];
  const choices = form(fields, words.deal, (values) =>
    dealer.choose({
      draw: Number(values.draw),
      kind: values.kind,
      difficulty: values.difficulty === "any" ? undefined : values.difficulty,
    }),
  );
  choices.querySelector("button")?.setAttribute("autofocus", "");

  /** @type {Summary[]} */
  let inPlay = play.game?.status === "active" ? [play.game] : [];
  /** @type {Record<string, Game | null>} The player's game on today's deal, by draw. */
  const today = {};

  function describe() {
    const { kind, draw } = valuesOf(choices);
    difficulty.hidden = difficulty.disabled = kind !== "winnable";
    const level = valuesOf(choices).difficulty;
    const key = /** @type {keyof typeof words.about} */ (level && level !== "any" ? level : kind);
    about.textContent = words.about[key];
    const isGivingUp = inPlay.some((game) => game.started_at && isOrdinary(game));
    const dailyNote = today[draw]?.status === "active" ? words.dailyInPlay : words.dailyPlayed;
    if (kind === "daily") fill(warning, today[draw] && dailyNote);
    else fill(warning, isGivingUp && words.staysUnfinished);
  }

  const { fault, finish } = errands();
  const others = el("div", { class: "menu" });
  function offerOthers() {
    const restart = button(words.restart, () => {
      play.make({ kind: "undo", toMove: 0 });
      closeDialog();
    });
    const waiting = inPlay.filter(({ id, started_at }) => started_at && id !== play.game?.id);
    const resumes = waiting.map((game) =>
      button(`${words.resume}: ${dealName(game)}`, () => finish(() => dealer.resume(game))),
    );
    fill(others, play.game?.can.undo && restart, ...resumes);
  }

  /** The choices work without these answers, so a failure is not worth a message. */
  async function lookAround() {
    const { kind, draw } = valuesOf(choices);
    if (kind === "daily") today[draw] ??= (await call("GET", `daily/?draw=${draw}`)).game;
    else inPlay = await gamesInPlay();
    describe();
    offerOthers();
  }

  choices.addEventListener("change", () => {
    describe();
    if (valuesOf(choices).kind === "daily") lookAround().catch(explain);
  });
  describe();
  offerOthers();
  openDialog({ title: words.newGame, body: [choices, others, fault] });
  lookAround().catch(explain);
}
