/** This module starts the program editor, draws its heading and saves the program. */

import { ApiError, post, put } from "../../hall/js/api.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el, fill, find, findAll } from "../../hall/js/dom.js";
import { toast, toastError, toastOnNextPage } from "../../hall/js/toasts.js";
import { gamesToSend } from "./additions.js";
import { text, tick, tickGroup } from "./controls.js";
import { forget, program, stock, toggled } from "./draft.js";
import { setUpFrame } from "./frame.js";
import { drawGames, openGame } from "./game-list.js";
import { review, showRefusal } from "./review.js";
import { timingForm } from "./timing.js";

const saveButton = find("#save");

function drawHeading() {
  const ticks = stock.sessions.map(({ code, name }) =>
    tick(name, program.session_types.includes(code), (ticked) => {
      program.session_types = toggled(program.session_types, code, ticked);
    }),
  );
  fill(
    find("#heading"),
    text("Program name", program.name, (name) => (program.name = name)),
    tickGroup("Played at", ticks),
    timingForm(program.when),
  );
}

/** @param {ApiError} error */
function offerChoices(error) {
  const { code, name } = program;
  const copy = { name: `${name.slice(0, 50)} (my copy)`, ...gamesToSend() };
  const button = (/** @type {string} */ words, /** @type {() => unknown} */ onclick) =>
    el("button", { class: "button", "data-close": true, onclick }, words);
  const choices = el(
    "div",
    { class: "actions" },
    button("Keep both", () => send(() => post("/api/v1/programs/", copy))),
    button("Replace theirs with mine", () => save(error.details.version)),
    el("button", { class: "button", "data-discard": `/programs/${code}/` }, "Drop mine"),
    button("Go back", () => {}),
  );
  const content = el("div", { class: "stack" }, el("p", {}, error.message), choices);
  showDialog("This program has changed", content, "wide");
}

/** @param {() => Promise<{name: string}>} request */
async function send(request) {
  if (saveButton.ariaBusy) return;
  saveButton.ariaBusy = "true";
  try {
    const saved = await request();
    forget();
    toastOnNextPage(`Saved ${saved.name}.`);
    location.assign("/programs/");
  } catch (error) {
    saveButton.ariaBusy = null;
    if (error instanceof ApiError && error.code === "changed_meanwhile") offerChoices(error);
    else if (error instanceof ApiError && error.status === 400) {
      showRefusal(error);
      toast("Not saved yet: there is something to mend.", "bad");
    } else toastError(error);
  }
}

/** @param {string} [version] */
function save(version) {
  const { code, name, session_types: sessionTypes, when } = program;
  const [unreadable] = findAll("#games [aria-invalid]");
  if (unreadable || !name.trim()) {
    (unreadable ?? find("#heading input")).focus();
    return toast(unreadable ? "Mend the marked entry first." : "Give the program a name.", "bad");
  }
  const body = { name, session_types: sessionTypes, when, ...gamesToSend() };
  return send(() =>
    code ? put(`/api/v1/programs/${code}/`, { ...body, version }) : post("/api/v1/programs/", body),
  );
}

saveButton.addEventListener("click", () => save(program.version));
setUpFrame("program");
drawHeading();
drawGames();
const wanted = program.games.findIndex(({ code }) => code && code === new URLSearchParams(location.search).get("game"));
if (wanted >= 0) openGame(wanted);
review();
