// The pictures of automata: the player, the editor, the heat map of a run, and what a cell sees.
import { CAMERA_TOOLS } from "./camera.js";
import { BORN, FLICKER_COLOR, twoStateColors } from "./cellcolors.js";
import { gridEditorDrawer } from "./celleditor.js";
import { cellAt, cellsOfList, drawnBox, holdsCell, paintCells, pixelAt } from "./cellpaint.js";
import { edgesOf, gridDrawer, gridPlayerDrawer, releasedDrawer } from "./cellplayer.js";
import { drawCells, notePointer } from "./cellview.js";
import { circle, fitted, label, line, rampKey, squareKey, strokes } from "./marks.js";
import { intsOf, unpack } from "./packed.js";
import { svgOf, svgPaper } from "./svg.js";
import { inFull } from "./text.js";

/** @typedef {import("./marks.js").Point} Point */

/**
 * @typedef {object} HeatMap Go's side is solvers/automata/settling.go.
 * @property {import("./cellpaint.js").Cells} cells
 * @property {import("./cellview.js").Stage} stage
 * @property {ArrayLike<number>} rounds for each dot, the last in which a cell of it changed, or -1 if one flickers
 * @property {number} width in dots
 * @property {number} latest
 * @property {boolean} flickers
 * @property {boolean} hasPlaces the first release did not say where the map lies
 */

/** @type {Drawer} */
const settlingDrawer = {
  fluid: true,
  caption: () => "",
  tools: () => CAMERA_TOOLS,
  react: (/** @type {HeatMap} */ map, _, pointer, ui) => notePointer(map.stage, pointer, ui),

  /** @returns {Promise<HeatMap>} */
  async prepare({ data }) {
    const rounds = data.packed ? intsOf(await unpack(data.packed)) : Int32Array.from(data.rounds ?? []);
    const latest = rounds.reduce((a, b) => Math.max(a, b), 1);
    const inks = rounds.map((round) => (round < 0 ? SHADING.length + 1 : round && 1 + Math.round(((SHADING.length - 1) * (round - 1)) / Math.max(latest - 1, 1))));
    const cells = cellsOfList(inks, data.width, data.zoom, { x: data.left ?? 0, y: data.top ?? 0 });
    const world = (rounds.length && cells.bounds) || { x: 0, y: 0, width: 1, height: 1 };
    const stage = { edges: edgesOf(data.edges) ?? world, world, grain: data.zoom, hexagons: data.hexagons, hasFloor: true };
    return { cells, stage, rounds, width: data.width, latest, flickers: rounds.includes(-1), hasPlaces: Boolean(data.packed) };
  },

  /** @param {HeatMap} map */
  draw({ cells, stage, rounds, width, latest, flickers, hasPlaces }, _, theme, ui) {
    const describe = (/** @type {Point} */ { x, y }, /** @type {number} */ level) => {
      let last = 0;
      for (let row = y << level; row < (y + 1) << level; row++) {
        for (let column = x << level; column < Math.min((x + 1) << level, width); column++) {
          const round = rounds[row * width + column] ?? 0;
          last = Math.max(last, round < 0 ? Infinity : round);
        }
      }
      const fate = last === Infinity ? "flickers for ever" : last ? `last changed in round ${inFull(last)}` : "never changed";
      return hasPlaces || cells.grain === 1 ? fate : `${fate} (one cell of them)`;
    };
    return drawCells(stage, {
      cells, describe, palette: [theme.paper, ...SHADING, FLICKER_COLOR], description: "A heat map of the round in which each cell settled",
      keys: [rampKey("round 1", SHADING, inFull(latest), theme), ...(flickers ? [squareKey("never", FLICKER_COLOR)] : [])],
    }, theme, ui);
  },
};

/**
 * @typedef {object} NeighborsData Go's side is kernelpkg/view/automata.go.
 * @property {number} width
 * @property {number[]} cells 0 for floor, 1 for an empty seat or a dead cell, and 2 for a taken seat or a live cell
 * @property {number} start the cell that is shown first
 * @property {boolean} [pattern] it has cells, and no seats
 * @property {{ name: string, hexagons?: boolean, sees: ([number, number][] | null)[], counts: number[], next: boolean[], states?: number[][], seen?: string[] }[]} rules
 */

/** @typedef {{ seat?: number, width: number }} Pointing */

const [PANEL_SIDE, LEAST_PANEL, GUTTER, WORDS_HEIGHT] = [380, 270, 28, 50];

/** Lays out a panel for each rule, in as many rows as the width needs. @param {NeighborsData} data @param {number} room */
function panelsOf({ width, cells, rules }, room) {
  const edges = { x: 0, y: 0, width, height: cells.length / width };
  const layouts = rules.map(({ hexagons }) => ({ edges, hexagons, hasFloor: true }));
  const boxes = layouts.map((layout) => drawnBox(layout, edges));
  const [widest, tallest] = [Math.max(...boxes.map((box) => box.width)), Math.max(...boxes.map((box) => box.height))];
  const pitch = Math.floor(Math.min(Math.min(PANEL_SIDE, room) / widest, PANEL_SIDE / tallest, 30));
  const size = { width: Math.max(Math.ceil(widest * pitch), LEAST_PANEL), height: Math.ceil(tallest * pitch) };
  const columns = Math.max(1, Math.floor((room + GUTTER) / (size.width + GUTTER)));
  return layouts.map((layout, i) => ({
    layout, lens: { ...boxes[i], ...size, pitch }, x: (i % columns) * (size.width + GUTTER), y: Math.floor(i / columns) * (size.height + WORDS_HEIGHT),
  }));
}

/** @param {NeighborsData} data @param {NeighborsData["rules"][0]} rule @param {number} cell */
function fateOf({ cells, pattern }, rule, cell) {
  const fates = pattern ? [["stays dead", "is born"], ["dies", "stays alive"]] : [["stays empty", "is taken"], ["is left", "stays taken"]];
  const fate = fates[Number(cells[cell] === 2)][Number(rule.next[cell])];
  if (rule.states && rule.seen) return `state ${rule.states[cell].join(" becomes ")}, as it sees ${rule.seen[cell]}`;
  if (pattern) return `sees ${rule.counts[cell]} alive, so it ${fate}`;
  return cells[cell] ? `sees ${rule.sees[cell]?.length ?? 0}, with ${rule.counts[cell]} taken, so it ${fate}` : "";
}

/** Moves to the next cell in a direction that is not floor. @param {NeighborsData} data @param {number} right @param {number} down */
const moveSeat = ({ width, cells, start }, right, down) => (/** @type {Pointing} */ ui) => {
  const from = ui.seat ?? start;
  for (let [x, y] = [(from % width) + right, Math.floor(from / width) + down]; x >= 0 && x < width && y * width + x in cells; x += right, y += down) {
    if (cells[y * width + x]) return void (ui.seat = y * width + x);
  }
};

/** @type {Drawer} */
const neighborsDrawer = {
  fluid: true,
  caption: () => "",

  /** @param {NeighborsData} data @param {Pointing} ui */
  draw(data, _, theme, ui) {
    const [seat, colors, panels] = [ui.seat ?? data.start, twoStateColors(theme, true), panelsOf(data, ui.width)];
    const cells = cellsOfList(data.cells, data.width, 1, { x: 0, y: 0 });
    const shapes = panels.map(({ layout, lens, x, y }, i) => {
      const rule = data.rules[i];
      const middle = (/** @type {number} */ row, /** @type {number} */ column) => pixelAt(layout, lens, { x: column + 0.5, y: row + 0.5 });
      const [from, seen] = [middle(Math.floor(seat / data.width), seat % data.width), (rule.sees[seat] ?? []).map(([row, column]) => middle(row, column))];
      return `<svg x="${x}" y="${y}" width="${lens.width}" height="${lens.height}">${paintCells(cells, layout, lens, colors, theme)}${strokes(seen.map((to) => line([from, to])), colors[BORN], 2)}`
        + `<g>${seen.map((to) => circle(to, lens.pitch / 5, colors[BORN], colors[BORN], 2)).join("")}</g>${circle(from, lens.pitch / 3, theme.paper, colors[BORN], 3)}</svg>`
        + label({ x, y: y + lens.height + 15 }, fitted(rule.name, 15, lens.width), theme.text, 14, 'font-weight="600"') + label({ x, y: y + lens.height + 33 }, fitted(fateOf(data, rule, seat), 11, lens.width), theme.faint, 12, "");
    });
    const [width, height] = [Math.max(...panels.map(({ x, lens }) => x + lens.width)), Math.max(...panels.map(({ y, lens }) => y + lens.height)) + WORDS_HEIGHT - 4];
    return svgOf(width, height, `What one ${data.pattern ? "cell" : "seat"} sees under each rule`, svgPaper(theme) + shapes.join(""));
  },

  /** @param {NeighborsData} data */
  tools: (data) => [
    { name: "Left", keys: ["ArrowLeft"], use: moveSeat(data, -1, 0) },
    { name: "Right", keys: ["ArrowRight"], use: moveSeat(data, 1, 0) },
    { name: "Up", keys: ["ArrowUp"], use: moveSeat(data, 0, -1) },
    { name: "Down", keys: ["ArrowDown"], use: moveSeat(data, 0, 1) },
  ],

  /** @param {NeighborsData} data @param {Pointing} ui */
  react(data, _, pointer, ui) {
    const before = ui.seat;
    for (const { layout, lens, x, y } of panelsOf(data, ui.width)) {
      const cell = cellAt(layout, lens, { x: pointer.x - x, y: pointer.y - y });
      if (holdsCell(layout.edges, cell) && data.cells[cell.y * data.width + cell.x]) ui.seat = cell.y * data.width + cell.x;
    }
    return ui.seat !== before;
  },
};

export const CELL_DRAWERS = {
  grid: gridDrawer, "grid-player": gridPlayerDrawer, "grid-editor": gridEditorDrawer, cells: releasedDrawer, settling: settlingDrawer, neighbors: neighborsDrawer,
};
