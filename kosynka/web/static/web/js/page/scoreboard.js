/** The clock, the move counter and the buttons that depend on the game. */

import { isHidden } from "../game/presence.js";
import { duration } from "../words/figures.js";
import { words } from "../words/language.js";
import { dealName } from "../words/naming.js";
import { byId, setAttributes } from "./dom.js";
/** @import { Play } from "../game/play.js" */

const TICK_MS = 200;

export class Scoreboard {
  #play;
  #reading = { elapsedMs: 0, at: 0, running: false };
  #isLoaded = false;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
    play.on("heard", ({ clock }) => {
      const running = clock.running && !isHidden();
      this.#reading = { elapsedMs: clock.elapsed_ms, at: performance.now(), running };
      this.show();
    });
    play.on("foreseen", () => this.show());
    document.addEventListener("visibilitychange", () => {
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
    const { game, waiting } = this.#play;
    const isActive = game?.status === "active";
    /** @param {string[]} kinds */
    const awaits = (...kinds) => waiting.some(({ kind }) => kinds.includes(kind));
    byId("moves").textContent = game ? String(game.moves) : "–";
    setAttributes(byId("moves"), { "data-moves": this.#isLoaded && game?.moves });
    const unranked = game?.unranked_reason ? `\u00a0· ${words.unranked}` : "";
    byId("deal").textContent = game ? dealName(game) + unranked : "";
    const mayUndo = game?.can.undo || awaits("card", "draw", "redo");
    setAttributes(byId("undo"), { disabled: !mayUndo });
    setAttributes(byId("redo"), { disabled: !(game?.can.redo || awaits("undo")) });
    setAttributes(byId("hint"), { disabled: !isActive });
    setAttributes(byId("collect"), { hidden: !game?.can.collect });
    this.#tick();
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
