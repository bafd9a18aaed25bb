/** The Daily button, which deals today's game or opens the calendar. */

import { call } from "../api/session.js";
import { button } from "../dialogs/dialog.js";
import { isOrdinary, usualOrder } from "../game/orders.js";
import { byId } from "../page/dom.js";
import { addGameButton, onStart } from "../page/features.js";
import { report, say } from "../page/messages.js";
import { translatePage, words } from "../words/language.js";
import { showCalendar } from "./calendar.js";
/** @import { Daily } from "../api/types.js" */
/** @import { Client } from "../page/features.js" */

/** @param {Client} client */
async function openDaily(client) {
  const { play, dealer } = client;
  const previous = play.game;
  if (previous?.deal.date) return showCalendar(previous.draw, client);
  const { draw } = usualOrder();
  /** @type {Daily} */
  const { game } = await call("GET", `daily/?draw=${draw}`);
  // A second try would be unranked, so it is not dealt unasked.
  if (game?.started_at && game.status !== "active") return showCalendar(draw, client);
  const roundRunsOn = play.contest?.pause === false;
  if (!(await dealer.deal({ kind: "daily", draw }))) return;
  if (previous?.status !== "active" || !previous.started_at) return;
  if (isOrdinary(previous)) say(words.otherGameWaits);
  else if (roundRunsOn) say(words.roundRunsOn);
}

onStart((client) => {
  const daily = byId("daily");
  let isOpening = false;
  daily.addEventListener("click", async () => {
    if (isOpening) return;
    isOpening = true;
    await openDaily(client).catch(report);
    isOpening = false;
  });
  client.play.on("seated", ({ game }) => {
    daily.lastElementChild?.setAttribute("data-word", game.deal.date ? "calendar" : "daily");
    translatePage();
  });
});

addGameButton(({ dialog, game, back, play, dealer }) => {
  if (dialog !== "win" || !game.deal.date) return false;
  return button(words.calendar, () => showCalendar(game.draw, { play, dealer }, back));
});
