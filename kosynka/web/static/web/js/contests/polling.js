/** A contest and a page of its standings, kept fresh. */

import { Problem } from "../api/http.js";
import { call, pollTagged } from "../api/session.js";
import { isHidden } from "../game/presence.js";
import { Emitter } from "../page/events.js";
import { explain } from "../page/messages.js";
import { msUntilStatusChange } from "./terms.js";
import { contestWords } from "./words.js";
/** @import { Player } from "../api/types.js" */
/** @import { Contest, Snapshot, Standings } from "./types.js" */

const PAGE_SIZE = 25;
const PACE_MS = 3000;
const SLOW_PACE_MS = 15_000;
const MANY_GAMES = 300; // such a table is dear to add up, and has many readers

/** @typedef {{snapshot: Snapshot, trouble: string}} Events An empty `trouble` is the end of one. */

/** @extends {Emitter<Events>} */
export class ContestPoller extends Emitter {
  #route;
  /** The pages that lead to the one shown, which is the last. */
  #pages;
  #poll;
  /** @type {Standings | null} */
  #standings = null;
  /** @type {Snapshot | null} */
  #snapshot = null;
  #closed = AbortSignal.abort();
  #turn = new AbortController();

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

  /** @param {AbortSignal} closed Reads at once, and then again and again until this aborts. */
  async follow(closed) {
    this.#turn.abort();
    const turn = (this.#turn = new AbortController());
    this.#closed = closed;
    closed.addEventListener("abort", () => turn.abort());
    /** @type {Player | undefined} Read again each time: entering may have renamed them. */
    let player;
    while (!closed.aborted && !turn.signal.aborted) {
      let wait = PACE_MS;
      try {
        player ??= /** @type {Player} */ (await call("GET", "me/", { signal: turn.signal }));
        if (!isHidden()) wait = paceOf(await this.#read(player, turn.signal));
        this.emit("trouble", "");
      } catch (error) {
        const text = explain(error);
        if (!(error instanceof Problem)) return;
        if (error.status === 404) return this.emit("trouble", contestWords.notFound);
        this.emit("trouble", this.#snapshot ? `${text} ${contestWords.outdated}` : text);
        if (!error.isPassing) return;
        wait = Math.max(wait, error.retryAfter * 1000);
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  async #read(player, signal) {
    const poll = async () => (this.#standings = (await this.#poll(signal)) ?? this.#standings);
    const known = this.#snapshot;
    let standings = await poll();
    if (known && known.standings === standings && msUntilStatusChange(known.contest) > 0) {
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
function paceOf(contest) {
  const isLively = contest.status === "open" && contest.entrants * contest.rounds <= MANY_GAMES;
  return Math.min(isLively ? PACE_MS : SLOW_PACE_MS, Math.max(msUntilStatusChange(contest), 1000));
}

/** @param {Element} element What tells a button from the others, whichever drawing it is in. */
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
  let due = null;

  /** @param {Data} data */
  function redraw(data) {
    due = isPressed ? data : null;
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
      setTimeout(() => due && redraw(due)); // after the click
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: press.signal });
    }
  });
  return redraw;
}
