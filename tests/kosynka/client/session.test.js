import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { afterStep, pilesOf } from "../../../kosynka/web/static/client/index.js";
import { closeTabs, decks, fates, newStorage, Tab, until } from "./device.js";

const { deepEqual, equal, ok, rejects } = assert;
const DRAW = { from: "stock" };
const BLOCKED = { storage: {}, tabStorage: {} }; // every call on them throws

const kinds = (gestures) => gestures.map(({ kind, card }) => card ?? kind);

/** Every gesture is played, and the table is the server's. */
async function expectMoves(tab, count) {
  await tab.session.settled();
  const game = await tab.read();
  deepEqual([game.moves, pilesOf(game.board)], [count, tab.state.piles]);
}

async function started(request) {
  const tab = await Tab.dealt(request);
  tab.tap("stock");
  await tab.session.settled();
  return tab;
}

async function enterContest(tab) {
  const body = { kind: "random", rounds: 3 };
  const { id } = await tab.client.call("POST", "contests/", { body });
  return async (round) => {
    const game = await tab.client.call("POST", `contests/${id}/games/`, { body: { round } });
    return tab.session.resume(game.id);
  };
}

describe("kosynka-client", { concurrency: true, timeout: 90_000 }, () => {
  after(closeTabs);

  it("shows gestures at once, and sends those that waited in one request", async () => {
    const tab = await Tab.dealt();
    const release = tab.hold("move");
    tab.tap("AD");
    await until(() => tab.sent.length);
    ok(tab.session.drag("7H", "t3"));
    tab.tap("6S", "stock", "stock");
    deepEqual([tab.state.piles.t3.slice(-3), tab.state.piles.waste], [["8C", "7H", "6S"], [null, null]]);
    deepEqual([tab.session.drag("9C", "t2"), tab.session.tap("XX")], [false, false]);
    tab.session.undo();
    tab.session.undo();
    release();
    await expectMoves(tab, 3);
    deepEqual(tab.routes, ["move", "moves", "undo"]);
  });

  it("plays a tap on a card that has yet to turn up, and undo cancels only that tap", async () => {
    const tab = await Tab.dealt();
    tab.tap("stock", "waste", "AD", "t5", "stock", "waste");
    tab.session.undo();
    await expectMoves(tab, 5);
    deepEqual([tab.state.piles.fS, tab.state.piles.fD], [["AS"], ["AD", "2D"]]);
  });

  it("after a lost answer repeats the request, reads no log, and can still undo", async () => {
    const tab = await Tab.dealt();
    const opening = tab.state.piles;
    for (const route of ["moves", "undo", "redo", "hint"]) tab.once(route, fates.resetAfter);
    tab.tap("AD", "stock");
    await expectMoves(tab, 2);
    tab.session.undo(0);
    deepEqual(tab.state.piles, opening);
    tab.session.redo();
    const [hint, again] = await Promise.all([tab.session.hint(), tab.session.hint()]);
    deepEqual([hint.hints, again, tab.state.hint], [1, hint, hint]);
    await expectMoves(tab, 1);
    deepEqual([tab.routes.length, tab.routes.includes("log"), tab.dropped], [8, false, []]);
  });

  it("gives up on a move that always fails, and names it with those behind it", async () => {
    const tab = await Tab.dealt();
    tab.fateOf = ({ route }) => (route === "moves" ? fates.failBefore : fates.pass);
    tab.tap("7H", "stock");
    await expectMoves(tab, 0);
    deepEqual(kinds(tab.dropped), ["7H", "draw"]);
  });

  it("drops only the moves that another device has overtaken", async () => {
    const tab = await Tab.dealt();
    tab.once("move", async (forward) => {
      tab.tap("stock");
      await forward();
      await tab.playElsewhere([{ card: "7H" }]);
      return fates.resetBefore();
    });
    tab.tap("AD");
    await expectMoves(tab, 2);
    deepEqual(kinds(tab.dropped), ["draw"]);
  });

  it("waits out a 429, and says for how long", async () => {
    const tab = await Tab.dealt();
    tab.once("move", () => new Response("{}", { status: 429, headers: { "Retry-After": "1" } }));
    tab.tap("AD");
    await until(() => tab.state.trouble);
    deepEqual(tab.state.trouble, { kind: "throttled", waitMs: 1000 });
    await expectMoves(tab, 1);
    equal(tab.state.trouble, null);
  });

  it("undoes and redoes offline, as far as the line goes", async () => {
    const tab = await started();
    await tab.reload().open();
    tab.isOffline = true;
    const { session } = tab;
    deepEqual([session.undo(), session.undo(), session.redo(), session.redo()], [true, false, true, false]);
    deepEqual(tab.state.piles.waste, ["AS"]);
    tab.tap("stock");
    await until(() => tab.state.trouble);
    equal(session.tap("waste"), false);
    tab.isOffline = false;
    await expectMoves(tab, 2);
  });

  it("plays the queue that the release before saved", async () => {
    const tab = await Tab.dealt();
    const sitting = { game: tab.session.game, stacks: { line: [], undone: [] }, contest: null };
    const saved = { player: tab.client.token.slice(-8), sitting, gestures: [{ kind: "draw" }] };
    tab.options.storage.setItem("kosynka.unsent.1-2", JSON.stringify(saved));
    await tab.reload().open();
    await expectMoves(tab, 1);
    ok(![...tab.options.storage.items.keys()].some((key) => key.includes("unsent")));
  });

  it("gives steps that lead from each state to the next, and keys that follow the cards", async () => {
    const tab = await Tab.dealt({ deck: decks.SORTED });
    const { getState, subscribe } = tab.session;
    const keys = new Map();
    let [before, animated] = [getState(), 0];
    const faults = [];
    tab.session.on("steps", (steps) => {
      animated += steps.length;
      const sizes = (piles) => String(Object.values(piles).map(({ length }) => length));
      if (sizes(steps.reduce(afterStep, before.piles)) !== sizes(getState().piles)) faults.push(steps);
    });
    subscribe((state) => {
      if (state === before || state !== getState()) faults.push(state);
      before = state;
      for (const { key, card, pile } of state.cards) {
        if (card && pile !== "waste" && (keys.get(card) ?? key) !== key) faults.push(card);
        if (card && pile !== "waste") keys.set(card, key);
      }
    });
    while (!tab.state.can.collect && !tab.dropped.length) {
      tab.tap(tab.state.legalMoves.find(({ to }) => to[0] === "f").card);
      await tab.session.settled();
    }
    tab.session.undo();
    equal(tab.state.can.collect, false);
    tab.session.redo();
    await tab.session.settled();
    ok(tab.session.collect());
    await tab.session.settled();
    const { status, moves } = tab.session.game;
    deepEqual([status, animated, faults, new Set(keys.values()).size], ["won", moves + 2, [], 52]);
  });

  it("cancels a slow hint with a move, and holds no move up", async () => {
    const tab = await Tab.dealt();
    const release = tab.hold("hint");
    const hint = tab.session.hint();
    await until(() => tab.sent.length);
    tab.tap("AD");
    await expectMoves(tab, 1);
    release();
    equal(await hint, null);
  });

  it("deals once when the answer is lost, and ends no game that `mayEnd` protects", async () => {
    const tab = await started();
    const { id } = tab.session.game;
    equal(await tab.session.deal({}, { mayEnd: () => false }), null);
    equal((await tab.read(id)).status, "active");
    tab.once("games", fates.resetAfter);
    await tab.session.deal();
    equal((await tab.client.list("games/?status=active")).length, 1);
    equal(tab.sent.filter(({ body }) => body?.id === tab.session.game.id).length, 2);
  });

  it("offers no undo and no hint in a rated game", async () => {
    const tab = await started({ rated: true });
    deepEqual(tab.state.allows, { undo: false, hint: false });
    deepEqual([tab.state.can.undo, tab.session.undo(), await tab.session.hint()], [false, false, null]);
    deepEqual(tab.routes, ["move"]);
  });

  for (const [name, request] of [
    ["a chosen deal with no move yet", { deck: decks.OPENING }],
    ["a daily deal", { kind: "daily" }],
  ]) {
    it(`comes back from a round to ${name}`, async () => {
      const tab = await started({});
      const waiting = await tab.session.deal(request);
      await (await enterContest(tab))(1);
      await tab.session.giveUp();
      equal((await tab.session.open()).id, waiting.id);
    });
  }

  it("comes back to a round after a reload, even with storage blocked", async () => {
    const tab = await started();
    const round = await (await enterContest(tab))(1);
    await tab.elsewhere.call("POST", "games/", { body: { kind: "daily" } });
    const { session } = new Tab({ ...BLOCKED, token: tab.client.token });
    equal((await session.open()).id, round.id);
  });

  it("spends one pause on a whole contest, and keeps the clock stopped between rounds", async () => {
    const tab = await started();
    const { id } = tab.session.game;
    const startRound = await enterContest(tab);
    for (const round of [1, 2, 3]) {
      await startRound(round);
      await tab.session.giveUp();
      await (round === 2 ? tab.session : tab.reload()).open();
    }
    const { clock } = await tab.read(id);
    deepEqual([clock.pauses, clock.running], [1, false]);
    tab.tap("stock");
    await tab.session.settled();
    ok(tab.session.game.clock.running);
  });

  it("pauses while hidden, also after a move that arrives late", async () => {
    const tab = await Tab.dealt();
    tab.tap("stock");
    tab.isHidden = true;
    await until(() => tab.session.game.clock.pauses === 1);
    const stoppedAt = tab.session.elapsedMs();
    await sleep(30);
    equal(tab.session.elapsedMs(), stoppedAt);
    tab.isHidden = false;
    await until(() => tab.session.elapsedMs() > stoppedAt + 30 && tab.session.game.clock.running);
  });

  for (const comeBack of ["showing the tab", "opening another"]) {
    it(`gives back the time of a lost pause on ${comeBack}, before any move`, async () => {
      let tab = await started();
      tab.isOffline = true;
      tab.isHidden = true;
      await sleep(1500);
      if (comeBack === "opening another") {
        tab.session.close();
        await (tab = tab.sibling()).session.open();
      } else {
        tab.isHidden = false;
      }
      tab.tap("stock");
      tab.isOffline = false;
      await expectMoves(tab, 2);
      const { clock, started_at } = await tab.read();
      ok(clock.elapsed_ms <= Date.now() - Date.parse(started_at) - 1500);
      deepEqual([clock.pauses, clock.running], [1, true]);
    });
  }

  it("pauses before logging out, and finds the game again on logging in", async () => {
    const tab = await started();
    const { id } = tab.session.game;
    const credentials = { username: `p${id.slice(0, 8)}`, password: "a red queen on top" };
    tab.once("auth/register", fates.resetAfter);
    ok((await tab.client.register(credentials)).isNew);
    await tab.client.logOut();
    deepEqual([tab.session.game, tab.client.token], [null, null]);
    await tab.client.logIn(credentials);
    equal((await tab.read(id)).clock.running, false);
    equal((await tab.session.open()).id, id);
  });

  it("forgets a revoked token, and takes a deletion with a lost answer as done", async () => {
    const tab = await started();
    const causes = [];
    tab.client.on("playerChanged", (cause) => causes.push(cause));
    await tab.elsewhere.call("POST", "auth/logout/");
    await rejects(tab.client.call("GET", "me/"), { code: "signed_out" });
    equal((await tab.session.open()).moves, 0);
    tab.once("me/delete", fates.resetAfter);
    await tab.client.deleteAccount();
    deepEqual([causes, tab.client.token], [["signedOut", "requested"], null]);
  });

  for (const way of ["logging out", "taking a new token"]) {
    it(`is not signed out by the last pause of a revoked token, on ${way}`, async () => {
      const tab = await started();
      const causes = [];
      tab.client.on("playerChanged", (cause) => causes.push(cause));
      const next = await tab.client.call("POST", "auth/guest/");
      await tab.elsewhere.call("POST", "auth/logout/");
      await (way === "logging out" ? tab.client.logOut() : tab.client.useToken(next));
      ok(tab.routes.includes("pause"));
      deepEqual(causes, ["requested"]);
    });
  }

  it("renews a token while moves wait, though the back end is down at first", async () => {
    const owner = new Tab().client;
    const body = { username: `p${Math.random()}`, password: "a red queen on top" };
    await owner.register(body);
    let renewals = 0;
    async function renewToken() {
      if (++renewals === 2) throw new Error("The back end is down.");
      return (await owner.call("POST", "auth/login/", { body })).token;
    }
    const storage = newStorage();
    const tab = await Tab.dealt(undefined, { renewToken, storage });
    await tab.elsewhere.call("POST", "auth/logout/");
    tab.tap("AD", "stock");
    await expectMoves(tab, 2);
    deepEqual([renewals, [...storage.items.values()].join().includes(tab.client.token)], [3, false]);
  });

  it("sends nothing of one player's as another, whose token a renewal has brought", async () => {
    const guests = new Tab().client;
    const renewToken = async () => (await guests.call("POST", "auth/guest/")).token;
    const tab = await Tab.dealt(undefined, { renewToken });
    await tab.elsewhere.call("POST", "auth/logout/");
    tab.tap("AD");
    const renaming = tab.client.call("PATCH", "me/", { body: { username: `p${Math.random()}` } });
    const refused = rejects(renaming, { code: "signed_out" });
    await until(() => !tab.session.game);
    await refused;
    deepEqual(kinds(tab.dropped), ["AD"]);
    equal((await tab.session.open()).moves, 0);
  });

  it("retries a plain call only if that is safe", async () => {
    const tab = await Tab.dealt();
    for (const route of ["me/stats", "move"]) tab.once(route, fates.resetAfter);
    equal((await tab.client.call("GET", "me/stats/")).total.won, 0);
    const move = tab.client.call("POST", `games/${tab.session.game.id}/move/`, { body: DRAW });
    await rejects(move, { name: "Problem", status: 0, isTemporary: true });
    await tab.session.refresh();
    await expectMoves(tab, 1);
  });
});
