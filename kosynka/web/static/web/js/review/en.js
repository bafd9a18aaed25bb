/** The review in English. */

export const en = {
  review: "Review",
  title: "Game review",
  endAndReview: "End the game and review it",

  // A heading and its explanation. `{move}` is the number of the move that lost the game.
  findings: {
    won: ["A win", "Well played, though the solver, which sees every card, has a shorter way."],
    atPar: ["A win at par", "The solver, which sees every card, found no shorter one."],
    hopeless: [
      "Lost from the start",
      "You could have done nothing: no play wins this deal by these rules, even with every card known.",
    ],
    mistake: [
      "A mistake that could be seen",
      "The game could be won until move {move}. The hint, which sees only what you saw, would have kept the win open.",
    ],
    badLuck: [
      "Bad luck",
      "Move {move} lost the game, but do not blame yourself: even the hint, which sees only what you saw, has no sure way here.",
    ],
    stillWinnable: [
      "It could still be won",
      "No move of yours lost this game. The winning line goes on from where you stopped.",
    ],
    lostSomewhere: [
      "This deal could be won",
      "Your last position could not. The solver ran out of time before it found the move where that changed.",
    ],
    endUnknown: [
      "This deal could be won",
      "The solver ran out of time on your last position, so you may or may not have had a win left.",
    ],
    dealUnknown: [
      "No way on from the end",
      "Your last position could not be won. The solver ran out of time on whether the deal ever could.",
    ],
    unknown: [
      "Too hard to call",
      "The solver ran out of time: it found no win, and no proof that there is none.",
    ],
  },
  played: "You played",
  better: "Better",
  draw: "Draw from the stock",
  turnOver: "Turn the waste over",
  /** @param {number} count */
  drawsThen: (count) => `Draw ${["once", "twice"][count - 1] ?? `${count} times`}, then `,
  roundThen: "Go round the stock, then ",
  /** @type {(move: number, chance: string) => string} */
  lowest: (move, chance) => `After move ${move} your chances were down to ${chance}.`,
  /** @type {(moves: string, par: number) => string} */
  withPar: (moves, par) => `${moves}, par ${par}`,
  aboutPar: "Par is the shortest win found.",

  // The graph
  chances: "Chances, as they looked",
  aboutChances: "The graph shows how often a good player, who cannot see the hidden cards, wins from each position.",
  aboutShade: "Where it is shaded red, no win was left, however things looked.",
  /** @type {(move: number, chance: string) => string} */
  chanceAt: (move, chance) => `${move ? `After move ${move}` : "At the deal"}: ${chance}`,
  /** @param {number} move */
  move: (move) => `Move ${move}`,
  turningPoint: "The turning point",

  // The winning line
  line: "Line of play",
  yourGame: "Your game",
  winningLine: "Winning line",
  solversWin: "Solver’s win",
  /** @param {string} move */
  next: (move) => `Next: ${move}`,
  /** @param {number} move */
  wonIn: (move) => `Won at move ${move}`,
  noLine: "The solver ran out of time before it had a line to show.",
  hiddenCards: "Hidden cards",

  // Another try
  retry: "Play it again",
  /** @param {number} move */
  fromMove: (move) => `from move ${move}`,
  playOn: "Play on",
  retrying: "Another try at the same cards. It stays off the leaderboards.",
};
