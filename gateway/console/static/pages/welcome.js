import { shortenCard } from "../links/shorten.js";
import { h, page } from "../ui/dom.js";

/**
 * The front page for visitors without an API key, on a server that allows anonymous links.
 * @param {Visit} visit
 */
export function welcomePage(visit) {
  const intro = h(
    "div",
    "intro",
    h("h1", "", "Shorten a link"),
    h("p", "muted", "No account is needed. Sign in to keep a list of your links and see their clicks."),
  );
  return page("Shorten a link", h("div", "narrow wide stack", intro, shortenCard(visit)));
}
