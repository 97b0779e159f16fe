import { escapeText } from "./text.js";
import { FONT } from "./theme.js";

/** @param {number} width @param {number} height @param {string} description @param {string} shapes */
export function svgOf(width, height, description, shapes) {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`
    + ` role="img" aria-label="${escapeText(description)}" font-family="${FONT}">${shapes}</svg>`;
}

/** @param {number} x @param {number} y @param {unknown} text @param {string} color @param {string} [attributes] */
export function svgText(x, y, text, color, attributes = 'font-size="13"') {
  return `<text x="${x}" y="${y}" fill="${color}" ${attributes}>${escapeText(text)}</text>`;
}

/** A sheet for a drawing with words on it to lie on, as a still has no page behind it. @param {Theme} theme */
export function svgPaper(theme) {
  return `<rect width="100%" height="100%" fill="${theme.paper}"/>`;
}

/** @typedef {{ shapes: string, width: number, height: number }} Part Shapes with their top left corner at the origin. */

/** Lays parts out as words are: side by side, in as many rows as a width calls for. @param {Part[]} parts @param {number} room @param {number} gap @returns {Part} */
export function flowed(parts, room, gap) {
  let [x, y, width, height, shapes] = [0, 0, 0, 0, ""];
  for (const part of parts) {
    if (x > 0 && x + part.width > room) [x, y] = [0, height + gap];
    shapes += `<g transform="translate(${x} ${y})">${part.shapes}</g>`;
    [width, height] = [Math.max(width, x + part.width), Math.max(height, y + part.height)];
    x += part.width + gap;
  }
  return { shapes, width, height };
}
