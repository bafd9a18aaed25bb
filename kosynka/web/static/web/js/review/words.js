/** What players read in a review, in English and Russian. */

import { translated } from "../words/language.js";

const en = {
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
  /** @param {string} moves */
  unfinishedAfter: (moves) => `Unfinished after ${moves}.`,
  /** @param {string} moves */
  shortestWin: (moves) => `The shortest win found takes ${moves}.`,

  // The graph
  chances: "Chances, as they looked",
  aboutChances: "The graph shows how often a good player, who cannot see the hidden cards, wins from each position.",
  aboutShade: "Where it is shaded red, no win was left, however things looked.",
  /** @type {(move: number, chance: string) => string} */
  chanceAt: (move, chance) => `${move ? `After move ${move}` : "At the deal"}: ${chance}`,
  /** @param {number} move */
  move: (move) => `Move ${move}`,
  turningPoint: "The turning point",
  shade: "no win left",
  luckiest: "Luckiest",
  unluckiest: "Unluckiest",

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
  retrying: "Another try at the same cards. It stays off the leaderboards, and Hint shows the moves that win.",
};

/** @type {typeof en} */
const ru = {
  review: "Разбор",
  title: "Разбор партии",
  endAndReview: "Закончить игру и разобрать",

  findings: {
    won: ["Пасьянс сошёлся", "Хорошая игра, хотя решатель, который видит все карты, знает путь короче."],
    atPar: ["Эталонная победа", "Решатель видит все карты, но пути короче не нашёл."],
    hopeless: [
      "Раздача не сходилась",
      "Вы ничего не могли сделать: по этим правилам её не собрать, даже зная все карты.",
    ],
    mistake: [
      "Ошибку можно было заметить",
      "До хода {move} пасьянс сходился. Подсказка видит то же, что и вы, но победу бы здесь не упустила.",
    ],
    badLuck: [
      "Не повезло",
      "Ход {move} погубил игру, но не вините себя: даже подсказка, видя то же, что и вы, не знает здесь верного пути.",
    ],
    stillWinnable: [
      "Ещё можно было выиграть",
      "Ни один ваш ход не погубил игру. Путь к победе начинается там, где вы остановились.",
    ],
    lostSomewhere: [
      "Раздача сходилась",
      "А ваша последняя позиция — уже нет. Решатель не успел найти ход, на котором это изменилось.",
    ],
    endUnknown: [
      "Раздача сходилась",
      "Решатель не успел оценить вашу последнюю позицию: неизвестно, оставалась ли в ней победа.",
    ],
    dealUnknown: [
      "В конце выхода не было",
      "Из последней позиции не выиграть. Сходилась ли сама раздача, решатель выяснить не успел.",
    ],
    unknown: [
      "Слишком трудная раздача",
      "Решатель не успел ни найти победу, ни доказать, что её нет.",
    ],
  },
  played: "Ваш ход",
  better: "Лучше",
  draw: "Взять из колоды",
  turnOver: "Перевернуть сброс",
  drawsThen: (count) => `Взять из колоды${count > 1 ? ` ×${count}` : ""}, затем `,
  roundThen: "Пройти колоду по кругу, затем ",
  lowest: (move, chance) => `После хода ${move} ваши шансы падали до ${chance}.`,
  withPar: (moves, par) => `${moves}, эталон ${par}`,
  aboutPar: "Эталон — кратчайшая найденная победа.",
  unfinishedAfter: (moves) => `Не собрано, ${moves}.`,
  shortestWin: (moves) => `В кратчайшей найденной победе ${moves}.`,

  chances: "Видимые шансы",
  aboutChances: "График показывает, как часто из каждой позиции выигрывает хороший игрок, не видящий закрытых карт.",
  aboutShade: "Там, где он закрашен красным, победы уже не было, как бы ни выглядела позиция.",
  chanceAt: (move, chance) => `${move ? `После хода ${move}` : "В начале"}: ${chance}`,
  move: (move) => `Ход ${move}`,
  turningPoint: "Решающий момент",
  shade: "победы уже нет",
  luckiest: "Повезло",
  unluckiest: "Не повезло",

  line: "Ход игры",
  yourGame: "Ваша игра",
  winningLine: "Путь к победе",
  solversWin: "Игра решателя",
  next: (move) => `Дальше: ${move}`,
  wonIn: (move) => `Победа на ходу ${move}`,
  noLine: "Решатель не успел построить путь к победе.",
  hiddenCards: "Закрытые карты",

  retry: "Переиграть",
  fromMove: (move) => `с хода ${move}`,
  playOn: "Доиграть",
  retrying: "Ещё одна попытка на тех же картах. В рейтинг она не идёт, а подсказка покажет путь к победе.",
};

export const reviewWords = translated(en, ru);
