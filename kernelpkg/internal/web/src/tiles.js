// Draws a sliding puzzle. Frame n is the board after n moves.
import { legendShapes, squareKey } from "./marks.js";
import { svgOf } from "./svg.js";

/**
 * @typedef {object} TilesData
 * @property {number} width
 * @property {number[]} tiles
 * @property {number[]} goal
 * @property {string} [moves]
 * @property {number[]} [estimates]
 * @property {number[]} [groups] for each tile
 */

const SMALLEST_PITCH = 21;

/** @param {TilesData} data @param {number} frame */
export function replayTiles(data, frame) {
  /** @type {Record<string, number>} */
  const steps = { U: -data.width, D: data.width, L: -1, R: 1 };
  const tiles = [...data.tiles];
  let blank = tiles.indexOf(0);
  let moved = 0;
  for (const move of (data.moves ?? "").slice(0, frame)) {
    moved = tiles[blank] = tiles[blank + steps[move]];
    tiles[(blank += steps[move])] = 0;
  }
  return { tiles, moved };
}

/**
 * Returns a board's shapes and their size, for any drawer to place. The tiles shrink to fit a width, while their numbers can be read.
 * @param {TilesData} data @param {number} frame @param {Theme} theme @param {number} room
 */
export function boardShapes(data, frame, theme, room) {
  const { tiles, moved } = replayTiles(data, frame);
  const rows = tiles.length / data.width;
  const gap = room / data.width < 40 ? 3 : 6;
  const pitch = Math.max(SMALLEST_PITCH, Math.min(Math.max(data.width, rows) > 5 ? 42 : 54, Math.floor((room - gap) / data.width)));
  const side = pitch - gap;
  const [width, height] = [data.width * pitch + gap, rows * pitch + gap];
  let svg = "";
  for (let tile = 1; tile < tiles.length; tile++) {
    const cell = tiles.indexOf(tile);
    const group = data.groups && PALETTE[data.groups[tile] % PALETTE.length];
    const filled = group ?? (data.goal[cell] === tile ? theme.accent : undefined);
    const ink = !filled ? theme.text : group && filled !== PALETTE[0] ? "#111111" : "#ffffff";
    svg += `<g data-tile="${tile}" transform="translate(${gap + (cell % data.width) * pitch} ${gap + Math.floor(cell / data.width) * pitch})">`
      + `<rect width="${side}" height="${side}" rx="${gap + 1}" fill="${filled ?? theme.tile}" stroke="${tile === moved ? PALETTE[1] : "none"}" stroke-width="3"/>`
      + `<text x="${side / 2}" y="${side / 2}" dy="0.36em" fill="${ink}">${tile}</text></g>`;
  }
  const shapes = `<g font-size="${Math.max(Math.round(side * 0.44), 11)}" font-weight="600" text-anchor="middle">`
    + `<rect width="${width}" height="${height}" rx="11" fill="${theme.tray}"/>${svg}</g>`;
  return { shapes, width, height, tiles };
}

/** Returns the key to the colours of a pattern database's groups, which are named as on its card. @param {TilesData} data */
function groupKeys(data) {
  const length = Math.max(-1, ...(data.groups ?? [])) + 1;
  return Array.from({ length }, (_, group) => squareKey(`Group ${String.fromCharCode(65 + group)}`, PALETTE[group % PALETTE.length]));
}

/** @type {Drawer} */
export const tilesDrawer = {
  draw(data, frame, theme, ui) {
    const { shapes, width, height, tiles } = boardShapes(data, frame, theme, ui.width);
    const legend = legendShapes(groupKeys(data), height, width, theme);
    return svgOf(width, height + legend.height, `A sliding puzzle: ${tiles.join(" ")}`, shapes + legend.shapes);
  },

  /** @param {TilesData} data */
  caption(data, frame) {
    const total = data.moves?.length ?? 0;
    const estimate = data.estimates ? ` · h = ${data.estimates[frame]}` : "";
    return `move ${frame} of ${total}${estimate}`;
  },
};
