/** The clock, the counters, and the buttons that depend on the game. */

import { ignoreFailure } from "../../../client/http.js";
import { call } from "../api/client.js";
import { duration, number } from "../words/format.js";
import { dealName, rankingMark } from "../words/names.js";
import { byId, el, fill, setAttributes } from "./dom.js";
/** @import { GameSession } from "../../../client/index.js" */
/** @import { Game, Statistics } from "../api/types.js" */

const TICK_MS = 200;
const VEGAS_STAKE = 52;

export class Scoreboard {
  #session;
  #isLoaded = false;
  /** @type {number | null} The Vegas bank over the games that have ended. */
  #bank = null;
  #bankRequest = new AbortController();

  /** @param {GameSession} session */
  constructor(session) {
    this.#session = session;
    session.subscribe(() => this.show());
    session.on("opened", ({ game }) => this.#readBank(game));
    session.on("ended", (game) => game.id === session.game?.id && this.#readBank(game));
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** The first game has been dealt out. Scripts wait for `data-moves`, which appears now. */
  markLoaded() {
    this.#isLoaded = true;
    this.show();
  }

  show() {
    const { game, pending, trouble, can, allows } = this.#session.getState();
    byId("moves").textContent = game ? String(game.moves) : "–";
    setAttributes(byId("moves"), {
      "data-moves": this.#isLoaded && game?.moves,
      "data-version": game?.version,
      "data-waiting": pending.length,
    });
    byId("unsent").textContent = trouble && pending.length ? `+${pending.length}` : "";
    showFigure("score", game?.score ?? null);
    // As in Windows, the bank includes the game in play.
    const inPlay = game?.status === "active" ? bankedScore(game) : 0;
    showFigure("bank", game && this.#bank !== null ? this.#bank + inPlay : null);
    const mark = game && rankingMark(game);
    fill(byId("deal"), mark && el("em", {}, `${mark}\u00a0· `), game && dealName(game));
    setAttributes(byId("undo"), { hidden: !allows.undo, disabled: !can.undo });
    setAttributes(byId("redo"), { hidden: !allows.undo, disabled: !can.redo });
    setAttributes(byId("hint"), { hidden: !allows.hint, disabled: !can.hint });
    setAttributes(byId("collect"), { hidden: !can.collect });
    this.#tick();
  }

  /** @param {Game} game */
  async #readBank({ scoring, draw, passes, deal, contest }) {
    this.#bank = null;
    this.#bankRequest.abort();
    if (scoring !== "vegas" || deal.kind !== "random" || contest) return;
    const { signal } = (this.#bankRequest = new AbortController());
    try {
      /** @type {Statistics} */
      const { limited } = await call("GET", "me/stats/", { signal, retry: true });
      this.#bank = limited.find((mode) => mode.draw === draw && mode.passes === passes)?.bank ?? 0;
      this.show();
    } catch (error) {
      ignoreFailure(error); // the game plays without it
    }
  }

  #tick() {
    const text = duration(this.#session.elapsedMs());
    if (byId("clock").textContent !== text) byId("clock").textContent = text;
  }
}

/** @param {Game} game A Vegas game that has lost its rank counts as its whole stake lost. */
const bankedScore = ({ ranked, score }) => (ranked ? (score ?? 0) : -VEGAS_STAKE);

/** @type {(id: string, value: number | null) => void} */
function showFigure(id, value) {
  byId(id).textContent = number(value);
  byId(id).parentElement?.toggleAttribute("hidden", value === null);
}
