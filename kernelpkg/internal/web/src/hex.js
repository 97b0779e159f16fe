// Draws the hex game standing still. hexgame.js plays it back, and hexhand.js lets the reader play.
import { hexGameDrawer } from "./hexgame.js";
import { hexHandDrawer } from "./hexhand.js";
import { HEX_COLORS, hexagons, hexBoardShapes, hexCells, hexCenter, hexLayout, hexMembers, hexUnitShapes, toTenths } from "./hexgrid.js";
import { widthOf, wrapped } from "./marks.js";
import { flowed, svgOf, svgPaper, svgText } from "./svg.js";
import { inFull } from "./text.js";

/**
 * @typedef {object} HexScene a board, and for each frame a place of one unit
 * @property {import("./hexgrid.js").HexBoard} board
 * @property {import("./hexgrid.js").HexUnit} [unit]
 * @property {number[][]} [places] x, y and turn
 * @property {number[][]} [held] cells where the pivot has been
 * @property {number[]} [illegal] the place that a bad command leads to
 * @property {{ name: string, value: number, weight: number }[]} [terms]
 * @property {number} [largest] the term that fills its bar
 */

const [TERM_HEIGHT, TERM_FONT] = [19, 12];
const [TERMS_WIDTH, WIDEST_NAME_BESIDE, BAR_REACH] = [206, 84, 42];

/** @param {number[]} place */
function hexPlace([x, y, turn]) {
  return { x, y, turn };
}

/**
 * Draws what each evaluator gave: its measure times its weight. Names are never cut: a long one goes above its bar.
 * @param {HexScene} scene @param {Theme} theme @returns {import("./svg.js").Part}
 */
function termShapes({ terms = [], largest }, theme) {
  const size = `font-size="${TERM_FONT}"`;
  const texts = terms.map(({ value, weight }) => value * weight).map((given) => inFull(Math.abs(given) < 1000 ? Number(given.toPrecision(3)) : given));
  const zero = WIDEST_NAME_BESIDE + 4 + BAR_REACH;
  const width = Math.ceil(Math.max(TERMS_WIDTH, ...texts.map((text) => zero + BAR_REACH + widthOf(text, TERM_FONT) + 6)));
  let [shapes, y] = ["", 0];
  terms.forEach(({ name, value, weight }, i) => {
    const given = value * weight;
    const length = toTenths((BAR_REACH * Math.abs(given)) / (largest || 1));
    const lines = wrapped(name, TERM_FONT, width - 4);
    const top = y + (widthOf(name, TERM_FONT) > WIDEST_NAME_BESIDE ? 15 * lines.length : 0);
    shapes += `<g><title>${inFull(value)} × ${inFull(weight)}</title>${lines.map((line, n) => svgText(2, y + 13 + 15 * n, line, theme.faint, size)).join("")}`
      + `<rect x="${given < 0 ? zero - length : zero}" y="${top + 3}" width="${length}" height="12" fill="${PALETTE[given < 0 ? 5 : 2]}"/>`
      + `<path d="M${zero} ${top}v${TERM_HEIGHT}" stroke="${theme.faint}" stroke-width="0.5"/>`
      + `${svgText(width - 2, top + 13, texts[i], theme.text, `${size} text-anchor="end"`)}</g>`;
    y = top + TERM_HEIGHT;
  });
  return { shapes, width, height: y + 2 };
}

/** @type {Drawer} */
const hexSceneDrawer = {
  speed: 8,

  /** @param {HexScene} scene @param {Host} ui */
  draw(scene, frame, theme, ui) {
    const { board, unit, places = [], terms = [] } = scene;
    const layout = hexLayout(board, unit ? [unit] : [], terms.length ? Math.max(190 / board.width, 9) : 28, ui.width);
    let shapes = hexBoardShapes(layout, hexCells(board), theme);
    if (unit && places.length > 1) {
      const covered = new Map(places.flatMap((place) => hexMembers(unit, hexPlace(place))).map((cell) => [cell[1] * board.width + cell[0], cell]));
      shapes += hexagons(layout, covered.values(), `${HEX_COLORS.unit}30`, theme.paper);
    }
    if (scene.held) shapes += hexagons(layout, scene.held, `${HEX_COLORS.pivot}50`, theme.paper);
    if (unit && places.length) shapes += hexUnitShapes(layout, unit, hexPlace(places[frame]), HEX_COLORS.unit, theme);
    if (unit && scene.illegal) shapes += hexagons(layout, hexMembers(unit, hexPlace(scene.illegal)), `${HEX_COLORS.illegal}30`, HEX_COLORS.illegal);
    const whole = flowed([{ ...layout, shapes }, ...(terms.length ? [termShapes(scene, theme)] : [])], 0, 4);
    return svgOf(whole.width, whole.height, `A board of ${board.width} by ${board.height} hexagons`, svgPaper(theme) + whole.shapes);
  },

  /** @param {HexScene} scene */
  caption: (scene, frame) => `placement ${inFull(frame + 1)} of ${inFull(scene.places?.length)}`,
};

/** @type {Drawer} */
const hexUnitsDrawer = {
  /** Draws units in rows, each as it enters. @param {import("./hexgrid.js").HexUnit[]} units @param {Host} ui */
  draw(units, _, theme, ui) {
    const [widest, gap] = [Math.min(ui.width - 16, 860), 16];
    let [left, top, width, height, shapes] = [gap / 2, gap / 2, 0, 0, ""];
    for (const unit of units) {
      const cells = [...hexMembers(unit, { x: 0, y: 0, turn: 0 }), [0, 0]];
      const [xs, ys] = [cells.map(([x, y]) => x + (y & 1) / 2), cells.map(([, y]) => y)];
      const [across, down] = [Math.max(...xs) - Math.min(...xs) + 1, Math.max(...ys) - Math.min(...ys) + 4 / 3];
      const pitch = Math.min(18, 160 / Math.max(across, down));
      const rowPitch = (pitch * Math.sqrt(3)) / 2;
      if (left + across * pitch > widest) [left, top] = [gap / 2, height + gap / 2];
      const layout = { pitch, left: left - Math.min(...xs) * pitch, top: top - Math.min(...ys) * rowPitch, width: 0, height: 0, columns: 0, rows: 0 };
      const tether = `<path d="M${hexCenter(layout, 0, 0)}L${hexCenter(layout, cells[0][0], cells[0][1])}" stroke="${theme.faint}" stroke-dasharray="2 3"/>`;
      shapes += tether + hexagons(layout, [[0, 0]], theme.tray, theme.paper) + hexUnitShapes(layout, unit, { x: 0, y: 0, turn: 0 }, HEX_COLORS.unit, theme);
      left += across * pitch + gap;
      [width, height] = [Math.max(width, left), Math.max(height, top + down * rowPitch + gap / 2)];
    }
    return svgOf(Math.ceil(width), Math.ceil(height), "Units, each with a dot on its pivot", svgPaper(theme) + shapes);
  },

  caption: () => "",
};

/** @type {Record<string, Drawer>} */
export const HEX_DRAWERS = { hex: hexSceneDrawer, hexunits: hexUnitsDrawer, hexgame: hexGameDrawer, hexhand: hexHandDrawer };
