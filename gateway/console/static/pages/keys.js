/** @import {Api} from "../api.js" */
import { enumName } from "../format.js";
import { actionButton, copyButton, toast } from "../ui/actions.js";
import { ask } from "../ui/dialog.js";
import { badge, button, cardHeader, h, ownerLink, page, table, time } from "../ui/dom.js";
import { checkbox, field, form, literalInput, submitButton } from "../ui/form.js";
import { paged } from "../ui/paged.js";
import { empty } from "../ui/states.js";

const ROLES = {
  ROLE_WRITER: "Writer: makes and reads links",
  ROLE_READER: "Reader: reads links and clicks",
  ROLE_ADMIN: "Admin: everything, for all owners",
  ROLE_EDGE: "Edge: for pith edge",
};

/** @param {Visit} visit */
export function keysPage({ api }) {
  const list = paged(
    (page_token) => api.apiKeys({ page_size: 200, page_token }),
    (keys) => {
      const newestFirst = keys.toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
      return table(
        "keys",
        ["Owner", "Role", "State", "Created", "Actions"],
        newestFirst.map((key) => row(api, key, reload)),
      );
    },
    () => empty("key", "No API keys yet", "Make one for each person or program that shortens links."),
  );
  function reload() {
    list.reload();
  }
  return page(
    "API keys",
    h("h1", "", "API keys"),
    createCard(api, reload),
    h("section", "card", cardHeader("All keys"), list.element),
  );
}

/**
 * @param {Api} api
 * @param {() => void} onMade
 */
function createCard(api, onMade) {
  const owner = literalInput("owner", { placeholder: "marketing" });
  const role = h(
    "select",
    { name: "role" },
    ...Object.entries(ROLES).map(([value, label]) => h("option", { value }, label)),
  );
  const untrusted = checkbox("untrusted", "Untrusted: its links show a warning page until they are cleared");
  const secrets = h("div");

  async function submit() {
    const key = await api.createApiKey({
      owner: owner.value.trim(),
      role: role.value,
      untrusted: untrusted.input.checked,
    });
    element.reset();
    secrets.prepend(secretPanel(key));
    secrets.querySelector("button")?.focus();
    onMade();
  }

  const element = form(
    "new-key",
    submit,
    h(
      "div",
      "lead",
      field("Owner", owner, "keys of one owner share its links"),
      field("Role", role),
      submitButton("Create key"),
    ),
    untrusted.element,
  );
  return h("section", { className: "card", ariaLabel: "Create an API key" }, element, secrets);
}

/** @param {pith.ApiKey} key */
function secretPanel({ owner, secret }) {
  const panel = h(
    "div",
    "made",
    h(
      "div",
      "stack tight",
      h(
        "p",
        "",
        h("strong", "", "Copy this key now."),
        " It belongs to ",
        h("bdi", "", owner),
        ", and is never shown again.",
      ),
      h("code", "secret", secret),
      h(
        "div",
        "row",
        copyButton(secret, "the API key", "primary"),
        button("Done", () => panel.remove()),
      ),
    ),
  );
  return panel;
}

/**
 * @param {Api} api
 * @param {pith.ApiKey} key
 * @param {() => void} onChange
 */
function row(api, key, onChange) {
  const { id, owner, untrusted, revoked_at } = key;
  const trust = actionButton([untrusted ? "Trust" : "Distrust"], () => api.setTrust(id, !untrusted).then(onChange));
  const revoke = button("Revoke", () => askToRevoke(api, key, onChange), "danger");
  return h(
    "tr",
    "",
    h("td", "", h("p", "name", ownerLink(owner)), h("code", "small muted", id)),
    h("td", "", badge(enumName(key.role))),
    h("td", "", badge(revoked_at ? "revoked" : untrusted ? "untrusted" : "active")),
    h("td", "muted", time(key.created_at)),
    h("td", "", !revoked_at && h("div", "row", trust, revoke)),
  );
}

/**
 * @param {Api} api
 * @param {pith.ApiKey} key
 * @param {() => void} done
 */
function askToRevoke(api, { id, owner, role }, done) {
  ask({
    title: "Revoke this key?",
    body: [
      h(
        "p",
        "",
        "The key ",
        h("code", "", id),
        " of ",
        h("bdi", "", owner),
        " stops working, for good. Its links stay.",
      ),
      role === "ROLE_ADMIN" &&
        h("p", "notice", "This is an admin's key, and may be the one you are using. Make sure that you have another."),
    ],
    action: "Revoke key",
    act: () => api.revokeApiKey(id).then(() => toast("The key is revoked")),
    done,
  });
}
