// Zooms a chart to a box that the reader drags, by setting the ends of its axes.
//
// It takes the place of ECharts' own tool, which rounds a box on a log axis as if the axis were linear,
// moves a box that reaches past the data, and goes on using the old axes after Restore.
import { hasOneGrid } from "./chartaxes.js";

/** @typedef {Record<"xAxis" | "yAxis", ({ min: number, max: number } | undefined)[]>} View the ends of each axis */

const SMALLEST_BOX = 5; // pixels; along a shorter side the axis stays as it is
const ZOOM_ICON = "path://M0 4H8M4 0V8M11 4H16V16H4V11";
const BACK_ICON = "path://M5 0L1 4L5 8M1 4H16V16H1V11";

/** Rounds the ends of a stretch outwards, to numbers that are short enough for labels. @param {number[]} ends @param {string} scale */
function rounded(ends, scale) {
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  if (scale === "category" || scale === "time") return { min: low, max: high };
  /** @param {number} end @param {(steps: number) => number} outwards */
  const round = (end, outwards) => {
    const step = 10 ** Math.floor(Math.log10(Math.min(high - low, scale === "log" ? end * 2 : Infinity) / 20));
    return Number((outwards(Number((end / step).toPrecision(12))) * step).toPrecision(14));
  };
  return { min: round(low, Math.floor), max: round(high, Math.ceil) };
}

export class Zoom {
  active = false;

  /** @param {View[]} views those so far, which it adds to and takes from @param {() => void} redraw */
  constructor(views, redraw) {
    this.views = views;
    this.redraw = redraw;
  }

  /** Puts these tools in the place of ECharts' own, and sets the axes to the present view. @param {any} option @param {Theme} theme */
  applyTo(option, theme) {
    for (const view of this.views) {
      for (const [kind, ends] of Object.entries(view)) ends.forEach((end, i) => Object.assign(option[kind][i], end));
    }
    const { dataZoom: own, saveAsImage, ...others } = option.toolbox?.feature ?? {};
    if (!own || own.show === false || option.dataZoom.length || !hasOneGrid(option)) return;
    /** @param {string} title @param {string} icon @param {boolean} lit @param {() => void} change */
    const tool = (title, icon, lit, change) => ({
      title, icon, iconStyle: lit ? { borderColor: theme.accent } : {},
      onclick: () => {
        change();
        setTimeout(this.redraw); // once ECharts has done with the click
      },
    });
    option.toolbox.feature = {
      ...(saveAsImage && { saveAsImage }),
      myZoom: tool(own.title?.zoom ?? "Zoom", ZOOM_ICON, this.active, () => (this.active = !this.active)),
      myBack: tool(own.title?.back ?? "Back", BACK_ICON, this.views.length > 0, () => this.views.pop()),
      ...others,
    };
    this.fixed = { xAxis: own.xAxisIndex === false || own.xAxisIndex === "none", yAxis: own.yAxisIndex === false || own.yAxisIndex === "none" };
  }

  /** Follows drags on a chart. @param {ECharts} echarts @param {import("echarts").ECharts} chart @param {() => import("./chartlayout.js").Layout} layout */
  listen(echarts, chart, layout) {
    const surface = chart.getZr();
    const box = new echarts.graphic.Rect({ silent: true, z: 100, style: { fill: "#8884" } });
    /** @type {number[] | undefined} */
    let start;
    /** The pointer's place, or the nearest in the plot. @param {any} event */
    const placeOf = ({ offsetX, offsetY }) => {
      const { x, y, width, height } = /** @type {any} */ (chart).getModel().getComponent("grid").coordinateSystem.getRect();
      return [Math.min(Math.max(offsetX, x), x + width), Math.min(Math.max(offsetY, y), y + height)];
    };
    surface.on("mousedown", (event) => {
      if (!this.active || !chart.containPixel("grid", [event.offsetX, event.offsetY])) return;
      start = placeOf(event);
      surface.add(box.setShape({ width: 0, height: 0 }));
    });
    surface.on("mousemove", (event) => {
      if (this.active && chart.containPixel("grid", [event.offsetX, event.offsetY])) surface.setCursorStyle("crosshair");
      if (!start) return;
      event.event.preventDefault(); // a finger draws the box, and does not scroll the page
      const [x, y] = placeOf(event);
      box.setShape({ x: start[0], y: start[1], width: x - start[0], height: y - start[1] });
    });
    surface.on("mouseup", (event) => {
      if (!start) return;
      const corners = [start, placeOf(event)];
      start = undefined;
      surface.remove(box);
      this.zoomTo(chart, layout(), corners);
    });
  }

  /** @param {import("echarts").ECharts} chart @param {import("./chartlayout.js").Layout} layout @param {number[][]} corners in pixels */
  zoomTo(chart, { option, turned }, [from, to]) {
    /** @param {"xAxis" | "yAxis"} kind @param {number} side */
    const endsOf = (kind, side) => option[kind].map((/** @type {any} */ axis, /** @type {number} */ i) => {
      if (Math.abs(from[side] - to[side]) < SMALLEST_BOX) return undefined;
      const scale = axis.type ?? (axis.data ? "category" : "value");
      const values = [from, to].map((corner) => Number(chart.convertFromPixel({ [`${kind}Index`]: i }, corner[side])));
      return rounded(scale === "category" ? values.map((index) => Math.min(Math.max(index, 0), (axis.data?.length ?? Infinity) - 1)) : values, scale);
    });
    const [across, up] = [endsOf("xAxis", 0), endsOf("yAxis", 1)];
    const view = { xAxis: this.fixed?.xAxis ? [] : turned ? up : across, yAxis: this.fixed?.yAxis ? [] : turned ? across : up };
    if (![...view.xAxis, ...view.yAxis].some(Boolean)) return;
    this.views.push(view);
    setTimeout(this.redraw);
  }
}
