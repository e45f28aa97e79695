/** This module remembers which camera this browser uses, and how its picture is cropped. */

const KEY = "ball-camera";

/**
 * @typedef {object} Crop A square of the camera's picture.
 * @property {number} size Its side, as a share of the picture's shorter side.
 * @property {number} across From 0 at the left edge to 1 at the right.
 * @property {number} down From 0 at the top to 1 at the bottom.
 * @property {number} turns Quarter turns to the right.
 *
 * @typedef {{id: string, label: string, crop: Crop}} Choice
 */

/** @returns {Choice | null} */
export const savedChoice = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @param {Choice | null} choice */
export function saveChoice(choice) {
  if (choice) localStorage.setItem(KEY, JSON.stringify(choice));
  else localStorage.removeItem(KEY);
}

/**
 * Return the crop in the camera's own pixels.
 * @param {Crop} crop
 * @param {HTMLVideoElement} video
 */
export function squareOf({ size, across, down }, { videoWidth: width, videoHeight: height }) {
  const side = Math.min(width, height) * size;
  return { left: (width - side) * across, top: (height - side) * down, side };
}

/**
 * @param {HTMLCanvasElement} canvas A square one.
 * @param {HTMLVideoElement} video
 * @param {Crop} crop
 */
export function drawCropped(canvas, video, crop) {
  const { left, top, side } = squareOf(crop, video);
  const [pen, half] = [/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), canvas.width / 2];
  pen.setTransform(1, 0, 0, 1, half, half);
  pen.rotate((crop.turns * Math.PI) / 2);
  pen.drawImage(video, left, top, side, side, -half, -half, canvas.width, canvas.width);
}
