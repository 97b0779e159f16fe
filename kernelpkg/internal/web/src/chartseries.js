// Fits the kinds of chart that have no X and Y axes into what the title and the legend leave.
import { hasOneGrid } from "./chartaxes.js";
import { most, pixels } from "./charttext.js";

/** @typedef {import("./chartlayout.js").Sheet} Sheet */

const NARROWEST = 240; // for a chart that reflows
const NARROWEST_FIXED = 640; // for one that does not, such as a tree or a calendar
const YEAR_LABEL = 56; // from the left of a calendar

/** The width below which a chart on a page scrolls. @param {any} option */
export function leastWidth(option) {
  const isRound = option.series.length === 1 && /^(pie|gauge|radar)$/.test(option.series[0].type);
  return hasOneGrid(option) || isRound || !option.series.length ? NARROWEST : NARROWEST_FIXED;
}

/** @param {Sheet} sheet */
export function fitSeries(sheet) {
  const { option, type, taken } = sheet;
  for (const series of option.series) {
    if (series.type === "pie") fitPie(sheet, series);
    if (/^(funnel|sankey|tree|treemap)$/.test(series.type)) series.top ??= Math.max(taken.top + type.gap, 50);
    if (series.type === "sankey" && series.orient !== "vertical") series.right ??= Math.min(lastNamesWidth(sheet, series) + 2 * type.gap, sheet.width / 2);
  }
  if (option.radar && !Array.isArray(option.radar)) {
    const names = (option.radar.indicator ?? []).map((/** @type {any} */ indicator) => indicator.name);
    Object.assign(option.radar, { ...circleWithin(sheet, names, 15, 0.75), ...option.radar });
  }
  const calendars = [option.calendar ?? []].flat();
  for (const box of [option.parallel, ...calendars]) if (box) box.top ??= Math.max(taken.top + 4 * type.gap, 60);
  for (const calendar of calendars) {
    if (calendar.orient !== "vertical" && calendar.yearLabel?.show !== false && pixels(calendar.left, sheet.width) < YEAR_LABEL) calendar.left = YEAR_LABEL;
  }
}

/** The width of the names that stand beyond the last column of a Sankey diagram. @param {Sheet} sheet @param {any} series */
function lastNamesWidth({ set }, { data = [], links = [] }) {
  const sources = new Set(links.map((/** @type {any} */ link) => link.source));
  return most(data.filter((/** @type {any} */ node) => !sources.has(node.name)).map((/** @type {any} */ node) => set(node.name, 12).width));
}

/**
 * Returns a circle that has room around it for some labels, and at most a share of the chart.
 * @param {Sheet} sheet @param {unknown[]} labels @param {number} reach from the circle to a label @param {number} share
 */
function circleWithin({ width, height, type, set, taken }, labels, reach, share) {
  const around = reach + most(labels.map((label) => set(label, 12).width));
  const across = (width - taken.left - taken.right) / 2 - around;
  const down = (height - taken.top - taken.bottom) / 2 - (labels.length ? 15 + type.label : 0);
  const radius = Math.max(Math.min((share * Math.min(width, height)) / 2, across, down), Math.min(width, height) / 8);
  return { radius, center: [(width + taken.left - taken.right) / 2, (height + taken.top - taken.bottom) / 2] };
}

/** Shrinks a pie until its labels fit beside it. One of several keeps its size. @param {Sheet} sheet @param {any} pie */
function fitPie(sheet, pie) {
  const usual = 0.75; // of the chart, in the ECharts that go-echarts is made for
  const { show = true, position = "outside", formatter } = pie.label ?? {};
  const textOf = (/** @type {any} */ slice) => (typeof formatter === "string" ? formatter : "{b}")
    .replace(/\{([abcd])\}/g, (_, key) => ({ a: pie.name, b: slice?.name, c: slice?.value, d: "00.00" })[/** @type {"a"} */ (key)] ?? "");
  const labels = show && /^(outside|outer)$/.test(position) ? (pie.data ?? []).map(textOf) : [];
  const half = Math.min(sheet.width, sheet.height) / 2;
  const radii = [pie.radius ?? `${100 * usual}%`].flat().map((radius) => pixels(radius, half));
  const pies = sheet.option.series.filter((/** @type {any} */ one) => one.type === "pie");
  const { radius, center } = circleWithin(sheet, labels, 40, most(radii) / half);
  const shrink = pies.length === 1 ? radius / most(radii) : 1;
  pie.radius = radii.length === 1 ? [0, radii[0] * shrink] : radii.map((one) => one * shrink);
  pie.center ??= center;
  if (pies.length === 1) pie.label = { overflow: "break", lineHeight: Math.round(1.25 * (pie.label?.fontSize ?? 12)), ...pie.label };
  pie.labelLine = { length2: 15, ...pie.labelLine };
}
