/** The game's clock. The server keeps the time, and time spent away does not count. */

import { ignoreFailure, retry } from "./http.js";
import { backgroundTimer, parseJson } from "./platform.js";
/** @import { Client } from "./client.js" */
/** @import { Contest, Game } from "./index.js" */

const HEARTBEAT_MS = 60_000; // the server stops a clock after five minutes of silence

/**
 * A pause that the server has not confirmed. It is saved, so that the next page can send it.
 * @typedef {object} UnsentPause
 * @property {string} game
 * @property {number} awayMs How long the player was away, in absences that have ended.
 * @property {number | null} awaySince The start of an absence that goes on.
 *
 * @typedef {object} Owner
 * @property {(game: Game) => unknown} receive
 * @property {() => Promise<void>} refresh
 * @property {() => void} onPause
 */

export class Clock {
  #client;
  #owner;
  /** @type {Game | null} */
  #game = null;
  /** @type {Contest | null} */
  #contest = null;
  #reading = { elapsedMs: 0, at: 0, isRunning: false };
  /** @type {Promise<void> | null} The pause that is on its way. */
  #pausing = null;
  #retries = new AbortController();
  #heartbeat = 0;
  #deadline = 0;

  /**
   * @param {Client} client
   * @param {Owner} owner
   */
  constructor(client, owner) {
    this.#client = client;
    this.#owner = owner;
  }

  elapsedMs() {
    const { elapsedMs, at, isRunning } = this.#reading;
    return elapsedMs + (isRunning ? performance.now() - at : 0);
  }

  /**
   * Another game is on the table.
   * @param {Game} game
   * @param {Contest | null} contest
   * @param {boolean} staysInPlay Whether the game that it replaces does.
   */
  open(game, contest, staysInPlay) {
    if (staysInPlay) this.#pause();
    // Between two rounds the player only passes through their own game. Starting its clock each
    // time would cost a pause for each round, and charge the time spent on the standings.
    // The own game is marked as stopped when a round starts too, in case the page is reloaded.
    if (this.#game && Boolean(this.#game.contest) !== Boolean(game.contest)) {
      this.#client.store.set("stopped", (game.contest ? this.#game : game).id);
    }
    this.#contest = contest;
    this.update(game);
    if (game.started_at && game.status === "active") this.sync();
    else this.#scheduleHeartbeat();
  }

  /** @param {Game} game As the server has just sent it. */
  update(game) {
    this.#game = game;
    this.#setReading(game.clock.elapsed_ms);
    // A move that arrives after the game was hidden starts the server's clock again.
    if (this.#client.visibility.isHidden()) this.#pause();
    clearTimeout(this.#deadline);
    const leftMs = Date.parse(this.#contest?.ends_at ?? "") - this.#client.now();
    if (game.status === "active" && leftMs < 2 * HEARTBEAT_MS) {
      this.#deadline = backgroundTimer(this.#owner.refresh, Math.max(leftMs, 1000));
    }
  }

  /** Pause or resume, as the game is hidden or shown. A failed resume waits for the next one. */
  async sync() {
    const game = this.#game;
    if (!game) return;
    this.#scheduleHeartbeat();
    this.#setReading(this.elapsedMs());
    if (this.#client.visibility.isHidden()) return this.#pause();
    if (game.status !== "active" || this.#isStoppedUntilMove()) return this.#owner.refresh();
    this.#endAbsence();
    try {
      await this.sendPause();
      if (game.id !== this.#game?.id || this.#client.visibility.isHidden()) return;
      this.#owner.receive(await this.#client.send("POST", `games/${game.id}/resume/`));
    } catch (error) {
      ignoreFailure(error);
    }
  }

  /** Pause even though the game is in sight. Resolves after the first attempt to say so. */
  async stopUntilMove() {
    if (!this.#game || this.#contest?.pause === false) return;
    this.#client.store.set("stopped", this.#game.id);
    this.#setReading(this.elapsedMs());
    this.#pause();
    await this.#pausing?.catch(ignoreFailure);
  }

  /** The player has made a move, which starts the server's clock by itself. */
  onMove() {
    if (!this.#isStoppedUntilMove()) return;
    this.#client.store.set("stopped", null);
    this.#endAbsence();
  }

  /**
   * Make one attempt at the unsent pause, if there is one. It must arrive before any later move,
   * since the server gives no time back from before the last request that it had.
   * @returns {Promise<void>}
   */
  async sendPause() {
    const unsent = this.#unsentPause;
    if (this.#pausing || !unsent) return this.#pausing ?? undefined;
    const agoMs = awayMsOf(unsent);
    const options = { body: { ago_ms: agoMs }, keepalive: true };
    this.#pausing = this.#client.send("POST", `games/${unsent.game}/pause/`, options).then(
      (game) => {
        [this.#pausing, this.#unsentPause] = [null, null];
        this.#owner.receive(game);
        // A move has overtaken the pause, and started the clock again.
        const isOvertaken = game.id === this.#game?.id && game.version < (this.#game?.version ?? 0);
        if (isOvertaken && this.#client.visibility.isHidden()) this.#pause();
      },
      (error) => {
        this.#pausing = null;
        if (error.isTemporary) throw error;
        this.#unsentPause = null; // the game is gone, or is another player's
      },
    );
    this.#owner.onPause();
    return this.#pausing;
  }

  /** Forget the game, and stop all timers. */
  clear() {
    this.#game = this.#contest = null;
    this.#setReading(0);
    this.#retries.abort();
    clearTimeout(this.#heartbeat);
    clearTimeout(this.#deadline);
  }

  #pause() {
    const game = this.#game;
    if (!game?.clock.running || this.#contest?.pause === false) return;
    const earlier = this.#unsentPause?.game === game.id ? this.#unsentPause : null;
    const awaySince = earlier?.awaySince ?? Date.now();
    this.#unsentPause = { game: game.id, awayMs: earlier?.awayMs ?? 0, awaySince };
    this.#retries.abort();
    const { signal } = (this.#retries = new AbortController());
    const resumeIfBack = () => {
      if (game.id === this.#game?.id && !this.#isAway()) this.sync();
    };
    retry(() => this.sendPause(), { signal }).then(resumeIfBack, ignoreFailure);
  }

  #endAbsence() {
    const unsent = this.#unsentPause;
    if (!unsent || unsent.game !== this.#game?.id) return;
    this.#unsentPause = { ...unsent, awayMs: awayMsOf(unsent), awaySince: null };
  }

  /** @returns {UnsentPause | null} */
  get #unsentPause() {
    return parseJson(this.#client.store.get("pause"));
  }

  set #unsentPause(unsent) {
    this.#client.store.set("pause", unsent && JSON.stringify(unsent));
  }

  #isStoppedUntilMove() {
    return this.#game !== null && this.#client.store.get("stopped") === this.#game.id;
  }

  #isAway() {
    return this.#client.visibility.isHidden() || this.#isStoppedUntilMove();
  }

  /** @param {number} elapsedMs */
  #setReading(elapsedMs) {
    const mayRun = this.#contest?.pause === false || !this.#isAway();
    const isRunning = mayRun && Boolean(this.#game?.clock.running);
    this.#reading = { elapsedMs, at: performance.now(), isRunning };
  }

  #scheduleHeartbeat() {
    clearTimeout(this.#heartbeat);
    this.#heartbeat = backgroundTimer(() => {
      // A hidden tab must not pause a game that is being played in another.
      if (!this.#client.visibility.isHidden()) this.sync();
    }, HEARTBEAT_MS);
  }
}

/** @param {UnsentPause} unsent */
const awayMsOf = ({ awayMs, awaySince }) =>
  awayMs + (awaySince === null ? 0 : Math.max(Date.now() - awaySince, 0));
