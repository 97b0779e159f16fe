// A live chart, which follows the width of its box and the theme of the page.
import { layOutForPage } from "./chartlayout.js";
import { runScripts } from "./chartscripts.js";
import { leastWidth } from "./chartseries.js";
import { chartColors, chartTheme } from "./charttheme.js";
import { Zoom } from "./chartzoom.js";
import { chartOptions, forPaper } from "./options.js";

// SVG is sharp and downloads as a vector; canvas stays smooth with many points.
const CANVAS_FROM_BYTES = 150_000;

/**
 * What the reader has done to a chart. It outlasts a change of width or theme, and is what gets printed.
 * @typedef {object} Choices
 * @property {import("./chartzoom.js").View[]} views the boxes zoomed to, the latest last
 * @property {{ start: number, end: number }[]} slid the ends of each slider
 * @property {Record<string, boolean>} [selected] which entries of the legend are shown
 */

/**
 * Draws a chart in a box.
 * @param {HTMLElement} box @param {ChartSpec} spec @param {ECharts} echarts @param {Theme} page @param {Choices} choices
 * @param {() => void} restore starts afresh
 */
function openChart(box, spec, echarts, page, choices, restore) {
  const colors = chartColors(echarts, spec, page);
  const renderer = JSON.stringify(spec.option).length > CANVAS_FROM_BYTES ? "canvas" : "svg";
  const chart = echarts.init(box, chartTheme(colors), { renderer, width: box.clientWidth, height: spec.height });
  const zoom = new Zoom(choices.views, () => chart.isDisposed() || draw());
  /** @type {import("./chartlayout.js").Layout} */
  let layout;
  let stopScripts = () => {};

  const draw = () => {
    const option = chartOptions(echarts, spec, colors);
    if (page.print) forPaper(option, Infinity);
    zoom.applyTo(option, colors);
    const { selected, slid } = choices;
    if (selected) option.legend.selected = selected;
    option.dataZoom.forEach((/** @type {any} */ slider, /** @type {number} */ i) => slid[i] && Object.assign(slider, slid[i], { startValue: undefined, endValue: undefined }));
    layout = layOutForPage(echarts, option, Math.max(box.clientWidth, leastWidth(option)), spec.height);
    const { width, height } = layout;
    box.style.overflowX = width > box.clientWidth ? "auto" : "";
    if (width !== chart.getWidth() || height !== chart.getHeight()) {
      chart.clear(); // or it would be drawn twice
      chart.resize({ width, height });
    }
    chart.setOption(layout.option, true);
  };
  return {
    draw,
    start() {
      draw();
      zoom.listen(echarts, chart, () => layout);
      chart.on("legendselectchanged", (/** @type {any} */ event) => void (choices.selected = event.selected));
      chart.on("datazoom", () => void (choices.slid = /** @type {any[]} */ (chart.getOption().dataZoom).map(({ start, end }) => ({ start, end }))));
      chart.on("restore", () => void setTimeout(restore));
      if (spec.scripts && !page.print) stopScripts = runScripts(spec.scripts, echarts, chart, layout.option);
    },
    close() {
      stopScripts();
      chart.dispose();
    },
  };
}

/**
 * Draws a chart once its box has a width, and keeps it as wide as the box.
 * @param {HTMLElement} box @param {ChartSpec} spec @param {ECharts} echarts
 * @returns {Mounted}
 */
export function mountChart(box, spec, echarts) {
  box.style.minHeight = `${spec.height}px`;
  box.style.contain = "inline-size"; // a chart that scrolls must not widen the page
  /** @type {ReturnType<typeof openChart> | undefined} */
  let chart;
  /** @type {Theme} */
  let theme;
  /** @type {Choices} */
  let choices = { views: [], slid: [] };
  let width = 0;
  const close = () => {
    chart?.close();
    chart = undefined;
    width = 0;
  };
  const restart = () => {
    close();
    fit();
  };
  const restore = () => {
    choices = { views: [], slid: [] };
    restart();
  };
  const fit = () => {
    if (!box.clientWidth || box.clientWidth === width) return;
    if (spec.scripts) close(); // a new layout would undo what they have set
    try {
      if (chart) chart.draw();
      else (chart = openChart(box, spec, echarts, theme, choices, restore)).start();
    } catch (error) {
      close();
      box.style.minHeight = "";
      box.textContent = `Cannot draw this chart: ${error instanceof Error ? error.message : error}`;
    }
    width = box.clientWidth;
    box.dataset.drawn = "true";
  };
  // A layout can change the box's height, so it waits until the browser has done observing sizes.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => box.isConnected && fit()));
  return {
    paint(next) {
      theme = next;
      restart();
      sizes.disconnect(); // JupyterLab hides the page while it changes theme; observing anew tries again
      sizes.observe(box);
    },
    dispose() {
      sizes.disconnect();
      close();
    },
  };
}
