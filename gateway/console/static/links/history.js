import { instant } from "../format.js";
import { cardHeader, h, table, time } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { verdictButtons } from "./verdicts.js";

/**
 * For admins: the verdicts to give a link, and who has done what to it.
 * @param {import("../api.js").Api} api
 * @param {pith.Link} link
 * @param {() => void} onChange
 */
export function historyCard(api, link, onChange) {
  const events = paged(
    (page_token) => api.auditEvents({ key: link.key, page_size: 20, page_token }),
    (items) => table("events", ["Action", "Reason", "By", "When"], items.map(row)),
    () => h("p", "no-events muted", "Nobody has reported or moderated this link."),
  );
  return h("section", "card", cardHeader("Moderation", ...verdictButtons(api, link, onChange)), events.element);
}

/** @param {pith.AuditEvent} event */
function row({ action, reason, actor, occurred_at }) {
  return h(
    "tr",
    "",
    h("td", "", h("span", "badge", action)),
    h("td", "", reason),
    h("td", "muted", actor),
    h("td", "muted", time(occurred_at, instant)),
  );
}
