/** This worker paces the pictures. A page's own timers slow to one a second when it is hidden. */

const PICTURE_MS = 80;

setInterval(() => postMessage(null), PICTURE_MS);
