import { capitalized, count } from "../format.js";
import { button, cardHeader, h } from "../ui/dom.js";

const SHOWN_AT_FIRST = 6;
const GEO_CREDIT = "This site or product includes IP2Location LITE data available from http://www.ip2location.com.";

const regions = new Intl.DisplayNames("en", { type: "region" });
const percents = new Intl.NumberFormat(undefined, { style: "percent" });

/** @typedef {{group_by: string, title: string, name: (label: string) => string, credit?: string}} Breakdown */

/** @type {Breakdown[]} */
export const BREAKDOWNS = [
  {
    group_by: "country",
    title: "Countries",
    name: (code) => (/^[A-Z]{2}$/.test(code) && regions.of(code)) || capitalized(code),
    credit: GEO_CREDIT,
  },
  {
    group_by: "referrer",
    title: "Referrers",
    name: (host) => (["direct", "unknown", "other"].includes(host) ? capitalized(host) : host),
  },
  { group_by: "device", title: "Devices", name: capitalized },
  { group_by: "browser", title: "Browsers", name: capitalized },
];

/**
 * @param {Breakdown} breakdown
 * @param {pith.Stats} stats
 */
export function breakdownCard({ title, name, credit }, { buckets, total }) {
  const rows = buckets.map(({ label, clicks }) => {
    const share = Number(clicks) / Number(total);
    const row = h(
      "li",
      "",
      h("span", { className: "label clip", title: label }, name(label)),
      h("strong", "", count(clicks)),
      h("span", "muted", percents.format(share)),
    );
    row.style.setProperty("--share", String(share));
    return row;
  });
  const list = h("ol", { tabIndex: -1 }, ...rows.slice(0, SHOWN_AT_FIRST));
  const more = button(
    `Show all ${rows.length}`,
    () => {
      list.replaceChildren(...rows);
      list.focus({ preventScroll: true });
      more.remove();
    },
    "quiet",
  );
  return h(
    "section",
    { className: "card breakdown", ariaLabel: title },
    cardHeader(title, rows.length > SHOWN_AT_FIRST && more),
    list,
    credit && h("p", "credit muted", credit),
  );
}
