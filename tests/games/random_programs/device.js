/** Read what devices hold from standard input, and say what the real module shows on each. */

import { json } from "node:stream/consumers";
import { stdin, stdout } from "node:process";
import { hasBingo, ranked } from "../../../static/devices/daubing.js";

const shown = (await json(stdin)).map((view) => ({
  bingo: hasBingo(view),
  faces: Object.fromEntries(ranked(view).map(({ number, covered, missing }) => [number, [covered, missing]])),
}));
stdout.write(JSON.stringify(shown));
