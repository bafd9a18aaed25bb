/** The clock, the counters and the buttons that depend on the game. */

import { call } from "../api/session.js";
import { isBlind } from "../game/position.js";
import { isHidden } from "../game/presence.js";
import { duration, number } from "../words/format.js";
import { dealName, rankingMark } from "../words/names.js";
import { byId, el, fill, setAttributes } from "./dom.js";
import { explain } from "./messages.js";
/** @import { Game, Statistics } from "../api/types.js" */
/** @import { Play } from "../game/play.js" */

const TICK_MS = 200;

export class Scoreboard {
  #play;
  #reading = { elapsedMs: 0, at: 0, running: false };
  #isLoaded = false;
  /** @type {number | null} Over the ended Vegas games of this draw. */
  #bank = null;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
    const mayRun = () => !isHidden() || play.contest?.pause === false;
    play.on("heard", ({ clock }) => {
      const running = clock.running && mayRun();
      this.#reading = { elapsedMs: clock.elapsed_ms, at: performance.now(), running };
      this.show();
    });
    play.on("foreseen", () => this.show());
    play.on("seated", ({ game }) => this.#readBank(game));
    play.on("moved", ({ game }) => game.status === "won" && this.#readBank(game));
    document.addEventListener("visibilitychange", () => {
      if (mayRun()) return;
      this.#reading = { elapsedMs: this.#elapsedMs(), at: performance.now(), running: false };
    });
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** The first game is dealt out: `data-moves` may say so. */
  markLoaded() {
    this.#isLoaded = true;
    this.show();
  }

  show() {
    const { game, contest, position, waiting, trouble, mayCollect } = this.#play;
    const isActive = game?.status === "active";
    byId("moves").textContent = game ? String(game.moves) : "–";
    setAttributes(byId("moves"), {
      "data-moves": this.#isLoaded && game?.moves,
      "data-version": game?.version,
      "data-waiting": waiting.length,
    });
    byId("unsent").textContent = trouble ? `+${waiting.length}` : "";
    showFigure("score", game?.score ?? null);
    showFigure("bank", this.#bank);
    const mark = game && rankingMark(game);
    fill(byId("deal"), mark && el("em", {}, `${mark}\u00a0· `), game && dealName(game));
    const hidden = contest?.undo === false;
    const mayUndo = isActive && (position?.line.length || waiting.some(isBlind));
    setAttributes(byId("undo"), { hidden, disabled: !mayUndo });
    setAttributes(byId("redo"), { hidden, disabled: !(isActive && position?.undone.length) });
    const isHintForbidden = contest !== null && game?.can.hint === false;
    setAttributes(byId("hint"), { hidden: isHintForbidden, disabled: !isActive });
    setAttributes(byId("collect"), { hidden: !mayCollect });
    this.#tick();
  }

  /** @param {Game} game */
  async #readBank({ id, scoring, draw, passes, deal, contest }) {
    this.#bank = null;
    if (scoring !== "vegas" || deal.kind !== "random" || contest) return;
    try {
      /** @type {Statistics} */
      const { limited } = await call("GET", "me/stats/");
      if (id !== this.#play.game?.id) return;
      this.#bank = limited.find((mode) => mode.draw === draw && mode.passes === passes)?.bank ?? 0;
      this.show();
    } catch (error) {
      explain(error); // the game plays without it
    }
  }

  #elapsedMs() {
    const { elapsedMs, at, running } = this.#reading;
    return elapsedMs + (running ? performance.now() - at : 0);
  }

  #tick() {
    const text = duration(this.#elapsedMs());
    if (byId("clock").textContent !== text) byId("clock").textContent = text;
  }
}

/** @type {(id: string, value: number | null) => void} */
function showFigure(id, value) {
  byId(id).textContent = number(value);
  byId(id).parentElement?.toggleAttribute("hidden", value === null);
}
