// Paints the cells that are in sight, as squares or hexagons. A few are shapes, and many are a bitmap.
// Cells too small to see are painted as dots, each of which stands for a square of them.
import { fine, line, mix } from "./marks.js";

/** @typedef {import("./camera.js").Size} Size */
/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./marks.js").Point} Point */
/** @typedef {{ left: number, top: number, columns: number, rows: number }} Window Some dots, counted from a corner. */

/**
 * @typedef {object} Cells What is to be painted. Its places are columns and rows.
 * @property {number} grain the side of its smallest dot, in cells
 * @property {Point} corner where the dots are counted from
 * @property {Box} [bounds] of all that is not ground
 * @property {boolean} [isSparse] its dots must be large to be seen
 * @property {(level: number, window: Window) => Uint8Array} inks of the dots whose side is 2^level grains, as places in a palette. 0 is the ground.
 */

/** @typedef {{ edges?: Box, hexagons?: boolean, hasFloor?: boolean }} Layout Without edges, the ground goes on for ever. */

/**
 * @typedef {Size & Point & { pitch: number }} Lens A panel, the pixels to a cell, and the point of the drawing at its top left corner.
 * The drawing of hexagons is slanted, as each row lies half a cell to the left of the one above.
 */

const ROW = Math.sqrt(3) / 2; // of hexagons, in their widths
const [APART_FROM, DEAD_HEXAGONS_FROM] = [7, 12]; // in pixels a cell
const MOST_RUNS = 3000;

/** Returns where a point among the cells lies in the drawing. @param {Layout} layout @param {Point} p */
export const drawnAt = ({ hexagons }, { x, y }) => (hexagons ? { x: x - (y - 0.5) / 2, y: y * ROW } : { x, y });

/** Returns the part of the drawing that holds some cells. @param {Layout} layout @param {Box} box @returns {Box} */
export function drawnBox({ hexagons }, { x, y, width, height }) {
  return hexagons ? { x: x - (y + height - 1) / 2, y: (y - 1 / 6) * ROW, width: width + (height - 1) / 2, height: (height + 1 / 3) * ROW } : { x, y, width, height };
}

/** Returns the pixel at a point among the cells. @param {Layout} layout @param {Lens} lens @param {Point} p */
export function pixelAt(layout, lens, p) {
  const { x, y } = drawnAt(layout, p);
  return { x: (x - lens.x) * lens.pitch, y: (y - lens.y) * lens.pitch };
}

/** Returns the column and the row of the cell at a pixel. @param {Layout} layout @param {Lens} lens @param {Point} pixel */
export function cellAt({ hexagons }, lens, pixel) {
  const [across, down] = [lens.x + pixel.x / lens.pitch, (lens.y + pixel.y / lens.pitch) / (hexagons ? ROW : 1)];
  if (!hexagons) return { x: Math.floor(across), y: Math.floor(down) };
  const [above, below] = [Math.floor(down - 0.5), Math.floor(down + 0.5)].map((y) => {
    const x = Math.floor(across + y / 2);
    return { x, y, distance: Math.hypot(x + 0.5 - y / 2 - across, (y + 0.5 - down) * ROW) };
  });
  const { x, y } = above.distance < below.distance ? above : below;
  return { x, y };
}

/** Returns the level of the smallest dots that can be seen. @param {Cells} cells @param {number} pitch */
export function dotLevel({ grain, isSparse }, pitch) {
  return grain * pitch >= 1 ? 0 : Math.ceil(Math.log2((isSparse ? 2.2 : 1) / (grain * pitch)));
}

/** Returns the outline of a cell whose middle is at a point. @param {Layout} layout @param {Point} p @param {number} width */
export function outline({ hexagons }, { x, y }, width) {
  const round = (/** @type {number} */ n) => Math.round(n * 100) / 100;
  const [half, side] = [round(width / 2), round(width / ROW / 4)];
  if (!hexagons) return `M${round(x - half)} ${round(y - half)}h${2 * half}v${2 * half}h${-2 * half}z`;
  return `M${round(x)} ${round(y - 2 * side)}l${half} ${side}v${2 * side}l${-half} ${side}l${-half} ${-side}v${-2 * side}z`;
}

/**
 * @typedef {Window & Point & { inks: Uint8Array, side: number, across: number, down: number, slant: number }} Dots
 * Those in sight. X and y are the pixel at their corner, and across, down and slant the pixels from one to the next.
 */

/** @param {Cells} cells @param {Layout} layout @param {Lens} lens @returns {Dots} */
function dotsInSight(cells, layout, lens) {
  const level = dotLevel(cells, lens.pitch);
  const side = cells.grain * 2 ** level;
  const [first, last] = [cellAt(layout, lens, { x: 0, y: 0 }), cellAt(layout, lens, { x: lens.width, y: lens.height })];
  const [left, top] = [Math.floor((first.x - cells.corner.x) / side) - 1, Math.floor((first.y - cells.corner.y) / side) - 1];
  const window = { left, top, columns: Math.ceil((last.x - first.x) / side) + 4, rows: Math.ceil((last.y - first.y) / side) + 4 };
  const across = side * lens.pitch;
  const slant = layout.hexagons ? -across / 2 : 0;
  const { x, y } = pixelAt(layout, lens, { x: cells.corner.x + left * side, y: cells.corner.y + top * side });
  return { ...window, inks: cells.inks(level, window), side, x: x + slant / 2, y, across, down: layout.hexagons ? across * ROW : across, slant };
}

/** Returns a path for each ink, of cells that stand apart. @param {Dots} dots @param {Layout} layout @param {string[]} palette @param {(column: number, row: number) => boolean} showsGround */
function cellShapes({ inks, columns, rows, x, y, across }, layout, palette, showsGround) {
  /** @type {string[]} */
  const paths = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const ink = inks[row * columns + column];
      if (!ink && !showsGround(column, row)) continue;
      const middle = layout.hexagons ? { x: column + 0.5 - row / 2, y: (row + 0.5) * ROW } : { x: column + 0.5, y: row + 0.5 };
      paths[ink] = (paths[ink] ?? "") + outline(layout, middle, layout.hexagons ? 0.92 : 0.5);
    }
  }
  const rounded = (/** @type {string} */ color) => (layout.hexagons ? "" : ` stroke="${color}" stroke-width=".36" stroke-linejoin="round"`);
  return paths.map((d, ink) => `<path data-ink="${ink}" transform="translate(${fine(x)} ${fine(y)}) scale(${across})" d="${d}" fill="${palette[ink]}"${rounded(palette[ink])}/>`).join("");
}

/** Returns a path for each ink, of runs of dots; or nothing if there are too many. @param {Dots} dots @param {string[]} palette @param {number} most */
function runShapes({ inks, columns, rows, x, y, across, down, slant }, palette, most) {
  /** @type {string[]} */
  const paths = [];
  for (let row = 0, runs = 0; row < rows; row++) {
    for (let column = 0, length = 1; column < columns; column += length) {
      const ink = inks[row * columns + column];
      for (length = 1; column + length < columns && inks[row * columns + column + length] === ink; length++);
      if (!ink) continue;
      if (++runs > most) return undefined;
      paths[ink] = `${paths[ink] ?? ""}M${column + (row * slant) / across} ${row + 0.5}h${length}`;
    }
  }
  return paths.map((d, ink) => `<path data-ink="${ink}" transform="translate(${fine(x)} ${fine(y)}) scale(${across} ${down})" d="${d}" stroke="${palette[ink]}" shape-rendering="crispEdges"/>`).join("");
}

/** @param {Dots} dots @param {Lens} lens @param {string[]} palette @param {Bitmapper} bitmapper */
function bitmapShapes({ inks, columns, x, y, across, down, slant }, lens, palette, bitmapper) {
  const { density } = bitmapper;
  const [width, height] = [Math.round(lens.width * density), Math.round(lens.height * density)];
  const pixels = new Uint8Array(width * height);
  for (let py = 0, above = -1; py < height; py++) {
    const row = Math.floor(((py + 0.5) / density - y) / down);
    const [first, step] = [row * columns + (0.5 / density - x - row * slant) / across, 1 / (density * across)];
    if (row === above) pixels.copyWithin(py * width, (py - 1) * width, py * width);
    else for (let px = 0; px < width; px++) pixels[py * width + px] = inks[(first + px * step) | 0];
    above = row;
  }
  return bitmapper.draw({ pixels, width, height, palette }, lens.width, lens.height);
}

/** Returns the outline of the ground: the panel's, or that of the grid's edges. @param {Layout} layout @param {Lens} lens */
function groundOutline(layout, lens) {
  if (!layout.edges) return `M0 0H${lens.width}V${lens.height}H0z`;
  const { x, y, width, height } = layout.edges;
  return `${line([{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }].map((corner) => pixelAt(layout, lens, corner)))}z`;
}

/** Returns the lines between square cells. @param {Dots} dots @param {Lens} lens */
function rulings({ x, y, across, columns, rows }, lens) {
  return Array.from({ length: columns }, (_, i) => `M${fine(x + i * across)} 0V${lens.height}`).join("") + Array.from({ length: rows }, (_, i) => `M0 ${fine(y + i * across)}H${lens.width}`).join("");
}

/**
 * Returns the shapes of the cells in a panel. Without a bitmapper they are never a bitmap.
 * @param {Cells} cells @param {Layout} layout @param {Lens} lens @param {string[]} palette @param {Theme} theme @param {Bitmapper} [bitmapper]
 */
export function paintCells(cells, layout, lens, palette, theme, bitmapper) {
  const dots = dotsInSight(cells, layout, lens);
  const { edges, hexagons, hasFloor } = layout;
  const [ground, seam] = [groundOutline(layout, lens), mix(palette[0], "#808080", 0.16)];
  const groundShape = (/** @type {string} */ color) => `<path d="${ground}" fill="${color}"/>`;
  const beyondEdges = edges ? `<path d="M0 0H${lens.width}V${lens.height}H0z${ground}" fill-rule="evenodd" fill="${theme.paper}"/>` : "";
  if (dots.side > 1 || lens.pitch < APART_FROM) {
    const shapes = runShapes(dots, palette, bitmapper ? MOST_RUNS : Infinity) ?? (bitmapper && bitmapShapes(dots, lens, palette, bitmapper));
    return `${groundShape(palette[0])}<g>${shapes}</g>${beyondEdges}`;
  }
  if (hexagons && lens.pitch >= DEAD_HEXAGONS_FROM) {
    const [left, top] = [cells.corner.x + dots.left, cells.corner.y + dots.top];
    const showsGround = (/** @type {number} */ column, /** @type {number} */ row) => {
      const x = dots.x + column * dots.across + row * dots.slant;
      return x > -lens.pitch && x < lens.width && (!edges || holdsCell(edges, { x: left + column, y: top + row }));
    };
    return `${groundShape(theme.paper)}<g>${cellShapes(dots, layout, palette, showsGround)}</g>`;
  }
  const lines = hexagons || hasFloor ? "" : `<path d="${rulings(dots, lens)}" stroke="${seam}" fill="none"/>${beyondEdges}`;
  return `${groundShape(palette[0])}${lines}<g>${cellShapes(dots, layout, palette, () => false)}</g>`;
}

/** @param {Box} box @param {Point} cell */
export const holdsCell = (box, { x, y }) => x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

/** Returns the cells of a list of inks, row by row. A dot of several has the highest. @param {ArrayLike<number>} list @param {number} width @param {number} grain @param {Point} corner @returns {Cells} */
export function cellsOfList(list, width, grain, corner) {
  const height = width && list.length / width;
  return {
    grain, corner, bounds: { ...corner, width: width * grain, height: height * grain },
    inks(level, { left, top, columns, rows }) {
      const inks = new Uint8Array(columns * rows);
      for (let y = Math.max(top << level, 0); y < Math.min((top + rows) << level, height); y++) {
        for (let x = Math.max(left << level, 0); x < Math.min((left + columns) << level, width); x++) {
          const dot = ((y >> level) - top) * columns + (x >> level) - left;
          inks[dot] = Math.max(inks[dot], list[y * width + x]);
        }
      }
      return inks;
    },
  };
}
