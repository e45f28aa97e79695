/** Times as the hall's wall clock shows them, whatever zone this screen is set to. */

/**
 * "7:05 PM"
 * @param {string | number | Date} moment
 */
export function clockTime(moment) {
  const timeZone = document.body.dataset.timeZone || undefined;
  return new Date(moment).toLocaleTimeString("en-US", { timeZone, timeStyle: "short" });
}

/**
 * "Friday"
 * @param {string | number | Date} moment
 */
export function weekday(moment) {
  const timeZone = document.body.dataset.timeZone || undefined;
  return new Date(moment).toLocaleDateString("en-US", { timeZone, weekday: "long" });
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
