/** Contests in English. */

export const en = {
  contests: "Contests",
  contest: "Contest",
  /** @param {string} day */
  contestOf: (day) => `Contest of ${day}`,
  /** @param {string} day */
  challengeOf: (day) => `Challenge of ${day}`,
  about: "Friends play the same secret deals, once each. The server keeps the cards and the clock.",
  none: "You have made or entered no contest yet.",
  open: "Open",
  /** @type {(dealt: number, rounds: number) => string} */
  dealtOf: (dealt, rounds) => `Rounds dealt to you: ${dealt} of ${rounds}`,
  /** @param {number} count */
  entrants: (count) => `${count} ${count === 1 ? "entrant" : "entrants"}`,
  notFound: "There is no such contest here. Its invitation may be cut off: ask for it again.",

  // Making one
  newContest: "New contest",
  make: "Make the contest",
  name: "Name (optional)",
  rounds: "Rounds",
  length: "Open for",
  lengths: { 1: "An hour", 24: "A day", 168: "A week", 720: "30 days" },
  rankedBy: "Ranked by",
  moreTerms: "Help and start time",
  allow: { undo: "Allow undo", hints: "Allow hints", pause: "Stop the clock while a player is away" },
  startsAt: "Start, in your time",
  aboutStart: "Leave it empty to start now.",
  challengeFriend: "Challenge a friend",
  invite: "Invite",
  invitation: "Invitation",
  link: "Link to the contest",
  aboutLink: "Whoever has this link can see the table and enter. It shows no card.",
  aboutChallenge: "Your game stands as your entry, and friends get one try at the same deal. Do not Share the deal as well: that link shows every card.",
  hostTold: "This site has been given the invitation, to pass on.",
  code: "Contest’s code",
  aboutCode: "Other players of this site can also open it in Contests, by this code.",
  haveCode: "Open a contest by its code",
  toContest: "Go to the contest",

  // Its terms
  organiser: "Organiser: ",
  challenger: "Challenger: ",
  /** @type {(left: string, moment: string) => string} */
  startsIn: (left, moment) => `Starts in ${left} (${moment})`,
  /** @type {(left: string, moment: string) => string} */
  closesIn: (left, moment) => `Time left: ${left} (until ${moment})`,
  /** @param {string} moment */
  closedAt: (moment) => `Closed on ${moment}`,
  /** @param {number} count */
  roundCount: (count) => `${count} ${count === 1 ? "round" : "rounds"}`,
  allowed: { undo: "Undo allowed", hints: "Hints allowed", pause: "Pauses allowed" },
  forbidden: { undo: "No undo", hints: "No hints", pause: "No pauses" },
  listedOnly: "Invited players only",
  ranking: {
    time: "Most rounds won comes first, then least time in those wins, then most cards on the foundations.",
    moves: "Most rounds won comes first, then fewest moves in those wins, then most cards on the foundations.",
    score: "The highest score over all rounds comes first.",
  },

  // Playing
  /** @param {number} number */
  round: (number) => `Round ${number}`,
  yourRounds: "Your rounds",
  statuses: { active: "In play", won: "Won", abandoned: "Unfinished" },
  notPlayed: "Not played",
  notListed: "You are not among those who may enter.",
  full: "This contest is full: nobody else can enter.",
  notYet: "The rounds will appear here when it starts.",
  play: "Play",
  nextRound: "Next round",
  oneAttempt: "You have one attempt. Once dealt, this round counts, and cannot be dealt again.",
  clockRuns: "The clock starts with the deal and will not stop, even if you leave or hide this page.",
  clockPauses: "The clock starts with your first move, and stands still while this page is hidden.",
  endsWithContest: "A round that is still in play when the contest closes ends as it stands.",
  ownGameWaits: "Your own game will wait.",
  yourName: "Your name in the table (optional)",
  haveAccount: "I have an account",
  dealRound: "Deal and start",
  roundPlayed: "You have played this round already.",
  /** @param {string} left */
  closesSoon: (left) => `The contest closes in ${left}, and this round with it.`,
  giveUp: "Give up",
  giveUpRound: "Give up this round",
  aboutGivingUp: "The round ends as it stands, and cannot be played again. Its cards on the foundations still count.",

  // The table
  standings: "Standings",
  finalStandings: "Final standings",
  nobody: "Nobody has been dealt a round yet.",
  nobodyCame: "Nobody entered.",
  wins: "Won",
  deleted: "Deleted player",
  playing: "playing",
  /** @type {(cards: number, all: number) => string} */
  cardsUp: (cards, all) => `${cards} of ${all} cards`,
  /** @param {number} count */
  undos: (count) => `undos: ${count}`,
  /** @param {number} count */
  hints: (count) => `hints: ${count}`,
  higher: "Higher places",
  lower: "Lower places",
  replaysLater: "Everyone’s replays open when the contest closes.",
  replaysNow: "Choose a name to watch that player’s replays.",
  outdated: "What you see may be out of date.",
  entrant: "Entrant",
  unranked: "Has no rank: struck out by the organiser, or barred by an administrator.",

  // The organiser's rulings
  close: "Close the contest",
  aboutClosing: "It closes now, for good. Rounds in play end as they stand, nobody else can enter, and everyone’s replays open.",
  strike: "Strike out",
  aboutStriking: "A struck-out entrant stands last, with no rank. You can restore them.",
  restore: "Restore",
  aboutRestoring: "This undoes your own ruling, but not an administrator’s.",
};
