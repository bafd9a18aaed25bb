// Warns before a button or a link leaves a row's page with edits that have not been saved.

const form = document.querySelector("#content-main > form");
let isEdited = false;

form.addEventListener("input", ({ target }) => (isEdited ||= Boolean(target.name)));
form.addEventListener("submit", () => (isEdited = false));
window.addEventListener("beforeunload", (event) => {
  if (isEdited) event.preventDefault();
});
