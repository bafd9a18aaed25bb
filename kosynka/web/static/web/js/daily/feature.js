/** The Daily button, which deals today's game or opens the calendar. */

import { call } from "../api/client.js";
import { button } from "../dialogs/dialog.js";
import { isOrdinary, usualDeal } from "../game/deals.js";
import { byId } from "../page/dom.js";
import { addGameButton, onButton, onServerUpdate } from "../page/features.js";
import { report, say } from "../page/messages.js";
import { translatePage, words } from "../words/language.js";
import { showCalendar } from "./calendar.js";
/** @import { Daily } from "../api/types.js" */
/** @import { App } from "../page/features.js" */

/** @param {App} app */
async function openDaily(app) {
  const { session, dealer } = app;
  const previous = session.game;
  if (previous?.deal.date) return showCalendar(previous.draw, app);
  const { draw } = usualDeal();
  /** @type {Daily} */
  const { game } = await call("GET", `daily/?draw=${draw}`);
  // A second try would be unranked, so it is not dealt unasked.
  if (game?.started_at && game.status !== "active") return showCalendar(draw, app);
  const roundRunsOn = session.getState().contest?.pause === false;
  if (!(await dealer.deal({ kind: "daily", draw }))) return;
  if (previous?.status !== "active" || !previous.started_at) return;
  if (isOrdinary(previous)) say(words.otherGameWaits);
  else if (roundRunsOn) say(words.roundRunsOn);
}

let isOpening = false;
onButton("daily", async (app) => {
  if (isOpening) return;
  isOpening = true;
  await openDaily(app).catch(report);
  isOpening = false;
});

onServerUpdate(({ deal }) => {
  const word = deal.date ? "calendar" : "daily";
  const label = /** @type {HTMLElement} */ (byId("daily").lastElementChild);
  if (label.dataset.word === word) return;
  label.dataset.word = word;
  translatePage();
});

addGameButton(({ dialog, game, back, session, dealer }) => {
  if (dialog !== "win" || !game.deal.date) return false;
  return button(words.calendar, () => showCalendar(game.draw, { session, dealer }, back));
});
