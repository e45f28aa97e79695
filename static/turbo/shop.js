/** This dialog asks how many Turbo cards to buy, and for how many games. */

import { call } from "../devices/line.js";
import { el, fill, find } from "../hall/js/dom.js";
import { dollars } from "../hall/js/money.js";
import { toastError } from "../hall/js/toasts.js";
import { counted } from "../hall/js/words.js";

/** @import { Hand, Mine } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("#shop"));

/** @type {(mine: Mine) => Hand[]} */
export const gamesWithRoom = ({ games, most_cards: most }) =>
  games.filter(({ status, cards }) => status === "selling" && cards.length < most);

/** @param {Mine} mine */
export function holding({ games }) {
  const numbers = games.filter(({ status, cards }) => status === "selling" && cards.length).map(({ number }) => String(number));
  if (!numbers.length) return "";
  const last = numbers.pop();
  return numbers.length ? `You have cards for games ${numbers.join(", ")} and ${last}.` : `You have cards for game ${last}.`;
}

/**
 * @param {string} label
 * @param {boolean} chosen
 * @param {() => void} choose
 */
function choice(label, chosen, choose) {
  const onclick = () => {
    choose();
    // Choosing draws the buttons again.
    [...dialog.querySelectorAll("button")].find((each) => each.textContent === label)?.focus();
  };
  return el("button", { type: "button", class: "button large", "aria-pressed": chosen, onclick }, label);
}

/** @type {(games: Hand[]) => string} */
const named = (games) => (games.length > 1 ? `${games.length} games` : `Game ${games[0].number}`);

/**
 * @param {Mine} mine
 * @param {number} price
 * @param {(mine: Mine) => void} onBought
 */
export function openShop(mine, price, onBought) {
  const open = gamesWithRoom(mine);
  const spans = [...new Set([1, Math.min(3, open.length), open.length])];
  const fault = find("#order-fault");

  /**
   * @param {number} wanted
   * @param {number} span
   */
  function offer(wanted, span) {
    const games = open.slice(0, span);
    const room = mine.most_cards - Math.max(...games.map((game) => game.cards.length));
    const cards = Math.min(wanted, room);
    const order = { game_ids: games.map(({ id }) => id), cards, total_cents: price * cards * span };
    const about = { what: `Your purchase of ${counted(cards * span, "Turbo card")}` };
    const counts = Array.from({ length: room }, (_, n) => n + 1);
    fill(find("#card-choices"), counts.map((n) => choice(String(n), n === cards, () => offer(n, span))));
    fill(find("#game-choices"), spans.map((n) => choice(named(open.slice(0, n)), n === span, () => offer(cards, n))));
    find("#order").textContent =
      `${counted(cards * span, "card")} at ${dollars(price)}. Your balance is ${dollars(mine.balance_cents)}.`;
    fault.hidden = true;
    find("#pay").textContent = `Pay ${dollars(order.total_cents)}`;
    find("#pay").onclick = async () => {
      if (dialog.ariaBusy) return;
      dialog.ariaBusy = "true";
      try {
        onBought(await call("POST", "turbo/cards/", order, { about }));
        dialog.close();
      } catch (/** @type {any} */ error) {
        fault.textContent = error.message;
        fault.hidden = false;
        if (!dialog.open) toastError(error);
      }
      dialog.ariaBusy = null;
    };
  }

  offer(1, 1);
  dialog.showModal();
}
