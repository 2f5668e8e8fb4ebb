import { button, h } from "./dom.js";
import { form, submitButton } from "./form.js";

/**
 * Asks before acting. The dialog stays open, with the error in it, if the action fails.
 * @param {object} question
 * @param {string} question.title
 * @param {Child[]} question.body
 * @param {string} question.action the label of the button that confirms
 * @param {string} [question.look] that button's
 * @param {() => Promise<unknown>} question.act
 * @param {() => void} question.done
 */
export function ask({ title, body, action, look = "danger solid", act, done }) {
  // Cancel comes first, and so has the focus unless the body has a field.
  const buttons = h(
    "footer",
    "row",
    button("Cancel", () => dialog.close()),
    submitButton(action, look),
  );
  const confirm = async () => {
    await act();
    dialog.close();
    done();
  };
  const dialog = h(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    form("stack", confirm, h("h2", "", title), ...body, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
}
