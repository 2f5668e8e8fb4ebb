// What stands in for content that is on its way, missing or broken.
import { ApiError } from "../api.js";
import { sentence } from "../format.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";

export const skeleton = () =>
  h("div", { className: "skeleton", role: "status", ariaLabel: "Loading" }, h("i"), h("i"), h("i"));

/**
 * @param {import("./icons.js").IconName} symbol
 * @param {string} title
 * @param {string} advice
 * @param {Child} [action]
 */
export function empty(symbol, title, advice, action) {
  return h("div", "empty", h("span", "symbol", icon(symbol)), h("h3", "", title), h("p", "muted", advice), action);
}

/**
 * @param {ApiError} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  const final = { LINK_NOT_FOUND: "No such link", NOT_OWNER: "Not your link", WRONG_ROLE: "Not allowed" }[error.reason];
  const element = empty(
    "alert",
    final ?? "This did not load",
    sentence(error.message),
    !final && button("Try again", retry),
  );
  element.role = "alert";
  return element;
}

/**
 * A part of a page that loads by itself. While it reloads, what it showed before stays, dimmed.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => Node} draw
 */
export function loaded(read, draw) {
  const element = h("div", { className: "loaded", tabIndex: -1 }, skeleton());
  let latest = 0;

  async function reload() {
    const turn = ++latest;
    element.ariaBusy = "true";
    let content;
    try {
      content = draw(await read());
    } catch (error) {
      if (isAbort(error)) return;
      content = failure(asApiError(error), reload);
    }
    if (turn !== latest) return;
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(content);
    element.ariaBusy = null;
    if (hadFocus) element.focus({ preventScroll: true });
  }

  reload();
  return { element, reload };
}

/**
 * Tells whether a read ended only because its page was left.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Makes anything that was thrown fit to show. What did not come from the API is logged too.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  reportError(error);
  return new ApiError({ message: `Something went wrong: ${error}` });
}
