/** This module picks the one thing that the player most needs to be told now. */

import { ballLabel } from "../hall/js/bingo.js";
import { pageData } from "../hall/js/dom.js";
import { dollars } from "../hall/js/money.js";
import { eachWins } from "../floor/monitors/words.js";
import { linkOf, newResult, recentResult } from "../links/live/snapshot.js";
import { hasBingo, toAcknowledge } from "./daubing.js";
import { hasBingoStanding, state } from "./state.js";

/** @import { Share } from "../floor/monitors/types.js" */
/** @import { View } from "./state.js" */
/** @typedef {{tone: string, icon: string, title: string, text: string}} News */

const CLOSED = "This part is closed to new bingos.";

/** @type {(tone: string, icon: string, title: string, text?: string) => News} */
const tell = (tone, icon, title, text = "") => ({ tone, icon, title, text });

/** @param {View | null} shown */
function ofClaims(shown) {
  const open = state.own?.claims.filter((each) => !each.closed && each.part_id === shown?.partId) ?? [];
  const good = open.filter(({ status }) => status === "valid").map((each) => each.face_number);
  const { due } = toAcknowledge(shown?.calls ?? [], shown?.acknowledged ?? []);
  const waiting = open.some(({ status }) => status === "unchecked");
  if (waiting && due) return tell("bad", "warning", "Press Daub now.", "Your bingo counts only once every call is daubed.");
  if (good.length) return tell("good", "check", "Good bingo!", `The caller has your face ${good.join(" and ")}.`);
  if (waiting) {
    const when = shown?.live?.sealed ? "The bingos are being checked." : "It is checked when the part closes.";
    return tell("info", "mic", "Your bingo has reached the caller.", when);
  }
  const last = open.at(-1);
  if (!last || !shown) return null;
  // The page is given the server's own reason, so this holds however that is worded.
  if (last.status === "invalid" && last.reason === pageData("unacknowledged"))
    return due && !shown.live?.sealed ? tell("bad", "warning", "Press Daub, then BINGO again.", last.reason) : null;
  // A correction since then is the later news.
  if (due && state.hall?.correction) return null;
  return tell("bad", "warning", last.status === "withdrawn" ? "The caller withdrew your bingo." : "Not a bingo.", last.reason);
}

/**
 * Say what became of the last press of BINGO, for as long as the hall's state bears it out.
 * @param {View | null} shown
 */
function ofPress(shown) {
  const { pressed } = state;
  if (!pressed || hasBingoStanding(shown)) return null;
  const openAgain = pressed.closedPart && shown?.live?.part_id === pressed.closedPart && shown.live.takes_bingo && !shown.live.sealed;
  return openAgain ? null : tell(pressed.tone, "warning", pressed.title, pressed.text);
}

/** @param {(prize: any) => unknown} isNew By default, it is from the close on show. */
function ofPrize(isNew = (prize) => prize.closing_id === state.hall?.result?.closing_id) {
  const won = state.own?.prizes.filter((each) => isNew(each) && each.status !== "cancelled") ?? [];
  if (!won.length) return null;
  const title = `You won ${dollars(won.reduce((sum, each) => sum + each.amount_cents, 0))}!`;
  const waiting = won.find(({ status }) => status === "owed");
  if (waiting?.waits_for_link) return tell("gold", "trophy", title, "It is held for the link's result, which may add to it.");
  const where = won[0].to_balance ? "It is on your balance." : "It has been paid.";
  return tell("gold", "trophy", title, waiting ? `See the paymaster about prize ${waiting.number}.` : where);
}

/** @param {View | null} shown */
function ofBingo(shown) {
  if (!shown || !hasBingo(shown)) return null;
  if (!shown.live?.takes_bingo) return tell("gold", "star", `You have a bingo on ${shown.name}!`, "Shout now, and press BINGO when it resumes.");
  if (shown.live.sealed) return tell("warn", "lock", CLOSED, "Your face is complete. If the part reopens, you can claim it.");
  if (shown.live.ball_due) return ofPrize() ?? tell("info", "clock", "One more ball comes first.", "Your face is complete: claim it after that ball.");
  const { due } = toAcknowledge(shown.calls, shown.acknowledged);
  const won = ofPrize()?.title ?? "";
  return tell("gold", "star", `${won} You have ${won ? "another" : "a"} bingo!`.trim(), due ? "Press Daub, then BINGO." : "Press BINGO now.");
}

/**
 * Say what the other halls of a linked game have done, or who is being waited for.
 * @param {View | null} shown
 */
function ofLink(shown) {
  const game = state.hall?.game;
  const linked = linkOf(state.hall, game);
  if (!linked) return null;
  const won = newResult(linked, game);
  if (won) return tell("info", "trophy", "", won.words);
  const { faces, shouted } = linked;
  const face = faces.filter(({ hall }) => shouted.includes(hall)).at(-1);
  const where = shouted.length > 1 ? ` at ${face?.hall}` : "";
  const verdict = face && `Face ${face.face_number}${where} is ${face.valid ? "good" : "not a bingo"}.`;
  const title = shouted.length > 1 ? `Bingo in ${shouted.length} halls.` : `Bingo at ${shouted[0]}.`;
  const advice = shown?.mine && shown.live?.takes_bingo && "If you have one too, press BINGO now.";
  if (shouted.length) return tell("info", "mic", title, [verdict, linked.news || advice].filter(Boolean).join(" "));
  return linked.news ? tell("info", "users", "", linked.news) : null;
}

/** @type {(share: Share, place: number, all: Share[]) => string} Unnamed, one winner's two prizes read as two winners. */
const namedIfSeveral = (share, _place, all) => (all.length > 1 ? `${share.name}: ` : "") + eachWins(share);

/** @param {View | null} shown */
function ofHall(shown) {
  const { paused, correction, result, message } = state.hall ?? {};
  const live = shown?.live;
  if (paused) return tell("warn", "pause", "Play is paused.", paused);
  if (live?.sealed) return tell("info", "lock", CLOSED, "Its bingos are being checked.");
  const fromLink = ofLink(shown);
  // A correction stays for two balls, and the link may be the reason that none comes.
  if (correction && live) return tell("warn", "undo", "Correction:", [correction.text, correction.advice, fromLink?.title, fromLink?.text].filter(Boolean).join(" "));
  const [links, now] = [state.hall?.link?.games ?? [], Date.parse(state.hall?.at ?? "")];
  const justWon = ofPrize((prize) => links.some((each) => each.game_id === prize.game_id && recentResult(each, now)));
  if (justWon && !live?.bingos) return justWon;
  if (fromLink) return fromLink;
  if (live?.bingos) return tell("info", "mic", "Bingo has been called.", shown?.mine ? "If you have one too, press BINGO now." : "");
  if (result) return tell("info", "trophy", `${result.pattern} is won.`, result.shares.map(namedIfSeveral).join("; "));
  if (live?.ball_news) return tell("info", "star", "", live.ball_news);
  if (live?.wilds.length && live.calls.at(-1) === live.wilds.at(-1))
    return tell("info", "star", "Wild numbers:", live.wilds.join(", "));
  if (shown?.phase === "precall") return tell("info", "clock", "Pre-call.", live?.takes_bingo ? "Daub now. A bingo stops it." : "Daub now. Bingos wait until the game resumes.");
  if (shown?.phase === "suspended") return tell("info", "clock", `${shown.name} resumes later.`, `${shown.calls.length} numbers are called.`);
  if (live?.showing) return tell("info", "eye", `${ballLabel(live.showing)} is next.`, "It is not called yet.");
  const amendment = state.hall?.session?.amendments && state.hall.announcement;
  const told = [amendment, message, ...links.map((each) => each.news)].filter(Boolean).join(" ");
  return told ? tell("info", "message", "", told) : null;
}

/**
 * @param {View | null} shown
 * @returns {News | null}
 */
export function news(shown) {
  const claims = ofClaims(shown);
  const pressed = ofPress(shown);
  if (pressed) return pressed;
  if (state.offline) return tell("bad", "offline", "Offline: these numbers may be behind.", "If you have a bingo, shout!");
  return claims ?? ofBingo(shown) ?? ofPrize() ?? ofHall(shown);
}
