// The panel in which cells are seen. It follows the action until the reader zooms or pans, and shows in a corner what is out of sight.
import { CAMERA_TOOLS, WHOLE, holds, portOf, portShapes } from "./camera.js";
import { cellAt, dotLevel, drawnBox, holdsCell, paintCells } from "./cellpaint.js";
import { colorsOf, fitted, label, legendShapes, rectangle, widthOf } from "./marks.js";
import { svgOf, svgPaper } from "./svg.js";

/** @typedef {import("./camera.js").Size} Size */
/** @typedef {import("./cellpaint.js").Cells} Cells */
/** @typedef {import("./cellpaint.js").Lens} Lens */
/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./marks.js").Point} Point */
/** @typedef {Point & { pitch: number }} Sight The point of the drawing in the panel's middle, and the pixels to a cell. */

/**
 * @typedef {import("./cellpaint.js").Layout & StageParts} Stage What is the same in all frames of a picture.
 * @typedef {object} StageParts
 * @property {Box} world all the cells that any frame has
 * @property {number} [grain] the finest of any frame
 * @property {boolean} [timeDown] each row is a round
 * @property {boolean} [isSmall] it has no controls, and takes little room
 */

/**
 * @typedef {object} Shot One frame.
 * @property {Cells} cells
 * @property {string[]} palette
 * @property {import("./marks.js").Key[]} keys
 * @property {string} description
 * @property {string} [remark] to stand below it
 * @property {() => Box | undefined} [action] the cells to follow
 * @property {(dot: Point, level: number) => string} [describe] says what a dot shows
 * @property {bigint[]} [shift] is added to a column and a row that are too large for numbers
 * @property {(lens: Lens) => string} [overlay]
 */

/**
 * @typedef {object} Looking What the reader has chosen, and where the last frame put things.
 * @property {"follow" | "whole" | "chosen"} [mode]
 * @property {Sight} [sight]
 * @property {Box} [region] the part of the drawing that the camera knows
 * @property {Lens} [lens]
 * @property {Point} [pointer]
 * @property {(pixel: Point) => string} [describe] says what the last frame has at a pixel
 * @property {import("./camera.js").Camera} [camera] a move that has not been made yet
 * @property {import("./camera.js").Port[]} [ports]
 */

const [WIDEST, TALLEST, SMALL_SIDE, LEAST_WIDTH, LEAST_HEIGHT] = [820, 520, 400, 320, 90];
const [LEGIBLE_PITCH, FOLLOWING_PITCH, USUAL_PITCH, LARGEST_PITCH] = [4, 12, 28, 56]; // in pixels a cell
const [FURTHEST_PIXEL, REGION_REACH] = [2 ** 46, 2 ** 22];
const [OVERVIEW_SIDE, STATUS_HEIGHT] = [72, 20];

/** Returns the pitch at which a box fits a panel. Cells are a whole number of pixels where that costs little, as they are then all alike. @param {Size} panel @param {Size} box @param {number} largest */
function pitchToFit(panel, box, largest) {
  const pitch = Math.min(panel.width / box.width, panel.height / box.height, largest);
  return Math.floor(pitch + 1e-6) > 0.75 * pitch ? Math.floor(pitch + 1e-6) : pitch;
}

/** @param {Box} box @param {number} cells @param {number} share of its longer side */
function padded({ x, y, width, height }, cells, share) {
  const margin = cells + Math.floor(share * Math.max(width, height));
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

const middleOf = (/** @type {Box} */ box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
const covers = (/** @type {Box} */ outer, /** @type {Box} */ inner, margin = 0) => holds(outer, inner, margin) && holds(outer, { x: inner.x + inner.width, y: inner.y + inner.height }, margin);
const boxInSight = (/** @type {Size} */ { width, height }, /** @type {Sight} */ { x, y, pitch }) => ({ x: x - width / pitch / 2, y: y - height / pitch / 2, width: width / pitch, height: height / pitch });

/** Numbers run out of digits far from the start, and no view may come closer than they allow. @param {Point} at */
const closestPitchAt = ({ x, y }) => FURTHEST_PIXEL / Math.max(Math.abs(x), Math.abs(y), 1);

/** Space against time is seen from its top if it is too long to be seen whole. @param {Size} room @param {Box} world */
const pitchOfTime = (room, world) => Math.max(2, Math.min(LEGIBLE_PITCH, Math.floor(room.width / world.width)));

/** @param {Stage} stage @param {Box} world in the drawing @param {number} width @returns {Box} */
function panelOf(stage, world, width) {
  const side = stage.isSmall ? SMALL_SIDE : TALLEST;
  const room = { width: Math.min(width, stage.isSmall ? SMALL_SIDE : WIDEST), height: Math.min(side, Math.max(width, LEAST_WIDTH)) };
  let pitch = pitchToFit(room, world, USUAL_PITCH);
  if (stage.timeDown && pitch < 1) pitch = pitchOfTime(room, world);
  else if (!stage.edges && !stage.timeDown && pitch < LEGIBLE_PITCH) return { x: 0, y: 0, width: Math.min(room.width, 720), height: Math.min(room.height, 480) };
  const least = stage.isSmall ? { width: 1, height: 1 } : { width: LEAST_WIDTH, height: LEAST_HEIGHT };
  const length = (/** @type {"width" | "height"} */ way) => Math.min(room[way], Math.max(least[way], Math.ceil(world[way] * pitch - 1e-6)));
  return { x: 0, y: 0, width: length("width"), height: length("height") };
}

/** Returns where to look when the reader has not said. The view stays still for as long as it shows its target well. @param {Stage} stage @param {Shot} shot @param {Box} panel @param {Box} world @param {Looking} ui @returns {Sight} */
function sightOf(stage, shot, panel, world, ui) {
  const whole = { ...middleOf(world), pitch: pitchToFit(panel, world, USUAL_PITCH) };
  const follows = ui.mode !== "whole";
  if (stage.timeDown && follows && whole.pitch < 1) return { x: stage.edges ? whole.x : 0, y: 0, pitch: pitchOfTime(panel, world) };
  const cells = whole.pitch < LEGIBLE_PITCH && !stage.timeDown && ((follows && shot.action?.()) || (!stage.edges && shot.cells.bounds));
  if (!cells) return whole;
  const target = drawnBox(stage, cells);
  const pitch = pitchToFit(panel, padded(target, 4, 0.06), Math.min(FOLLOWING_PITCH / shot.cells.grain, closestPitchAt(middleOf(target))));
  if (pitch < 1.2 * whole.pitch) return whole;
  const isStillGood = ui.sight && ui.sight.pitch > 0.55 * pitch && ui.sight.pitch < 2 * pitch && covers(boxInSight(panel, ui.sight), target);
  return (isStillGood && ui.sight) || { ...middleOf(target), pitch };
}

/** A camera counts in parts of its drawing, which is too coarse for a huge one. So it is given only the region around the sight. @param {Box} world @param {Sight} sight @returns {Box} */
function regionAround(world, { x, y, pitch }) {
  const reach = REGION_REACH / pitch;
  const span = (/** @type {number} */ from, /** @type {number} */ length, /** @type {number} */ wanted) => {
    const middle = Math.max(from, Math.min(wanted, from + length));
    const first = Math.max(from, middle - reach);
    return [first, Math.min(from + length, middle + reach) - first];
  };
  const [[left, width], [top, height]] = [span(world.x, world.width, x), span(world.y, world.height, y)];
  return { x: left, y: top, width, height };
}

/** Takes over the move that the reader has made with the camera, and returns whether it was a pan. @param {Looking} ui */
function takeMove(ui) {
  const { camera, region, ports: [port] = [] } = ui;
  ui.camera = undefined;
  if (!camera || !region) return false;
  const pitch = port.view.size(port, camera.zoom).width / region.width;
  ui.mode = camera === WHOLE ? "whole" : "chosen";
  ui.sight = camera === WHOLE ? undefined : { x: region.x + camera.x * region.width, y: region.y + camera.y * region.height, pitch };
  return camera !== WHOLE && camera.zoom === port.camera.zoom;
}

/** Returns the port through which a frame is seen, and notes the sight and the lens. @param {Stage} stage @param {Shot} shot @param {Theme} theme @param {Looking & Host} ui */
function portFor(stage, shot, theme, ui) {
  const world = drawnBox(stage, stage.edges ?? padded(stage.world, stage.timeDown ? 0 : 1, stage.isSmall || stage.timeDown ? 0 : 0.03));
  const panel = panelOf(stage, world, ui.width);
  const isPan = takeMove(ui);
  const sight = (ui.sight = (ui.mode === "chosen" && ui.sight) || sightOf(stage, shot, panel, world, ui));
  const region = (ui.region = (isPan && ui.region) || regionAround(world, sight));
  const fit = pitchToFit(panel, region, USUAL_PITCH);
  const { grain = 1 } = stage;
  const closest = Math.min(grain > 1 ? FOLLOWING_PITCH / grain : LARGEST_PITCH, closestPitchAt(sight));
  const view = /** @type {import("./camera.js").View} */ ({
    size: (_, zoom) => ({ width: region.width * fit * zoom, height: region.height * fit * zoom }),
    mostZoom: (_) => Math.max(1, closest / fit),
    draw: (_port, _scene) => paintCells(shot.cells, stage, lens, shot.palette, theme, ui.bitmap) + (shot.overlay?.(lens) ?? "") + overviewShapes(stage, shot, lens, theme),
  });
  const port = portOf(view, panel, { zoom: Math.max(1, sight.pitch / fit), x: (sight.x - region.x) / region.width, y: (sight.y - region.y) / region.height });
  const pitch = port.sheet.width / region.width;
  /** @type {Lens} */
  const lens = (ui.lens = { width: panel.width, height: panel.height, pitch, x: region.x - port.sheet.x / pitch, y: region.y - port.sheet.y / pitch });
  const action = !ui.still && pitch < 1 && shot.action?.();
  if (action && Math.max(action.width, action.height) * pitch < OVERVIEW_SIDE) { // the keys zoom towards it while it is a speck
    const { x, y } = middleOf(drawnBox(stage, action));
    port.focus = { x: (x - lens.x) * pitch, y: (y - lens.y) * pitch };
  }
  return port;
}

/** Draws all the cells in a corner if some are out of sight, with a frame around those in sight. @param {Stage} stage @param {Shot} shot @param {Lens} lens @param {Theme} theme */
function overviewShapes(stage, { cells, palette, overlay }, lens, theme) {
  const seen = { x: lens.x, y: lens.y, width: lens.width / lens.pitch, height: lens.height / lens.pitch };
  if (!cells.bounds || overlay || lens.height < 2 * OVERVIEW_SIDE || covers(seen, drawnBox(stage, cells.bounds), cells.grain + 1 / lens.pitch)) return "";
  const all = padded(drawnBox(stage, stage.edges ?? cells.bounds), 1, 0.06);
  const [size, pitch] = [{ width: OVERVIEW_SIDE, height: OVERVIEW_SIDE }, OVERVIEW_SIDE / Math.max(all.width, all.height)];
  const small = { ...boxInSight(size, { ...middleOf(all), pitch }), ...size, pitch };
  const span = (/** @type {number} */ from, /** @type {number} */ length) => {
    const [first, last] = [from * pitch - 2, (from + length) * pitch + 2];
    return [Math.max(1, Math.min(first, OVERVIEW_SIDE - 5)), Math.min(OVERVIEW_SIDE - 1, Math.max(last, 5))];
  };
  const [[left, right], [top, bottom]] = [span(seen.x - small.x, seen.width), span(seen.y - small.y, seen.height)];
  return `<svg x="${lens.width - OVERVIEW_SIDE - 8}" y="6" width="${OVERVIEW_SIDE}" height="${OVERVIEW_SIDE}" data-overview="">${rectangle({ x: 0, y: 0, ...size }, theme.paper)}`
    + `<g>${paintCells(cells, stage, small, palette, theme).replaceAll("data-ink", "data-small")}</g>${rectangle({ x: 0, y: 0, ...size }, "none", `stroke="${theme.faint}" stroke-width="2"`)}`
    + `${rectangle({ x: left, y: top, width: right - left, height: bottom - top }, "none", `stroke="${colorsOf(theme).path}" stroke-width="1.5"`)}</svg>`;
}

/** Writes a whole number of any size with commas. @param {number | bigint | string} number */
export const withCommas = (number) => String(BigInt(number)).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} side in cells */
function squareText(side) {
  const text = side > 2 ** 20 ? `2^${Math.round(Math.log2(side))}` : withCommas(side);
  return `${text} × ${text} cells`;
}

/** Says how the picture is to be read. @param {Stage} stage @param {Shot} shot @param {Lens} lens */
function scaleText({ timeDown, world }, { cells, remark }, lens) {
  const side = cells.grain * 2 ** dotLevel(cells, lens.pitch);
  const [first, last] = [Math.max(0, Math.round(lens.y)), Math.min(world.y + world.height, Math.round(lens.y + lens.height / lens.pitch)) - 1];
  return [timeDown && `rounds ${withCommas(first)} to ${withCommas(last)}, downwards`, side > 1 && `a dot is ${squareText(side)}`, remark].filter(Boolean).join(" · ");
}

/** Says what is at a pixel, or nothing if that is beyond the grid's edges. @param {Stage} stage @param {Shot} shot @param {Lens} lens @param {Point} pixel */
function describePixel(stage, { cells, describe, shift = [0n, 0n] }, lens, pixel) {
  const level = dotLevel(cells, lens.pitch);
  const [side, cell] = [cells.grain * 2 ** level, cellAt(stage, lens, pixel)];
  if (!describe || (stage.edges && !holdsCell(stage.edges, cell))) return "";
  const dot = { x: Math.floor((cell.x - cells.corner.x) / side), y: Math.floor((cell.y - cells.corner.y) / side) };
  const [column, row] = [BigInt(dot.x * side) + BigInt(cells.corner.x) + shift[0], BigInt(dot.y * side) + BigInt(cells.corner.y) + shift[1]];
  const place = `${stage.timeDown ? "round" : "row"} ${withCommas(row)}, column ${withCommas(column)}`;
  return `${side > 1 ? `${squareText(side)} from ` : ""}${place}: ${describe(dot, level)}`;
}

/** Breaks a text into two lines after its colon or its dot, if one is too short for it. @param {string} text @param {number} width */
const linesOf = (text, width) => (widthOf(text, 12) <= width ? [text, ""] : [...text.split(/(?<=:) | · /, 2), ""].slice(0, 2));

/** Returns a frame as SVG. @param {Stage} stage @param {Shot} shot @param {Theme} theme @param {Looking & Host} ui */
export function drawCells(stage, shot, theme, ui) {
  const port = portFor(stage, shot, theme, ui);
  ui.ports = [port];
  const width = shot.keys.length ? Math.max(port.width, Math.min(ui.width, 220)) : port.width;
  const legend = legendShapes(shot.keys, port.height + 2, width, theme);
  const lens = /** @type {Lens} */ (ui.lens);
  ui.describe = (pixel) => describePixel(stage, shot, lens, pixel);
  const text = (ui.pointer && ui.describe(ui.pointer)) || scaleText(stage, shot, lens);
  const lines = stage.isSmall || (ui.still && !text) ? [] : width < TALLEST ? linesOf(text, width) : [text];
  const top = port.height + legend.height + 2;
  const status = lines.map((words, i) => label({ x: 2, y: top + 10 + 15 * i }, fitted(words, 11, width), ui.pointer ? theme.text : theme.faint, 12, 'data-status=""'));
  const height = lines.length ? top + STATUS_HEIGHT + 15 * (lines.length - 1) : port.height + (legend.height && legend.height + 2);
  return svgOf(width, height, shot.description, `${svgPaper(theme)}${portShapes(port, { theme, colors: colorsOf(theme), bitmap: ui.bitmap })}<g>${legend.shapes}</g><g>${status.join("")}</g>`);
}

/** Notes the pointer, and returns whether it has come to another cell. @param {Stage} stage @param {Pointer} pointer @param {Looking} ui */
export function notePointer(stage, pointer, ui) {
  const { lens, ports: [port] = [] } = ui;
  const cellUnder = () => JSON.stringify(lens && ui.pointer && cellAt(stage, lens, ui.pointer));
  const before = cellUnder();
  ui.pointer = port && holds(port, pointer) ? { x: pointer.x, y: pointer.y } : undefined;
  return cellUnder() !== before;
}

/** @type {Tool[]} */
export const FOLLOWING_TOOLS = [
  ...CAMERA_TOOLS,
  { name: "Follow the action", label: "Follow", keys: ["f"], use: (/** @type {Looking} */ ui) => void Object.assign(ui, { mode: "follow", sight: undefined }) },
];
