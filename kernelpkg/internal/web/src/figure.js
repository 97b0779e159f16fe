// Lays out what nb.Save draws, at the size that was asked for. A figure is a grid of panels,
// and a panel is a chart, an image, or one frame of a picture, with any label below it.
import { beside, centred, imageBlock, printedBlock, scaled, stacked, svgBlock, textBlock } from "./block.js";
import { widthOf } from "./marks.js";
import { drawChart, openPicture } from "./offscreen.js";

/** @typedef {import("./block.js").Block} Block */
/** @typedef {Awaited<ReturnType<typeof openPicture>>} Opened */

/**
 * Go's output.Figure. Lengths are in pixels, of which an inch has 96.
 * @typedef {{ width?: number, height?: number, dpi?: number, frames?: number[], columns?: number, speed?: number }} Figure
 */

/**
 * @typedef {object} Panel
 * @property {(width: number, height: number | undefined, frame?: number) => Block} draw takes the room that it has
 * @property {string} [label]
 * @property {Opened} [player] if it has frames
 * @property {number} [frame]
 * @property {ChartSpec} [chart]
 * @property {boolean} [isText]
 */

const USUAL_WIDTH = 820;
const NARROWEST = 300; // that a chart or a picture can be laid out for
const SMALLEST_TYPE = 8; // pixels, which is 6 points
const GOOD_TYPE = 9;
const TALLEST_CHART = 0.9; // for its width, unless a height is asked for
const GAP = 10;

/** Returns the charts and pictures of a spec. A card's words and tables are left for the caption. @param {Spec} spec @returns {Promise<Panel[]>} */
export async function panelsOf(spec) {
  const panels = await collect(spec);
  if (panels.every((panel) => panel.isText)) throw new Error("it has no chart or picture: a table saves as .tex, .md or .csv, and anything as .html");
  return panels.length === 1 ? [{ ...panels[0], label: "" }] : panels;
}

/** @param {Spec} spec @returns {Promise<Panel[]>} */
async function collect({ gallery, chart, card, html, text }) {
  if (gallery) return (await Promise.all(gallery.map(collect))).flat();
  if (chart) return [{ chart, draw: (width, height) => {
    const pleasant = Math.min(chart.height, Math.round(width * TALLEST_CHART)); // which grows if its text needs more
    return svgBlock(drawChart({ ...chart, height: pleasant }, { width, height }));
  } }];
  if (text) return [{ isText: true, draw: (width) => (text.includes("\n") ? printedBlock(text) : textBlock(text, width)) }];
  if (card?.picture) {
    const opened = await openPicture(card.picture);
    const draw = (/** @type {number} */ width, /** @type {unknown} */ _, frame = opened.start) => svgBlock(opened.draw(frame, Math.max(Math.floor(width), NARROWEST), 2));
    return [{ draw, label: card.headline, player: opened.frames > 1 ? opened : undefined }];
  }
  const image = html && imageBlock(html);
  return image ? [{ draw: () => image }] : [];
}

/** Returns the number of frames of the longest player. @param {Panel[]} panels */
export const frameCount = (panels) => Math.max(1, ...panels.map((panel) => panel.player?.frames ?? 1));

/**
 * Returns the panels at one frame, which counts from the end if it is negative. A player that is shorter than the others stays at its last.
 * @param {Panel[]} panels @param {number} frame @param {boolean} captioned whether each is labelled with what its frame shows
 * @returns {Panel[]}
 */
export function atFrame(panels, frame, captioned) {
  const count = frameCount(panels);
  if (frame >= count || frame < -count) throw new Error(`it has no frame ${frame}: ${count > 1 ? `its frames are 0 to ${count - 1}` : "it is not a player"}`);
  return panels.map((panel) => {
    if (!panel.player) return panel;
    const own = Math.min(frame < 0 ? count + frame : frame, panel.player.frames - 1);
    return { ...panel, frame: own, label: [panel.label, captioned && panel.player.caption(own)].filter(Boolean).join("\n") };
  });
}

/** Returns a figure that does not move. If it names several frames, each is a panel. @param {Spec} spec @param {Figure} figure */
export async function stillFigure(spec, figure) {
  const [panels, frames] = [await panelsOf(spec), figure.frames ?? []];
  const captioned = frames.length > 1 || panels.some((panel) => panel.player?.skips);
  return layOut(frames.length ? frames.flatMap((frame) => atFrame(panels, frame, captioned)) : panels, figure);
}

/** Returns the size of a block's smallest text, which is infinite if it has none. @param {Block} block */
function smallestType({ shapes }) {
  let smallest = Infinity;
  const sizes = shapes.includes("<text") ? shapes.matchAll(/<[^>]*?font-size(?:="|:)([\d.]+)/g) : [];
  for (const [, size] of sizes) smallest = Math.min(smallest, Number(size));
  return smallest;
}

/** Returns as many columns as leave the text easy to read, and then as few as need no more rows. @param {Panel[]} panels @param {number} width */
function columnsFor(panels, width) {
  if (panels.length === 1) return 1;
  const needs = panels.map((panel) => {
    if (panel.chart) return NARROWEST;
    const block = panel.draw(NARROWEST, undefined, panel.frame);
    return Math.max(block.width * Math.min(GOOD_TYPE / smallestType(block), 1), 90);
  });
  const most = Math.max(Math.floor((width + GAP) / (Math.max(...needs) + GAP)), 1);
  return Math.ceil(panels.length / Math.ceil(panels.length / most));
}

/** @param {Panel[]} panels @param {Figure} figure @returns {Block} */
export function layOut(panels, figure) {
  const ownWidth = panels.length === 1 ? panels[0].chart?.width : undefined;
  const room = figure.width || ownWidth || USUAL_WIDTH;
  const columns = Math.min(figure.columns || columnsFor(panels, room), panels.length);
  const rows = Math.ceil(panels.length / columns);
  const width = (room - GAP * (columns - 1)) / columns;
  if (width < GAP) throw new Error(`it is too narrow for ${columns} columns`);

  const cells = panels.map((panel) => {
    const label = labelBlock(panel.label ?? "", width);
    const height = figure.height ? (figure.height - GAP * (rows - 1)) / rows - label.height : undefined;
    if (height !== undefined && height <= 0) throw new Error(`it is too low for ${rows} rows of panels`);
    const ownHeight = ownWidth && !figure.width ? panel.chart?.height : undefined;
    const drawn = panel.draw(width, height ?? ownHeight, panel.frame);
    const mayGrow = (figure.width || figure.height) && !panel.isText;
    const scale = Math.min(figure.width || columns > 1 ? width / drawn.width : Infinity, (height ?? Infinity) / drawn.height, mayGrow ? Infinity : 1);
    checkLegible(drawn, scale);
    const shown = scaled(drawn, scale);
    const widest = figure.width ? width : Math.max(shown.width, label.width);
    return stacked([centred(shown, widest), centred(label, widest)], 0);
  });
  const grid = stacked(Array.from({ length: rows }, (_, row) => beside(cells.slice(row * columns, (row + 1) * columns), GAP)), GAP);
  return centred(grid, figure.width || grid.width, figure.height || grid.height);
}

/** A label that is too wide breaks first at the dots between its parts. @param {string} text @param {number} width */
function labelBlock(text, width) {
  const size = 11;
  const lines = text.split("\n").map((line) => (widthOf(line, size) > width ? line.replaceAll(" · ", "\n") : line));
  return textBlock(lines.join("\n"), width, { size, anchor: "middle" });
}

/** @param {Block} block @param {number} scale */
function checkLegible(block, scale) {
  const type = smallestType(block);
  if (scale >= 1 || type * scale >= SMALLEST_TYPE) return;
  const [width, height] = [block.width, block.height].map((length) => Math.ceil(length * Math.min(SMALLEST_TYPE / type, 1)));
  throw new Error(`at this size its text would be ${(0.75 * type * scale).toFixed(1)} points, which is too small to read: the picture needs ${width} by ${height} pixels`);
}
