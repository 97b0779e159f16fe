// Places the plot of a chart with X and Y axes, so that the labels and names of its axes fit around it.
//
// Labels that are numbers or dates may be thinned out, as the reader can tell what lies between them.
// Every label that names a bar, a box or a row is shown: wrapped, or with the chart turned on its side.
import { most, pixels, SMALLEST_TEXT } from "./charttext.js";
import { tickLabel } from "./text.js";

/** @typedef {import("./chartlayout.js").Sheet} Sheet */

const LEAST_PLOT = 40; // pixels of height
const LEAST_BAR = 10; // pixels, with its gap, for its hatching to show
const MOST_NAMES = 100; // more than these are thinned out like numbers
const MOST_LINES = 4; // of a name below the plot
const USUAL_MARGINS = { left: "10%", right: "10%", top: 60, bottom: 50 };

/** Whether a chart has one plot with axes, of no fixed size. @param {any} option */
export function hasOneGrid({ grid, xAxis, yAxis, series }) {
  const onAxes = series.every((/** @type {any} */ one) => (one.coordinateSystem ?? "cartesian2d") === "cartesian2d");
  return onAxes && xAxis.length > 0 && yAxis.length > 0 && grid.length <= 1 && grid[0]?.width === undefined && grid[0]?.height === undefined;
}

const isCategories = (/** @type {any} */ axis) => axis.type === "category" || (!axis.type && Array.isArray(axis.data));
const isNumberOrDate = (/** @type {unknown} */ label) => /^[-+]?\.?\d[-+\d.,:/ eTZ%]*$/.test(String(label));

const withCommas = (/** @type {number} */ tick) => String(tick).replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ","); // as ECharts writes it

/** The categories that are in view. @param {any} axis @returns {unknown[]} */
function categoriesOf({ data, min, max }) {
  return (data ?? []).slice(Number.isInteger(min) ? min : 0, Number.isInteger(max) ? max + 1 : undefined).map((/** @type {any} */ item) => item?.value ?? item);
}

/** Whether each label of an axis must be shown. @param {any} option @param {any} axis */
function hasNames(option, axis) {
  const { interval, rotate, show } = axis.axisLabel ?? {};
  const labels = categoriesOf(axis);
  if (!isCategories(axis) || show === false || axis.show === false || rotate || interval || option.dataZoom.length || !labels.length || labels.length > MOST_NAMES) return false;
  const standAlone = option.series.some((/** @type {any} */ one) => /^(bar|pictorialBar|boxplot|heatmap)$/.test(one.type));
  return interval === 0 || (standAlone && !labels.slice(0, Math.max(1, labels.length - 1)).every(isNumberOrDate));
}

/** Returns a function that writes a label as the axis' own options say. @param {any} axis @returns {(value: any, index?: number) => string} */
function formatterOf({ axisLabel: { formatter = "{value}" } = {}, ...axis }) {
  if (typeof formatter === "function") return (value, index = 0) => String(formatter(isCategories(axis) ? String(value) : value, index));
  return (value) => String(formatter).replace("{value}", () => (isCategories(axis) ? String(value) : withCommas(value)));
}

/** A layout asks many times for the extent of the same data. @type {WeakMap<any[], Map<string, number[]>>} */
const knownExtents = new WeakMap();

/** The least and the greatest number of a series along one dimension. @param {any} series @param {number} dimension 0 for X, and 1 for Y @param {boolean} onLog */
function dataExtent({ data = [], type }, dimension, onLog) {
  const known = knownExtents.get(data) ?? new Map();
  const key = `${dimension} ${onLog}`;
  if (!known.has(key)) {
    const isBox = type === "boxplot" || type === "candlestick";
    const values = data.map((/** @type {any} */ item) => item?.value ?? item);
    let [low, high] = [Infinity, -Infinity];
    for (const value of isBox ? values.flat() : values) {
      const number = Array.isArray(value) ? value[dimension] : value;
      if (typeof number !== "number" || (onLog && number <= 0)) continue;
      low = Math.min(low, number);
      high = Math.max(high, number);
    }
    knownExtents.set(data, known.set(key, [low, high]));
  }
  return known.get(key);
}

/** The least and the greatest value on a scale. @param {any} option @param {any} axis @param {number} dimension */
function extentOf(option, axis, dimension) {
  const own = option.series.filter((/** @type {any} */ series) => (series[dimension ? "yAxisIndex" : "xAxisIndex"] ?? 0) === axis.place);
  /** @type {number[][]} */
  const extents = own.map((/** @type {any} */ series) => dataExtent(series, dimension, axis.type === "log"));
  let [low, high] = [Math.min(...extents.map(([least]) => least)), Math.max(...extents.map(([, greatest]) => greatest))];
  [low, high] = [typeof axis.min === "number" ? axis.min : low, typeof axis.max === "number" ? axis.max : high];
  return low <= high ? [low, high] : [1, 1000];
}

/** Whether the ticks of a linear scale would be mostly zeros, as 5,000,000,000 and 0.00001 are. @param {any} option @param {any} axis @param {number} dimension */
function hasManyZeros(option, axis, dimension) {
  if (isCategories(axis) || (axis.type ?? "value") !== "value") return false;
  const [low, high] = extentOf(option, axis, dimension);
  const size = Math.max(Math.abs(low), Math.abs(high));
  return (size >= 1e9 || size < 1e-4) && high - low > size / 1000;
}

/** Numbers the axes as series refer to them, and gives their labels a size and a form. @param {Sheet} sheet */
function prepareAxes({ option, type }) {
  for (const [dimension, axes] of [option.xAxis, option.yAxis].entries()) {
    for (const [place, axis] of axes.entries()) {
      axis.place = place;
      axis.axisLabel = { fontSize: type.label, margin: Math.ceil(0.7 * type.label), ...axis.axisLabel };
      if (hasManyZeros(option, axis, dimension)) axis.axisLabel.formatter ??= tickLabel;
    }
  }
}

/** Limits how many ticks a scale has. @param {any} option @param {any} axis @param {number} dimension @param {number} room how many steps from tick to tick fit */
function spaceTicks(option, axis, dimension, room) {
  if (axis.splitNumber || axis.interval) return;
  if (axis.type !== "log") {
    if (room < 6) axis.splitNumber = Math.max(2, room - 1);
    return;
  }
  // ECharts steps by one power of ten or by ten of them, and knows nothing between.
  const [low, high] = extentOf(option, axis, dimension).map(Math.log10);
  const crowdsAPower = (/** @type {number} */ distance) => distance > 1e-9 && distance < (high - low) / room && Math.floor(high) >= low;
  if (typeof axis.min === "number" && crowdsAPower(Math.ceil(low - 1e-9) - low)) axis.axisLabel = { showMinLabel: false, ...axis.axisLabel };
  if (typeof axis.max === "number" && crowdsAPower(high - Math.floor(high + 1e-9))) axis.axisLabel = { showMaxLabel: false, ...axis.axisLabel };
  const startsAtOne = axis.min === undefined && low > 0 && option.series.some((/** @type {any} */ one) => one.type === "bar");
  const [first, last] = [startsAtOne ? 0 : Math.floor(low + 1e-9), Math.ceil(high - 1e-9)];
  const isOnPower = axis.min === undefined || Math.abs(low - first) < 1e-9;
  if (last - first <= Math.min(room, 9) || !isOnPower || option.dataZoom.length || option.series.some((/** @type {any} */ one) => one.stack)) return;
  axis.interval = [1, 2, 3, 6, 12, 24].find((step) => (last - first) / step <= Math.max(room, 2)) ?? 48;
  axis.min ??= 10 ** first;
  axis.max ??= 10 ** last;
  axis.axisLabel = { showMaxLabel: (last - first) % axis.interval === 0, ...axis.axisLabel };
}

/** Returns labels as wide as any that an axis will have. ECharts chooses the ticks of a scale later. @param {any} option @param {any} axis @param {number} dimension */
function likelyLabels(option, axis, dimension) {
  if (axis.show === false || axis.axisLabel?.show === false) return [];
  if (axis.type === "time" || (isCategories(axis) && !axis.data?.length)) return ["00:00"];
  if (isCategories(axis)) return categoriesOf(axis).filter((_, i, all) => i % Math.ceil(all.length / MOST_NAMES) === 0).map(formatterOf(axis));
  const [low, high] = extentOf(option, axis, dimension);
  const ends = [axis.min, axis.max].filter((end) => typeof end === "number");
  if (axis.type === "log") {
    const [first, last] = [10 ** Math.floor(Math.log10(low)), 10 ** Math.ceil(Math.log10(high))];
    return [...ends, first, Math.min(last, 1e8), last].map(formatterOf(axis)); // 100M is the widest between them
  }
  const step = 10 ** Math.floor(Math.log10((high - low || Math.abs(high) || 1) / 4));
  const ticks = [Math.floor(low / step) - 1, Math.floor(low / step), Math.ceil(high / step), Math.ceil(high / step) + 1];
  return [...ends, ...ticks.map((tick) => Number((tick * step).toPrecision(12)))].map(formatterOf(axis));
}

/** Shows every label of an axis, wrapped to a width. @param {Sheet} sheet @param {any} axis @param {number} size @param {number} widest */
function wrappedNames({ set }, axis, size, widest) {
  const format = formatterOf(axis);
  const blockOf = (/** @type {unknown} */ label, /** @type {number} */ index) => set(format(label, index), size, widest);
  const blocks = categoriesOf(axis).map(blockOf);
  const formatter = (/** @type {unknown} */ label, /** @type {number} */ index) => blockOf(label, index).text;
  const axisLabel = { ...axis.axisLabel, interval: 0, hideOverlap: false, fontSize: size, lineHeight: blocks[0].lineHeight, formatter };
  return { axisLabel, width: most(blocks.map((block) => block.width)), height: most(blocks.map((block) => block.height)), splitsWord: blocks.some((block) => block.splitsWord) };
}

/** Fits the names of an X axis side by side, or returns nothing. @param {Sheet} sheet @param {any} axis @param {number} plotWidth */
function namesSideBySide(sheet, axis, plotWidth) {
  const slot = plotWidth / categoriesOf(axis).length;
  const largest = axis.axisLabel.fontSize;
  for (let size = largest; size >= Math.max(largest - 2, SMALLEST_TEXT); size--) {
    const names = wrappedNames(sheet, axis, size, slot - 6);
    if (!names.splitsWord && names.height <= MOST_LINES * names.axisLabel.lineHeight) return names;
  }
  return undefined;
}

/** Whether the axes can change places with no change to the data. @param {any} option */
function canTurn({ xAxis, yAxis, visualMap, series }) {
  const isPlain = (/** @type {any} */ one) => one.data && !one.markLine && !one.markPoint && !one.markArea
    && (one.type === "boxplot" || (one.type === "bar" && !one.data.some((/** @type {any} */ item) => Array.isArray(item?.value ?? item))));
  return xAxis.length === 1 && yAxis.length === 1 && !isCategories(yAxis[0]) && !visualMap.length && series.every(isPlain);
}

/** @param {any} option */
function turn(option) {
  [option.xAxis, option.yAxis] = [option.yAxis, option.xAxis];
  option.yAxis[0].inverse = true; // so that the first is at the top
  for (const series of option.series) if (series.label?.position === "top") series.label = { ...series.label, position: "right" };
}

/** Wraps the name of an axis, which stands beyond labels of some depth. Returns the depth of both. @param {Sheet} sheet @param {any} axis @param {number} labels @param {number} length */
function placeName({ type, set }, axis, labels, length) {
  const isMiddle = /^(middle|center)$/.test(axis.nameLocation);
  const name = set(axis.show === false ? "" : axis.name, axis.nameTextStyle?.fontSize ?? type.name, isMiddle ? length : Math.min(length / 2, 160));
  axis.nameTextStyle = { textMargin: 0, ...axis.nameTextStyle, fontSize: name.size, lineHeight: name.lineHeight };
  axis.name = name.text;
  const depth = axis.axisLabel.margin + labels;
  if (!isMiddle || !name.text) return { depth: depth + (axis.offset ?? 0), atEnd: name };
  axis.nameGap = depth + type.gap;
  return { depth: axis.nameGap + name.height + (axis.offset ?? 0) };
}

/** Sets the labels and names of the Y axes, and returns what they need. @param {Sheet} sheet @param {number} plotHeight */
function planYAxes(sheet, plotHeight) {
  const { option, width, type, set } = sheet;
  const hasMarks = option.series.some((/** @type {any} */ one) => one.markArea || one.markLine || one.label?.show && one.type !== "heatmap"); // with labels above the plot
  const needs = { left: 0, right: 0, top: hasMarks ? 2 * type.label : type.label / 2, plot: LEAST_PLOT };
  const axes = option.yAxis.map((/** @type {any} */ given, /** @type {number} */ i) => {
    const axis = { ...given };
    const size = axis.axisLabel.fontSize;
    let labelWidth;
    if (hasNames(option, axis)) {
      // The names take as little of the width as lets them fit the height.
      const count = categoriesOf(axis).length;
      const choices = [0.3, 0.4, 0.5, 0.6].map((share) => wrappedNames(sheet, axis, size, share * width));
      const heightOf = (/** @type {typeof choices[0]} */ names) => count * (names.height + (names.height > names.axisLabel.lineHeight ? type.gap : 0));
      const names = choices.find((one) => !one.splitsWord && heightOf(one) <= plotHeight) ?? choices[sheet.grows ? 1 : 3];
      axis.axisLabel = names.axisLabel;
      labelWidth = names.width;
      const barsInGroup = new Set(option.series.filter((/** @type {any} */ one) => one.type === "bar").map((/** @type {any} */ one) => one.stack ?? one)).size;
      needs.plot = Math.max(needs.plot, heightOf(names), sheet.grows ? count * barsInGroup * LEAST_BAR : 0);
    } else {
      labelWidth = most(likelyLabels(option, axis, 1).map((label) => set(label, size).width));
      if (!isCategories(axis)) spaceTicks(option, axis, 1, Math.floor(plotHeight / (1.5 * size)));
    }
    const { depth, atEnd } = placeName(sheet, axis, labelWidth, plotHeight + 2 * type.gap);
    const side = (axis.position ?? (i ? "right" : "left")) === "right" ? "right" : "left";
    needs[side] = Math.max(needs[side], depth, (atEnd?.width ?? 0) / 2);
    if (atEnd?.text) needs.top = Math.max(needs.top, atEnd.height + (axis.nameGap ?? 15));
    return axis;
  });
  return { axes, needs };
}

/** Sets the labels and names of the X axes, and returns what they need. Crowded is whether names had to stand upright. @param {Sheet} sheet @param {number} plotWidth */
function planXAxes(sheet, plotWidth) {
  const { option, type, set } = sheet;
  const needs = { top: 0, bottom: 0, right: 0, crowded: false };
  const axes = option.xAxis.map((/** @type {any} */ given, /** @type {number} */ i) => {
    const axis = { ...given };
    const size = axis.axisLabel.fontSize;
    const labels = likelyLabels(option, axis, 0).map((label) => set(label, size));
    const labelWidth = most(labels.map((label) => label.width));
    let labelHeight = most(labels.map((label) => label.height));
    if (hasNames(option, axis)) {
      const lines = Math.floor(plotWidth / labels.length / (1.2 * SMALLEST_TEXT)); // that fit in a slot if they stand upright
      const flat = namesSideBySide(sheet, axis, plotWidth);
      const upright = flat || !lines ? undefined : wrappedNames(sheet, axis, SMALLEST_TEXT, Math.max(labelWidth / Math.max(lines - 1, 1), lines > 1 ? 90 : 0));
      needs.crowded = !flat;
      axis.axisLabel = flat?.axisLabel ?? (upright ? { ...upright.axisLabel, rotate: 90 } : axis.axisLabel);
      labelHeight = flat?.height ?? upright?.width ?? labelHeight;
    } else if (axis.axisLabel.rotate) {
      const angle = (axis.axisLabel.rotate * Math.PI) / 180;
      labelHeight = Math.abs(labelWidth * Math.sin(angle)) + Math.abs(labelHeight * Math.cos(angle));
    } else if (isCategories(axis)) {
      // A word that ends a row of numbers, such as "total", is never thinned out.
      if (labels.length && !isNumberOrDate(categoriesOf(axis).at(-1)) && isNumberOrDate(categoriesOf(axis)[0])) axis.axisLabel = { showMaxLabel: true, ...axis.axisLabel };
      needs.right = Math.max(needs.right, (labelWidth - (axis.boundaryGap === false ? 0 : plotWidth / (axis.data?.length || 1))) / 2);
    } else {
      spaceTicks(option, axis, 0, Math.floor(plotWidth / (labelWidth + 8)));
      needs.right = Math.max(needs.right, labelWidth / 2);
    }
    const { depth, atEnd } = placeName(sheet, axis, labelHeight, plotWidth + 2 * type.gap);
    const side = (axis.position ?? (i ? "top" : "bottom")) === "top" ? "top" : "bottom";
    needs[side] = Math.max(needs[side], depth);
    if (atEnd?.text) needs.right = Math.max(needs.right, atEnd.width + (axis.nameGap ?? 15));
    return axis;
  });
  return { axes, needs };
}

/** Returns the room for the figure at the end of a mark line, such as an average, which has two decimals. @param {Sheet} sheet */
function markLabelWidth({ option, set }) {
  const ends = option.series.filter((/** @type {any} */ one) => one.markLine).flatMap((/** @type {any} */ one) => dataExtent(one, 1, false));
  return most(ends.map((/** @type {number} */ end) => Math.max(set("000.00", 12).width, set(Number.isFinite(end) ? end.toFixed(2) : "", 12).width) + 6));
}

/** Plans both axes. Each depends on the room that the other leaves, so a first guess is refined. @param {Sheet} sheet */
function planAxes(sheet) {
  const { option, width, height, roomy, taken } = sheet;
  const asked = { ...USUAL_MARGINS, ...option.grid[0] };
  /** @param {"left" | "right" | "top" | "bottom"} side @param {number} need */
  const margin = (side, need) => Math.ceil(Math.max(taken[side] + need, (roomy && pixels(asked[side], /left|right/.test(side) ? width : height)) || 0));
  /** @param {number} plotHeight @param {number} overhang of the last label of X */
  const plan = (plotHeight, overhang) => {
    const y = planYAxes(sheet, Math.max(plotHeight, sheet.grows ? height / 2 : LEAST_PLOT));
    const [left, right] = [margin("left", y.needs.left), margin("right", Math.max(y.needs.right, overhang))];
    const x = planXAxes(sheet, width - left - right);
    return { x, y, box: { left, right, top: margin("top", y.needs.top + x.needs.top), bottom: margin("bottom", x.needs.bottom) } };
  };
  const guess = plan(height - taken.top - taken.bottom, 0);
  return plan(height - guess.box.top - guess.box.bottom, Math.max(guess.x.needs.right, markLabelWidth(sheet)));
}

/** Sizes the numbers in a heat map's cells, and reports whether they fit. @param {Sheet} sheet @param {any} series @param {number} plotWidth @param {number} plotHeight */
function fitCellLabels({ option, type, set }, series, plotWidth, plotHeight) {
  const [columns, rows] = [option.xAxis[0], option.yAxis[0]].map((axis) => categoriesOf(axis).length);
  if (!columns || !rows || series.label.formatter) return true;
  const texts = (series.data ?? []).map((/** @type {any} */ cell) => String((cell?.value ?? cell)?.[2]));
  const longest = texts.reduce((/** @type {string} */ a, /** @type {string} */ b) => (b.length > a.length ? b : a), "");
  for (let fontSize = series.label.fontSize ?? Math.min(type.label, 12); fontSize >= SMALLEST_TEXT; fontSize--) {
    const label = set(longest, fontSize);
    if (label.width + 4 > plotWidth / columns || label.height > plotHeight / rows) continue;
    series.label = { ...series.label, fontSize };
    return true;
  }
  return false;
}

/** Gives the plot what the edges and its axes leave. LeastPlot is the height that it needs. @param {Sheet} sheet */
export function placeGrid(sheet) {
  const { option, width, height, type, taken } = sheet;
  prepareAxes(sheet);
  for (const series of sheet.roomy ? [] : option.series) if (series.symbolSize > 6 && series.symbolSize <= 10) series.symbolSize *= 0.8;
  let plan = planAxes(sheet);
  const turned = plan.x.needs.crowded && canTurn(option);
  if (turned) {
    turn(option);
    plan = planAxes(sheet);
  }
  const { x, y, box } = plan;
  // Should a tick be wider than foreseen, ECharts 6 shrinks the plot to keep it within these bounds.
  const outerBounds = { left: taken.left - type.gap + 1, right: taken.right - type.gap + 1, top: 0, bottom: 0 };
  Object.assign(option, { xAxis: x.axes, yAxis: y.axes, grid: [{ ...option.grid[0], ...box, containLabel: false, outerBounds }] });

  const plotHeight = Math.max(height - box.top - box.bottom, y.needs.plot);
  let cellsFit = true;
  for (const series of option.series.filter((/** @type {any} */ one) => one.label?.show)) {
    if (series.type === "heatmap") cellsFit &&= fitCellLabels(sheet, series, width - box.left - box.right, plotHeight);
    else series.labelLayout ??= { hideOverlap: true };
  }
  return { turned, cellsFit, leastPlot: y.needs.plot };
}
