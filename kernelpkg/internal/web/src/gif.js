// Saves a player as an animated GIF.
import { centred } from "./block.js";
import { atFrame, frameCount, layOut, panelsOf } from "./figure.js";
import { PIXELS_PER_INCH, library, paletteBitmap } from "./rasterize.js";

const USUAL_FRAMES = 200; // a longer player is shown by so many, evenly spread
const FASTEST = 20; // frames a second, unless more are asked for
const LAST_PAUSE = 1500; // milliseconds
const TOLERANCE = 12;

/** @param {number} count */
function evenlySpread(count) {
  const length = Math.min(count, USUAL_FRAMES);
  return Array.from({ length }, (_, i) => Math.round((i * (count - 1)) / Math.max(length - 1, 1)));
}

/** @param {Spec} spec @param {import("./figure.js").Figure} figure @param {AbortSignal} stop @returns {Promise<Buffer>} */
export async function gifFile(spec, figure, stop) {
  const panels = await panelsOf(spec);
  const frames = figure.frames?.length ? figure.frames : evenlySpread(frameCount(panels));
  const delay = 1000 / (figure.speed || Math.min(panels.find((panel) => panel.player)?.player?.speed ?? 1, FASTEST));
  // Lets Node hear that the cell has ended, and free the last frame's pixels.
  const breathe = () => require("node:timers/promises").setImmediate(undefined, { signal: stop });

  const blocks = [];
  for (const frame of frames) {
    blocks.push(layOut(atFrame(panels, frame, true), figure));
    await breathe();
  }
  const [width, height] = [Math.max(...blocks.map((block) => block.width)), Math.max(...blocks.map((block) => block.height))];
  const gif = library("gifenc").GIFEncoder();
  for (const [i, block] of blocks.entries()) {
    const bitmap = paletteBitmap({ ...centred(block, width), height }, figure.dpi || PIXELS_PER_INCH, TOLERANCE);
    if (Math.max(bitmap.width, bitmap.height) > 0xffff) throw new Error("a GIF has at most 65,535 dots a side");
    const palette = bitmap.palette.map((color) => [...Buffer.from(color.slice(1), "hex")]);
    gif.writeFrame(bitmap.pixels, bitmap.width, bitmap.height, { palette, delay: i === blocks.length - 1 ? Math.max(delay, LAST_PAUSE) : delay });
    await breathe();
  }
  gif.finish();
  return Buffer.from(gif.bytes());
}
