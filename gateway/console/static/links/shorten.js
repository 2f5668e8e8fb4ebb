import { withoutScheme } from "../format.js";
import { isAnonymous } from "../session.js";
import { copyButton } from "../ui/actions.js";
import { h } from "../ui/dom.js";
import { field, fieldError, form, literalInput, submitButton } from "../ui/form.js";
import { qrDownloads, qrImage } from "./qr.js";

/**
 * The form that makes a link, with the latest link under it.
 * @param {Visit} visit
 * @param {() => void} [onMade]
 */
export function shortenCard(visit, onMade) {
  const url = literalInput("long_url", {
    type: "url",
    placeholder: "https://example.com/long/path",
    autofocus: true,
  });
  const alias = literalInput("custom_alias", { placeholder: "spring-sale" });
  const title = h("input", { name: "title", autocomplete: "off", placeholder: "A note for yourself" });
  const expiry = h("input", { name: "expires_at", type: "datetime-local", max: "9999-12-30T23:59" });
  const result = h("div");
  // The key lasts until the form changes, so trying again after a lost reply makes no second link.
  let idempotencyKey = "";

  async function submit() {
    if (!expiry.validity.valid) throw fieldError(expiry.name, "Give both a date and a time, or clear this.");
    idempotencyKey ||= crypto.getRandomValues(new Uint32Array(4)).join("-"); // plain http has no randomUUID
    const link = await visit.api.shorten({
      long_url: url.value,
      custom_alias: alias.value.trim(),
      title: title.value.trim(),
      expires_at: expiry.value ? new Date(expiry.value).toISOString() : undefined,
      idempotency_key: idempotencyKey,
    });
    idempotencyKey = "";
    element.reset();
    result.replaceChildren(made(visit, link));
    result.querySelector("button")?.focus();
    onMade?.();
  }

  const element = form(
    "shorten",
    submit,
    h("div", "lead", field("Long URL", url), submitButton("Shorten")),
    !isAnonymous(visit.caller) &&
      h(
        "div",
        "options",
        field("Alias", alias, "optional"),
        field("Title", title, "optional"),
        field("Expires", expiry, "optional"),
      ),
  );
  element.addEventListener("input", () => (idempotencyKey = ""));
  return h("section", { className: "card", ariaLabel: "Shorten a URL" }, element, result);
}

/**
 * @param {Visit} visit
 * @param {pith.Link} link
 */
function made({ api, caller }, link) {
  const mayRead = !isAnonymous(caller);
  const extras = mayRead
    ? [h("a", { className: "button", href: `#/links/${link.key}` }, "Details"), ...qrDownloads(api, link)]
    : [];
  return h(
    "div",
    "made",
    h(
      "div",
      "stack tight",
      h("strong", "short-url", withoutScheme(link.short_url)),
      h("p", "muted clip", link.long_url),
      link.state === "STATE_FLAGGED" &&
        h("p", "notice", "Visitors see a warning page until this link has been cleared."),
      h("div", "row", copyButton(link.short_url, "the link", "primary"), ...extras),
    ),
    mayRead && qrImage(api, link),
  );
}
