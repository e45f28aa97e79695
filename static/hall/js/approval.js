/** This is the dialog in which a second person approves a request with their PIN. */

import { showDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { keypad } from "./keypad.js";

/** @typedef {{approvers?: {username: string, name: string}[], practice_pin?: string}} Details */

const ASK_AGAIN = ["approval_refused", "approval_needed"];

/**
 * @param {string} reason
 * @param {Details} details
 */
function build(reason, { approvers = [], practice_pin: practicePin }) {
  const options = approvers.map(({ username, name }) => el("option", { value: username }, name));
  const who = el("select", { id: "approval-who", required: true }, options);
  const pin = el("input", {
    id: "approval-pin",
    class: "pin",
    type: "password",
    inputmode: "numeric",
    autocomplete: "one-time-code",
    required: true,
    autofocus: true,
  });
  const nobody = "Nobody else can approve this. A manager can give someone the role under Staff.";
  const problem = el("p", { class: "notice bad", role: "alert" }, !approvers.length && nobody);
  const form = el(
    "form",
    { class: "stack" },
    el("p", {}, reason),
    el("div", { class: "field" }, el("label", { for: who.id }, "Approved by"), who),
    el(
      "div",
      { class: "field" },
      el("label", { for: pin.id }, "PIN"),
      pin,
      practicePin && el("span", { class: "hint" }, `The practice PIN is ${practicePin}.`),
    ),
    problem,
    keypad(pin),
    el(
      "div",
      { class: "actions" },
      el("button", { type: "button", class: "button", "data-close": true }, "Cancel"),
      el("button", { class: "button primary" }, "Approve"),
    ),
  );
  return { form, who, pin, problem };
}

/**
 * Ask until `attempt` succeeds, fails for another reason, or the person gives up (null).
 * @param {{message: string, details: Details}} refusal
 * @param {(approval: {username: string, pin: string}) => Promise<any>} attempt
 * @returns {Promise<{answer: any} | null>}
 */
export function askApproval(refusal, attempt) {
  const { form, who, pin, problem } = build(refusal.message, refusal.details);
  const dialog = showDialog("Approval needed", form, "approval");
  return new Promise((resolve, reject) => {
    let sending = false;
    // Closing cannot recall a request on its way, so its outcome is still reported.
    dialog.addEventListener("close", () => sending || resolve(null));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (sending) return;
      sending = true;
      form.ariaBusy = "true";
      try {
        resolve({ answer: await attempt({ username: who.value, pin: pin.value }) });
        dialog.close();
      } catch (/** @type {any} */ error) {
        if (dialog.open && ASK_AGAIN.includes(error.code)) {
          problem.textContent = error.message;
          pin.value = "";
          pin.focus();
        } else {
          reject(error);
          dialog.close();
        }
      }
      sending = false;
      form.ariaBusy = null;
    });
  });
}
