/** This is the More menu: the tray, a ball sheet, the attendance, a door prize and late balls. */

import { find } from "../../hall/js/dom.js";
import { toast } from "../../hall/js/toasts.js";
import { verify } from "./bingos.js";
import { control, openForm } from "./forms.js";
import { desk, gameInView, pose, send } from "./state.js";

/** @param {string} text */
function faceNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new Error("A face number is digits only.");
  return Number(text);
}

/** @param {number} id */
function confirmSignature(id) {
  const run = async () => {
    await send(`ball-sheets/${id}/sign/`);
    toast("Signed. The sheet is under Draws and records.");
  };
  pose({ label: "Do you certify that the sheet is correct?", keys: [{ key: "y", label: "Sign it", run }] });
}

/** @param {string} here */
function confirmReading(here) {
  const run = async () => toast(`The attendance is ${(await send(`${here}attendance-readings/`)).players}.`);
  pose({ label: "Fix the attendance prizes on the count now?", keys: [{ key: "y", label: "Read it", run }] });
}

function enterFromSheet() {
  const { play, next_calls: waiting } = desk.situation;
  const game = gameInView();
  find("#sheet-game").textContent = game?.name ?? "";
  openForm("sheet", `games/${game?.id}/late-balls/`);
  control("#sheet-call").value = String((play?.calls ?? waiting).length + 1);
}

export function offerMore() {
  const { session, play, procedure, ball_sheet: sheet } = desk.situation;
  const here = `sessions/${session?.id}/`;
  /** @type {([string, () => unknown] | false)[]} Each keeps its number, whatever else is offered. */
  const choices = [
    play !== null && !procedure.software_draw && ["Tray count", () => openForm("tray", `games/${play.id}/tray-counts/`)],
    sheet ? ["Sign ball sheet", () => confirmSignature(sheet.id)] : ["Video down", () => openForm("video", `${here}ball-sheets/`)],
    ["Attendance", () => confirmReading(here)],
    ["Door prize", () => openForm("door-prize", `${here}door-prizes/`)],
    gameInView() !== null && ["From a sheet", enterFromSheet],
  ];
  const keys = choices.flatMap((each, index) => (each ? { key: String(index + 1), label: each[0], run: each[1] } : []));
  pose({ label: "More", keys });
}

export function askForBrailleCard() {
  const take = (/** @type {string} */ text) => verify({ face_number: faceNumber(text), braille: true });
  pose({ label: "Braille card number", keys: [], take });
}

export function stopPrecall() {
  const { papers, stoppable_precall: id } = desk.situation;
  const stop = (/** @type {object} */ card) => send(`games/${id}/precall-bingo/`, card);
  const take = (/** @type {string} */ text) => {
    const card = { face_number: faceNumber(text) };
    if (papers.length < 2) return stop(card);
    const keys = papers.slice(0, 9).map(({ product, name }, index) => ({
      key: String(index + 1),
      label: name,
      run: () => stop({ ...card, product }),
    }));
    return pose({ label: `Which paper is face ${text} on?`, keys });
  };
  pose({ label: "Bingo in the pre-call: face number", keys: [], take });
}
