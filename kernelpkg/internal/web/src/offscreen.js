// Draws charts and pictures in Node, in the light theme.
import { drawerOf, prepared } from "./drawers.js";
import { chartOptions, chartTheme } from "./options.js";
import { pngBitmapper } from "./png.js";
import { LIGHT } from "./theme.js";

/** @param {string} name of a library that lies beside this program */
const library = (name) => require(`${__dirname}/${name}.cjs`);

/** @param {ChartSpec} spec @param {{ width: number, height?: number, mostPoints?: number }} size */
export function drawChart(spec, { width, height = spec.height, mostPoints = Infinity }) {
  /** @type {ECharts} */
  const echarts = library("echarts");
  const chart = echarts.init(null, chartTheme(LIGHT), { renderer: "svg", ssr: true, width, height });
  const option = { ...chartOptions(spec, width), animation: false, toolbox: undefined, aria: undefined };
  for (const series of option.series ?? []) {
    const step = Math.ceil((series.data?.length ?? 0) / mostPoints);
    if (step > 1 && series.type === "line") Object.assign(series, { sampling: "lttb", showSymbol: false });
    if (step > 1 && series.type === "scatter" && Array.isArray(series.data[0]?.value)) {
      series.data = series.data.filter((/** @type {any} */ _, /** @type {number} */ i) => i % step === 0);
    }
    if (series.layout === "force") series.force = { ...series.force, initLayout: "circular", layoutAnimation: false };
  }
  // Without fonts ECharts guesses the width of a name, and some fonts are a seventh wider.
  if (option.legend) option.legend.formatter ??= (/** @type {string} */ name) => name + " ".repeat(name.length / 4);
  chart.setOption(option);
  const svg = chart.renderToSVGString();
  chart.dispose();
  // Drop what serves only hovering, and number the ids from 0 so that a chart always gives the same bytes.
  /** @type {Map<string, number>} */
  const ids = new Map();
  return svg
    .replace(/<style[^]*<\/style>| class="zr[^"]*"| ecmeta_\w+="[^"]*"/g, "")
    .replace(/(?<=id="|url\(#)zr\d+-\w+/g, (id) => `z${ids.get(id) ?? ids.set(id, ids.size).get(id)}`);
}

/** Leaves out of a chart what changes nothing in a still, which is a third of it. @param {string} svg */
export function compacted(svg) {
  const font = /font-family:([^;"]*);/.exec(svg);
  const short = svg.replace(/<[^>]*>\n?/g, (tag) => tag.trim().replace(/ pointer-events="\w+"/, "").replace(font?.[0] ?? "", "")).replaceAll("></path>", "/>");
  return font ? short.replace("<svg ", `<svg style="${font[0]}" `) : short;
}

/** Gets a picture ready to be drawn at any frame and for any width. @param {Picture} picture */
export async function openPicture(picture) {
  const drawer = drawerOf(picture);
  const data = await prepared(picture, async (name) => library(name));
  return {
    frames: picture.frames ?? 1,
    start: picture.start ?? 0,
    speed: typeof drawer.speed === "function" ? drawer.speed(data) : drawer.speed ?? 4,
    caption: (/** @type {number} */ frame) => drawer.caption(data, frame),
    draw: (/** @type {number} */ frame, /** @type {number} */ width, density = 1) =>
      drawer.draw(data, frame, LIGHT, { width, still: true, paper: true, bitmap: { ...pngBitmapper, density } }),
  };
}
