// A whole Klondike table on kosynka-client. docs/front-end.md explains it, and how to run it.

// `?server=` lets you try it on any server. In your own page, name your server and import it plainly.
const url = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8000";
const { Client, GameSession, PILES } = await import(`${url}/client/v1/index.js`);

const client = new Client({ url, language: "en", namespace: url });
const session = new GameSession(client);

const byId = (id) => document.getElementById(id);
const say = (text) => (byId("message").textContent = text);
const report = (error) => error.name === "AbortError" || say(error.message);
const newElement = (className) =>
  byId("table").appendChild(Object.assign(document.createElement("div"), { className }));

const TOP_ROW = { stock: 0, waste: 1, fC: 3, fD: 4, fH: 5, fS: 6 };
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

function place(element, pile, index) {
  element.style.setProperty("--x", TOP_ROW[pile] ?? pile[1] - 1);
  element.style.setProperty("--y", pile in TOP_ROW ? 0 : 21 + index * 5);
  element.style.zIndex = index;
  element.dataset.pile = pile;
}

for (const pile of PILES) place(newElement("slot"), pile, 0);
// One element for each key. CSS animates it when the card with that key moves.
const elements = session.getState().cards.map(() => newElement("card"));

session.subscribe(({ cards, can, hint, game, trouble, pending }) => {
  for (const { key, card, pile, index } of cards) {
    place(elements[key], pile, index);
    elements[key].dataset.card = card ?? "";
    elements[key].textContent = card ? card[0].replace("T", "10") + SUITS[card[1]] : "";
    elements[key].classList.toggle("hinted", card !== null && card === hint?.move?.card);
  }
  for (const name of ["undo", "redo", "hint", "collect"]) byId(name).disabled = !can[name];
  if (trouble) say(`Waiting for the server, with ${pending.length} unsent moves…`);
  else if (game?.status === "won") say(`You won in ${game.moves} moves!`);
  else if (hint) say(hint.message);
  else if (byId("message").textContent.startsWith("Waiting")) say("");
});
session.on("opened", () => say(""));
session.on("queued", () => say(""));
session.on("refused", () => say("That move cannot be made."));
session.on("dropped", ({ gestures }) => say(`Moves that were not played: ${gestures.length}.`));

setInterval(() => {
  const time = new Date(session.elapsedMs()).toISOString().slice(11, 19);
  byId("counters").textContent = `${time} · Moves: ${session.game?.moves ?? 0}`;
}, 250);

// A press becomes a drag once it has moved a few pixels. Otherwise it is a tap.
byId("table").onpointerdown = ({ target, clientX, clientY }) => {
  const { card, pile } = target.dataset;
  if (pile === "stock") return void session.draw();
  if (!card) return;
  const { cards, piles } = session.getState();
  const run = piles[pile].slice(piles[pile].indexOf(card));
  const held = cards.filter((each) => run.includes(each.card)).map(({ key }) => elements[key]);
  let isDrag = false;
  const shift = (translate) =>
    held.forEach((element) => {
      element.style.translate = translate;
      element.classList.toggle("held", translate !== "");
    });
  onpointermove = (event) => {
    const [dx, dy] = [event.clientX - clientX, event.clientY - clientY];
    isDrag ||= Math.hypot(dx, dy) > 8;
    if (isDrag) shift(`${dx}px ${dy}px`);
  };
  onpointerup = onpointercancel = (event) => {
    onpointermove = onpointerup = onpointercancel = null;
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const to = under.find((element) => !held.includes(element))?.dataset.pile;
    shift("");
    if (event.type === "pointercancel") return;
    if (!isDrag) session.tap(card);
    else if (to && to !== pile) session.drag(card, to);
  };
};

byId("undo").onclick = () => session.undo();
byId("redo").onclick = () => session.redo();
byId("collect").onclick = () => session.collect();
byId("hint").onclick = () => session.hint().catch(report);
byId("deal").onclick = () =>
  session.deal({ kind: "winnable" }, { mayEnd: () => confirm("End this game?") }).catch(report);

const open = () => session.open({ kind: "winnable" }).catch(report);
session.on("endedElsewhere", open);
client.on("playerChanged", open);
open();
