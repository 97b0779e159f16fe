// A board to solve by hand: a click slides a tile, and any between it and the blank. An arrow key moves the blank.
import { flowed, svgOf, svgPaper, svgText } from "./svg.js";
import { boardShapes, replayTiles } from "./tiles.js";

/** @typedef {import("./tiles.js").TilesData} TilesData */
/** @typedef {Host & { moves?: string }} Playing */

/** @param {TilesData} data @param {Playing} ui */
const tilesNow = (data, { moves = "" }) => replayTiles({ ...data, moves }, moves.length).tiles;

/** Moves the blank along its row or its column, unless that would take it off the board. @param {TilesData} data @param {Playing} ui @param {number} right @param {number} down */
function moveBlank(data, ui, right, down) {
  const blank = tilesNow(data, ui).indexOf(0);
  const [column, row] = [(blank % data.width) + right, Math.floor(blank / data.width) + down];
  if (right * down !== 0 || column < 0 || column >= data.width || row < 0 || row * data.width >= data.tiles.length) return;
  ui.moves = (ui.moves ?? "") + (down > 0 ? "D" : down < 0 ? "U" : right > 0 ? "R" : "L").repeat(Math.abs(down + right));
}

const undo = (/** @type {Playing} */ ui) => void (ui.moves = ui.moves?.slice(0, -1));
const reset = (/** @type {Playing} */ ui) => void (ui.moves = "");

/** @type {Drawer} */
export const playDrawer = {
  /** @param {TilesData} data @param {Playing} ui */
  draw(data, _, theme, ui) {
    const moves = ui.moves ?? "";
    const board = boardShapes({ ...data, moves }, moves.length, theme, ui.width);
    const apart = (/** @type {number} */ a, /** @type {number} */ b) =>
      Math.abs((a % data.width) - (b % data.width)) + Math.abs(Math.floor(a / data.width) - Math.floor(b / data.width));
    const manhattan = board.tiles.reduce((sum, tile, cell) => sum + (tile ? apart(cell, data.goal.indexOf(tile)) : 0), 0);
    const figure = (/** @type {number} */ y, /** @type {string} */ name, /** @type {number} */ value) =>
      svgText(0, y, name, theme.faint) + svgText(0, y + 28, value, theme.text, `font-size="26" font-weight="600" data-figure="${name}"`);
    const button = (/** @type {number} */ left, /** @type {string} */ name) =>
      `<g data-click="${name}"><rect x="${left}" y="126" width="68" height="30" rx="6" fill="${theme.tray}"/>`
      + svgText(left + 34, 146, name, theme.text, 'font-size="13" text-anchor="middle"') + "</g>";
    const words = figure(18, "Moves", moves.length) + figure(76, "Manhattan distance", manhattan)
      + svgText(40, 102, manhattan ? "" : "Solved!", PALETTE[2], 'font-size="18" font-weight="600"') + button(0, "Undo") + button(76, "Reset");
    const { shapes, width, height } = flowed([{ ...board, shapes: `<g data-click="tile">${board.shapes}</g>` }, { shapes: words, width: 146, height: 158 }], ui.width, 20);
    return svgOf(width, height, `A sliding puzzle to play: ${board.tiles.join(" ")}`, svgPaper(theme) + shapes);
  },

  caption: () => "",

  /** @param {TilesData} data */
  tools: (data) => [
    { name: "Blank left", keys: ["ArrowLeft"], use: (ui) => moveBlank(data, ui, -1, 0) },
    { name: "Right", keys: ["ArrowRight"], use: (ui) => moveBlank(data, ui, 1, 0) },
    { name: "Up", keys: ["ArrowUp"], use: (ui) => moveBlank(data, ui, 0, -1) },
    { name: "Down", keys: ["ArrowDown"], use: (ui) => moveBlank(data, ui, 0, 1) },
    { name: "Undo", keys: ["Backspace", "u"], use: undo },
    { name: "Reset", keys: ["Home"], use: reset },
  ],

  /** @param {TilesData} data @param {Playing} ui */
  react(data, _, { clicked, target }, ui) {
    if (!clicked) return false;
    const tiles = tilesNow(data, ui);
    const [blank, cell] = [tiles.indexOf(0), tiles.indexOf(Number(target.closest("[data-tile]")?.getAttribute("data-tile")))];
    const button = target.closest("[data-click]")?.getAttribute("data-click");
    if (button === "Undo") undo(ui);
    else if (button === "Reset") reset(ui);
    else if (cell >= 0) moveBlank(data, ui, (cell % data.width) - (blank % data.width), Math.floor(cell / data.width) - Math.floor(blank / data.width));
    return true;
  },
};
