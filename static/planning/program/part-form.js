/** This is the form for one part of a game: its pattern, its prize and its pot. */

import { cyclingPattern } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { allPots } from "./additions.js";
import { action, choice, figure, tick } from "./controls.js";
import { changed, move, newPrize, toggled, waysOf } from "./draft.js";
import { pickPattern } from "./pattern-picker.js";
import { LISTED_KINDS, PRIZE_KINDS } from "./prize-kinds.js";
import { partFields } from "./ways-of-playing.js";

/**
 * @param {import("./draft.js").Game} game
 * @param {import("./draft.js").Part} part
 * @param {() => void} redraw
 * @param {Set<string>} shown The optional fields to show.
 */
export function partForm(game, part, redraw, shown) {
  const { prize } = part;
  const kind = PRIZE_KINDS[prize.kind];
  const place = game.parts.indexOf(part);
  const pots = allPots().filter((pot) => pot.code === part.pot || !(pot.lucky || pot.retired));
  const lucky = allPots().filter(({ code }) => game.lucky_pots.includes(code));
  const pick = () =>
    pickPattern((name) => {
      part.pattern = name;
      redraw();
      changed();
    });
  const moveTo = (/** @type {number} */ to) => () => {
    move(game.parts, part, to);
    redraw();
  };
  const remove = () => {
    game.parts.splice(place, 1);
    redraw();
  };
  const amount = figure(kind.amountLabel, "money", prize.amount_cents, (cents) => (prize.amount_cents = cents));
  const fields = [
    choice(part.pot ? "Prize beside the pot" : "Prize", LISTED_KINDS, prize.kind, (key) => {
      const cents = prize.amount_cents;
      part.prize = { ...newPrize(key, cents), ...PRIZE_KINDS[key].start?.(cents) };
      redraw();
    }),
    ...(kind.fields?.(prize) ?? []),
    !kind.amountLast && amount,
    kind.limited &&
      figure("At most", "money", prize.most_cents ?? 0, (cents) => {
        prize.most_cents = cents || null;
      }),
    shown.has("guarantee") &&
      figure("At a special event", "money", part.special_event_cents ?? 0, (cents) => {
        part.special_event_cents = cents;
      }),
    ...partFields(part, shown),
    shown.has("pot") &&
      choice(
        "Pot",
        [["", "None"], ...pots.map(({ code, name }) => [code, name])],
        part.pot ?? "",
        (code) => {
          part.pot = code || null;
          redraw();
        },
      ),
  ];
  return el(
    "div",
    { class: "part", role: "group", "aria-label": `Part ${place + 1}` },
    el(
      "button",
      { class: "pattern-choice", onclick: pick, "aria-label": `Pattern: ${part.pattern}` },
      cyclingPattern(waysOf(part.pattern), ""),
      part.pattern,
      el("span", { class: "change" }, "Change"),
    ),
    el(
      "div",
      { class: "stack tight" },
      el("div", { class: "fields" }, fields),
      kind.rows?.(prize, redraw),
      kind.amountLast && el("div", { class: "fields" }, amount),
      (lucky.some((pot) => pot.can_be_must_go) || part.must_go) &&
        tick("The MUST GO part", part.must_go, (ticked) => (part.must_go = ticked)),
      lucky
        .filter(({ code }) => game.parts.length > 1 || part.skips_pots?.includes(code))
        .map(({ code, name }) =>
          tick(`Not for the ${name}`, part.skips_pots?.includes(code) ?? false, (ticked) => {
            part.skips_pots = toggled(part.skips_pots ?? [], code, ticked);
          }),
        ),
    ),
    game.parts.length > 1 &&
      el(
        "div",
        { class: "part-tools" },
        action("up", "Move this part up", moveTo(place - 1)),
        action("down", "Move this part down", moveTo(place + 1)),
        action("trash", "Remove this part", remove),
      ),
  );
}
