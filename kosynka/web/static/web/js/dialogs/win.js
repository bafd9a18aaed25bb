/** The win: time, moves, records and ranks. */

import { call } from "../api/session.js";
import { el, sprite } from "../page/dom.js";
import { duration, number } from "../words/figures.js";
import { words } from "../words/language.js";
import { dealName } from "../words/naming.js";
import { actions, button, errands, load, note, openDialog } from "./dialog.js";
import { showReplay } from "./replay.js";
import { showShare } from "./share.js";
/** @import { Game, Standing, Statistics } from "../api/types.js" */
/** @import { Dealer } from "../game/dealer.js" */
/** @import { Child } from "../page/dom.js" */

/**
 * @param {Game} game
 * @param {Dealer} dealer
 */
export function showWin(game, dealer) {
  const { fault, finish } = errands();
  const [time, moves] = [
    figure(words.time, duration(game.clock.elapsed_ms)),
    figure(words.moves, number(game.moves)),
  ];
  const records = load(el("div", { class: "records" }), async () => {
    /** @type {[Statistics, {me: Standing | null} | false]} */
    const [statistics, daily] = await Promise.all([
      call("GET", "me/stats/"),
      game.deal.date !== null &&
        call("GET", `leaderboards/time/?period=daily&draw=${game.draw}&date=${game.deal.date}`),
    ]);
    const mine = game.draw === 3 ? statistics.draw3 : statistics.draw1;
    const badge = () => el("dd", { class: "badge" }, words.record);
    if (mine.best_time_ms === game.clock.elapsed_ms) time.append(badge());
    if (mine.fewest_moves === game.moves) moves.append(badge());
    const ranks = /** @type {const} */ (["wins", "time", "moves"]).map((metric) =>
      figure(words.rankBy[metric], number(mine.ranks?.[metric]?.rank)),
    );
    return [
      el(
        "dl",
        { class: "facts" },
        figure(words.bestTime, duration(mine.best_time_ms)),
        figure(words.fewestMoves, number(mine.fewest_moves)),
        figure(words.currentStreak, number(mine.current_streak)),
        ...ranks,
        daily && daily.me && figure(words.dailyRank, number(daily.me.rank)),
      ),
    ];
  });
  const reason = game.unranked_reason;
  const body = [
    el("div", { class: "cup" }, sprite("icon-cup")),
    note(dealName(game)),
    el("dl", { class: "result" }, time, moves),
    records,
    reason ? note(words.unrankedBecause[reason]) : !game.clock.plausible && note(words.implausible),
    fault,
    actions(
      button(words.replay, () => showReplay(game, open)),
      game.deal.deck && button(words.share, () => showShare(game, open)),
      button(words.dealAgain, () => finish(() => dealer.dealAgain()), "primary"),
    ),
  ];
  function open() {
    openDialog({ title: words.won, body, look: "festive" });
  }
  open();
}

/**
 * @param {string} name
 * @param {Child} value
 */
function figure(name, value) {
  return el("div", {}, el("dt", {}, name), el("dd", {}, value));
}
