/** The Print paper dialog chooses the pages of a book, and says how big the run will be. */

import { el, fill, find, on } from "../hall/js/dom.js";
import { readForm } from "../hall/js/form-values.js";
import { counted } from "../hall/js/words.js";

const form = /** @type {HTMLFormElement} */ (find("#print form"));
/** @type {string[]} */
const colours = readForm(form).body.colours;

function showSize() {
  const { books, faces_per_page: faces, large_print: large } = readForm(form).body;
  const pages = (books ?? 0) * colours.length;
  const sheets = pages * (large ? Math.ceil(faces / 2) : 1);
  const limit = Number(form.dataset.maxSheets);
  const what = colours.length > 1 ? `${counted(books ?? 0, "book")} of ${colours.length} pages: ` : "";
  const advice = sheets > limit ? ` A run holds at most ${limit} sheets, so print it in parts.` : "";
  find("#run-size").textContent = colours.length
    ? `${what}${counted(sheets, "letter-size sheet")}, ${counted(pages * faces, "face")}.${advice}`
    : "Add a page by choosing its colour.";
}

function showPages() {
  const chips = colours.map((colour, page) => {
    const onclick = () => {
      colours.splice(page, 1);
      showPages();
    };
    const label = `Remove page ${page + 1}, ${colour}`;
    const attributes = { type: "button", class: "colour", "data-colour": colour, "aria-label": label };
    return el("button", { ...attributes, onclick }, `${page + 1}. ${colour} ×`);
  });
  fill(find("#pages"), chips);
  find("[name=colours]").setAttribute("value", JSON.stringify(colours));
  showSize();
}

on("click", "[data-add-page]", (button) => {
  colours.push(button.dataset.colour ?? "");
  showPages();
});
form.addEventListener("input", showSize);
showPages();
