// Steps through a game without reloading its page. The server draws every position.

const replay = document.getElementById("replay");
const view = replay.querySelector(".view");
const slider = replay.querySelector("input[type=range]");
const playButton = replay.querySelector("button");
const last = Number(slider.max);
const PLAY_MS = 400;

let shown = slider.valueAsNumber;
let loading = false;
let player = null;

function go(where) {
  const at = slider.valueAsNumber;
  slider.value = { first: 0, previous: at - 1, next: at + 1, last }[where] ?? where;
  catchUp();
}

// One request at a time, always for the latest step asked for.
async function catchUp() {
  if (loading) return;
  loading = true;
  while (shown !== slider.valueAsNumber) {
    const step = slider.valueAsNumber;
    const answer = await fetch(replay.dataset.table + queryAt(step)).catch(() => null);
    if (!answer?.ok || answer.redirected) {
      location.search = queryAt(step); // the whole page will say what is wrong
      return;
    }
    const scrolled = view.querySelector(".log").scrollTop;
    view.innerHTML = await answer.text();
    view.querySelector(".log").scrollTop = scrolled;
    shown = step;
    revealCurrentLine();
  }
  loading = false;
  history.replaceState(null, "", queryAt(shown));
  // A ruling comes back to this step.
  for (const button of document.querySelectorAll("button[form=act]")) {
    button.formAction = new URL(queryAt(shown), button.formAction);
  }
}

function queryAt(step) {
  const query = new URLSearchParams(location.search);
  query.set("step", step);
  return `?${query}`;
}

function revealCurrentLine() {
  const log = view.querySelector(".log");
  const top = log.querySelector("[aria-current]")?.offsetTop ?? 0;
  if (top < log.scrollTop + 40 || top > log.scrollTop + log.clientHeight - 40) {
    log.scrollTop = top - log.clientHeight / 2;
  }
}

function setPlaying(playing) {
  clearInterval(player);
  player = playing ? setInterval(() => (shown < last ? go("next") : setPlaying(false)), PLAY_MS) : null;
  playButton.setAttribute("aria-pressed", playing);
  if (playing && shown === last) go("first");
}

replay.addEventListener("click", (event) => {
  const link = event.target.closest(".log tr")?.querySelector("a") ?? event.target.closest("[data-go]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(link.dataset.go);
});
document.addEventListener("keydown", (event) => {
  const where = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (where && !event.altKey && !event.metaKey && !event.target.matches("input")) go(where);
});
slider.addEventListener("input", catchUp);
playButton.addEventListener("click", () => setPlaying(!player));
slider.hidden = playButton.hidden = false;
revealCurrentLine();
