// Draws charts and pictures in Node, in the light theme.
import { chartSVG } from "./chartsvg.js";
import { drawerOf, prepared } from "./drawers.js";
import { pngBitmapper } from "./png.js";
import { LIGHT } from "./theme.js";

/** @param {string} name of a library that lies beside this program */
const library = (name) => require(`${__dirname}/${name}.cjs`);

/** @param {ChartSpec} spec @param {{ width: number, height?: number, mostPoints?: number }} size */
export const drawChart = (spec, size) => chartSVG(library("echarts"), spec, size);

/** Leaves out of a chart what changes nothing in a still, which is a third of it. @param {string} svg */
export function compacted(svg) {
  const font = /font-family:([^;"]*);/.exec(svg);
  const short = svg.replace(/<[^>]*>\n?/g, (tag) => tag.trim().replace(/ pointer-events="\w+"/, "").replace(font?.[0] ?? "", "")).replaceAll("></path>", "/>");
  return font ? short.replace("<svg ", `<svg style="${font[0]}" `) : short;
}

/** Gets a picture ready to be drawn at any frame and for any width. @param {Picture} picture */
export async function openPicture(picture) {
  const drawer = drawerOf(picture);
  const data = await prepared(picture, async (name) => library(name));
  return {
    frames: picture.frames ?? 1,
    start: picture.start ?? 0,
    speed: typeof drawer.speed === "function" ? drawer.speed(data) : drawer.speed ?? 4,
    skips: drawer.skips?.(data) ?? false,
    caption: (/** @type {number} */ frame) => drawer.caption(data, frame),
    draw: (/** @type {number} */ frame, /** @type {number} */ width, density = 1) =>
      drawer.draw(data, frame, LIGHT, { width, still: true, paper: true, bitmap: { ...pngBitmapper, density } }),
  };
}
