/** The clock, the counters, and the buttons that depend on the game. */

import { ignoreFailure } from "../../../client/http.js";
import { call, session } from "../api/client.js";
import { table } from "../table/table.js";
import { duration, number } from "../words/format.js";
import { words } from "../words/language.js";
import { dealName, rankingMark } from "../words/names.js";
import { byId, el, fill, setAttributes } from "./dom.js";
/** @import { Game } from "../../../client/index.js" */
/** @import { Statistics } from "../api/types.js" */

const TICK_MS = 200;
const VEGAS_STAKE = 52;

/** Scripts wait for `data-moves`, which appears once the first game has been dealt out. */
let isDealtOut = false;
/** @type {number | null} The Vegas bank over the games that have ended. */
let bank = null;
let bankRequest = new AbortController();

export function followScore() {
  session.subscribe(showScore);
  session.on("opened", async ({ game }) => {
    readBank(game);
    await table.animationsFinished();
    isDealtOut = true;
    showScore();
  });
  session.on("ended", (game) => game.id === session.game?.id && readBank(game));
  setInterval(showTime, TICK_MS);
}

export function showScore() {
  const { game, pending, trouble, can, allows } = session.getState();
  byId("moves").textContent = game ? String(game.moves) : "–";
  setAttributes(byId("moves"), {
    "data-moves": isDealtOut && game?.moves,
    "data-version": game?.version,
    "data-waiting": pending.length,
  });
  byId("unsent").textContent = trouble && pending.length ? `+${pending.length}` : "";
  showFigure("score", game?.score ?? null);
  // As in Windows, the bank includes the game in play.
  const inPlay = game?.status === "active" ? bankedScore(game) : 0;
  showFigure("bank", game && bank !== null ? bank + inPlay : null);
  const mark = game && rankingMark(game);
  fill(byId("deal"), mark && el("em", {}, `${mark}\u00a0· `), game && dealName(game));
  setAttributes(byId("undo"), { hidden: !allows.undo, disabled: !can.undo });
  setAttributes(byId("redo"), { hidden: !allows.undo, disabled: !can.redo });
  setAttributes(byId("hint"), { hidden: !allows.hint, disabled: !can.hint });
  setAttributes(byId("collect"), { hidden: !can.collect });
  byId("daily").lastElementChild?.replaceChildren(game?.deal.date ? words.calendar : words.daily);
  showTime();
}

/** @param {Game} game */
async function readBank({ scoring, draw, passes, deal, contest }) {
  bank = null;
  bankRequest.abort();
  if (scoring !== "vegas" || deal.kind !== "random" || contest) return;
  const { signal } = (bankRequest = new AbortController());
  try {
    /** @type {Statistics} */
    const { limited } = await call("GET", "me/stats/", { signal, retry: true });
    bank = limited.find((mode) => mode.draw === draw && mode.passes === passes)?.bank ?? 0;
    showScore();
  } catch (error) {
    ignoreFailure(error); // the game plays without it
  }
}

function showTime() {
  const text = duration(session.elapsedMs());
  if (byId("clock").textContent !== text) byId("clock").textContent = text;
}

/** @param {Game} game A Vegas game that has lost its rank counts as its whole stake lost. */
const bankedScore = ({ ranked, score }) => (ranked ? (score ?? 0) : -VEGAS_STAKE);

/** @type {(id: string, value: number | null) => void} */
function showFigure(id, value) {
  byId(id).textContent = number(value);
  byId(id).parentElement?.toggleAttribute("hidden", value === null);
}
