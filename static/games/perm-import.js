/** This page imports a perm. The file is read and shown first, and saved only when asked. */

import { ApiError, get, post } from "../hall/js/api.js";
import { face } from "../hall/js/bingo.js";
import { el, fill, find } from "../hall/js/dom.js";
import { clearErrors } from "../hall/js/form-errors.js";

const PROGRESS_EVERY_MS = 400;

const form = /** @type {HTMLFormElement} */ (find("#import"));
const chooser = /** @type {HTMLInputElement} */ (find("#file"));
const name = /** @type {HTMLInputElement} */ (find("[name=name]"));
const bar = /** @type {HTMLProgressElement} */ (find("#reading progress"));

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en-CA");

/** @param {"reading" | "refusal" | "preview" | null} step */
function show(step) {
  for (const id of ["reading", "refusal", "preview"]) find(`#${id}`).hidden = id !== step;
}

/** @param {string} message */
function refuse(message) {
  find("#refusal").textContent = message;
  // Lets the same file be chosen again once it has been mended.
  chooser.value = "";
  show("refusal");
}

async function showProgress() {
  const answer = await get("/api/v1/perms/preview/progress/").catch(() => null);
  if (!answer?.lines_read) return;
  const { lines_read: read, lines } = answer;
  if (lines) bar.value = read / lines;
  find("#reading-words").textContent = `Read ${grouped(read)}${lines ? ` of ${grouped(lines)}` : ""} lines`;
}

/** @param {any} perm */
function showPreview(perm) {
  const kind = perm.dual ? " Dual Dab" : "";
  const facts = {
    Faces: `${grouped(perm.face_count)}${kind}, numbered ${perm.first_number} to ${perm.last_number}`,
    "Read as": perm.layout,
    "Lines skipped": perm.other_lines.join(", ") || "none",
    Checksum: el("code", {}, perm.checksum.slice(0, 12)),
  };
  /** @type {{faces: {number: number, squares: number[][]}[], warnings: string[]}} */
  const { faces, warnings } = perm;
  fill(find("#preview-facts"), Object.entries(facts).map(([term, fact]) => [el("dt", {}, term), el("dd", {}, fact)]));
  fill(find("#preview-faces"), faces.map((each) => face(each.squares, { colour: "blue", label: `No. ${each.number}` })));
  fill(find("#preview-warnings"), warnings.map((warning) => el("p", {}, warning)));
  find("#preview-warnings").hidden = !warnings.length;
  show("preview");
}

/** @param {File} file */
async function read(file) {
  const body = new FormData();
  body.set("file", file);
  bar.removeAttribute("value");
  find("#reading-words").textContent = `Reading ${file.name}…`;
  show("reading");
  const watching = setInterval(showProgress, PROGRESS_EVERY_MS);
  chooser.disabled = true;
  try {
    showPreview(await post("/api/v1/perms/preview/", body));
    name.defaultValue = file.name.replace(/\.\w+$/, "").slice(0, name.maxLength);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    refuse(`${file.name} was refused. ${error.message}`);
  } finally {
    clearInterval(watching);
    chooser.disabled = false;
  }
}

chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  const limit = Number(form.dataset.maxMegabytes);
  clearErrors(form);
  if (!file) show(null);
  else if (file.size <= limit * 1e6) read(file);
  else refuse(`${file.name} is larger than ${limit} MB, the limit for a perm. Check that it is the right file.`);
});
