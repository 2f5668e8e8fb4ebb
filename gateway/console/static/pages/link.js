import { enumName, instant, withoutScheme } from "../format.js";
import { historyCard } from "../links/history.js";
import { qrDownloads, qrImage } from "../links/qr.js";
import { isAdmin, mayWrite } from "../session.js";
import { statsSection } from "../stats/section.js";
import { copyButton, toast } from "../ui/actions.js";
import { ask } from "../ui/dialog.js";
import { badge, button, h, ownerLink, page, time } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loaded } from "../ui/states.js";

/** @type {Partial<Record<pith.State, string>>} */
const NOTICES = {
  STATE_FLAGGED: "Visitors see a warning page before they go on to the target.",
  STATE_BLOCKED: "Visitors are told that this link was blocked.",
  STATE_DISABLED: "Visitors are told that this link was disabled. Its key is never used again.",
  STATE_EXPIRED: "Visitors are told that this link has expired.",
};

/** @param {Visit} visit */
export function linkPage(visit) {
  const { api, caller, id: key } = visit;
  const content = loaded(
    () => api.link(key),
    (link) =>
      h(
        "div",
        "stack",
        overview(visit, link, reload),
        statsSection(api, link),
        isAdmin(caller) && historyCard(api, link, reload),
      ),
  );
  function reload() {
    content.reload();
  }
  return page(`/${key}`, h("a", { className: "back", href: "#/" }, icon("back"), "Links"), content.element);
}

/**
 * @param {Visit} visit
 * @param {pith.Link} link
 * @param {() => void} onChange
 */
function overview({ api, caller }, link, onChange) {
  const notice = NOTICES[link.state];
  const mayDisable = mayWrite(caller) && link.state !== "STATE_DISABLED";
  return h(
    "section",
    "card overview",
    h(
      "div",
      "stack tight",
      h("div", "row", h("h1", "short-url", withoutScheme(link.short_url)), badge(enumName(link.state))),
      link.title && h("p", "title", link.title),
      h("p", "target muted", link.long_url),
      h(
        "p",
        "facts small muted",
        h("span", "", "Created ", time(link.created_at, instant)),
        h("span", "", ...(link.expires_at ? ["Expiry ", time(link.expires_at, instant)] : ["No expiry"])),
        link.owner !== caller.owner && h("span", "", "Owner ", ownerLink(link.owner)),
      ),
      notice && h("p", "notice", notice),
      h(
        "div",
        "row",
        copyButton(link.short_url, "the link", "primary"),
        ...qrDownloads(api, link),
        mayDisable && button("Disable", () => askToDisable(api, link, onChange), "danger"),
      ),
    ),
    qrImage(api, link),
  );
}

/**
 * @param {import("../api.js").Api} api
 * @param {pith.Link} link
 * @param {() => void} done
 */
function askToDisable(api, { key }, done) {
  ask({
    title: `Disable /${key}?`,
    body: [
      h(
        "p",
        "",
        "It stops redirecting at once, wherever it was shared or printed. This can't be undone, and the key can't be used again.",
      ),
    ],
    action: "Disable for good",
    act: () => api.disable(key).then(() => toast(`/${key} is disabled`)),
    done,
  });
}
