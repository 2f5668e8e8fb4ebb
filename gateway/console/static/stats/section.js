import { count, timeZone } from "../format.js";
import { h } from "../ui/dom.js";
import { empty, loaded } from "../ui/states.js";
import { BREAKDOWNS, breakdownCard } from "./breakdown.js";
import { chart } from "./chart.js";
import { RANGES, toBars } from "./ranges.js";

/**
 * A link's clicks, over a range that the viewer picks.
 * @param {import("../api.js").Api} api
 * @param {pith.Link} link
 */
export function statsSection(api, link) {
  let chosen = "All time";

  const content = loaded(async () => {
    const range = RANGES[chosen](link);
    const [series, ...breakdowns] = await Promise.all(
      [range, ...BREAKDOWNS].map(({ group_by }) =>
        api.stats(link.key, { from: range.from, group_by, time_zone: timeZone }),
      ),
    );
    return { range, series, breakdowns };
  }, draw);

  const choices = Object.keys(RANGES).map((name) => {
    const onclick = () => {
      chosen = name;
      for (const choice of choices) choice.ariaPressed = String(choice.textContent === name);
      content.reload();
    };
    return h("button", { type: "button", ariaPressed: String(name === chosen), onclick }, name);
  });
  const picker = h("div", { className: "segments", role: "group", ariaLabel: "Range" }, ...choices);
  return h("section", "stack", h("div", "row spread", h("h2", "", "Clicks"), picker), content.element);
}

/** @param {{range: import("./ranges.js").Range, series: pith.Stats, breakdowns: pith.Stats[]}} stats */
function draw({ range, series, breakdowns }) {
  const figures = h(
    "dl",
    "figures",
    figure("Clicks", series.total, "by people"),
    figure("Visitors", series.unique_visitors, "an estimate, over whole UTC days"),
    figure("Bot clicks", series.bot_clicks, "crawlers, previews and scripts"),
  );
  if (Number(series.total) === 0) {
    return h(
      "div",
      "card",
      figures,
      empty(
        "chart",
        "No clicks by people in this range",
        "A click shows here within seconds. Pick the range again to refresh.",
      ),
    );
  }
  const { unit, bars } = toBars(series.buckets, range);
  const caption = `Clicks by ${unit} (${timeZone.replaceAll("_", " ")})`;
  return h(
    "div",
    "stack",
    h("div", "card", figures, h("figure", "padded", chart(bars, caption), h("figcaption", "small muted", caption))),
    h("div", "breakdowns", ...BREAKDOWNS.map((breakdown, i) => breakdownCard(breakdown, breakdowns[i]))),
  );
}

/**
 * @param {string} name
 * @param {pith.Count} value
 * @param {string} note
 */
const figure = (name, value, note) =>
  h("div", "", h("dt", "", name), h("dd", "value", count(value)), h("dd", "note small muted", note));
