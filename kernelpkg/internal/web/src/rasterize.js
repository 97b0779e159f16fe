// Turns SVG into pixels with resvg. The fonts are our own, so a picture is the same on every machine.
import { svgFile } from "./block.js";

/** @typedef {import("./block.js").Block} Block */

export const PIXELS_PER_INCH = 96;
const MOST_DOTS = 100e6;

/** Returns the path of something that set-up installed for figures. @param {string} name */
const installed = (name) => `${process.env.PUZZLELAB_RASTER}/node_modules/${name}`;

/** Loads one of the libraries among them. @param {string} name */
export const library = (name) => require("node:module").createRequire(installed("any.js"))(name);

export const canRasterize = () => Boolean(process.env.PUZZLELAB_RASTER);

/** Arimo has the widths of Helvetica, for which pictures are laid out. DejaVu has the symbols that it lacks. */
export const FONTS = {
  regular: installed("@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf"),
  bold: installed("@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf"),
  symbols: installed("dejavu-fonts-ttf/ttf/DejaVuSans.ttf"),
  mono: installed("dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf"),
};

/** Scripts of India and East Asia, and emoji. Only the machine's own fonts have them, and those are slow to list. */
const BEYOND_OUR_FONTS = /[\u0900-\u0e7f\u1100-\u11ff\u2e80-\udfff\uff00-\uffef]/;

/** @param {Block} block @param {number} dpi @returns {{ width: number, height: number, pixels: Buffer, asPng(): Buffer }} */
export function rasterize(block, dpi) {
  const zoom = dpi / PIXELS_PER_INCH;
  if (block.width * block.height * zoom ** 2 > MOST_DOTS) throw new Error(`it would have over ${MOST_DOTS / 1e6} million dots: lower its size or its DPI`);
  const svg = svgFile(block).replace(/<[^>]*>/g, (tag) => tag
    .replace("image-rendering:pixelated", "image-rendering:optimizeSpeed")
    .replace(/(font-family(?:="|:))([^";]*)/, (_, key, names) => key + (names.includes("monospace") ? "DejaVu Sans Mono" : "Arimo")));
  const { Resvg } = library("@resvg/resvg-js");
  const font = { fontFiles: Object.values(FONTS), defaultFontFamily: "Arimo", loadSystemFonts: BEYOND_OUR_FONTS.test(svg) };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: zoom }, background: "white", logLevel: "off" }).render();
}

/**
 * Rasterizes a block in at most 256 colours. Those that it names are kept exactly, and so are those of flat areas.
 * Any other, which mostly lies on an edge, becomes a kept one that is near it.
 * @param {Block} block @param {number} dpi
 * @param {number} tolerance how far such a colour may move, where black to red is 255
 * @returns {Bitmap}
 */
export function paletteBitmap(block, dpi, tolerance) {
  const { width, height, pixels: bytes } = rasterize(block, dpi);
  const named = new Set([...new Set(block.shapes.match(/#[\da-f]{6}(?=")/gi))].map((color) => Buffer.from(`${color.slice(1)}ff`, "hex").readInt32LE()));
  const colors = new Int32Array(bytes.buffer, bytes.byteOffset, width * height);
  const endOfRun = (/** @type {number} */ start) => {
    let end = start + 1;
    while (end < colors.length && colors[end] === colors[start]) end++;
    return end;
  };
  const flatRun = 8; // dots of one colour in a row, which no edge of a letter has
  /** @type {Map<number, number>} how many dots of each colour lie in flat areas */
  const areas = new Map();
  for (let start = 0, end; start < colors.length; start = end) {
    end = endOfRun(start);
    areas.set(colors[start], (areas.get(colors[start]) ?? 0) + (end - start >= flatRun ? end - start : 0));
  }

  /** @type {number[]} */
  const kept = [];
  const places = new Map();
  for (const [color, area] of [...areas].sort((a, b) => Number(named.has(b[0])) - Number(named.has(a[0])) || b[1] - a[1])) {
    let [nearest, least] = [0, Infinity];
    kept.forEach((other, place) => {
      const apart = distance(color, other);
      if (apart < least) [nearest, least] = [place, apart];
    });
    const isDistinct = least > (named.has(color) || area >= 20 * flatRun ? kept.length / 16 : tolerance);
    places.set(color, isDistinct && kept.length < 256 ? kept.push(color) - 1 : nearest);
  }

  const pixels = new Uint8Array(colors.length);
  for (let start = 0, end; start < colors.length; start = end) pixels.fill(places.get(colors[start]), start, (end = endOfRun(start)));
  return { pixels, width, height, palette: kept.map((color) => `#${Buffer.from([color, color >> 8, color >> 16]).toString("hex")}`) };
}

/** @param {number} a @param {number} b each with red in its lowest byte */
function distance(a, b) {
  const [red, green, blue] = [(a & 255) - (b & 255), ((a >> 8) & 255) - ((b >> 8) & 255), ((a >> 16) & 255) - ((b >> 16) & 255)];
  return Math.sqrt(red * red + green * green + blue * blue);
}
