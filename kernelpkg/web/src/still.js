// A Node program: for each spec on a line of its input, it writes HTML that needs no script.
import { drawerOf } from "./drawers.js";
import { specHTML } from "./markup.js";
import { chartOptions, chartTheme } from "./options.js";
import { escapeText } from "./text.js";
import { LIGHT } from "./theme.js";

const STILL_WIDTH = 820;
// Past this many points in a series, a still shows an even selection of them.
const STILL_POINTS = 2000;

/** An img of SVG shows even in an untrusted notebook, where SVG itself does not. @param {string} svg @param {string} alt */
function imageHTML(svg, alt) {
  return `<img alt="${escapeText(alt)}" style="max-width:100%" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`;
}

/** @param {ChartSpec} spec */
function chartSVG(spec) {
  /** @type {ECharts} */
  const echarts = require(`${__dirname}/echarts.cjs`);
  const chart = echarts.init(null, chartTheme(LIGHT), { renderer: "svg", ssr: true, width: STILL_WIDTH, height: spec.height });
  const option = { ...chartOptions(spec, STILL_WIDTH), animation: false, toolbox: undefined, aria: undefined };
  for (const series of option.series ?? []) {
    const step = Math.ceil((series.data?.length ?? 0) / STILL_POINTS);
    if (step > 1 && series.type === "line") Object.assign(series, { sampling: "lttb", showSymbol: false });
    if (step > 1 && series.type === "scatter" && Array.isArray(series.data[0]?.value)) {
      series.data = series.data.filter((/** @type {any} */ _, /** @type {number} */ i) => i % step === 0);
    }
    if (series.layout === "force") series.force = { ...series.force, initLayout: "circular", layoutAnimation: false };
  }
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

/** @param {string} line */
function stillOf(line) {
  try {
    return {
      html: specHTML(JSON.parse(line), {
        picture: (picture) => imageHTML(drawerOf(picture).draw(picture.data, picture.start ?? 0, LIGHT, {}), picture.drawer),
        chart: (chart) => imageHTML(chartSVG(chart), chart.option.title?.text ?? "chart"),
      }),
    };
  } catch (error) {
    return { error: String(error) };
  }
}

require("node:readline").createInterface({ input: process.stdin })
  .on("line", (line) => process.stdout.write(`${JSON.stringify(stillOf(line))}\n`))
  .on("close", () => process.exit());
