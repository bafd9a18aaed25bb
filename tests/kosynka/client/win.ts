// Wins a game by the solver's moves, with no cast. The program ends without `close()`.
import { Client, GameSession, type Move } from "kosynka-client";

declare const process: { argv: string[] };

const client = new Client({ url: process.argv[2] });
const session = new GameSession(client);
session.on("dropped", ({ gestures }) => console.log("dropped", gestures));

const { id } = await session.open({ kind: "winnable" });
const { solution } = await client.call<{ solution: Move[] }>("POST", `games/${id}/analysis/`);
for (const { card, to } of solution) {
  const play = () => (card ? session.drag(card, to) : session.draw());
  if (play()) continue;
  await session.settled(); // a card that the move needs has yet to turn up
  if (!play()) throw new Error(`${card} to ${to} was refused`);
}
await session.settled();
const { total } = await client.call<{ total: { won: number } }>("GET", "me/stats/");
console.log(session.getState().game?.status, total.won);
