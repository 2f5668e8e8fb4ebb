import { enumName, instant } from "../format.js";
import { linkSummary } from "../links/table.js";
import { verdictButtons } from "../links/verdicts.js";
import { badge, h, ownerLink, page, tabs, time } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { empty } from "../ui/states.js";

const TABS = {
  "#/moderation/reported": "Reported",
  "#/moderation/flagged": "Flagged",
  "#/moderation/blocked": "Blocked",
};

/** @type {Record<string, string>} */
const WHAT_COMES_HERE = {
  reported: "Links that people report wait here for a verdict.",
  flagged: "Links behind a warning page show here, including those of untrusted owners.",
  blocked: "Links that a moderator or a scan blocked show here. Those stopped only by the blocklist do not.",
};

/** @param {Visit} visit */
export function moderationPage({ api, id }) {
  const queue = id || "reported";
  const list = paged(
    (page_token) => api.cases({ queue: `QUEUE_${queue.toUpperCase()}`, page_size: 20, page_token }),
    (cases) => h("ul", "cases", ...cases.map((item) => caseItem(item, verdictButtons(api, item.link, reload)))),
    () => empty("check", `No ${queue} links`, WHAT_COMES_HERE[queue]),
  );
  function reload() {
    list.reload();
  }
  const queues = h("nav", { className: "segments", ariaLabel: "Queues" }, ...tabs(TABS, `#/moderation/${queue}`));
  return page(
    "Moderation",
    h("div", "row spread", h("h1", "", "Moderation"), queues),
    h("section", "card", list.element),
  );
}

/**
 * @param {pith.Case} item
 * @param {HTMLElement[]} buttons
 */
function caseItem({ link, report, scan, moderation }, buttons) {
  const reviews = [
    report && review("Report", report),
    scan && review("Scan", scan),
    moderation && review("Moderator", moderation),
  ];
  return h(
    "li",
    "",
    h(
      "div",
      "stack tight",
      linkSummary(link),
      h(
        "p",
        "facts small muted",
        badge(enumName(link.state)),
        h("span", "", "Owner ", ownerLink(link.owner)),
        h("span", "", "Created ", time(link.created_at)),
      ),
      ...(reviews.some(Boolean)
        ? reviews
        : [h("p", "review muted", "Its owner is untrusted, and nobody has reviewed it yet.")]),
    ),
    h("div", "row", ...buttons),
  );
}

/**
 * @param {string} source
 * @param {pith.Review} opinion
 */
function review(source, { verdict, reason, reviewed_at }) {
  const finding = verdict === "VERDICT_UNSPECIFIED" ? source : `${source}: ${enumName(verdict)}`;
  return h(
    "div",
    "review",
    h("p", "facts small", h("strong", "", finding), h("span", "muted", time(reviewed_at, instant))),
    reason ? h("p", "reason", reason) : h("p", "muted", "No reason was given."),
  );
}
