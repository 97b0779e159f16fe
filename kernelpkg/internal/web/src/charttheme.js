// The colours of a chart: those of the page, or of the go-echarts theme that the chart names.
import { CHART_FONT } from "./charttext.js";
import { LIGHT } from "./theme.js";

/** @typedef {Theme & { palette: string[], title?: string, shades?: string[], smooth?: boolean }} ChartColors */

const colors = (/** @type {string} */ list) => list.split(" ").map((color) => `#${color}`);
const ON_DARK = { dark: true, text: "#eeeeee", faint: "#cccccc", line: "#ffffff22", title: "#ffffff" };

/**
 * The palettes, backgrounds and title colours are those of go-echarts-assets and of ECharts 5. Shades run from low to high.
 * Package output lists the same names.
 * @type {Record<string, Partial<ChartColors>>}
 */
const THEMES = {
  "dark": { ...ON_DARK, paper: "#100c2a", palette: colors("4992ff 7cffb2 fddd60 ff6e76 58d9f9 05c091 ff8a45 8d48e3 dd79ff") },
  "chalk": { ...ON_DARK, paper: "#293441", smooth: true, palette: colors("fc97af 87f7cf f7f494 72ccff f7c5a0 d4a4eb d2f5a6 76f2f2"), shades: colors("87f7cf fc97af") },
  "essos": { paper: "#fdfcf5", title: "#893448", smooth: true, palette: colors("893448 d95850 eb8146 ffb248 f2d643 ebdba4"), shades: colors("f7eead f2d643 ffb248 eb8146 d95850 893448") },
  "infographic": { title: "#27727b", palette: colors("c1232b 27727b fcce10 e87c25 b5c334 fe8463 9bca63 fad860 f3a43b 60c0dd d7504b c6e579 f4e001 f0805a 26c0c0"), shades: colors("fcce10 c1232b") },
  "macarons": { title: "#008acd", smooth: true, palette: colors("2ec7c9 b6a2de 5ab1ef ffb980 d87a80 8d98b3 e5cf0d 97b552 95706d dc69aa 07a2a4 9a7fd1 588dd5 f5994e c05050 59678c c9ab00 7eb00a 6f5553 c14089"), shades: colors("e0ffff 5ab1ef") },
  "purple-passion": { ...ON_DARK, paper: "#5b5c6e", smooth: true, palette: colors("9b8bba e098c7 8fd3e8 71669e cc70af 7cb4cc"), shades: colors("cceffa e098c7 8a7ca8") },
  "roma": { palette: colors("e01f54 001852 f5e8c8 b8d2c7 c6b38e a4d8c2 f3d999 d3758f dcc392 2e4783 82b6e9 ff6347 a092f1 0a915d eaf889 6699ff ff6666 3cb371 d5b158 38b6b6"), shades: colors("e7dbc3 e01f54") },
  "romantic": { paper: "#f0e8cd", title: "#330022", faint: "#512f04", smooth: true, palette: colors("fb2831 fd948c f1d1d2 8fcbf0 c4e7f7 dfeef8"), shades: colors("dfeef8 c4e7f7 8fcbf0") },
  "shine": { palette: colors("c12e34 e6b600 0098d9 2b821d 005eaa 339ca8 cda819 32a487"), shades: colors("a2d4e6 1790cf") },
  "vintage": { paper: "#fef8ef", palette: colors("d87c7c 919e8b d7ab82 6e7074 61a0a8 efa18d 787464 cc7e63 724e58 4b565b") },
  "walden": { title: "#666666", palette: colors("3fb1e3 6be6c1 626c91 a0a7e6 c4ebad 96dee8"), shades: colors("afe8ff 2a99c9") },
  "westeros": { title: "#516b91", smooth: true, palette: colors("516b91 59c4e6 edafda 93b7e3 a5e7f0 cbb0e3"), shades: colors("a5e7f0 59c4e6 516b91") },
  "wonderland": { title: "#666666", palette: colors("4ea397 22c3aa 7bd9a5 d0648a f58db2 f2b3c9"), shades: colors("adfff1 22c3aa d0648a") },
};

/** Whether a colour such as "#123", "#112233" or "rgb(1, 2, 3)" is dark, or undefined if it does not hide the page. @param {ECharts} echarts @param {unknown} color */
function isDark(echarts, color) {
  const [red, green, blue, opacity] = (typeof color === "string" && echarts.color.parse(color)) || [];
  return opacity > 0.5 ? 0.3 * red + 0.59 * green + 0.11 * blue < 128 : undefined;
}

/** A chart with a theme or a background of its own looks the same on a light page and a dark one. @param {ECharts} echarts @param {ChartSpec} spec @param {Theme} page @returns {ChartColors} */
export function chartColors(echarts, spec, page) {
  if (spec.theme) return { ...LIGHT, palette: PALETTE, ...THEMES[spec.theme] };
  const dark = isDark(echarts, spec.option.backgroundColor);
  return { ...(dark === undefined ? page : { ...LIGHT, ...(dark ? ON_DARK : {}), paper: spec.option.backgroundColor }), palette: PALETTE };
}

/** The defaults that a chart's own options override. @param {ChartColors} theme */
export function chartTheme(theme) {
  const axis = (/** @type {boolean} */ gridLines) => ({
    axisLine: { lineStyle: { color: theme.faint } },
    axisLabel: { color: theme.faint, hideOverlap: true },
    nameTextStyle: { color: theme.text },
    splitLine: { show: gridLines, lineStyle: { color: theme.line } },
  });
  const words = { color: theme.text };
  return {
    color: theme.palette,
    gradientColor: theme.shades ?? colors("f6efa6 d88273 bf444c"),
    darkMode: theme.dark,
    backgroundColor: theme.paper,
    textStyle: { fontFamily: CHART_FONT },
    title: { textStyle: { color: theme.title ?? theme.text, fontWeight: 600 }, subtextStyle: { color: theme.faint } },
    legend: { textStyle: words, pageTextStyle: words, inactiveColor: theme.dark ? "#555" : "#ccc" },
    tooltip: { backgroundColor: theme.paper, borderColor: theme.line, textStyle: words, confine: true },
    toolbox: { padding: 4, itemGap: 5, iconStyle: { borderColor: theme.faint } },
    visualMap: { textStyle: words },
    dataZoom: { textStyle: words },
    calendar: { itemStyle: { color: theme.paper, borderColor: theme.line }, dayLabel: words, monthLabel: words, splitLine: { lineStyle: { color: theme.faint } } },
    radar: { axisName: { color: theme.faint }, splitArea: { areaStyle: { color: ["#fafafa33", "#d2dbee33"] } } },
    gauge: { title: words, detail: words, axisLabel: { color: theme.faint } },
    line: { smooth: theme.smooth ?? false },
    categoryAxis: axis(false),
    timeAxis: axis(true),
    valueAxis: axis(true),
    logAxis: axis(true),
  };
}
