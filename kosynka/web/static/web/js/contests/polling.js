/** Polling a contest and one page of its standings, and redrawing them as they change. */

import { call, pollTagged, Problem } from "../api/client.js";
import { Emitter } from "../../../client/platform.js";
import { explain } from "../page/messages.js";
import { msUntilStatusChange } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Player } from "../api/types.js" */
/** @import { Contest, Snapshot, Standings } from "./types.js" */

const PAGE_SIZE = 25;
const POLL_MS = 3000;
const SLOW_POLL_MS = 15_000;
const MANY_GAMES = 300; // larger standings are expensive to compute, and have many readers

/** @typedef {{snapshot: Snapshot, error: string}} Events An empty `error` clears the last one. */

/** @extends {Emitter<Events>} */
export class ContestPoller extends Emitter {
  #route;
  /** The routes of the pages visited so far. The last is the one shown. */
  #pages;
  #poll;
  /** @type {Standings | null} */
  #standings = null;
  /** @type {Snapshot | null} */
  #snapshot = null;
  #closed = AbortSignal.abort();
  #loop = new AbortController();

  /** @param {string} id */
  constructor(id) {
    super();
    this.#route = `contests/${id}/`;
    this.#pages = [`${this.#route}standings/?limit=${PAGE_SIZE}`];
    this.#poll = pollTagged(this.#pages[0]);
  }

  get isFirstPage() {
    return this.#pages.length === 1;
  }

  /** @param {string | null} next A page's route, or null for the one before. */
  turnPage(next) {
    if (!next && !this.isFirstPage) this.#pages.pop();
    else if (next && !this.#pages.includes(next)) this.#pages.push(next);
    this.#poll = pollTagged(this.#pages[this.#pages.length - 1]);
    this.follow(this.#closed);
  }

  /** @param {AbortSignal} closed Polls at once, and then at intervals until this aborts. */
  async follow(closed) {
    this.#loop.abort();
    const loop = (this.#loop = new AbortController());
    this.#closed = closed;
    let isFirst = true;
    closed.addEventListener("abort", () => loop.abort());
    /** @type {Player | undefined} Read on each opening, since entering may have renamed them. */
    let player;
    while (!closed.aborted && !loop.signal.aborted) {
      let wait = POLL_MS;
      try {
        player ??= /** @type {Player} */ (await call("GET", "me/", { signal: loop.signal }));
        if (!document.hidden) wait = pollInterval(await this.#read(player, isFirst, loop.signal));
        isFirst = false;
        this.emit("error", "");
      } catch (error) {
        const text = explain(error);
        if (!(error instanceof Problem)) return;
        if (error.status === 404) return this.emit("error", contestWords.notFound);
        this.emit("error", this.#snapshot ? `${text} ${contestWords.outdated}` : text);
        if (!error.isTemporary) return;
        wait = Math.max(wait, error.retryAfter * 1000);
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /**
   * @param {Player} player
   * @param {boolean} isFirst The terms may have been edited while the dialog was closed.
   * @param {AbortSignal} signal
   */
  async #read(player, isFirst, signal) {
    const poll = async () => (this.#standings = (await this.#poll(signal)) ?? this.#standings);
    const known = this.#snapshot;
    let standings = await poll();
    // Before the start its terms can change, and so they are read every time.
    const isFixed = known && known.contest.status !== "upcoming" && !isFirst;
    if (isFixed && known.standings === standings && msUntilStatusChange(known.contest) > 0) {
      return known.contest;
    }
    /** @type {Contest} */
    const contest = await call("GET", this.#route, { signal });
    // It may have closed between the two answers, and only the last table is final.
    if (contest.status === "closed" && known?.contest.status !== "closed") standings = await poll();
    this.emit("snapshot", (this.#snapshot = { contest, standings, player }));
    return contest;
  }
}

/** @param {Contest} contest */
function pollInterval(contest) {
  const isSmallAndOpen =
    contest.status === "open" && contest.entrants * contest.rounds <= MANY_GAMES;
  return Math.min(
    isSmallAndOpen ? POLL_MS : SLOW_POLL_MS,
    Math.max(msUntilStatusChange(contest), 1000),
  );
}

/** @param {Element} element Identifies a button across redraws. */
const keyOf = (element) =>
  element.getAttribute("data-key") ??
  `${element.parentElement?.getAttribute("aria-labelledby")} ${element.textContent}`;

/**
 * Wraps `draw` so that it keeps the keyboard's focus, and waits while a button is being pressed.
 * @template Data
 * @param {HTMLElement} page
 * @param {(data: Data) => void} draw
 */
export function withoutLosingFocus(page, draw) {
  let isPressed = false;
  /** @type {Data | null} */
  let pending = null;

  /** @param {Data} data */
  function redraw(data) {
    pending = isPressed ? data : null;
    if (isPressed) return;
    const focus = document.activeElement;
    const key = focus && page.contains(focus) ? keyOf(focus) : null;
    draw(data);
    if (key === null) return;
    const same = [...page.querySelectorAll("button")].find((other) => keyOf(other) === key);
    (same ?? page.parentElement)?.focus({ preventScroll: true });
  }

  page.addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element && target.closest("button"))) return;
    isPressed = true;
    const press = new AbortController();
    const release = () => {
      press.abort();
      isPressed = false;
      setTimeout(() => pending && redraw(pending)); // after the click
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: press.signal });
    }
  });
  return redraw;
}
