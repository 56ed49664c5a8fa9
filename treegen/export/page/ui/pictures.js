// The ways in which a picture reaches the page, and its pixels.
import { InputError } from "../game/game.js";

const MOST_BYTES = 50e6;
const MOST_PIXELS = 12e6; // phones refuse a much larger canvas

/**
 * Draws the picture in `file` on `canvas`, and gives its pixels.
 * @param {Blob} file
 * @param {HTMLCanvasElement} canvas
 */
export async function pixelsOf(file, canvas) {
  if (file.size > MOST_BYTES) throw new InputError("That file is over 50 MB. Take a screenshot.");
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new InputError("This browser cannot open that file as a picture. Try a PNG or a JPEG.");
  });
  const scale = Math.min(Math.sqrt(MOST_PIXELS / bitmap.width / bitmap.height), 1);
  const width = (canvas.width = Math.ceil(bitmap.width * scale));
  const height = (canvas.height = Math.ceil(bitmap.height * scale));
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/** What another app has shared with the installed site, once. service-worker.js puts it by. */
export async function takeShared() {
  const [address, cacheName] = [new URL("share", location.href), "wordle-tree-shared"];
  const shared = await caches.match(address, { cacheName });
  if (!shared) return null;
  const contents = await shared.blob();
  await (await caches.open(cacheName)).delete(address);
  return contents;
}
