// A grid to draw on, with the pointer or the keys. Its text is what automata.Parse reads. Go's side is solvers/automata/editor.go.
import { CAMERA_TOOLS, holds } from "./camera.js";
import { stateColors, stateKeys, stateName, twoStateColors } from "./cellcolors.js";
import { cellAt, cellsOfList, drawnAt, holdsCell, outline, pixelAt } from "./cellpaint.js";
import { drawCells, notePointer } from "./cellview.js";
import { squareKey, strokes } from "./marks.js";
import { intsOf } from "./packed.js";

/** @typedef {import("./marks.js").Point} Point */

/**
 * @typedef {object} Original
 * @property {Uint8Array} cells the state of each, row by row. In a room, 0 is floor, 1 an empty seat and 2 a taken one.
 * @property {number} width
 * @property {import("./cellview.js").Stage} stage
 * @property {import("./cellcolors.js").Legend} legend
 * @property {boolean} room
 * @property {boolean} plane the text leaves out the empty rows and columns around the pattern
 * @property {string[]} comments
 */

/**
 * @typedef {object} Draft
 * @property {Uint8Array} cells
 * @property {Uint8Array[]} earlier what Undo goes back to
 * @property {number} brush
 * @property {number} stroke the state that the present drag paints
 * @property {Point} cursor
 * @property {Point} [pointer] where the drag last was
 */

const ROOM_NAMES = ["floor", "empty seat", "taken seat"];

/** @param {Original} data */
const namesOf = ({ room, legend }) => (room ? ROOM_NAMES : legend.states > 2 ? Array.from({ length: legend.states }, (_, state) => stateName(legend, state)) : ["dead", "alive"]);

/** @param {Original} data @param {{ draft?: Draft }} ui */
const draftOf = ({ cells, stage: { world } }, ui) => (ui.draft ??= { cells: cells.slice(), earlier: [], brush: 1, stroke: 1, cursor: { x: world.width >> 1, y: world.height >> 1 } });

/** A stroke that begins on the brush's own state clears it. @param {Original} data @param {Draft} draft @param {Point} cell */
function beginStroke({ width, stage }, draft, cell) {
  draft.stroke = holdsCell(stage.world, cell) && draft.cells[cell.y * width + cell.x] === draft.brush ? 0 : draft.brush;
  draft.earlier.push(draft.cells.slice());
}

/** @param {Original} data @param {Draft} draft @param {Point} cell */
function paint({ width, stage }, draft, cell) {
  if (!holdsCell(stage.world, cell)) return;
  draft.cells[cell.y * width + cell.x] = draft.stroke;
  draft.cursor = cell;
}

/** Returns the rows without the empty rows and columns around them. @param {number[][]} rows */
function cropped(rows) {
  const isLive = (/** @type {number[]} */ row) => row.some(Boolean);
  const live = rows.filter(isLive);
  if (!live.length) return [[0]];
  const [left, right] = [Math.min(...live.map((row) => row.findIndex(Boolean))), Math.max(...live.map((row) => row.findLastIndex(Boolean)))];
  return rows.slice(rows.findIndex(isLive), rows.findLastIndex(isLive) + 1).map((row) => row.slice(left, right + 1));
}

/** @param {Original} data @param {{ draft?: Draft }} ui */
function textOf(data, ui) {
  const { width, room, legend: { states } } = data;
  const { cells } = draftOf(data, ui);
  const rows = Array.from({ length: cells.length / width }, (_, row) => [...cells.subarray(row * width, (row + 1) * width)]);
  const symbols = room ? ".L#" : states > 2 ? ".123456789" : ".O";
  // Without its comma, a lone number of two digits would be read as two cells.
  const lines = (data.plane ? cropped(rows) : rows).map((row) => (states > symbols.length ? row.join(" ") + (row.length > 1 ? "" : ",") : row.map((state) => symbols[state]).join("")));
  return `var drawn = automata.MustParse(\`\n\t${[...data.comments, ...lines].join("\n\t").replaceAll("`", '` + "`" + `')}\`)`;
}

/** @param {Original} data @param {number} right @param {number} down */
const moveCursor = (data, right, down) => (/** @type {any} */ ui) => {
  const draft = draftOf(data, ui);
  const cell = { x: draft.cursor.x + right, y: draft.cursor.y + down };
  if (!holdsCell(data.stage.world, cell)) return;
  const middle = { x: cell.x + 0.5, y: cell.y + 0.5 };
  if (!holds(ui.ports[0], pixelAt(data.stage, ui.lens, middle))) ui.sight = { ...ui.sight, ...drawnAt(data.stage, middle) };
  draft.cursor = cell;
  ui.pointer = undefined;
};

/** @type {Drawer} */
export const gridEditorDrawer = {
  fluid: true,
  caption: () => "",
  text: textOf,
  react: (/** @type {Original} */ data, _, pointer, ui) => notePointer(data.stage, pointer, ui),

  async prepare({ data }) {
    const cells = Uint8Array.from(intsOf(data.cells));
    const edges = { x: 0, y: 0, width: data.width, height: cells.length / data.width };
    return { ...data, cells, stage: { edges, world: edges, hexagons: data.hexagons } };
  },

  /** @param {Original} data */
  draw(data, _, theme, ui) {
    const { width, stage, legend, room } = data;
    const [{ cells, cursor }, names] = [draftOf(data, ui), namesOf(data)];
    const palette = room ? twoStateColors(theme, false) : stateColors(legend, theme);
    return drawCells(stage, {
      cells: cellsOfList(cells, width, 1, { x: 0, y: 0 }), palette, description: "A grid to draw on",
      keys: room ? names.map((name, state) => squareKey(name, palette[state])) : legend.states > 2 ? stateKeys(legend, [...names.keys()], theme) : [],
      describe: ({ x, y }) => names[cells[y * width + x]],
      overlay: (lens) => strokes([outline(stage, pixelAt(stage, lens, { x: cursor.x + 0.5, y: cursor.y + 0.5 }), lens.pitch)], "#d55e00", 2, 'data-cursor=""'),
    }, theme, ui);
  },

  /** @param {Original} data */
  drag(data, pointer, isFirst, ui) {
    const draft = draftOf(data, ui);
    if (isFirst) beginStroke(data, draft, cellAt(data.stage, ui.lens, pointer));
    const from = (!isFirst && draft.pointer) || pointer;
    const steps = Math.ceil(Math.hypot(pointer.x - from.x, pointer.y - from.y) / 2) || 1; // a quick drag skips no cell
    for (let i = 1; i <= steps; i++) paint(data, draft, cellAt(data.stage, ui.lens, { x: from.x + ((pointer.x - from.x) * i) / steps, y: from.y + ((pointer.y - from.y) * i) / steps }));
    draft.pointer = pointer;
  },

  /** @param {Original} data */
  tools(data) {
    const names = namesOf(data);
    const changing = (/** @type {(draft: Draft, choice: number) => unknown} */ change) => (/** @type {any} */ ui, /** @type {number} */ choice) => void change(draftOf(data, ui), choice);
    return [
      ...(names.length > 2 ? [{ name: "Brush", keys: ["b"], options: names.map((name) => `draw ${name}`), chosen: 1, use: changing((draft, choice) => (draft.brush = choice)) }] : []),
      { name: "Undo", label: "Undo", keys: ["u"], use: changing((draft) => (draft.cells = draft.earlier.pop() ?? draft.cells)) },
      { name: "Clear", label: "Clear", use: changing((draft) => (draft.earlier.push(draft.cells), (draft.cells = new Uint8Array(draft.cells.length)))) },
      { name: "Copy the text", label: "Copy", keys: ["c"], use: (ui) => void navigator.clipboard?.writeText(textOf(data, ui)) },
      { name: "Paint", keys: [" ", "Enter"], use: changing((draft) => (beginStroke(data, draft, draft.cursor), paint(data, draft, draft.cursor))) },
      { name: "Left", keys: ["ArrowLeft"], use: moveCursor(data, -1, 0) },
      { name: "Right", keys: ["ArrowRight"], use: moveCursor(data, 1, 0) },
      { name: "Up", keys: ["ArrowUp"], use: moveCursor(data, 0, -1) },
      { name: "Down", keys: ["ArrowDown"], use: moveCursor(data, 0, 1) },
      ...CAMERA_TOOLS,
    ];
  },
};
