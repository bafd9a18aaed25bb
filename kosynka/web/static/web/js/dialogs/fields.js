/** Forms and their fields. */

import { Problem } from "../api/client.js";
import { byId, el, setAttributes } from "../page/dom.js";
import { closeDialog, runTask, stickyActions } from "./dialog.js";
/** @import { Attributes, Child } from "../page/dom.js" */

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, string> | [string, string][]} labels Keyed by value.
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
 * @param {Element} container
 * @param {string} name
 * @param {string | number} value
 */
export function choose(container, name, value) {
  for (const input of container.querySelectorAll("input")) {
    if (input.name === name) input.checked = input.value === String(value);
  }
}

/**
 * @param {string} name As in the API, so that an error is shown beside its field.
 * @param {string} label
 * @param {Attributes} attributes With `rows`, it is a textarea.
 * @param {string} [help]
 */
export function field(name, label, attributes, help) {
  const id = `field-${name}`;
  const tag = attributes.rows ? "textarea" : "input";
  const described = { id, name, "aria-describedby": `${id}-help ${id}-error` };
  return el(
    "div",
    { class: "field" },
    el("label", { for: id }, label),
    el(tag, { ...described, required: true, autocapitalize: "none", ...attributes }),
    el("p", { id: `${id}-error`, class: "error", "aria-live": "assertive" }),
    el("p", { id: `${id}-help`, class: "note" }, help),
  );
}

/** @param {HTMLFormElement} element */
export function valuesOf(element) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} checked
 * @param {string} [value]
 */
export function checkbox(name, label, checked, value = "true") {
  const input = el("input", { type: "checkbox", name, value, checked });
  return el("label", { class: "checkbox" }, input, label);
}

/**
 * Fields that are folded away under a label.
 * @param {string} label
 * @param {boolean} open
 * @param {Child[]} fields
 */
export const folded = (label, open, ...fields) =>
  el("details", { open }, el("summary", {}, label), el("fieldset", {}, ...fields));

/**
 * A form with no button, whose choices take effect at once.
 * @param {string} variant
 * @param {Child[]} fields
 * @param {(values: Record<string, string>) => unknown} onChange
 */
export function liveForm(variant, fields, onChange) {
  const element = el("form", { class: variant }, ...fields);
  element.addEventListener("change", () => onChange(valuesOf(element)));
  element.addEventListener("submit", (event) => event.preventDefault());
  return element;
}

/**
 * A form that stays open, with what was typed, until `submit` succeeds.
 * @param {Child[]} fields
 * @param {string} label The button's text.
 * @param {(values: Record<string, string>, closed: AbortSignal) => Promise<unknown>} submit
 * @param {{variant?: "primary" | "danger", autofocus?: boolean}} [options]
 */
export function form(fields, label, submit, { variant = "primary", autofocus = true } = {}) {
  const send = el("button", { class: variant }, label);
  const element = el("form", {}, ...fields, stickyActions(send));
  element.querySelector(".field input")?.toggleAttribute("data-autofocus", autofocus);

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (!element.reportValidity()) return;
    runTask(async (closed) => {
      showErrors(element, {});
      try {
        await submit(valuesOf(element), closed);
        if (element.isConnected) closeDialog();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        const errors =
          error.code === "username_taken" ? { username: [error.message] } : error.errors;
        if (!showErrors(element, errors)) throw error;
      }
    });
  }

  // A frame that is sandboxed without `allow-forms` never fires `submit`. Enter clicks the button.
  send.addEventListener("click", onSubmit);
  element.addEventListener("submit", onSubmit);
  element.addEventListener(
    "invalid",
    ({ target }) => unfold(/** @type {Element} */ (target)),
    true,
  );
  return element;
}

/** @param {Element} input */
const unfold = (input) => input.closest("details")?.setAttribute("open", "");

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
    byId(`${input.id}-error`).textContent = errors[input.name]?.join(" ") ?? "";
  }
  const first = inputs.find(({ name }) => name in errors);
  if (first) unfold(first);
  first?.focus();
  return first !== undefined;
}
