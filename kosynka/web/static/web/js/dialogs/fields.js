/** Forms and their fields. */

import { Problem } from "../api/http.js";
import { byId, el, setAttributes } from "../page/dom.js";
import { closeDialog, errands, pinned } from "./dialog.js";
/** @import { Attributes, Child } from "../page/dom.js" */

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, string> | [string, string][]} labels By value.
 * @param {string | number} chosen
 */
export function choice(name, legend, labels, chosen) {
  const options = (Array.isArray(labels) ? labels : Object.entries(labels)).map(
    ([value, label]) => {
      const input = el("input", { type: "radio", name, value, checked: value === String(chosen) });
      return el("label", {}, input, label);
    },
  );
  return el("fieldset", {}, el("legend", {}, legend), el("div", { class: "choice" }, ...options));
}

/**
 * @param {string} name The API's name, so that its errors find their field.
 * @param {string} label
 * @param {Attributes} attributes With `rows`, it takes several lines.
 * @param {string} [help]
 */
export function field(name, label, attributes, help) {
  const id = `field-${name}`;
  const tag = attributes.rows ? "textarea" : "input";
  const described = { id, name, "aria-describedby": `${id}-help ${id}-fault` };
  return el(
    "div",
    { class: "field" },
    el("label", { for: id }, label),
    el(tag, { ...described, required: true, autocapitalize: "none", ...attributes }),
    el("p", { id: `${id}-fault`, class: "fault", "aria-live": "assertive" }),
    el("p", { id: `${id}-help`, class: "note" }, help),
  );
}

/** @param {HTMLFormElement} element */
export function valuesOf(element) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
}

/**
 * A form that stays open, with what was typed, until `submit` succeeds.
 * @param {Child[]} fields
 * @param {string} label The button's.
 * @param {(values: Record<string, string>, closed: AbortSignal) => Promise<unknown>} submit
 * @param {"primary" | "danger"} [look]
 */
export function form(fields, label, submit, look = "primary") {
  const { fault, run } = errands();
  const send = el("button", { class: look }, label);
  const element = el("form", {}, ...fields, pinned(fault, send));
  element.querySelector(".field input")?.setAttribute("data-autofocus", "");
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    run(async (closed) => {
      showErrors(element, {});
      try {
        await submit(valuesOf(element), closed);
        if (element.isConnected) closeDialog();
      } catch (error) {
        if (!(error instanceof Problem && showErrors(element, error.errors))) throw error;
      }
    });
  });
  return element;
}

/**
 * Returns whether any field had an error to show.
 * @param {HTMLFormElement} element
 * @param {Record<string, string[]>} errors
 */
function showErrors(element, errors) {
  if (!element.isConnected) return false;
  const fields = [...element.querySelectorAll("input"), ...element.querySelectorAll("textarea")];
  const inputs = fields.filter(({ id }) => id);
  for (const input of inputs) {
    setAttributes(input, { "aria-invalid": input.name in errors && "true" });
    byId(`${input.id}-fault`).textContent = errors[input.name]?.join(" ") ?? "";
  }
  const first = inputs.find(({ name }) => name in errors);
  first?.focus();
  return first !== undefined;
}
