/** The program editor and a session's amendment share these controls, which lie around the games. */

import { find, on } from "../../hall/js/dom.js";
import { toast } from "../../hall/js/toasts.js";
import { forget, program, wasRestored } from "./draft.js";
import { MAX_GAMES, addGame } from "./game-list.js";

/** @param {"program" | "session"} what */
export function setUpFrame(what) {
  find("#add-game").addEventListener("click", () => {
    if (program.games.length < MAX_GAMES) addGame();
    else toast(`A ${what} has at most ${MAX_GAMES} games.`, "bad");
  });
  on("click", "[data-discard]", (button) => {
    forget();
    location.assign(button.dataset.discard || location.pathname);
  });
  find("#restored").hidden = !wasRestored;
}
