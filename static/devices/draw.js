/** This module draws the game from the device's state. */

import { ball, ballLabel, colourChip, cyclingPattern, lightBoard, withWholeBalls } from "../hall/js/bingo.js";
import { el, find, icon } from "../hall/js/dom.js";
import { dollars, shortDollars } from "../hall/js/money.js";
import { counted, wildRule } from "../hall/js/words.js";
import { luckyName, luckyPotsOn, prizeNow } from "../floor/monitors/words.js";
import { linkOf, linkPrizeNow } from "../links/live/snapshot.js";
import { hasBingo, ranked, toAcknowledge } from "./daubing.js";
import { drawFaces } from "./faces.js";
import { news } from "./news.js";
import { put } from "./put.js";
import { hasBingoStanding, state, view } from "./state.js";

/** @import { View } from "./state.js" */

const EARLIER_BALLS = 4;
const LONG_TERMS = 30;

/** @param {View | null} shown */
function drawTitle(shown) {
  const name = shown?.name ?? state.hall?.session?.name ?? state.hall?.hall?.name;
  const colour = shown?.bill?.colour;
  const next = shown?.phase === "next";
  put("#title", [name, colour, next], () => [el("span", {}, next && "Next: ", name), colour && colourChip(colour)]);
  find("#balance").textContent = state.own ? dollars(state.own.account.balance_cents) : "";
}

/** @param {View | null} shown */
function drawBalls(shown) {
  const { calls = [], live } = shown ?? {};
  const last = live?.last_ball ?? calls.at(-1);
  const wilds = live?.wilds ?? [];
  const earlier = calls.filter((each) => each !== last && !wilds.includes(each)).slice(-EARLIER_BALLS);
  const count = live?.last_ball_dead ? "No call" : calls.length ? `Call ${calls.length}` : "No ball yet";
  put("#ball", [last], () => (last ? ball(last) : el("span", { class: "ball blank" })));
  put("#calls", [count, earlier], () => [
    el("strong", {}, count),
    el("div", { class: "balls" }, earlier.reverse().map((each) => ball(each))),
  ]);
  const called = calls.filter((each) => !wilds.includes(each));
  const wild = [...wilds, ...(shown?.free ?? [])];
  lightBoard(find("#board .board"), { called, wild, last: last ?? null, unused: shown?.bill?.unused_letters });
}

/** @param {import("../floor/monitors/types.js").Pot} pot */
function luckyTerms(pot) {
  const prize = `${luckyName(pot)} ${shortDollars(pot.prize_cents)}`;
  const number = pot.hot_ball ? pot.indicator : pot.lucky_number;
  if (number) return `${prize} on ${ballLabel(number)}`;
  return pot.indicator ? `${prize}, indicator ${ballLabel(pot.indicator)}` : prize;
}

/** @param {View | null} shown */
function drawTarget(shown) {
  find("#stage").hidden = !shown;
  if (!shown) return;
  const { bill, calls, pattern, ways, partId } = shown;
  const part = bill?.parts.find(({ id }) => id === partId);
  const linked = linkOf(state.hall, bill);
  const prize = bill && part && (linkPrizeNow(linked) ?? prizeNow(bill, part, state.hall?.pots ?? [], calls.length));
  const linkPot = linked?.pot_count && linked.prizes.find(({ kind }) => kind === "pot");
  const terms = [prize?.estimate && "estimate", prize?.terms, bill?.wild_ball && wildRule(bill.wild_ball), bill?.dual && "Dual Dab"];
  const lucky = bill ? luckyPotsOn(bill, part?.skips_pots ?? [], state.hall?.pots ?? []) : [];
  // What a bingo needs comes before what it may win besides.
  terms.push(...(bill?.marks ?? []), ...(part?.marks ?? []), ...lucky.map(luckyTerms), bill?.bonus);
  if (linkPot) terms.push(`Pot ${shortDollars(linkPot.prize_cents)} ${linkPot.terms}`);
  put("#pattern", [partId, ways.length], () => cyclingPattern(ways, `Pattern: ${pattern}`));
  put("#prize", [pattern, prize], () => [el("strong", {}, pattern), el("b", {}, prize?.amount)]);
  const line = terms.filter(Boolean).join(" · ");
  put("#terms", [line], () => withWholeBalls(line));
  find("#stage").classList.toggle("long-terms", line.length > LONG_TERMS);
}

/** @param {View | null} shown */
function drawButtons(shown) {
  const { due, fresh, corrected } = toAcknowledge(shown?.calls ?? [], shown?.acknowledged ?? []);
  const [daub, bingo] = [find("#daub"), find("#bingo")];
  const daubs = Boolean(shown?.mine && due);
  const claims = Boolean(shown?.mine && shown.live?.takes_bingo);
  find("#device").classList.toggle("in-play", claims || daubs || Boolean(shown?.mine && shown.phase === "precall"));
  find("#device").classList.toggle("eyes-down", claims);
  const waiting = corrected ? "Corrected: press again" : counted(fresh.length, "new call");
  // Not `disabled`, which would throw a screen reader's focus off the button after each press.
  daub.ariaDisabled = String(!daubs);
  bingo.ariaDisabled = String(!claims);
  find("small", daub).textContent = daubs ? waiting : shown?.mine && shown.calls.length ? "All daubed" : "Nothing to daub";
  const wins = claims && shown !== null && hasBingo(shown);
  bingo.classList.toggle("ready", wins && !due && !shown.live?.sealed && !shown.live?.ball_due && !hasBingoStanding(shown));
}

/** @param {View | null} shown */
function drawNews(shown) {
  const told = news(shown);
  put("#news", [told], () =>
    told && el("p", { class: ["news", told.tone] }, icon(told.icon), el("span", {}, el("strong", {}, told.title), " ", told.text)),
  );
}

/** @param {View | null} shown */
function drawPeek(shown) {
  const precall = state.hall?.precall;
  const mine = precall && state.own?.games.find(({ id }) => id === precall.game_id);
  const button = find("#peek");
  button.hidden = !mine || (!state.peeking && shown?.id === mine.id);
  button.textContent = state.peeking ? "Back to the game in play" : `Your ${precall?.name} faces`;
}

/** Have a screen reader say each ball, and after a Daub how the best face stands. */
function speak(/** @type {View | null} */ shown) {
  if (!shown) return;
  const { fresh } = toAcknowledge(shown.calls, shown.acknowledged);
  const best = ranked(shown)[shown.facesNeeded - 1];
  const which = shown.facesNeeded > 1 ? `The last of your best ${shown.facesNeeded} faces` : "Your best face";
  const open = shown.live?.takes_bingo && !shown.live.sealed && !shown.live.ball_due && !hasBingoStanding(shown);
  const standing = best && (best.needs ? `${which} needs ${best.needs} for ${shown.pattern}.` : `You have a bingo.${open ? " Press BINGO." : ""}`);
  const behind = best && fresh.length > 1 ? ` ${fresh.length} to daub.` : "";
  const words = fresh.length
    ? `${ballLabel(shown.live?.last_ball ?? fresh[fresh.length - 1])}. Call ${shown.calls.length}.${behind}`
    : shown.calls.length
      ? `Daubed ${shown.calls.length}. ${standing ?? ""}`
      : `${shown.name}. ${shown.pattern}.`;
  put("#spoken", [words], () => words);
}

export function draw() {
  const shown = view();
  for (const part of [drawTitle, drawBalls, drawTarget, drawFaces, drawButtons, drawNews, drawPeek, speak]) part(shown);
}
