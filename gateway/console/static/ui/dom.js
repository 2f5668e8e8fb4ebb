import { date, instant } from "../format.js";

/**
 * Makes an element. Every string among its children becomes text, so nothing that a user wrote is parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} [properties] a string is the element's class
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} id one of index.html's */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} title for the browser's tab
 * @param {Child[]} children
 */
export function page(title, ...children) {
  const element = h("div", "stack", ...children);
  element.dataset.title = title;
  return element;
}

/**
 * @param {string} title
 * @param {Child[]} tools what stands to the right of the title
 */
export const cardHeader = (title, ...tools) => h("header", "", h("h2", "", title), h("div", "row", ...tools));

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [look] primary, danger or quiet
 */
export const button = (label, onclick, look = "") =>
  h("button", { type: "button", className: `button ${look}`, onclick }, label);

/**
 * @param {Record<string, string>} labels by address
 * @param {string} current
 */
export function tabs(labels, current) {
  return Object.entries(labels).map(([href, label]) =>
    h("a", { href, ariaCurrent: href === current ? "page" : null }, label),
  );
}

/**
 * @param {string} className
 * @param {string[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function table(className, headings, rows) {
  const head = h("tr", "", ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  return h("table", className, h("thead", "", head), h("tbody", "", ...rows));
}

/**
 * @param {pith.Instant} at
 * @param {(at: pith.Instant) => string} [format]
 */
export const time = (at, format = date) => h("time", { dateTime: at, title: instant(at) }, format(at));

/** @param {string} name a state, a verdict or a key's standing, each of which has a colour */
export const badge = (name) => h("span", `badge ${name}`, name);

/** @param {string} owner */
export const ownerLink = (owner) => h("a", { href: `#/?${new URLSearchParams({ owner })}` }, h("bdi", "", owner));
