import { enumName } from "./format.js";
import { isAdmin, isAnonymous, signOut } from "./session.js";
import { button, byId, h, tabs } from "./ui/dom.js";

const ADMIN_SECTIONS = { "#/": "Links", "#/moderation": "Moderation", "#/keys": "API keys" };

/**
 * @param {pith.Caller | undefined} caller
 * @param {string} section the address of the current one
 */
export function drawHeader(caller, section) {
  byId("sections").replaceChildren(...(caller && isAdmin(caller) ? tabs(ADMIN_SECTIONS, section) : []));
  byId("account").replaceChildren(...(caller ? account(caller) : []));
}

/** @param {pith.Caller} caller */
function account(caller) {
  if (isAnonymous(caller)) return [h("a", { className: "button", href: "#/signin" }, "Sign in")];
  return [
    h("span", { className: "owner clip", title: caller.owner }, caller.owner),
    h("span", "badge", enumName(caller.role)),
    button("Sign out", signOut, "quiet"),
  ];
}
