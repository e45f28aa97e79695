/** This module shows a refusal in the form that caused it. */

import { el, findAll } from "./dom.js";
import { controlsOf } from "./form-values.js";

let notesMade = 0;

/** @param {HTMLFormElement} form */
export function clearErrors(form) {
  for (const note of findAll(".field-error, .form-error", form)) note.remove();
  for (const control of controlsOf(form)) {
    control.removeAttribute("aria-invalid");
    const described = control.getAttribute("aria-describedby");
    if (described) control.setAttribute("aria-describedby", described.replace(/ ?error-\d+/g, ""));
  }
}

/**
 * @param {HTMLElement} control
 * @param {string} message
 */
function markField(control, message) {
  const note = el("span", { class: "field-error", id: `error-${++notesMade}` }, message);
  const field = control.closest(".field");
  if (field) field.append(note);
  else (control.closest(".unit, label") ?? control).after(note);
  const described = control.getAttribute("aria-describedby") ?? "";
  control.setAttribute("aria-describedby", `${described} ${note.id}`.trim());
  control.setAttribute("aria-invalid", "true");
  control.closest("details")?.setAttribute("open", "");
}

/**
 * Each field's message goes beside it. The rest go in one notice above the buttons.
 * @param {HTMLFormElement} form
 * @param {string} message
 * @param {Record<string, string>} [fields]
 */
export function showErrors(form, message, fields = {}) {
  clearErrors(form);
  const controls = controlsOf(form).filter((control) => control.type !== "hidden");
  const lines = new Set([message]);
  for (const [name, problem] of Object.entries(fields)) {
    const control =
      controls.find((each) => each.name === name) ??
      controls.find((each) => name.startsWith(`${each.name}.`));
    if (control) markField(control, problem);
    if (control?.checkVisibility()) lines.delete(problem);
    else if (!message.includes(problem)) {
      // Only the form's own label may name a field, never its key.
      const label = control?.labels?.[0]?.textContent?.trim();
      lines.add(label ? `${label}: ${problem}` : problem);
    }
  }
  if (lines.size) {
    const paragraphs = [...lines].map((line) => el("p", {}, line));
    const notice = el("div", { class: "notice bad form-error", role: "alert" }, paragraphs);
    const buttons = findAll(".actions", form).at(-1);
    if (buttons?.parentElement === form) buttons.before(notice);
    else form.append(notice);
    notice.scrollIntoView({ block: "nearest" });
  }
  findAll("[aria-invalid]", form)[0]?.focus();
}
