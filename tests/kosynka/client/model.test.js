/**
 * Random gestures under delays, resets, server errors, reloads and a second tab.
 *
 * The model is another player, who plays the same deck by plain requests. Each gesture must show at
 * once what the server's rules make of it. In the end the server's log must hold the gestures that
 * were shown, except those that the player was told had been dropped.
 */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { Client, PILES, pilesOf } from "../../../kosynka/web/static/client/index.js";
import { closeTabs, fates, Tab, until, url } from "./device.js";

const SEEDS = Number(process.env.KOSYNKA_SEEDS ?? 4);
const ROUNDS = 6;
const CARDS = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const WEATHER = [...Array(10).fill("pass"), ...Object.keys(fates), "resetAfter", "delayBefore"];

// The library waits from 0.4 to 3 seconds before a retry. Here it need not wait so long.
const realSetTimeout = setTimeout;
globalThis.setTimeout = (act, ms, ...rest) =>
  realSetTimeout(act, ms >= 400 && ms <= 3000 ? ms / 5 : ms, ...rest);

/** The Lehmer generator. */
function chanceFrom(seed) {
  let state = seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

class Model {
  client = new Client({ url });

  constructor(request) {
    this.request = request;
  }

  /** An action is `[route, body]`. */
  async restart(actions) {
    this.game = await this.client.call("POST", "games/", { body: this.request });
    this.actions = [];
    for (const action of actions) assert.ok(await this.play(action));
  }

  async play([route, body]) {
    try {
      this.game = await this.client.call("POST", `games/${this.game.id}/${route}/`, { body });
    } catch (error) {
      if (![409, 422].includes(error.status)) throw error;
      return false;
    }
    this.actions.push([route, body]);
    return true;
  }

  /** The table shows this position, though a new card may not have turned up yet. */
  check({ piles, pending, legalMoves }) {
    const expected = pilesOf(this.game.board);
    for (const pile of PILES) {
      const known = (card, at) => (pending.length && !piles[pile][at] ? null : card);
      assert.deepEqual(piles[pile], expected[pile].map(known), pile);
    }
    const names = (moves) => moves.map(({ from, card, to }) => `${from} ${card} ${to}`).sort();
    if (!pending.length) assert.deepEqual(names(legalMoves), names(this.game.legal_moves));
  }
}

async function logOf(client, { id }) {
  const log = await client.list(`games/${id}/log/?limit=1000`);
  return log.map(({ action, step }) => ({ action, step }));
}

/** Make one gesture, legal or not, on the table and in the model. */
async function act({ session, state: { piles, trouble } }, model, chance, mayTapBlind) {
  const isKnown = (pile) => piles[pile].at(-1) !== null;
  const shown = PILES.flatMap((pile) => (isKnown(pile) ? piles[pile] : [])).filter(Boolean);
  const moves = model.game.legal_moves.filter(({ card, to }) => shown.includes(card) && isKnown(to));
  const kind = chance.pick(["move", "move", "move", "drag", "draw", "draw", "undo", "redo", "tap"]);
  if (kind === "tap" && mayTapBlind && !trouble) {
    session.draw();
    session.tap("waste");
    session.draw();
    for (const from of ["stock", "waste", "stock"]) await model.play(["move", { from }]);
    await session.settled();
  } else if (kind === "undo" || kind === "redo") {
    assert.equal(session[kind](), await model.play([kind]), kind);
  } else if (kind === "move" && moves.length) {
    const { card, to } = chance.pick(moves);
    assert.ok(session.drag(card, to) && (await model.play(["move", { card, to }])));
  } else if (kind === "drag" && shown.length) {
    const card = chance.pick(shown);
    const to = chance.pick(PILES.filter((pile) => pile[0] === "t" && isKnown(pile)));
    assert.equal(session.drag(card, to), await model.play(["move", { card, to }]));
  } else {
    assert.equal(session.draw(), await model.play(["move", { from: "stock" }]));
  }
  model.check(session.getState());
}

async function playOut(seed, seen) {
  const [chance, weather] = [chanceFrom(seed), chanceFrom(seed + 1000)];
  const cards = [...CARDS];
  const deck = CARDS.map(() => cards.splice(chance.below(cards.length), 1)).join(" ");
  const request = { deck, draw: seed % 2 ? 1 : 3, passes: seed % 3 ? null : 3 };
  const model = new Model(request);
  await model.restart([]);
  const first = await Tab.dealt(request);
  const tabs = [first, first.sibling()];
  await tabs[1].session.open();
  const readLog = () => logOf(first.elsewhere, first.session.game);

  function storm() {
    let failures = 0;
    return () => {
      // A move that fails again and again is given up on, which has a test of its own.
      const fate = failures < 2 ? weather.pick(WEATHER) : "pass";
      failures = /reset|fail|busy/.test(fate) ? failures + 1 : 0;
      seen.add(fate);
      return fates[fate];
    };
  }

  async function catchUp(tab) {
    tab.isOffline = false;
    await tab.opening;
    await tab.session.settled();
    await tab.session.refresh();
    model.check(tab.state);
  }

  async function playSome(tab, count) {
    const enough = model.actions.length + count;
    while (model.actions.length < enough) await act(tab, model, chance, false);
  }

  for (let round = 0; round < ROUNDS; round += 1) {
    const [tab, other] = chance.below(2) ? tabs : [...tabs].reverse();
    tab.fateOf = storm();
    for (let gesture = 0; gesture < 10; gesture += 1) {
      await act(tab, model, chance, true);
      if (chance.below(10)) continue;
      seen.add(tab.state.pending.length ? "reload with moves waiting" : "reload");
      await tab.reloadAndShow();
      model.check(tab.state);
    }
    await catchUp(tab);
    await catchUp(other);
    let expectedDrops = 0;
    if (round % 3) {
      const before = [...model.actions];
      tab.isOffline = true;
      await playSome(tab, 3);
      if (round % 3 === 1) {
        // The other tab is reloaded, takes the saved queue over, and plays it.
        await other.reloadAndShow();
        await catchUp(other);
      } else {
        // The other tab knows nothing of the waiting moves, and plays differently.
        await tab.reloadAndShow();
        model.check(tab.state);
        const [intended, intendedLog] = [model.actions, await logOf(model.client, model.game)];
        await model.restart(before);
        await playSome(other, 1);
        await catchUp(other);
        const isSameMove = isDeepStrictEqual((await readLog()).at(-1), intendedLog.at(-3));
        if (isSameMove) await model.restart(intended);
        else expectedDrops = 3;
        seen.add(isSameMove ? "same move" : "conflict");
      }
      await until(() => tab.state.trouble);
      await catchUp(tab);
      await catchUp(other);
    }
    assert.deepEqual([tab.dropped.splice(0).length, other.dropped], [expectedDrops, []]);
    assert.deepEqual(await readLog(), await logOf(model.client, model.game));
  }
}

describe("the server's log is what the player saw, or was told", { concurrency: true }, () => {
  const seen = new Set();
  for (let seed = 1; seed <= SEEDS; seed += 1) it(`seed ${seed}`, () => playOut(seed, seen));
  after(() => {
    closeTabs();
    const wanted = [...Object.keys(fates), "conflict", "reload with moves waiting"];
    const neverMet = wanted.filter((event) => !seen.has(event));
    assert.deepEqual(neverMet, []);
  });
});
