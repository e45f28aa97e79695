/** Offers this computer's own time zone. */

const zones = document.querySelector("select[name='hall.time_zone']");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zones instanceof HTMLSelectElement && [...zones.options].some(({ value }) => value === own)) {
  zones.value = own;
}
