// A Node program that draws without a browser: the stills of a notebook, and the files of nb.Save.
import { centred, imageBlock, svgBlock, svgFile } from "./block.js";
import { stillFigure } from "./figure.js";
import { gifFile } from "./gif.js";
import { specHTML } from "./markup.js";
import { compacted, drawChart, openPicture } from "./offscreen.js";
import { pdfFile } from "./pdf.js";
import { pngOf, withDPI } from "./png.js";
import { canRasterize, paletteBitmap, rasterize } from "./rasterize.js";
import { serve } from "./serve.js";
import { sheet } from "./sheet.js";
import { escapeText } from "./text.js";

/** @typedef {Map<Picture | ChartSpec, string>} Drawings the SVG of each chart and picture of a spec */

const STILL_WIDTH = 820;
const CHART_WIDTH = 680; // which fits a printed page
const MARGIN = 3; // around a PNG
const STILL_POINTS = 2000; // past this many in a series, a still shows an even selection of them
// Every notebook carries the PNG of its stills, so they have few dots and few colours.
const [STILL_DPI, STILL_TOLERANCE, STILL_DOTS] = [128, 72, 8e6];
const PRINT_DPI = 300;

/** @param {Spec} spec */
async function drawingsOf(spec) {
  /** @type {Drawings} */
  const drawings = new Map();
  /** @type {Picture[]} */
  const pictures = [];
  specHTML(spec, {
    picture: (picture) => `${pictures.push(picture)}`,
    chart: (chart) => `${drawings.set(chart, compacted(drawChart(chart, { width: CHART_WIDTH, mostPoints: STILL_POINTS })))}`,
  });
  for (const picture of pictures) {
    const opened = await openPicture(picture);
    drawings.set(picture, opened.draw(opened.start, STILL_WIDTH));
  }
  return drawings;
}

/**
 * An img of SVG shows even in an untrusted notebook, where SVG itself does not. In a narrow window it scrolls, so that its text keeps its size.
 * @param {string} svg @param {string} alt
 */
function imageHTML(svg, alt) {
  return `<div style="overflow-x:auto;max-width:100%"><img alt="${escapeText(alt)}" width="${svgBlock(svg).width}" style="max-width:none"`
    + ` src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}"></div>`;
}

/** HTML that needs no script. @param {Spec} spec @param {Drawings} drawings */
function stillHTML(spec, drawings) {
  return specHTML(spec, {
    picture: (picture) => imageHTML(drawings.get(picture) ?? "", picture.drawer),
    chart: (chart) => imageHTML(drawings.get(chart) ?? "", chart.option.title?.text ?? "chart"),
  });
}

/** @param {Spec} spec @returns {boolean} */
const hasImage = (spec) => Boolean(spec.gallery?.some(hasImage) || (spec.html && imageBlock(spec.html)));

/** Returns a whole output as a PNG, or nothing if it is only words. @param {Spec} spec @param {Drawings} drawings */
function stillPNG(spec, drawings) {
  if (!canRasterize() || !(drawings.size || hasImage(spec))) return undefined;
  const whole = sheet(spec, STILL_WIDTH, (drawn) => svgBlock(drawings.get(drawn) ?? ""));
  const dpi = Math.min(STILL_DPI, 96 * Math.sqrt(STILL_DOTS / (whole.width * whole.height)));
  return withDPI(pngOf(paletteBitmap(centred(whole, whole.width + 2 * MARGIN, whole.height + 2 * MARGIN), dpi, STILL_TOLERANCE)), dpi);
}

/** @param {Spec} spec */
async function still(spec) {
  const drawings = await drawingsOf(spec);
  const text = stillHTML(spec, drawings);
  try {
    return { text, file: stillPNG(spec, drawings)?.toString("base64") };
  } catch (error) { // such as a user's SVG that is not well formed
    return { text, warning: String(error) };
  }
}

/** @typedef {{ spec: Spec, figure: import("./figure.js").Figure, ending: string }} Order */

/** @type {Record<string, (order: Order, stop: AbortSignal) => Promise<Buffer | string>>} */
const FILES = {
  ".html": ({ spec }) => pageHTML(spec),
  ".svg": async ({ spec, figure }) => svgFile(await stillFigure(spec, figure)),
  ".pdf": async ({ spec, figure }) => pdfFile(await stillFigure(spec, figure)),
  ".gif": ({ spec, figure }, stop) => gifFile(spec, figure, stop),
  ".png": async ({ spec, figure }) => {
    const dpi = figure.dpi || PRINT_DPI;
    return withDPI(rasterize(await stillFigure(spec, figure), dpi).asPng(), dpi);
  },
};

/** @param {Spec} spec */
async function pageHTML(spec) {
  const beside = (/** @type {string} */ name) => require("node:fs").readFileSync(`${__dirname}/${name}`, "utf8");
  const json = JSON.stringify(spec);
  const scripts = [json.includes('"chart":') && "echarts.js", json.includes('"library":"dagre"') && "dagre.js", "report.js"].filter((name) => name !== false);
  return `<!DOCTYPE html>\n<html lang="en">\n<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">`
    + `<title>${escapeText(spec.chart?.option.title?.text ?? spec.card?.headline ?? "puzzlelab")}</title><style>${beside("page.css")}</style></head>\n`
    + `<body><main><div class="output" data-spec="${escapeText(json)}">${stillHTML(spec, await drawingsOf(spec))}</div></main>\n`
    + scripts.map((name) => `<script>${beside(name)}</script>\n`).join("") + "</body>\n</html>\n";
}

serve({
  still,
  file: async (/** @type {Order} */ order, stop) => ({ file: Buffer.from(await FILES[order.ending](order, stop)).toString("base64") }),
});
