// A bar chart in plain elements, which CSS fits to any width.
/** @import {Bar} from "./ranges.js" */
import { counted, shortCount } from "../format.js";
import { h } from "../ui/dom.js";

const GRID_STEPS = 4;
const MAX_TICKS = 8;

/**
 * @param {Bar[]} bars at least one
 * @param {string} label
 */
export function chart(bars, label) {
  const step = roundStep(Math.max(...bars.map((bar) => bar.clicks)) / GRID_STEPS);
  const scale = Array.from({ length: GRID_STEPS + 1 }, (_, i) => h("span", "", shortCount((GRID_STEPS - i) * step)));
  const tickEvery = Math.ceil(bars.length / MAX_TICKS);
  const columns = bars.map(({ clicks, tick }, i) => {
    const nth = (i - Math.floor(tickEvery / 2)) / tickEvery;
    const column = h(
      "div",
      "column",
      clicks > 0 && h("i"),
      Number.isInteger(nth) && h("span", nth % 2 ? "tick minor" : "tick", tick),
    );
    column.style.setProperty("--share", String(clicks / (step * GRID_STEPS)));
    return column;
  });
  const plot = h("div", { className: "plot", ariaLabel: label }, ...columns);
  explore(plot, columns, bars);
  return h("div", "chart", h("div", { className: "scale", ariaHidden: "true" }, ...scale), plot);
}

/**
 * The smallest round, whole number that is at least this much.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 1.5, 2, 3, 4, 5, 6, 8].map((n) => n * power).find((n) => n >= least && Number.isInteger(n)) ?? 10 * power;
}

/**
 * Lets a pointer or the arrow keys pick a bar. To a screen reader the plot is a slider that speaks each bar's value.
 * @param {HTMLElement} plot
 * @param {HTMLElement[]} columns
 * @param {Bar[]} bars
 */
function explore(plot, columns, bars) {
  const last = bars.length - 1;
  const tip = plot.appendChild(h("div", "tip"));
  let picked = last;

  /** @param {number} index */
  function pick(index) {
    columns[picked].classList.remove("picked");
    picked = Math.min(Math.max(index, 0), last);
    columns[picked].classList.add("picked");
    const { name, clicks } = bars[picked];
    tip.replaceChildren(h("strong", "", counted(clicks, "click")), name);
    tip.style.setProperty("--along", String((picked + 0.5) / bars.length));
    plot.ariaValueNow = String(picked);
    plot.ariaValueText = `${name}: ${counted(clicks, "click")}`;
  }

  Object.assign(plot, { role: "slider", tabIndex: 0, ariaValueMin: "0", ariaValueMax: String(last) });
  columns.forEach((column, i) => (column.onpointerenter = () => pick(i)));
  plot.onkeydown = (event) => {
    const index = { ArrowLeft: picked - 1, ArrowRight: picked + 1, Home: 0, End: last }[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    pick(index);
  };
  pick(last);
}
