// The HTML of a spec, the same for the live page and for stills but for its pictures and charts.
import { escapeText, inFull } from "./text.js";

/** @typedef {{ picture(picture: Picture): string, chart(chart: ChartSpec): string }} Slots */

const NO_FORMULAS = "mathjax_ignore"; // or JupyterLab would typeset whatever stands between two dollar signs in a still

/** @param {Spec} spec @param {Slots} slots @returns {string} */
export function specHTML(spec, slots) {
  if (spec.chart) return slots.chart(spec.chart);
  if (spec.card) return cardHTML(spec.card, slots);
  if (spec.table) return tableHTML(spec.table);
  if (spec.column) return (spec.gallery ?? []).map((item) => `<div>${specHTML(item, slots)}</div>`).join("");
  if (spec.gallery) return `<div class="pl-gallery">${spec.gallery.map((item) => specHTML(item, slots)).join(" ")}</div>`;
  if (spec.html) return `<div>${spec.html}</div>`;
  return `<pre class="pl-text">${escapeText(spec.text ?? "")}</pre>`;
}

/** @param {Card} card @param {Slots} slots */
function cardHTML(card, slots) {
  const facts = (card.facts ?? []).map((fact) => `<div class="pl-fact"><em>${escapeText(fact.name)}</em> <span>${escapeText(fact.value)}</span></div>`);
  const words = (card.headline ? `<div class="pl-headline pl-${escapeText(card.tone ?? "plain")}"><b>${escapeText(card.headline)}</b></div>` : "")
    + (facts.length ? `<div class="pl-facts">${facts.join("")}</div>` : "")
    + (card.note ? `<p>${escapeText(card.note)}</p>` : "");
  // The inline styles lay out a still, which has no style sheet.
  const beside = `style="display:${card.stacked ? "block" : "inline-block"};vertical-align:top;max-width:100%;margin:0 20px 8px 0"`;
  return `<div class="pl-card${card.stacked ? " pl-stacked" : ""}" style="display:inline-block;vertical-align:top">`
    + (card.picture ? `<div ${beside}>${slots.picture(card.picture)}</div>` : "")
    + (words ? `<div class="pl-words ${NO_FORMULAS}" ${beside}>${words}</div>` : "") + `</div>`;
}

/** @param {Table} table */
function tableHTML(table) {
  const rows = table.rows ?? [];
  const kind = table.columns.map((_, i) => (rows.some((row) => typeof row[i] === "number") ? ' class="pl-number"' : ""));
  const head = table.columns.map((name, i) => `<th${kind[i]}>${escapeText(name)}</th>`).join("");
  const body = rows.map((row) => `<tr>${row.map((cell, i) => `<td${kind[i]}>${escapeText(inFull(cell))}</td>`).join("")}</tr>`).join("");
  const caption = table.caption ? `<caption>${escapeText(table.caption)}</caption>` : "";
  return `<div class="pl-table ${NO_FORMULAS}"><table>${caption}<thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
