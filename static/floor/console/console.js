/**
 * This starts the caller's console, which fetches its own state whenever the monitors' feed moves.
 */

import { el, find } from "../../hall/js/dom.js";
import { follow, onStatus } from "../../hall/js/feed.js";
import { cameraNotice, watchCamera } from "../camera/console.js";
import { update } from "./buttons.js";
import { drawClaims } from "./draw-claims.js";
import { drawDesk, drawPace } from "./draw-desk.js";
import { drawGame } from "./draw-game.js";
import { drawHalls, linkAlerts } from "./draw-link.js";
import { watchEquipment } from "./equipment.js";
import { desk, onChange, refresh } from "./state.js";
import { listenToKeys } from "./typing.js";
import { announce, buzz, hush } from "./voice.js";

// Long enough for this console's own command to have fetched the change already.
const FOLLOW_AFTER_MS = 120;
const PACE_TICK_MS = 200;

let feedIsStale = false;
let feedVersion = desk.situation.version;
let followTimer = 0;
let heard = desk.situation;

function drawAlerts() {
  const stale = feedIsStale || desk.unreachable;
  document.body.classList.toggle("stale", stale);
  const { unsound, true_after_all: trueAfterAll } = desk.situation;
  const reopened = desk.situation.play && desk.situation.program.find(({ status }) => status === "reopened");
  update(
    find("#alerts"),
    stale &&
      el(
        "p",
        { class: "notice bad" },
        el("strong", {}, "Out of touch with the server. "),
        "This screen may be behind. Hold the next ball until this goes away.",
      ),
    !stale && cameraNotice(),
    linkAlerts(),
    trueAfterAll.length > 0 &&
      el(
        "p",
        { class: "notice warn" },
        el("strong", {}, `Face ${trueAfterAll.join(", ")} was a good bingo after all. `),
        "Take it again before the next ball.",
      ),
    unsound.length > 0 &&
      el(
        "p",
        { class: "notice warn" },
        el("strong", {}, `${unsound.map(({ game, pattern }) => `${game}, ${pattern}`).join("; ")}: held for a new ruling. `),
        `${unsound[0].why} `,
        "Call a manager to ",
        el("a", { href: `/put-right/?session=${desk.situation.session?.id}`, target: "_blank" }, "put it right"),
        ".",
      ),
    reopened &&
      el(
        "p",
        { class: "notice warn" },
        el("strong", {}, `${reopened.name} is reopened, and comes after this game. `),
        "Tell the room to keep that paper.",
      ),
  );
}

function speak() {
  const { cue, game, correction, paused, ball_words: words } = desk.situation;
  // A game that resumes, or a correction, also changes the last ball, but no ball has come up.
  const corrected = correction && correction.id !== heard.correction?.id;
  const newBall = game?.id === heard.game?.id && game?.last_ball !== heard.game?.last_ball && !corrected;
  // Another hall's shout comes unasked, and every room waits for this one's answer.
  const wanted = cue.step === "link" && heard.cue.step !== "link";
  if (wanted) buzz();
  if (game?.bingos || paused || wanted) hush();
  else if (words && newBall) announce(words);
  heard = desk.situation;
}

function draw() {
  drawAlerts();
  drawDesk();
  drawGame();
  drawClaims();
  drawHalls();
  speak();
}

follow(({ version }) => {
  feedVersion = version;
  followTimer ||= window.setTimeout(() => {
    followTimer = 0;
    if (feedVersion !== desk.situation.version) refresh();
  }, FOLLOW_AFTER_MS);
});
onStatus((status) => {
  feedIsStale = status === "stale";
  drawAlerts();
});
onChange(draw);
draw();
listenToKeys();
watchCamera();
watchEquipment();
setInterval(drawPace, PACE_TICK_MS);
