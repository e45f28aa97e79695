/**
 * These helpers show the hall's own time. The server gives the offsets from UTC, because this
 * browser's zone may be another, and its time zone tables may be out of date.
 */

/** @type {number[][]} Oldest first: from which second since 1970, and how many minutes. */
let offsets = JSON.parse(document.body.dataset.utcOffsets ?? "[]");

/**
 * A screen that is never reloaded takes newer offsets from the feed.
 * @param {number[][]} newer
 */
export function setUtcOffsets(newer) {
  offsets = newer;
}

/**
 * @param {string | number | Date} moment
 * @param {Intl.DateTimeFormatOptions} style
 */
function inHallTime(moment, style) {
  const at = new Date(moment);
  const inForce = offsets.findLast(([since]) => since * 1000 <= at.getTime()) ?? offsets[0];
  // A hall that is not set up yet has no zone, so the browser's own serves.
  const minutes = inForce ? inForce[1] : -at.getTimezoneOffset();
  return new Date(at.getTime() + minutes * 60_000).toLocaleString("en-US", { ...style, timeZone: "UTC" });
}

/**
 * Return a time such as "7:05 PM".
 * @param {string | number | Date} moment
 */
export function clockTime(moment) {
  return inHallTime(moment, { timeStyle: "short" });
}

/**
 * Return a day and time such as "Mar 1, 7:05 PM".
 * @param {string | number | Date} moment
 */
export function dayAndTime(moment) {
  return `${inHallTime(moment, { month: "short", day: "numeric" })}, ${clockTime(moment)}`;
}

/**
 * Return a weekday such as "Friday".
 * @param {string | number | Date} moment
 */
export function weekday(moment) {
  return inHallTime(moment, { weekday: "long" });
}

/**
 * "2027-03-01" gives "Monday, March 1".
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} style
 */
export function spell(day, style = { weekday: "long", month: "long", day: "numeric" }) {
  return new Date(`${day}T00:00Z`).toLocaleDateString("en-US", { ...style, timeZone: "UTC" });
}

/**
 * 75 gives "1:15" and 3675 gives "1:01:15".
 * @param {number} seconds
 */
export function duration(seconds) {
  const total = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(total % 60)}` : `${minutes}:${two(total % 60)}`;
}
