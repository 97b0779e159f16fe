// Lays out a chart for a size: the one place that does so for live charts, stills and saved files.
//
// The title, the legend, the scales and the sliders each take what they need from an edge, and
// the plot gets the rest. Text wraps and never shrinks below 10 pixels; the chart grows taller instead.
import { hasOneGrid, placeGrid } from "./chartaxes.js";
import { fitSeries } from "./chartseries.js";
import { placeLegend, placeScales, placeSliders, placeTitle } from "./chartedges.js";
import { typesetter } from "./charttext.js";

/**
 * @typedef {{ title: number, name: number, label: number, gap: number }} TypeSizes in pixels; a name is an axis'
 *
 * @typedef {object} Sheet a chart while it is laid out
 * @property {any} option its own copy of the options
 * @property {number} width
 * @property {number} height the height asked for
 * @property {boolean} grows whether it may be taller than that
 * @property {boolean} roomy whether there is room for the margins and places that the options ask for
 * @property {TypeSizes} type
 * @property {import("./charttext.js").Typesetter} set
 * @property {{ top: number, bottom: number, left: number, right: number }} taken how much of each edge is used
 *
 * @typedef {object} Layout
 * @property {any} option
 * @property {number} width
 * @property {number} height
 * @property {boolean} turned whether the axes have changed places, to make room for names
 */

/** @type {TypeSizes[]} */
const TYPE_SIZES = [
  { title: 17, name: 14, label: 13, gap: 8 },
  { title: 14, name: 12, label: 12, gap: 6 },
  { title: 12, name: 11, label: 11, gap: 4 },
  { title: 11, name: 10, label: 10, gap: 3 },
];
const ROOMY_WIDTH = 560;
const PLOT_SHARE = 0.5; // of the height, which text should leave to the plot

/**
 * Lays out a chart for a page, where it may grow taller.
 * @param {ECharts} echarts @param {any} option from chartOptions, which is left as it is @param {number} width @param {number} height
 * @returns {Layout}
 */
export function layOutForPage(echarts, option, width, height) {
  const sheet = { option, width, height, grows: true, type: TYPE_SIZES[width < ROOMY_WIDTH ? 1 : 0], set: typesetter(echarts) };
  const { margins, leastPlot, ...layout } = arrange(sheet);
  return { ...layout, width, height: Math.ceil(Math.max(height, margins + Math.max(leastPlot, PLOT_SHARE * height))) };
}

/**
 * Lays out a chart at exactly one size, in the largest type that leaves room for the plot. It throws if none does.
 * @param {ECharts} echarts @param {any} option @param {number} width @param {number} height
 * @returns {Layout}
 */
export function layOutExactly(echarts, option, width, height) {
  const attempt = (/** @type {TypeSizes} */ type) => arrange({ option, width, height, grows: false, type, set: typesetter(echarts) });
  for (const type of TYPE_SIZES.slice(width < ROOMY_WIDTH ? 1 : 0, -1)) {
    const { margins, leastPlot, ...layout } = attempt(type);
    if (height - margins >= Math.max(leastPlot, PLOT_SHARE * height)) return { ...layout, width, height };
  }
  const { margins, leastPlot, ...layout } = attempt(TYPE_SIZES[TYPE_SIZES.length - 1]);
  if (height - margins >= leastPlot) return { ...layout, width, height };
  const enough = Math.ceil((margins + leastPlot) / 10) * 10;
  throw new Error(`the chart's text does not fit in ${width}x${height} pixels, even in the smallest type: make it ${enough} high, or wider, or shorten its names`);
}

/**
 * Places everything in one size of type. Margins is the height that is not the plot's, and leastPlot the height that the plot needs.
 * @param {Omit<Sheet, "taken" | "roomy">} given
 * @returns {{ option: any, turned: boolean, margins: number, leastPlot: number }}
 */
function arrange(given) {
  const edge = given.type.gap;
  /** @type {Sheet} */
  const sheet = { ...given, option: copyOfComponents(given.option), roomy: given.type === TYPE_SIZES[0], taken: { top: edge, bottom: edge, left: edge, right: edge } };
  const besideTitle = placeTitle(sheet);
  placeLegend(sheet, besideTitle);
  placeScales(sheet);
  const sliders = placeSliders(sheet);
  if (!hasOneGrid(sheet.option)) {
    fitSeries(sheet);
    return { option: sheet.option, turned: false, margins: sheet.taken.top + sheet.taken.bottom, leastPlot: 60 };
  }
  const { turned, leastPlot, cellsFit } = placeGrid(sheet);
  if (!cellsFit) return arrange({ ...given, option: withScaleForLabels(given.option) });
  const [grid] = sheet.option.grid;
  for (const slider of sliders) Object.assign(slider, { left: grid.left, right: grid.right });
  return { option: sheet.option, turned, margins: grid.top + grid.bottom, leastPlot };
}

/** Copies the options deeply enough for a layout, which changes no data. @param {any} option */
function copyOfComponents(option) {
  /** @type {(part: any) => any} */
  const copy = (part) => (Array.isArray(part) ? part.map(copy) : part && typeof part === "object" ? { ...part } : part);
  return Object.fromEntries(Object.entries(option).map(([name, part]) => [name, copy(part)]));
}

/** For a heat map whose cells are too small for their numbers, shows the scale of shades in their place. @param {any} given */
function withScaleForLabels(given) {
  const option = copyOfComponents(given);
  for (const series of option.series) if (series.type === "heatmap") series.label = { show: false };
  for (const scale of option.visualMap) {
    if (scale.show === false) Object.assign(scale, { show: true, right: 0, top: "middle", itemWidth: 12, text: [String(scale.max), String(scale.min ?? 0)] });
  }
  return option;
}
