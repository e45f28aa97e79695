/** This is the More menu: the tray, a ball sheet, the attendance, a door prize and late balls. */

import { find } from "../../hall/js/dom.js";
import { toast } from "../../hall/js/toasts.js";
import { facesNeeded, verify } from "./bingos.js";
import { control, openForm } from "./forms.js";
import { cardOf } from "./call-back.js";
import { linkFor } from "./link.js";
import { faceNumber, readFaces } from "./reading.js";
import { confirmUnclaimed } from "./side-prizes.js";
import { desk, gameInView, pose, send } from "./state.js";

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
  const { session, play, procedure, ball_sheet: sheet, unpaid_draw: draw } = desk.situation;
  const ownBalls = !linkFor(gameInView())?.hosts_balls;
  const here = `sessions/${session?.id}/`;
  /** @type {[string, () => unknown] | false} */
  const sign = sheet !== null && [sheet.witness ? "Sign ball sheet" : "Sign", () => confirmSignature(sheet.id)];
  /** @type {([string, () => unknown] | false)[]} Each keeps its number, whatever else is offered. */
  const choices = [
    ownBalls && play !== null && !procedure.software_draw && ["Tray count", () => openForm("tray", `games/${play.id}/tray-counts/`)],
    sheet?.witness ? sign : [sheet ? "Name volunteer" : "Video down", () => openForm("video", `${here}ball-sheets/`)],
    ["Attendance", () => confirmReading(here)],
    ["Door prize", () => openForm("door-prize", `${here}door-prizes/`)],
    ownBalls && gameInView() !== null && ["From a sheet", enterFromSheet],
    draw !== null && ["Unclaimed", () => confirmUnclaimed(draw)],
    // The picture may have come back before any ball, and then no volunteer is needed.
    !sheet?.witness && sign,
  ];
  const keys = choices.flatMap((each, index) => (each ? { key: String(index + 1), label: each[0], run: each[1] } : []));
  pose({ label: "More", keys });
}

/** @param {{face_number: number, braille: boolean}[]} [earlier] Where the part needs several. */
export function askForBraille(earlier = []) {
  const needed = facesNeeded();
  const take = (/** @type {string} */ text) => {
    const cards = [...earlier, { face_number: faceNumber(text), braille: true }];
    return cards.length < needed ? askForBraille(cards) : verify(cardOf(cards));
  };
  pose({ label: needed > 1 ? `Braille card ${earlier.length + 1} of ${needed}` : "Braille card number", keys: [], take });
}

export function stopPrecall() {
  const { game, stoppable_precall: id } = desk.situation;
  const stop = (/** @type {object} */ card) => send(`games/${id}/precall-bingo/`, card);
  const reading = { needed: game?.parts[0].faces ?? 1, lookedUp: stop, calledBack: stop };
  pose({ label: "Bingo in the pre-call: face number", keys: [], take: (text) => readFaces(text, reading) });
}
