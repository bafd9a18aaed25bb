/** React Native has fewer of the web's globals than Node, so they are taken away here. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import vm from "node:vm";

const folder = new URL("../../../kosynka/web/static/client/", import.meta.url);

/** Its signals have no `reason` and no `throwIfAborted`. */
class OldAbortController {
  #listeners = new Set();
  signal = {
    aborted: false,
    addEventListener: (_, listener) => this.#listeners.add(listener),
    removeEventListener: (_, listener) => this.#listeners.delete(listener),
  };
  abort() {
    this.signal.aborted = true;
    this.#listeners.forEach((listener) => listener());
  }
}

it("plays with only timers, performance, fetch and an old AbortController", async () => {
  const context = vm.createContext({
    setTimeout,
    clearTimeout,
    performance,
    AbortController: OldAbortController,
    fetch: (address, options) => fetch(address, { ...options, signal: null }),
  });
  const modules = new Map(
    readdirSync(folder)
      .filter((name) => name.endsWith(".js"))
      .map((name) => [`./${name}`, readFileSync(new URL(name, folder), "utf8")])
      .map(([name, source]) => [name, new vm.SourceTextModule(source, { context })]),
  );
  const index = modules.get("./index.js");
  await index.link((name) => modules.get(name));
  await index.evaluate();
  const { Client, GameSession } = index.namespace;
  const session = new GameSession(new Client({ url: process.env.KOSYNKA_URL }));
  const superseded = assert.rejects(session.open(), { name: "AbortError" });
  await session.deal({ draw: 3 });
  await superseded;
  session.draw();
  await session.settled();
  assert.equal(session.game.board.waste.length, 3);
});
