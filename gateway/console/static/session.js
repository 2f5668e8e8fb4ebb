// The API key that the visitor signed in with, and what its role allows. The server has the last word on both.
const ITEM = "pith.api-key";

export const savedSecret = () => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM) ?? "";

/**
 * @param {string} secret
 * @param {boolean} remember whether to keep it after the tab closes
 */
export function signIn(secret, remember) {
  (remember ? localStorage : sessionStorage).setItem(ITEM, secret);
  if (location.hash === "#/signin") history.replaceState(null, "", "#/");
  dispatchEvent(new Event("sessionchange"));
}

export function signOut() {
  forgetSecret();
  history.replaceState(null, "", "#/");
  dispatchEvent(new Event("sessionchange"));
}

export function forgetSecret() {
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
}

/** @param {pith.Caller} caller */
export const isAnonymous = (caller) => caller.role === "ROLE_UNSPECIFIED";

/** @param {pith.Caller} caller */
export const isAdmin = (caller) => caller.role === "ROLE_ADMIN";

/** @param {pith.Caller} caller */
export const mayWrite = (caller) => isAdmin(caller) || caller.role === "ROLE_WRITER";
