/** On a page of break-opens, a scanned serial opens its deal, and a prize slip its payout. */

import { openCode, takeScans } from "../../hall/js/scans.js";
import { toastError } from "../../hall/js/toasts.js";

takeScans({
  take(code) {
    if (code.kind === "prize") return openCode(code).catch(toastError);
    const query = new URLSearchParams(location.search);
    query.set("serial", code.text);
    return location.assign(`/break-opens/?${query}`);
  },
});
