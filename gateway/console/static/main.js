// Finds out who is here, and shows the page that the URL's hash names.
import { Api } from "./api.js";
import { drawHeader } from "./header.js";
import { findPage } from "./routes.js";
import { signInPage } from "./pages/signin.js";
import { forgetSecret, savedSecret } from "./session.js";
import { byId } from "./ui/dom.js";
import { asApiError, failure, skeleton } from "./ui/states.js";

const main = byId("page");
/** Stops the reads of the page that is being left. */
let leaving = new AbortController();
/** @type {{secret: string, caller: pith.Caller} | undefined} */
let known;

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const secret = savedSecret();
  const api = new Api(secret, signal, () => refused(secret));
  document.querySelector("dialog")?.close();
  try {
    if (known?.secret !== secret) {
      main.replaceChildren(skeleton());
      known = { secret, caller: await api.caller() };
    }
  } catch (error) {
    // Leaving for another page aborts the signal, and so does a refused key.
    if (!signal.aborted) present(failure(asApiError(error), show));
    return;
  }
  const [path, search] = location.hash.slice(1).split("?");
  const { page, id, section } = findPage(path || "/", known.caller);
  drawHeader(known.caller, section);
  present(page({ api, caller: known.caller, id, query: new URLSearchParams(search) }));
}

/**
 * Asks for an API key. The hash is kept, so that signing in leads to the page that was asked for.
 * @param {string} secret the one that the server refused
 */
function refused(secret) {
  leaving.abort();
  known = undefined;
  forgetSecret();
  document.querySelector("dialog")?.close();
  drawHeader(undefined, "");
  present(signInPage(secret && "Your API key no longer works. Sign in with another."));
}

/** @param {HTMLElement} page */
function present(page) {
  main.replaceChildren(page);
  const heading = page.dataset.title;
  document.title = heading ? `${heading} · Pith` : "Pith";
  // On a touch screen, focusing a field would cover the page with a keyboard.
  const field = matchMedia("(pointer: coarse)").matches ? null : page.querySelector("[autofocus]");
  (field instanceof HTMLElement ? field : main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
addEventListener("sessionchange", show);
addEventListener("storage", show); // another tab signed in or out
show();
