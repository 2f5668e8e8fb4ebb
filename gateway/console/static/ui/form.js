// Forms whose errors appear beside the field at fault. A control's name is its field's name in the API.
import { ApiError } from "../api.js";
import { sentence } from "../format.js";
import { h } from "./dom.js";
import { asApiError, isAbort } from "./states.js";

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${control.name}`;
  const problem = h("p", { className: "problem", id: `${control.id}-problem`, role: "alert" });
  control.setAttribute("aria-describedby", problem.id);
  return h(
    "div",
    "field",
    h("label", { htmlFor: control.id }, label, hint && h("span", "hint", ` ${hint}`)),
    control,
    problem,
  );
}

/**
 * An input for text that is not prose, which the browser should neither correct nor complete.
 * @param {string} name
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function literalInput(name, properties) {
  return h("input", { name, autocomplete: "off", autocapitalize: "none", spellcheck: false, ...properties });
}

/**
 * @param {string} name
 * @param {string} label
 */
export function checkbox(name, label) {
  const input = h("input", { type: "checkbox", name });
  return { input, element: h("label", "check", input, label) };
}

/**
 * @param {string} label
 * @param {string} [look]
 */
export const submitButton = (label, look = "primary") =>
  h("button", { type: "submit", className: `button ${look}` }, label);

/**
 * What a submit handler throws to complain about a field by itself.
 * @param {string} name
 * @param {string} message
 */
export const fieldError = (name, message) =>
  new ApiError({ message, details: [{ reason: "INVALID_VALUE", metadata: { field: name } }] });

/**
 * @param {string} className
 * @param {() => Promise<void>} submit
 * @param {Child[]} children
 */
export function form(className, submit, ...children) {
  const general = h("p", { className: "problem general", role: "alert" });
  const element = h("form", { className, noValidate: true }, ...children, general);
  const clear = () => {
    for (const problem of element.querySelectorAll(".problem")) problem.textContent = "";
    for (const control of element.elements) control.ariaInvalid = null;
  };
  element.addEventListener("input", clear);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    clear();
    try {
      await submit();
    } catch (error) {
      if (!isAbort(error)) complain(element, general, asApiError(error));
    }
    element.ariaBusy = null;
  });
  return element;
}

/**
 * @param {HTMLFormElement} element
 * @param {HTMLElement} general where a problem goes that is no field's
 * @param {ApiError} error
 */
function complain(element, general, { field: name, message }) {
  const control = element.elements.namedItem(name);
  if (!(control instanceof HTMLElement) || !control.nextElementSibling) {
    general.textContent = sentence(message);
    return;
  }
  // The API opens with its own name for the field, which people have not seen, and may go on to quote the value.
  const plain = message.replace(`${name} "`, '"').replace(new RegExp(`^${name} `), "This ");
  control.nextElementSibling.textContent = sentence(plain);
  control.ariaInvalid = "true";
  control.focus();
}
