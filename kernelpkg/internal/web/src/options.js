// Turns what go-echarts wrote into options for ECharts, the same way for live charts and stills. Nothing here depends on the chart's size.
import { tellApartInGrey } from "./greyscale.js";
import { escapeText, tickLabel } from "./text.js";
import { pointTooltip, safeTemplate } from "./tooltips.js";
import { placeZeros } from "./zeros.js";

// go-echarts gives these to a chart that chooses no colours.
const GO_ECHARTS_PALETTE = "#5470c6,#91cc75,#fac858,#ee6666,#73c0de,#3ba272,#fc8452,#9a60b4,#ea7ccc";

// go-echarts marks JavaScript as __f__…__f__. It runs only under keys that take a function, so text stays text.
const MARKED_FUNCTION = /^__f__([^]*)__f__$/;
const FUNCTION_KEYS = /^(\w*[fF]ormatter|\w*[cC]olor0?|symbol|symbolSize|symbolRotate|renderItem|position|sort|min|max|interval|labelLayout|optionToContent|onclick|animation\w+)$/;

/** Evaluates the code of an opts.FuncOpts, which may use the library as a page's script would. @param {ECharts} echarts @param {string} source @param {string} key */
function evaluated(echarts, source, key) {
  try {
    return new Function("echarts", `return (${source}\n)`)(echarts);
  } catch (error) {
    const hint = source.includes("//") ? ". go-echarts joins its lines, so a // comment hides all that follows: write /* */, or use opts.FuncStripCommentsOpts" : "";
    throw new Error(`the JavaScript of the option "${key}" has a mistake (${error})${hint}`, { cause: error });
  }
}

/** Copies options, with their code as functions. @param {ECharts} echarts @param {any} value @param {string} [key] @param {string} [owner] the key of what holds it @returns {any} */
function revived(echarts, value, key = "", owner = "") {
  if (key === "source") return value; // a dataset's rows, whose columns may have any name, such as "color"
  if (Array.isArray(value)) return value.map((item) => revived(echarts, item, key === "tooltip" || key === "color" ? key : ""));
  if (value && typeof value === "object") {
    const copy = { ...value };
    for (const name in copy) {
      // go-echarts writes null for some options that are not set, which would cancel their defaults.
      if (copy[name] === null) delete copy[name];
      else copy[name] = revived(echarts, copy[name], name, key);
    }
    return copy;
  }
  if (typeof value !== "string") return value;
  if (/^(interval|lineHeight|fontSize|cellSize)$/.test(key) && /^\d+(px)?$/.test(value)) return parseInt(value); // go-echarts has it as a string, which ECharts misreads
  const source = FUNCTION_KEYS.test(key) && MARKED_FUNCTION.exec(value);
  if (source) return evaluated(echarts, source[1], key);
  return owner === "tooltip" && key === "formatter" ? safeTemplate(value) : value;
}

/** On two scales, ECharts 5 stacks whichever coordinate comes first. So this has it read X from a copy after Y. @param {any} option */
function stackUpwards({ series, xAxis: [x], yAxis: [y] }) {
  if (x?.type !== "value" || y?.type !== "value") return;
  for (const curve of series.filter((/** @type {any} */ one) => one.stack && one.type === "line" && one.data?.[0]?.value?.length === 2 && !one.encode)) {
    for (const { value } of curve.data) value?.push?.(value[0]);
    curve.encode = { x: 2, y: 1 };
  }
}

/** @param {ECharts} echarts @param {ChartSpec} chart @param {Theme} theme @param {number} mostMarks a curve with more points gets only a few marks */
export function chartOptions(echarts, chart, theme, mostMarks = Infinity) {
  const option = revived(echarts, chart.option);
  for (const list of ["series", "grid", "xAxis", "yAxis", "visualMap", "dataZoom"]) option[list] = [option[list] ?? []].flat();
  if (String(option.color) === GO_ECHARTS_PALETTE) delete option.color;
  option.animation ??= false;
  option.title ??= {};
  option.tooltip ??= {};
  if (echarts.version.startsWith("5.")) stackUpwards(option); // as in a stock kernel

  const { tooltip, series, xAxis: [x], yAxis: [y] } = option;
  const trueValue = [placeZeros(option, 0), placeZeros(option, 1)];
  for (const [i, axes] of [option.xAxis, option.yAxis].entries()) {
    for (const axis of axes.filter((/** @type {any} */ one) => one.type === "log")) {
      axis.axisLabel = { formatter: (/** @type {number} */ tick) => tickLabel(trueValue[i](tick)), ...axis.axisLabel };
    }
  }
  if (!tooltip.formatter && tooltip.trigger === "item" && x?.name && y?.name && series.every((/** @type {any} */ s) => /^(line|scatter|heatmap)$/.test(s.type))) {
    tooltip.formatter = pointTooltip(x.name, y.name, trueValue);
  }

  // ECharts' own patterns are faint, and it has none for curves.
  if (option.aria?.decal?.show) tellApartInGrey(option, theme.paper, mostMarks);
  option.aria = { enabled: true, ...option.aria, decal: { show: false } };

  const { dataZoom, saveAsImage, dataView } = option.toolbox?.feature ?? {};
  if (dataZoom) dataZoom.filterMode ??= "none"; // lines run on to the edge of the view
  if (saveAsImage) saveAsImage.name ||= option.title.text || "chart";
  if (dataView) dataView.lang = (dataView.lang ?? [dataView.title ?? "Data", "Close", "Refresh"]).map(escapeText); // these become HTML
  return option;
}

/** Leaves out what needs a pointer or time, and thins out long series. @param {any} option @param {number} mostPoints */
export function forPaper(option, mostPoints) {
  Object.assign(option, { animation: false, toolbox: undefined, aria: undefined });
  if (option.legend?.type === "scroll") option.legend.type = "plain";
  for (const series of option.series) {
    Object.assign(series, { animation: false, progressive: 0 });
    const step = Math.ceil((series.data?.length ?? 0) / mostPoints);
    if (step > 1 && series.type === "line") Object.assign(series, { sampling: "lttb", showSymbol: false });
    if (step > 1 && series.type === "scatter" && Array.isArray(series.data[0]?.value)) {
      series.data = series.data.filter((/** @type {any} */ _, /** @type {number} */ i) => i % step === 0);
    }
    if (series.layout === "force") series.force = { ...series.force, initLayout: "circular", layoutAnimation: false };
  }
  return option;
}
