// What a chart says of the mark under the pointer. A tooltip is HTML, so text must be escaped on its way in.
import { escapeText, inFull } from "./text.js";

// Tags that only shape text. Their one attribute may be a style that loads nothing.
const PLAIN_TAG = /(<\/?(?:br|hr|b|i|u|em|strong|small|sub|sup|span|div|p)(?:\s+style=(?:"[-\w\s:;#.,%]*"|'[-\w\s:;#.,%]*'))?\s*\/?>|&#?\w+;)/i;

/** ECharts escapes the names that it puts into a template, but not the template. This escapes all of it but plain tags. @param {string} template */
export function safeTemplate(template) {
  return template.split(PLAIN_TAG).map((part, i) => (i % 2 ? part : escapeText(part).replaceAll("\n", "<br>"))).join("");
}

/** Names both coordinates of a point. @param {string} x @param {string} y @param {((drawn: any) => any)[]} trueValue for each axis */
export function pointTooltip(x, y, trueValue) {
  return (/** @type {any} */ point) => {
    const values = Array.isArray(point.value) ? point.value : [point.name, point.value];
    const line = (/** @type {string} */ name, /** @type {number} */ i) =>
      `<br>${escapeText(name)}: <b>${escapeText(inFull(trueValue[i](values[i])))}</b>`;
    return point.marker + escapeText(point.seriesName) + (point.seriesType === "heatmap" ? `: <b>${escapeText(inFull(values[2]))}</b>` : "") + line(x, 0) + line(y, 1);
  };
}
