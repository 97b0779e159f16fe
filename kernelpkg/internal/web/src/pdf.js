// Saves a figure as a PDF of one page, whose text is real text in embedded fonts.
import { svgFile } from "./block.js";
import { FONTS, PIXELS_PER_INCH, library } from "./rasterize.js";

const POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH;

/** @param {import("./block.js").Block} block @returns {Promise<Buffer>} */
export function pdfFile(block) {
  const [width, height] = [block.width * POINTS_PER_PIXEL, block.height * POINTS_PER_PIXEL];
  // With a fixed date, a figure always gives the same bytes. Version 1.4 is the first with transparency.
  const page = new (library("pdfkit"))({ size: [width, height], margin: 0, font: FONTS.regular, pdfVersion: "1.4", info: { Creator: "puzzlelab", CreationDate: new Date(0) } });
  const fontCallback = (/** @type {string} */ family, /** @type {boolean} */ bold) => {
    if (family === "symbols") return FONTS.symbols;
    return family.includes("monospace") ? FONTS.mono : bold ? FONTS.bold : FONTS.regular;
  };
  const svg = withHalosBehind(withSymbols(withPlainColors(svgFile(block)), library("fontkit")));
  const warningCallback = (/** @type {string} */ warning) => {
    throw new Error(`a part of it would be missing from a PDF (${warning}): save it as .svg or .png`);
  };
  library("svg-to-pdfkit")(page, svg, 0, 0, { width, height, fontCallback, warningCallback });
  page.end();
  return require("node:stream/consumers").buffer(page);
}

/** The converter paints black where a colour is written as #rrggbbaa, or with fractions. @param {string} svg */
function withPlainColors(svg) {
  const rgba = (/** @type {number[]} */ [red, green, blue, alpha = 1]) => `rgba(${[red, green, blue].map(Math.round)},${alpha})`;
  return svg.replace(/<[^>]*>/g, (tag) => tag
    .replace(/(?<=[":])#([\da-f]{8})\b/gi, (_, hex) => rgba([...Buffer.from(hex, "hex")].map((byte, i) => (i < 3 ? byte : byte / 255))))
    .replace(/rgba?\(([\d., ]+)\)/g, (_, numbers) => rgba(numbers.split(",").map(Number))));
}

/** A PDF has no font to fall back on, so each letter that the usual one lacks names another. @param {string} svg @param {any} fontkit */
function withSymbols(svg, fontkit) {
  const [regular, symbols] = [FONTS.regular, FONTS.symbols].map((file) => fontkit.openSync(file));
  const inFont = (/** @type {string} */ letter) => {
    if (regular.hasGlyphForCodePoint(letter.codePointAt(0))) return letter;
    if (symbols.hasGlyphForCodePoint(letter.codePointAt(0))) return `<tspan font-family="symbols">${letter}</tspan>`;
    throw new Error(`the fonts for PDF have no "${letter}": save it as .svg or .png, which use your machine's fonts too`);
  };
  return svg.replace(/<text\b[^]*?<\/text>/g, (text) => text.replace(/<[^>]*>|[^\0-\x7f]/gu, (part) => (part[0] === "<" ? part : inFont(part))));
}

/** A PDF strokes a letter after filling it, so a halo would hide its text. Such text is drawn twice, with the halo first. @param {string} svg */
function withHalosBehind(svg) {
  return svg.replace(/<text\b[^>]*paint-order="stroke"[^]*?<\/text>/g, (text) => text + text.replace(/ stroke="[^"]*"/, ' stroke="none"'));
}
