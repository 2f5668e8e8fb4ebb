import { button, h } from "./dom.js";
import { loaded } from "./states.js";

/**
 * A list, a page at a time. Tokens lead only forward, so the trail of those used is kept in the browser's history
 * entry. That way Back and a reload return to the same page, too.
 * @template T
 * @param {(token: string) => Promise<pith.Page<T>>} read
 * @param {(items: T[]) => Node} draw
 * @param {() => Node} drawEmpty
 */
export function paged(read, draw, drawEmpty) {
  /** @type {string[]} */
  let trail = history.state?.trail ?? [];

  /** @param {string[]} tokens */
  async function turnTo(tokens) {
    trail = tokens;
    if (list.element.isConnected) history.replaceState({ trail }, "");
    await list.reload();
  }

  /** @param {string} next */
  function pager(next) {
    const here = trail;
    const turn = (/** @type {string[]} */ tokens) =>
      turnTo(tokens).then(() => list.element.scrollIntoView({ block: "nearest" }));
    const back = Object.assign(
      button("Previous", () => turn(here.slice(0, -1))),
      { disabled: here.length === 0 },
    );
    const forward = Object.assign(
      button("Next", () => turn([...here, next])),
      { disabled: !next },
    );
    return h(
      "nav",
      { className: "pager row", ariaLabel: "Pages" },
      h("span", "muted", `Page ${here.length + 1}`),
      back,
      forward,
    );
  }

  const list = loaded(
    () => read(trail.at(-1) ?? ""),
    ({ items, next }) =>
      h("div", "", items.length > 0 ? draw(items) : drawEmpty(), (next !== "" || trail.length > 0) && pager(next)),
  );
  return { ...list, restart: () => turnTo([]) };
}
