/** This module opens a camera, and says in hall words why one will not open. */

import { el } from "../../hall/js/dom.js";

const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const UNPLUGGED = "The camera is not plugged in.";
/** @type {Record<string, string>} */
const REASONS = {
  NotAllowedError: "This browser may not use the camera. Allow it from the icon beside the address.",
  NotFoundError: UNPLUGGED,
  OverconstrainedError: UNPLUGGED,
  NotReadableError: "The camera will not start. Close any other program that uses it.",
};

export async function cameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput");
}

/**
 * A camera's id can change with its USB socket, so it is also known by its name. No other camera
 * stands in for it: that might be a laptop's own, facing the caller.
 * @param {{id: string, label: string}} wanted
 */
async function idOf({ id, label }) {
  if ((await cameras()).some((each) => !each.label)) {
    // A browser names its cameras only once it has been allowed to use one.
    const any = await navigator.mediaDevices.getUserMedia({ video: true });
    for (const track of any.getTracks()) track.stop();
  }
  const all = await cameras();
  const found = all.find((each) => each.deviceId === id) ?? all.find((each) => label && each.label === label);
  return found?.deviceId ?? id;
}

export class Lens {
  video = el("video", { playsinline: true });
  /** @type {MediaStreamTrack | null} */
  track = null;
  #openings = 0;

  get hasPicture() {
    return this.track?.readyState === "live" && this.video.readyState >= this.video.HAVE_CURRENT_DATA;
  }

  /** @param {{id: string, label: string} | null} wanted Null takes the browser's first. */
  async open(wanted) {
    if (!navigator.mediaDevices) throw new Error("A camera needs the hall's https:// address, or the server's own PC.");
    this.close();
    const opening = this.#openings;
    try {
      const deviceId = wanted ? { exact: await idOf(wanted) } : undefined;
      const stream = await navigator.mediaDevices.getUserMedia({ video: { ...WANTED, deviceId } });
      const [track] = stream.getVideoTracks();
      if (opening !== this.#openings) return track.stop();
      this.track = track;
      Object.assign(this.video, { srcObject: stream, muted: true });
      // Not awaited, because it never resolves for a camera that opens but gives no picture.
      this.video.play().catch(() => undefined);
    } catch (/** @type {any} */ error) {
      throw new Error(REASONS[error.name] ?? `The camera will not start: ${error.message}`, { cause: error });
    }
  }

  close() {
    this.#openings += 1;
    this.track?.stop();
    this.track = null;
  }
}
