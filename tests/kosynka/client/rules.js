/** Reads games that the server's rules have played, and prints where the library disagrees. */

import { readFileSync } from "node:fs";

import * as rules from "../../../kosynka/web/static/client/rules.js";
import { isDeadEnd } from "../../../kosynka/web/static/web/js/game/dead-end.js";

const { afterGesture, movesOf, PILES, positionOf, stockMove, UNDEALT } = rules;
const { games = [], lastPasses = [] } = JSON.parse(readFileSync(0, "utf8"));

const shape = ({ piles, turnOversLeft }) =>
  JSON.stringify([turnOversLeft, PILES.map((pile) => piles[pile])]);
// The sort is stable, so it keeps the order in which a tap tries each card's moves.
const listed = (moves) =>
  JSON.stringify(moves.sort((a, b) => String(a.card).localeCompare(String(b.card))));

const faults = [];
for (const game of games) {
  const positions = game.map((state, at) =>
    positionOf(state, { line: game.slice(0, at).map(({ step }) => step), undone: [] }),
  );
  positions.forEach((position, at) => {
    const { piles, turnOversLeft } = position;
    const own = listed([...movesOf(piles), stockMove(piles, turnOversLeft)].filter(Boolean));
    if (own !== listed(game[at].legal)) faults.push([own, listed(game[at].legal)]);
    if (at === 0) return;
    const back = afterGesture(position, { kind: "undo" });
    if (shape(back) !== shape(positions[at - 1])) faults.push(["undo", shape(position)]);
    const forward = afterGesture(back, { kind: "redo" });
    if (shape(forward) !== shape(position)) faults.push(["redo", shape(position)]);
  });
  const start = afterGesture(positions.at(-1), { kind: "undo", toMove: 0 });
  if (shape(start) !== shape(positions[0])) faults.push(["restart", shape(start)]);
}
const deadEnds = lastPasses.map((piles) =>
  isDeadEnd({ piles: { ...UNDEALT, stock: [], ...piles }, turnOversLeft: 0 }),
);
console.log(JSON.stringify({ faults, deadEnds }));
