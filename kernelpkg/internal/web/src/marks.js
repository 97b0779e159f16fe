// The colours, marks and words that the pictures of searches, graphs and maps share.
// Marks of one kind are one path, so that thousands of them stay quick.
import { CUT_OFF, EXPANDED, REOPENS, WAITING } from "./recording.js";
import { escapeText, inFull } from "./text.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */

export const SHADES = 16;
/** The inks that follow the shades of expanded nodes. */
export const [OPEN, REOPENED, OUT] = [SHADES, SHADES + 1, SHADES + 2];

/** Returns a colour that is some part of the way from one to another. @param {string} from @param {string} to @param {number} part */
export function mix(from, to, part) {
  const channel = (/** @type {string} */ color, /** @type {number} */ at) => parseInt(color.slice(at, at + 2), 16);
  return `#${[1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - part) + channel(to, at) * part).toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Theme} theme */
export function colorsOf(theme) {
  // The yellow end of the shading is left out, as orange is the frontier's. Text is legible on all that remains.
  const shades = Array.from({ length: SHADES }, (_, i) => {
    const at = (6 * i) / (SHADES - 1);
    return mix(mix(SHADING[Math.floor(at)], SHADING[Math.ceil(at)], at % 1), theme.paper, theme.dark ? 0.1 + 0.02 * i : 0.42);
  });
  return {
    inks: [...shades, "#f0a81c", "#e08fc0", theme.dark ? "#59636e" : "#c4cad2"],
    path: theme.dark ? "#ff6b4a" : "#d1300f", marked: theme.dark ? "#e07ad0" : "#AA4499",
    edge: theme.dark ? "#59636e" : "#b4bbc5", link: theme.dark ? "#a3adb8" : "#59636e",
    wall: theme.dark ? "#8b939d" : "#3a4048", floor: theme.dark ? "#1c2026" : "#f1f3f5", rough: theme.dark ? "#8a6a3a" : "#b08d57",
    water: theme.dark ? "#12384d" : "#c4e8fb",
  };
}

/** The colour of text on an ink. @param {number} ink @param {Theme} theme */
export const textOn = (ink, theme) => (ink === OPEN || ink === REOPENED ? "#111111" : theme.text);

/**
 * @typedef {object} Scene What a view is to draw.
 * @property {Theme} theme
 * @property {ReturnType<typeof colorsOf>} colors
 * @property {Bitmapper} bitmap
 * @property {boolean} [still] the reader cannot zoom
 * @property {Search} [search] none if the ground is shown by itself
 */

/**
 * @typedef {object} Search
 * @property {import("./recording.js").Playback} playback
 * @property {import("./recording.js").Measure} measure what shades the nodes
 * @property {number[]} range its lowest and highest values
 * @property {number} shown the node that is ringed and described
 * @property {number} traced the node whose path is drawn: that one, or -1 if its path would pass for a solution
 */

/** Returns a function that gives a node's place in the inks. @param {Search} search */
export function inkOf({ playback: { fates, values, recording: { kind } }, measure, range: [lowest, highest] }) {
  const [value, scale] = [values[measure], (SHADES - 1) / (highest - lowest || 1)];
  return (/** @type {number} */ node) => {
    if (fates[node] === EXPANDED) return Math.max(0, Math.min(SHADES - 1, Math.round((value[node] - lowest) * scale)));
    return fates[node] !== WAITING ? OUT : kind[node] & REOPENS ? REOPENED : OPEN;
  };
}

/** Keeps a tenth of a pixel. @param {number} x */
export const fine = (x) => Math.round(x * 10) / 10;
export const dot = (/** @type {Point} */ p) => `M${fine(p.x)} ${fine(p.y)}h0`;
export const cross = (/** @type {Point} */ p, /** @type {number} */ r) => `M${fine(p.x - r)} ${fine(p.y - r)}l${fine(2 * r)} ${fine(2 * r)}m0 ${fine(-2 * r)}l${fine(-2 * r)} ${fine(2 * r)}`;
export const dash = (/** @type {Point} */ p, /** @type {number} */ r) => `M${fine(p.x - r)} ${fine(p.y)}h${fine(2 * r)}`;

/** Joins points. All but the first are written as steps, which are shorter. @param {Point[]} points */
export function line(points) {
  const step = (/** @type {Point} */ p, /** @type {Point} */ before) => `l${fine(fine(p.x) - fine(before.x))} ${fine(fine(p.y) - fine(before.y))}`;
  return points.map((p, i) => (i ? step(p, points[i - 1]) : `M${fine(p.x)} ${fine(p.y)}`)).join("");
}

/** The mark of a node that left the frontier unexpanded. @param {number} fate @param {Point} p @param {number} r */
export const strike = (fate, p, r) => (fate === CUT_OFF ? cross(p, 0.8 * r) : dash(p, r));

/** A triangle with its tip at a point. @param {Point} from @param {Point} tip @param {number} size */
export function arrowhead(from, tip, size) {
  const scale = size / (Math.hypot(tip.x - from.x, tip.y - from.y) || 1);
  const [x, y] = [(tip.x - from.x) * scale, (tip.y - from.y) * scale];
  return `${line([tip, { x: tip.x - x - 0.45 * y, y: tip.y - y + 0.45 * x }, { x: tip.x - x + 0.45 * y, y: tip.y - y - 0.45 * x }])}z`;
}

/** @param {Iterable<string>} pieces @param {string} color @param {number} width @param {string} [attributes] */
export function strokes(pieces, color, width, attributes = "") {
  return `<path d="${[...new Set(pieces)].join("")}" stroke="${color}" stroke-width="${fine(width)}" fill="none" stroke-linecap="round" stroke-linejoin="round" ${attributes}/>`;
}

/** @param {string[]} pieces @param {string} color */
export const fills = (pieces, color) => `<path d="${pieces.join("")}" fill="${color}"/>`;

/** @param {Point} p @param {number} r @param {string} fill @param {string} stroke @param {number} width @param {string} [attributes] */
export const circle = (p, r, fill, stroke, width, attributes = "") =>
  `<circle cx="${fine(p.x)}" cy="${fine(p.y)}" r="${fine(r)}" fill="${fill}" stroke="${stroke}" stroke-width="${width}" ${attributes}/>`;

/** @param {Box} box @param {string} fill @param {string} [attributes] */
export const rectangle = (box, fill, attributes = "") =>
  `<rect x="${fine(box.x)}" y="${fine(box.y)}" width="${fine(box.width)}" height="${fine(box.height)}" fill="${fill}" ${attributes}/>`;

/** Text whose middle is level with a point. @param {Point} p @param {unknown} text @param {string} color @param {number} size @param {string} [attributes] */
export const label = (p, text, color, size, attributes = 'text-anchor="middle"') =>
  `<text x="${fine(p.x)}" y="${fine(p.y + 0.35 * size)}" fill="${color}" font-size="${size}" ${attributes}>${escapeText(text)}</text>`;

/** Short text on a patch that hides the lines below it. @param {Point} p @param {string} text @param {string} color @param {number} size @param {string} patch */
export function plaque(p, text, color, size, patch) {
  const width = widthOf(text, size) + 2;
  return rectangle({ x: p.x - width / 2, y: p.y - size / 2 - 0.5, width, height: size + 1 }, patch, 'rx="3"') + label(p, text, color, size);
}

/** The attributes of centred text that stays legible over lines. @param {Theme} theme */
export const haloed = (theme) => `text-anchor="middle" stroke="${theme.paper}" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke"`;

/** Returns how wide a text is at most, in the widest of the usual fonts. A still has no fonts to ask. @param {string} text @param {number} size */
export function widthOf(text, size) {
  let ems = 0;
  for (const letter of text) ems += " .,:;'|!/()iljtfrI".includes(letter) ? 0.37 : "=+mwMW…←".includes(letter) ? 0.88 : letter > "\u2e7f" ? 1.05 : /[A-Z]/.test(letter) ? 0.72 : 0.64;
  return ems * size;
}

/** Cuts a text to fit a width. @param {string} text @param {number} size @param {number} width */
export function fitted(text, size, width) {
  if (widthOf(text, size) <= width) return text;
  const letters = [...text].slice(0, Math.ceil((3 * width) / size));
  while (letters.length && widthOf(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("")}…`;
}

/** Cuts the middle out of a name to fit a width, as long names often differ only at one end. @param {string} name @param {number} size @param {number} width */
export function abridged(name, size, width) {
  const letters = [...name];
  let [text, kept] = [name, Math.min(letters.length, Math.ceil((3 * width) / size))];
  while (kept-- > 0 && widthOf(text, size) > width) text = `${letters.slice(0, Math.ceil(kept / 2)).join("")}…${letters.slice(letters.length - Math.floor(kept / 2)).join("")}`;
  return text;
}

/** Breaks a text into lines that fit a width: at its spaces, and inside a word only if that is too long by itself. @param {string} text @param {number} size @param {number} width */
export function wrapped(text, size, width) {
  const lines = [""];
  for (const word of text.split(/(?<=\s)/)) {
    for (const piece of widthOf(word.trimEnd(), size) > width ? [...word] : [word]) {
      if (lines.at(-1) && widthOf(lines.at(-1) + piece.trimEnd(), size) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((own) => own.trim());
}

/** Writes a cost in at most seven letters: in full if it is as short as a typed one, and otherwise to four digits. @param {number} value */
export function costText(value) {
  if (!Number.isFinite(value)) return value < 0 ? "-∞" : "∞";
  if (Math.abs(value) >= 1e7 || (value && Math.abs(value) < 1e-3)) return value.toExponential(1).replace("+", "");
  const exact = String(Number(value.toPrecision(8)));
  return exact.length <= 6 ? exact : String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** Writes a cost with as many decimals as fit a width, or returns nothing. @param {number} value @param {number} size @param {number} width */
export function costWithin(value, size, width) {
  const shorter = Math.abs(value) < 1 ? [2, 1] : [2, 1, 0];
  return [costText(value), ...shorter.map((decimals) => String(Number(value.toFixed(decimals))))].find((text) => widthOf(text, size) <= width) ?? "";
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${inFull(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @typedef {{ text: string, width: number, draw: (middle: Point) => string }} Key A key of a legend. Its mark has a width, and its text follows. */

/** Lays keys out in as many rows as they need. @param {Key[]} keys @param {number} top @param {number} width @param {Theme} theme */
export function legendShapes(keys, top, width, theme) {
  let [x, y, shapes] = [2, top + 12, ""];
  for (const key of keys) {
    const room = key.width + 6 + widthOf(key.text, 12);
    if (x > 2 && x + room > width) [x, y] = [2, y + 20];
    shapes += key.draw({ x: x + key.width / 2, y }) + label({ x: x + key.width + 6, y }, key.text, theme.faint, 12, "");
    x += room + 14;
  }
  return { shapes, height: keys.length ? y + 12 - top : 0 };
}

/** @param {string} text @param {string} color @returns {Key} */
export const squareKey = (text, color) => ({ text, width: 12, draw: (p) => rectangle({ x: p.x - 6, y: p.y - 6, width: 12, height: 12 }, color, 'rx="3"') });

/** @param {string} text @param {string} color @param {number} width @param {string} [attributes] @returns {Key} */
export const lineKey = (text, color, width, attributes) => ({ text, width: 18, draw: (p) => strokes([dash(p, 8)], color, width, attributes) });

/** A key that shows colours from one value to another. @param {string} from @param {string[]} colors @param {string} to @param {Theme} theme @returns {Key} */
export function rampKey(from, colors, to, theme) {
  const [before, each] = [widthOf(from, 12) + 5, 64 / colors.length];
  const draw = (/** @type {Point} */ { x, y }) => {
    const left = x + (before - 64) / 2;
    return label({ x: left - 5, y }, from, theme.faint, 12, 'text-anchor="end"')
      + colors.map((color, i) => rectangle({ x: left + i * each, y: y - 6, width: each + 0.5, height: 12 }, color)).join("");
  };
  return { text: to, width: before + 64, draw };
}
