// The shapes that all pictures of the hex game share: a board, a unit and its pivot.

/** @typedef {{ width: number, height: number, rows: string[] }} HexBoard each row in hexadecimal, lowest bit first, less its last zeros */
/** @typedef {number[][][]} HexUnit by turn, and by the parity of the pivot's row: x and y of each member's offset */
/** @typedef {{ x: number, y: number, turn: number }} HexPosition */
/** @typedef {{ pitch: number, left: number, top: number, width: number, height: number, columns: number, rows: number }} HexLayout */

const ROW_PITCH = Math.sqrt(3) / 2;
const SMALLEST_HEXAGON = 5; // pixels; smaller cells are drawn as runs

export const HEX_COLORS = { unit: PALETTE[0], cleared: PALETTE[1], pivot: PALETTE[1], illegal: PALETTE[5] };

/** @param {number} n */
export function toTenths(n) {
  return Math.round(n * 10) / 10;
}

/** Returns a byte for each cell, row by row. @param {HexBoard} board */
export function hexCells(board) {
  const cells = new Uint8Array(board.width * board.height);
  board.rows.forEach((row, y) => {
    for (let x = 0; x < Math.min(4 * row.length, board.width); x++) cells[y * board.width + x] = (parseInt(row[x >> 2], 16) >> (x & 3)) & 1;
  });
  return cells;
}

/** @param {HexUnit} unit @param {HexPosition} at @returns {number[][]} */
export function hexMembers(unit, at) {
  const offsets = unit[at.turn][at.y & 1];
  return Array.from({ length: offsets.length / 2 }, (_, i) => [at.x + offsets[2 * i], at.y + offsets[2 * i + 1]]);
}

/**
 * Fits a board into a box, with a margin for pivots that lie off it.
 * @param {HexBoard} board @param {HexUnit[]} units @param {number} largest pitch @param {number} room across @returns {HexLayout}
 */
export function hexLayout(board, units, largest, room) {
  const gap = (/** @type {HexUnit} */ unit) => Math.min(...hexMembers(unit, { x: 0, y: 0, turn: 0 }).map(([x, y]) => Math.max(Math.abs(x), Math.abs(y))));
  const margin = Math.min(Math.max(0, ...units.map(gap)), 4) + 0.15;
  const [across, down] = [board.width + 0.5 + 2 * margin, (board.height + 1 / 3 + 2 * margin) * ROW_PITCH];
  const pitch = Math.min(largest, (Math.min(room, 860) - 0.01) / across, 560 / down);
  return {
    pitch, left: margin * pitch, top: margin * pitch * ROW_PITCH, columns: board.width, rows: board.height,
    width: Math.ceil(across * pitch), height: Math.ceil(down * pitch),
  };
}

/** Returns the middle of a cell, in pixels. @param {HexLayout} layout @param {number} x @param {number} y */
export function hexCenter(layout, x, y) {
  return [toTenths(layout.left + (x + 0.5 + (y & 1) / 2) * layout.pitch), toTenths(layout.top + (y + 2 / 3) * layout.pitch * ROW_PITCH)];
}

/**
 * Draws some cells as one path, on a grid of half columns and thirds of rows, where every corner is a whole number.
 * @param {HexLayout} layout @param {Iterable<number[]>} runs x, y and perhaps a length @param {string} fill @param {string} edge
 */
export function hexagons(layout, runs, fill, edge) {
  const whole = layout.pitch >= SMALLEST_HEXAGON;
  let path = "";
  for (const [x, y, length = 1] of runs) {
    const left = 2 * x + (y & 1);
    path += whole ? `M${left - 1} ${3 * y}${"m2 0l1 1v2l-1 1-1-1v-2z".repeat(length)}` : `M${left} ${3 * y}h${2 * length}v3H${left}z`;
  }
  return `<path transform="translate(${layout.left.toFixed(2)} ${layout.top.toFixed(2)}) scale(${(layout.pitch / 2).toFixed(4)} ${((layout.pitch * ROW_PITCH) / 3).toFixed(4)})"`
    + ` d="${path}" fill="${fill}" stroke="${whole ? edge : "none"}" stroke-width="${layout.pitch > 12 ? 1.5 : 0.6}" vector-effect="non-scaling-stroke"/>`;
}

/** @param {HexLayout} layout @param {Uint8Array} cells @param {Theme} theme */
export function hexBoardShapes(layout, cells, theme) {
  const runs = [];
  for (let y = 0; y < layout.rows; y++) {
    for (let x = 0, from = 0; x <= layout.columns; x++) {
      if (x < layout.columns && cells[y * layout.columns + x]) continue;
      if (x > from) runs.push([from, y, x - from]);
      from = x + 1;
    }
  }
  const all = Array.from({ length: layout.rows }, (_, y) => [0, y, layout.columns]);
  return hexagons(layout, all, theme.tray, theme.paper) + hexagons(layout, runs, theme.dark ? "#6f7b89" : "#8793a1", theme.paper);
}

/**
 * Draws a unit about its pivot, so that it can glide and turn.
 * @param {HexLayout} layout @param {HexUnit} unit @param {HexPosition} at whose turn may go past a full circle
 * @param {string} fill @param {Theme} theme @param {string} [extra] more shapes, about the pivot
 */
export function hexUnitShapes(layout, unit, at, fill, theme, extra = "") {
  const about = { ...layout, left: -layout.pitch / 2, top: (-2 / 3) * layout.pitch * ROW_PITCH };
  return `<g data-unit="" transform="translate(${hexCenter(layout, at.x, at.y)}) rotate(${60 * at.turn})">`
    + hexagons(about, hexMembers(unit, { x: 0, y: 0, turn: 0 }), fill, theme.paper)
    + `<circle r="${toTenths(Math.max(layout.pitch / 6, 2))}" fill="${HEX_COLORS.pivot}" stroke="${theme.paper}"/>${extra}</g>`;
}
