/** On a page of break-opens, a scanned serial opens its deal, and any slip its own page. */

import { ApiError, get } from "../../hall/js/api.js";
import { openCode, takeScans } from "../../hall/js/scans.js";
import { toastError } from "../../hall/js/toasts.js";

/** A maker's serial can look like a receipt or a slip. An account's code is kept out of addresses. */
const LIKE_A_SERIAL = ["receipt", "refund", "prize"];

/** @param {import("../../hall/js/codes.js").Code} code */
async function namesADeal({ kind, name, text }) {
  if (!LIKE_A_SERIAL.includes(kind)) return !name;
  try {
    return Boolean(await get(`/api/v1/deals/?serial=${text}`));
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_found") return false;
    throw error;
  }
}

/** @param {import("../../hall/js/codes.js").Code} code */
async function open(code) {
  if (!(await namesADeal(code))) return openCode(code);
  const query = new URLSearchParams(location.search);
  query.set("serial", code.text);
  return location.assign(`/break-opens/?${query}`);
}

takeScans({ take: (code) => open(code).catch(toastError) });
