// Blocks are pieces of SVG with a size. Stills and figures are put together from them, as Node has no page to lay out.
import { widthOf, wrapped } from "./marks.js";
import { svgText } from "./svg.js";
import { LIGHT } from "./theme.js";

/** @typedef {{ shapes: string, width: number, height: number }} Block */

const LINE = 1.4; // the height of a line of text, in units of its size

/** @type {Block} */
export const NOTHING = { shapes: "", width: 0, height: 0 };

/** Pixels in each unit that the size of an SVG may have. @type {Record<string, number>} */
const UNITS = { "": 1, px: 1, pt: 96 / 72, mm: 96 / 25.4, cm: 96 / 2.54, in: 96 };

/** Takes ours or a user's, which may give its size in other units, or only by a viewBox. @param {string} svg @returns {Block} */
export function svgBlock(svg) {
  const root = /<svg\b[^>]*>/.exec(svg);
  if (!root) throw new Error("the picture has no svg element");
  const attribute = (/** @type {string} */ name) => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(root[0])?.[1].trim() ?? "";
  const length = (/** @type {string} */ name) => parseFloat(attribute(name)) * UNITS[attribute(name).replace(/^[\d.]+/, "")];
  const [, , boxWidth = 300, boxHeight = 150] = attribute("viewBox").split(/[\s,]+/).map(Number);
  const width = length("width") || (length("height") * boxWidth) / boxHeight || boxWidth;
  const height = length("height") || (width * boxHeight) / boxWidth;
  const others = root[0].slice("<svg".length).replace(/\s(width|height)\s*=\s*("[^"]*"|'[^']*')/g, "");
  return { shapes: `<svg width="${width}" height="${height}"${others}${svg.slice(root.index + root[0].length)}`, width, height };
}

/** Returns the picture of an img element that Go's output.Image made, or undefined for other HTML. @param {string} html */
export function imageBlock(html) {
  const [, address, type, base64] = /^<img [^>]*src="(data:image\/(png|svg\+xml);base64,([^"]*))">$/.exec(html) ?? [];
  if (!address) return undefined;
  const data = Buffer.from(base64, "base64");
  if (type !== "png") return svgBlock(data.toString());
  const [width, height] = [data.readUInt32BE(16), data.readUInt32BE(20)];
  return { shapes: `<image width="${width}" height="${height}" style="image-rendering:pixelated" href="${address}"/>`, width, height };
}

/**
 * @param {string} text @param {number} width
 * @param {{ size?: number, color?: string, bold?: boolean, anchor?: "start" | "middle" | "end" }} [style]
 * @returns {Block}
 */
export function textBlock(text, width, { size = 13, color = LIGHT.text, bold = false, anchor = "start" } = {}) {
  if (!text) return NOTHING;
  const lines = text.split("\n").flatMap((paragraph) => wrapped(paragraph, size, Math.min(width, 2000)));
  const widest = Math.min(Math.ceil(Math.max(...lines.map((line) => widthOf(line, size)))), width);
  const x = { start: 0, middle: widest / 2, end: widest }[anchor];
  const attributes = `font-size="${size}" text-anchor="${anchor}"${bold ? ' font-weight="bold"' : ""}`;
  const shapes = lines.map((line, i) => svgText(x, Math.round((i * LINE + 1) * size), line, color, attributes)).join("");
  return { shapes, width: widest, height: Math.ceil(lines.length * LINE * size) };
}

/** Text as a program prints it, with its spaces and lines. @param {string} text @returns {Block} */
export function printedBlock(text) {
  const size = 13;
  const lines = text.split("\n");
  const shapes = lines.map((line, i) => svgText(0, Math.round((i * LINE + 1) * size), line, LIGHT.text, `font-size="${size}" font-family="monospace" xml:space="preserve"`));
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  return { shapes: shapes.join(""), width: Math.ceil(0.61 * size * widest), height: Math.ceil(lines.length * LINE * size) };
}

/** @param {Block} block @param {number} x @param {number} y */
export const placed = (block, x, y) => (x || y ? `<g transform="translate(${x} ${y})">${block.shapes}</g>` : block.shapes);

/** @param {Block} block @param {number} scale @returns {Block} */
export function scaled(block, scale) {
  if (scale === 1) return block;
  return { shapes: `<g transform="scale(${scale})">${block.shapes}</g>`, width: block.width * scale, height: block.height * scale };
}

/** Puts a block in the middle of a larger one. @param {Block} block @param {number} width @param {number} [height] @returns {Block} */
export function centred(block, width, height = block.height) {
  return { shapes: placed(block, (width - block.width) / 2, (height - block.height) / 2), width, height };
}

/** Puts blocks side by side, with their tops level. @param {Block[]} blocks @param {number} gap @returns {Block} */
export function beside(blocks, gap) {
  return blocks.filter((block) => block.width).reduce((row, block) => {
    const x = row.width && row.width + gap;
    return { shapes: row.shapes + placed(block, x, 0), width: x + block.width, height: Math.max(row.height, block.height) };
  }, NOTHING);
}

/** Puts blocks one below another. @param {Block[]} blocks @param {number} gap @returns {Block} */
export function stacked(blocks, gap) {
  return blocks.filter((block) => block.height).reduce((column, block) => {
    const y = column.height && column.height + gap;
    return { shapes: column.shapes + placed(block, 0, y), width: Math.max(column.width, block.width), height: y + block.height };
  }, NOTHING);
}

/** Returns a whole SVG file, on white paper. @param {Block} block */
export function svgFile({ shapes, width, height }) {
  return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`
    + ` font-family="Helvetica, Arial, sans-serif"><rect width="${width}" height="${height}" fill="${LIGHT.paper}"/>${withOwnIds(withPlainStrokes(shapes))}</svg>`;
}

/** Few programs but browsers know a stroke that ignores its shape's scale, so it becomes a thinner one that does not. @param {string} shapes */
function withPlainStrokes(shapes) {
  return shapes.replace(/<path [^>]*>/g, (tag) => {
    const [, across, down] = (tag.includes("non-scaling-stroke") && /scale\(([\d.]+) ([\d.]+)\)/.exec(tag)) || [];
    if (!across) return tag;
    const thinner = (/** @type {string} */ width) => (Number(width) / Math.sqrt(Number(across) * Number(down))).toPrecision(3);
    return tag.replace(' vector-effect="non-scaling-stroke"', "").replace(/(?<=stroke-width=")[\d.]+/, thinner);
  });
}

/** Two pictures may use one id for different things, so each svg element's ids get its number. @param {string} shapes */
function withOwnIds(shapes) {
  let [picture, depth] = [0, 0];
  return shapes.replace(/<[^>]*>/g, (tag) => {
    if (/^<svg\b[^]*[^/]>$/.test(tag) && depth++ === 0) picture++;
    if (tag === "</svg>") depth--;
    return picture > 1 ? tag.replace(/(\sid=["']|url\(#|href=["']#)/g, `$1p${picture}-`) : tag;
  });
}
