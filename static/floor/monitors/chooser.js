/** The layout chooser shows at first, and whenever someone touches the screen. */

import { find } from "../../hall/js/dom.js";

const LINGER_MS = 4000;
let timer = 0;

function rest() {
  if (document.querySelector("#chooser input:focus") && document.hasFocus()) wake();
  else document.body.classList.remove("choosing");
}

function wake() {
  document.body.classList.add("choosing");
  clearTimeout(timer);
  timer = window.setTimeout(rest, LINGER_MS);
}

/**
 * Keep the screen on. Browsers offer this only over HTTPS or on the server itself, and may refuse.
 */
function keepScreenOn() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => undefined);
}

for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
// A kiosk's address names its layout, and should start clean.
if (!new URLSearchParams(location.search).has("layout")) wake();

/* eslint-disable browsers/apis -- Without these, the button is hidden. */
find("#full-screen").hidden = !document.fullscreenEnabled;
find("#full-screen").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
/* eslint-enable browsers/apis */
// The form's first button keeps the layout as it is.
find("#chooser [name=camera]").addEventListener("change", () => find("#chooser button").click());
document.addEventListener("visibilitychange", keepScreenOn);
keepScreenOn();
