/** The win dialog: time, moves, records and ranks. */

import { call } from "../api/client.js";
import { dayEndOf } from "../game/deals.js";
import { el, fill, sprite } from "../page/dom.js";
import { buttonsFor } from "../page/features.js";
import { mayAnimate } from "../table/card-view.js";
import { dayAndTime, duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingNote } from "../words/names.js";
import { showRegistration } from "./account.js";
import { actions, button, load, note, openDialog, stickyActions, taskRunner } from "./dialog.js";
import { figure } from "./lists.js";
import { showReplay } from "./replay.js";
import { showShare } from "./share.js";
import { ratedResult } from "./skill.js";
import { figuresOf, ranksOf } from "./statistics.js";
/** @import { Game, Metric, Standing, Statistics } from "../api/types.js" */
/** @import { App } from "../page/features.js" */

/**
 * @param {Game} game
 * @param {App} app
 */
export function showWin(game, app) {
  const { errorLine, run, runAndClose } = taskRunner();
  const [time, moves, score] = [
    figure(words.time, duration(game.clock.elapsed_ms)),
    figure(words.moves, number(game.moves)),
    figure(words.score, number(game.score)),
  ];
  const invitation = el("div", { class: "invitation" });
  /** @type {Metric[]} */
  const metrics = game.unranked_reason ? [] : ["wins", "time", "moves"];
  if (metrics.length && game.scoring === "standard") metrics.push("score");
  const isVegas = game.scoring === "vegas";
  const records = load(el("div", { class: "records" }), async () => {
    const { date } = game.deal;
    /** @type {[Statistics, {me: Standing | null} | null, {streak: number} | null]} */
    const [statistics, dailyBoard, calendar] = await Promise.all([
      call("GET", "me/stats/"),
      date && call("GET", `leaderboards/time/?period=daily&draw=${game.draw}&date=${date}&limit=1`),
      date && call("GET", `me/daily/?draw=${game.draw}`),
    ]);
    const mine = figuresOf(statistics, game.draw, game.passes);
    const badge = () => el("dd", { class: "badge" }, words.record);
    if (mine?.records.time?.game === game.id) time.append(badge());
    if (mine?.records.moves?.game === game.id) moves.append(badge());
    if (mine?.records.score?.game === game.id) score.append(badge());
    if (statistics.player.guest) {
      const register = button(words.register, () => showRegistration());
      fill(invitation, note(words.guestMayLoseWins), register);
    }
    const ranks = metrics.length ? await ranksOf(statistics, game.draw, game.passes) : {};
    return [
      el(
        "dl",
        { class: "facts" },
        calendar && figure(words.dayStreak, number(calendar.streak)),
        dailyBoard?.me && figure(words.dailyRank, number(dailyBoard.me.rank)),
        figure(words.bestTime, duration(mine?.records.time?.value ?? null)),
        figure(words.fewestMoves, number(mine?.records.moves?.value)),
        figure(words.currentStreak, number(mine?.current_streak)),
        ...metrics.map((metric) => figure(words.rankBy[metric], number(ranks[metric]))),
        isVegas && figure(words.bank, number(mine?.bank)),
      ),
    ];
  });
  const lines = 3 + metrics.length + (game.deal.date ? 2 : 0) + Number(isVegas);
  records.style.setProperty("--lines", String(lines));
  const ranking = rankingNote(game);
  const dealAgain = () => runAndClose((signal) => app.dealer.dealAgain({ signal }));
  const body = [
    el("div", { class: "cup" }, sprite("icon-cup")),
    note(dealName(game)),
    el("dl", { class: "result" }, time, moves, typeof game.score === "number" && score),
    game.rated && ratedResult(game),
    !game.contest && records,
    !game.contest && ranking && note(ranking),
    !game.deal.deck && game.deal.date && note(words.sharedAfter(dayAndTime(dayEndOf(game)))),
    errorLine,
    actions(
      button(words.replay, () => showReplay(game, open)),
      game.deal.deck && button(words.share, () => showShare(game, open)),
      ...buttonsFor({ ...app, dialog: "win", game, back: open, run }),
    ),
    stickyActions(button(game.contest ? words.leaveRound : words.dealAgain, dealAgain, "primary")),
    invitation, // last, so that no button moves when it appears
  ];
  function open() {
    openDialog({ title: words.won, body, variant: "win", closesWithGame: true });
  }
  celebrate();
  open();
}

/** Rain suit symbols down the page. */
function celebrate() {
  if (!mayAnimate()) return;
  const shower = el("div", { class: "shower" });
  document.body.append(shower);
  const falls = Array.from({ length: 52 }, (_, at) => {
    const suit = sprite(`suit-${"CDHS"[at % 4]}`);
    suit.style.left = `${Math.random() * 100}%`;
    shower.append(suit);
    const [drift, spin] = [Math.random() * 200 - 100, Math.random() * 720 - 360];
    return suit.animate(
      { transform: ["none", `translate(${drift}px, calc(100vh + 80px)) rotate(${spin}deg)`] },
      { duration: 1800 + Math.random() * 1500, delay: Math.random() * 1200, easing: "ease-in" },
    ).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}
