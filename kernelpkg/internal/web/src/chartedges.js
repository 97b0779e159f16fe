// Places what lies along the edges of a chart: its title, tools, legend, scales of colour and sliders.
import { most, pixels } from "./charttext.js";

/** @typedef {import("./chartlayout.js").Sheet} Sheet */

const TOOL_SIZE = 15;
const TOOL_STEP = 24; // from one tool to the next
const HEADER_HEIGHT = 40; // what starts lower than this is not in the header

/** Returns where a box of some width starts, by its left or right. @param {any} box @param {number} boxWidth @param {number} width @param {number} otherwise */
function leftOf(box, boxWidth, width, otherwise) {
  const named = /** @type {Record<string, number>} */ ({ left: 0, center: (width - boxWidth) / 2, right: width - boxWidth })[box.right === "center" ? "center" : box.left];
  return [named, pixels(box.left, width), width - pixels(box.right, width) - boxWidth].find(Number.isFinite) ?? otherwise;
}

/** @param {any} box @param {number} height */
function isInHeader(box, height) {
  return box.top === undefined ? box.bottom === undefined : box.top === "top" || pixels(box.top, height) < HEADER_HEIGHT;
}

/** Places the tools, and returns where they start if they are at the top right. @param {Sheet} sheet */
function placeTools({ option: { toolbox }, width, height, roomy, taken }) {
  const features = Object.entries(toolbox?.show === false ? {} : toolbox?.feature ?? {}).filter(([, feature]) => feature.show !== false);
  const icons = features.reduce((sum, [name, feature]) => sum + (Array.isArray(feature.type) ? feature.type.length : { dataZoom: 2, brush: 6 }[name] ?? 1), 0);
  if (!icons || !isInHeader(toolbox, height)) return width;
  const toolsWidth = (toolbox.orient === "vertical" ? 1 : icons) * TOOL_STEP + 4;
  if (!roomy) Object.assign(toolbox, { left: undefined, right: 4 });
  const left = leftOf(toolbox, toolsWidth, width, width - toolsWidth);
  taken.top += TOOL_SIZE + 4;
  return left > width / 2 - toolsWidth ? left : width;
}

/**
 * Wraps the title and the subtitle, clear of the tools.
 * @param {Sheet} sheet @returns {[number, number]} the stretch of the top row that is still free
 */
export function placeTitle(sheet) {
  const { option: { title }, width, height, type, set, taken } = sheet;
  const edge = type.gap;
  const end = placeTools(sheet) - edge;
  if (Array.isArray(title) || title.show === false || !(title.text || title.subtext)) return [edge, end];

  const heading = set(title.text, title.textStyle?.fontSize ?? type.title, end - edge, true);
  const note = set(title.subtext, title.subtextStyle?.fontSize ?? type.label, (title.text ? width - edge : end) - edge);
  Object.assign(title, { text: heading.text, subtext: note.text, padding: 0, itemGap: edge / 2 });
  title.textStyle = { ...title.textStyle, fontSize: heading.size, lineHeight: heading.lineHeight };
  title.subtextStyle = { ...title.subtextStyle, fontSize: note.size, lineHeight: note.lineHeight };
  const titleWidth = Math.max(heading.width, note.width);
  const titleHeight = heading.height + (note.height && note.height + title.itemGap);
  let left = leftOf(title, titleWidth, width, edge);
  if (title.right === "center") Object.assign(title, { left: "center", right: undefined });
  if (left <= 8 || left + titleWidth > end) {
    left = edge;
    Object.assign(title, { left, right: undefined });
  }
  title.left ??= "auto";
  if (title.top === "bottom" || (title.top === undefined && pixels(title.bottom, height) < HEADER_HEIGHT)) {
    Object.assign(title, { top: "auto", bottom: taken.bottom });
    taken.bottom += titleHeight + edge;
  }
  if (!isInHeader(title, height)) return [edge, end];
  title.top = Math.max(pixels(title.top, height) || 0, edge);
  taken.top = Math.max(taken.top, title.top + titleHeight + edge / 2);
  return [left + titleWidth + 2 * edge, end];
}

/** The entries of a legend, as ECharts finds them. @param {any} option @returns {string[]} */
function legendNames({ legend, series }) {
  /** @param {any} one @returns {any[]} */
  const entriesOf = (one) => {
    const parts = { pie: one.data, funnel: one.data, radar: one.data, graph: one.categories, themeRiver: one.data }[/** @type {string} */ (one.type)] ?? [];
    const named = parts.map((/** @type {any} */ part) => part?.name ?? part?.[2]).filter(Boolean);
    return named.length ? named : [one.name];
  };
  const entries = Array.isArray(legend.data) ? legend.data.map((/** @type {any} */ entry) => entry?.name ?? entry) : series.flatMap(entriesOf);
  return [...new Set(/** @type {string[]} */ (entries))].filter(Boolean);
}

/** Returns the size of some entries in rows of a limited width. @param {{ width: number, height: number }[]} entries @param {number} widest @param {number} gap */
function inRows(entries, widest, gap) {
  /** @type {{ width: number, height: number }[]} */
  const rows = [];
  for (const entry of entries) {
    const row = rows.at(-1);
    if (row && row.width + gap + entry.width <= widest) Object.assign(row, { width: row.width + gap + entry.width, height: Math.max(row.height, entry.height) });
    else rows.push({ ...entry });
  }
  return { rows: rows.length, width: most(rows.map((row) => row.width)), height: rows.reduce((sum, row) => sum + gap + row.height, -gap) };
}

/** Gives the legend rows of its own, unless it fits beside the title. With no place given it is at the top, as in go-echarts. @param {Sheet} sheet @param {[number, number]} free */
export function placeLegend({ option, width, height, roomy, type, set, taken }, [freeFrom, freeTo]) {
  const { legend } = option;
  const names = !legend || Array.isArray(legend) || legend.show === false ? [] : legendNames(option);
  if (!names.length) return;
  const edge = type.gap;
  const fontSize = legend.textStyle?.fontSize ?? type.label;
  if (!roomy && legend.orient === "vertical") Object.assign(legend, { orient: "horizontal", top: "bottom" });
  if (!roomy) Object.assign(legend, { left: "center", right: undefined });
  legend.itemWidth ??= roomy ? 25 : 20;
  legend.itemHeight ??= fontSize + 1;
  legend.itemGap ??= roomy ? 14 : edge + 2;

  const iconWidth = legend.itemWidth + 7;
  const inset = pixels(legend.left, width) || pixels(legend.right, width) || edge;
  const widest = legend.orient === "vertical" ? width / 3 : width - inset - edge;
  const format = legend.formatter ?? "{name}";
  const entry = (/** @type {string} */ name) => set(typeof format === "function" ? format(name) : format.replace("{name}", () => name), fontSize, widest - iconWidth);
  const entries = names.map(entry).map((text) => ({ width: iconWidth + text.width, height: Math.max(text.height, legend.itemHeight + 1) }));
  Object.assign(legend, { padding: 0, formatter: (/** @type {string} */ name) => entry(name).text });
  legend.textStyle = { ...legend.textStyle, fontSize, lineHeight: entry("x").lineHeight };

  if (legend.orient === "vertical") {
    const columnWidth = most(entries.map((one) => one.width));
    const left = leftOf(legend, columnWidth, width, width - edge - columnWidth);
    if (isInHeader(legend, height)) legend.top = taken.top + edge;
    legend.left = Math.min(Math.max(left, edge), width - edge - columnWidth);
    if (left < width / 2) taken.left = legend.left + columnWidth + edge;
    else taken.right = width - legend.left + edge;
    return;
  }
  const block = inRows(legend.type === "scroll" ? entries.slice(0, 1) : entries, widest, legend.itemGap);
  const left = leftOf(legend, block.width, width, (width - block.width) / 2);
  legend.width = widest;
  if (legend.top === "bottom" || (legend.top === undefined && legend.bottom !== undefined)) {
    Object.assign(legend, { top: "auto", bottom: taken.bottom });
    taken.bottom += block.height + edge;
  } else if (isInHeader(legend, height)) {
    const besideTitle = block.rows === 1 && legend.type !== "scroll" && left >= freeFrom && left + block.width <= freeTo;
    Object.assign(legend, { top: besideTitle ? edge + 2 : taken.top + edge / 2, bottom: "auto" });
    taken.top = Math.max(taken.top, legend.top + block.height + edge / 2);
  }
}

/** Makes room for each scale of colours, which ECharts calls a visual map. @param {Sheet} sheet */
export function placeScales({ option, width, height, roomy, type, set, taken }) {
  for (const scale of option.visualMap.filter((/** @type {any} */ one) => one.show !== false)) {
    const inPieces = scale.type === "piecewise" || scale.pieces;
    scale.textStyle = { fontSize: Math.min(type.label, 12), ...scale.textStyle };
    scale.padding = 0;
    scale.itemWidth ??= roomy ? 20 : 12;
    if (inPieces && !roomy) Object.assign(scale, { itemHeight: type.label, itemGap: type.gap, textGap: 4 });
    if (!inPieces) scale.itemHeight ??= Math.min(140, 0.3 * height);
    if (scale.orient === "horizontal") {
      if (scale.top !== undefined && scale.top !== "bottom") continue;
      Object.assign(scale, { top: "auto", bottom: taken.bottom, left: scale.left ?? (scale.right === undefined ? "center" : undefined) });
      taken.bottom += 20 + (scale.calculable ? 20 : 0) + type.gap;
      continue;
    }
    const ends = [scale.min ?? 0, scale.max ?? 200];
    const labels = inPieces ? scale.pieces?.map((/** @type {any} */ piece) => piece.label ?? ends.join(" - ")) ?? [ends.join(" - ")] : scale.text ?? ends;
    const textWidth = most(labels.map((/** @type {unknown} */ label) => set(label, scale.textStyle.fontSize).width));
    const scaleWidth = inPieces || scale.calculable ? scale.itemWidth + (scale.textGap ?? 10) + textWidth : Math.max(scale.itemWidth, textWidth);
    const side = leftOf(scale, scaleWidth, width, 0) < width / 2 ? "left" : "right";
    Object.assign(scale, { left: "auto", right: "auto", [side]: taken[side] });
    if (scale.top === undefined) scale.bottom ??= taken.bottom + type.gap;
    taken[side] += scaleWidth + type.gap;
  }
}

/** Gives each slider that zooms a strip of its own, and returns those that lie below the plot. @param {Sheet} sheet */
export function placeSliders({ option, type, taken }) {
  const thickness = 24;
  const handle = 8; // above the strip
  const below = [];
  for (const slider of option.dataZoom) {
    if (slider.type === "inside" || slider.show === false || slider.top !== undefined || slider.bottom !== undefined) continue;
    if (slider.orient === "vertical" || (slider.yAxisIndex !== undefined && slider.xAxisIndex === undefined)) {
      Object.assign(slider, { right: taken.right, width: thickness });
      taken.right += thickness + handle + type.gap;
    } else {
      below.push(Object.assign(slider, { bottom: taken.bottom + handle, height: thickness }));
      taken.bottom += thickness + 2 * handle + type.gap;
    }
  }
  return below;
}
