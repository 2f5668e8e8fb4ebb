/** @import {Api} from "../api.js" */
import { counted, enumName, withoutScheme } from "../format.js";
import { copyButton } from "../ui/actions.js";
import { badge, h, table, time } from "../ui/dom.js";

/**
 * @param {Api} api
 * @param {pith.Link[]} links
 */
export function linkTable(api, links) {
  const rows = links.map((link) =>
    h(
      "tr",
      "",
      h("td", "", linkSummary(link)),
      h("td", "", badge(enumName(link.state))),
      h("td", "muted", time(link.created_at)),
      totals(api, link),
    ),
  );
  return table("links", ["Link", "State", "Created", "Clicks"], rows);
}

/**
 * A link's key, title and target. The target is plain text, so that no moderator opens one by accident.
 * @param {pith.Link} link
 */
export function linkSummary({ key, title, long_url, short_url }) {
  return h(
    "div",
    "summary",
    h(
      "div",
      "name",
      h("a", { className: "key clip", href: `#/links/${key}` }, `/${key}`),
      copyButton(short_url, withoutScheme(short_url), "bare"),
      title && h("span", { className: "title clip", title }, title),
    ),
    h("p", { className: "muted clip", title: long_url }, long_url),
  );
}

/**
 * Each link's totals take a call of their own, so they fill in after the list shows.
 * @param {Api} api
 * @param {pith.Link} link
 */
function totals(api, { key }) {
  const cell = h("td", { className: "totals", ariaBusy: "true" });
  api
    .stats(key, { group_by: "device" }) // the grouping with the fewest buckets
    .then((stats) =>
      cell.append(
        h("strong", "", counted(stats.total, "click")),
        " ",
        h("span", "muted", counted(stats.bot_clicks, "bot click")),
      ),
    )
    .catch(() => cell.append(h("span", "muted", "Did not load")))
    .finally(() => (cell.ariaBusy = null));
  return cell;
}
