// Draws a chart as SVG text, without a browser.
import { layOutExactly, layOutForPage } from "./chartlayout.js";
import { chartColors, chartTheme } from "./charttheme.js";
import { chartOptions, forPaper } from "./options.js";
import { LIGHT } from "./theme.js";

const MARK_SPACING = 16; // pixels of width for each mark of a curve, below which they run together

/**
 * Draws a chart in the light theme. Given a height it has exactly that size, or throws if its text cannot fit.
 * Without one it is laid out as on a page, so it may be taller than its own height.
 * @param {ECharts} echarts @param {ChartSpec} spec
 * @param {{ width: number, height?: number, mostPoints?: number }} size past mostPoints in a series, an even selection is drawn
 */
export function chartSVG(echarts, spec, { width, height, mostPoints = Infinity }) {
  const colors = chartColors(echarts, spec, LIGHT);
  const option = forPaper(chartOptions(echarts, spec, colors, width / MARK_SPACING), mostPoints);
  const layout = height ? layOutExactly(echarts, option, width, height) : layOutForPage(echarts, option, width, spec.height);
  const chart = echarts.init(null, chartTheme(colors), { renderer: "svg", ssr: true, width: layout.width, height: layout.height });
  try {
    chart.setOption(layout.option);
    // Drop what serves only hovering, and number the ids from 0 so that a chart always gives the same bytes.
    /** @type {Map<string, number>} */
    const ids = new Map();
    return chart.renderToSVGString()
      .replace(/<style[^]*<\/style>| class="zr[^"]*"| ecmeta_\w+="[^"]*"/g, "")
      .replace(/(?<=id="|url\(#)zr\d+-\w+/g, (id) => `z${ids.get(id) ?? ids.set(id, ids.size).get(id)}`);
  } finally {
    chart.dispose();
  }
}
