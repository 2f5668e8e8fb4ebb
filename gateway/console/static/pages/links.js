import { csvButton } from "../links/csv.js";
import { shortenCard } from "../links/shorten.js";
import { linkTable } from "../links/table.js";
import { mayWrite } from "../session.js";
import { cardHeader, h, page } from "../ui/dom.js";
import { field, fieldError, form, literalInput } from "../ui/form.js";
import { paged } from "../ui/paged.js";
import { empty } from "../ui/states.js";

const PAGE_SIZE = 20;

/**
 * The caller's links or, for an admin, those of the owner named in the query.
 * @param {Visit} visit
 */
export function linksPage(visit) {
  const { api, caller, query } = visit;
  const owner = query.get("owner") ?? "";
  const mayShorten = mayWrite(caller) && !owner;
  const list = paged(
    (page_token) => api.links({ owner, page_size: PAGE_SIZE, page_token }),
    (links) => linkTable(api, links),
    () =>
      empty(
        "link",
        "No links yet",
        mayShorten
          ? "Paste a URL above, or bring your links from another shortener with pith import."
          : "Links will show here once they are made.",
      ),
  );
  return page(
    "Links",
    h("h1", "", owner ? `Links of ${owner}` : "Links"),
    mayShorten &&
      caller.untrusted &&
      h("p", "notice", "Your new links show a warning page until a scan or a moderator clears them."),
    mayShorten && shortenCard(visit, list.restart),
    h(
      "section",
      "card",
      cardHeader(owner ? "Newest first" : "Your links", jumpForm(api), csvButton(api, owner)),
      list.element,
    ),
  );
}

/**
 * Opens a link by its key or its whole short URL.
 * @param {import("../api.js").Api} api
 */
function jumpForm(api) {
  const input = literalInput("key", { type: "search", placeholder: "Go to a key…", enterKeyHint: "go" });
  async function jump() {
    const key = /(?:^|\/)([\w-]+)\/?$/.exec(input.value.trim().replace(/[?#].*/, ""))?.[1];
    if (!key) throw fieldError(input.name, "Give a key, such as spring-sale.");
    await api.link(key); // so that a slip is told here, where it can be mended
    location.hash = `#/links/${key}`;
  }
  return form("jump", jump, field("Go to a key or short link", input));
}
