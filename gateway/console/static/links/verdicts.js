/** @import {Api} from "../api.js" */
import { enumName } from "../format.js";
import { toast } from "../ui/actions.js";
import { ask } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/form.js";

/** @type {{verdict: pith.Verdict, action: string, effect: string, look: string}[]} */
const VERDICTS = [
  { verdict: "VERDICT_CLEAN", action: "Clear", effect: "Visitors go straight to the target.", look: "primary" },
  {
    verdict: "VERDICT_FLAGGED",
    action: "Flag",
    effect: "Visitors see a warning page that shows the target.",
    look: "primary",
  },
  {
    verdict: "VERDICT_BLOCKED",
    action: "Block",
    effect: "Visitors are told that the link was blocked. You can undo this.",
    look: "danger solid",
  },
];

/**
 * A moderator's buttons for one link.
 * @param {Api} api
 * @param {pith.Link} link
 * @param {() => void} onChange
 */
export function verdictButtons(api, { key, long_url }, onChange) {
  return VERDICTS.map(({ verdict, action, effect, look }) =>
    button(action, () => {
      const reason = h("input", { name: "reason", autocomplete: "off" });
      ask({
        title: `${action} /${key}?`,
        body: [h("p", "muted clip", long_url), h("p", "", effect), field("Reason", reason, "visitors never see it")],
        action: `${action} link`,
        look,
        // The state can differ from the verdict: a clean link may still be expired, or on the blocklist.
        act: async () => toast(`/${key} is ${enumName((await api.moderate(key, verdict, reason.value)).state)}`),
        done: onChange,
      });
    }),
  );
}
