import { keysPage } from "./pages/keys.js";
import { linkPage } from "./pages/link.js";
import { linksPage } from "./pages/links.js";
import { moderationPage } from "./pages/moderation.js";
import { signInPage } from "./pages/signin.js";
import { welcomePage } from "./pages/welcome.js";
import { isAdmin, isAnonymous } from "./session.js";
import { h, page } from "./ui/dom.js";
import { empty } from "./ui/states.js";

const ROUTES = [
  { pattern: /^\/$/, page: linksPage, section: "#/" },
  { pattern: /^\/links\/([\w-]+)$/, page: linkPage, section: "#/" },
  { pattern: /^\/keys$/, page: keysPage, section: "#/keys", adminOnly: true },
  {
    pattern: /^\/moderation(?:\/(reported|flagged|blocked))?$/,
    page: moderationPage,
    section: "#/moderation",
    adminOnly: true,
  },
];

/**
 * @param {string} path
 * @param {pith.Caller} caller
 * @returns {{page: (visit: Visit) => HTMLElement, id: string, section: string}}
 */
export function findPage(path, caller) {
  const nowhere = { id: "", section: "" };
  if (isAnonymous(caller)) return { ...nowhere, page: path === "/" ? welcomePage : () => signInPage() };
  for (const route of ROUTES) {
    const match = route.pattern.exec(path);
    if (!match) continue;
    if (!route.adminOnly || isAdmin(caller)) return { ...route, id: match[1] ?? "" };
    return { ...nowhere, page: () => deadEnd("For admins only", "Sign in with an admin's API key to see this page.") };
  }
  return { ...nowhere, page: () => deadEnd("No such page", "The console has nothing at this address.") };
}

/**
 * @param {string} title
 * @param {string} advice
 */
function deadEnd(title, advice) {
  return page(
    title,
    h("div", "card", empty("alert", title, advice, h("a", { className: "button", href: "#/" }, "Go to your links"))),
  );
}
