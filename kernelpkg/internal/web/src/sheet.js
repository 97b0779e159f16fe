// Lays a whole output out as one picture, with its words and tables, for a viewer that shows only images.
import { NOTHING, beside, imageBlock, placed, printedBlock, stacked, textBlock } from "./block.js";
import { flowed } from "./svg.js";
import { inFull } from "./text.js";
import { LIGHT } from "./theme.js";

/** @typedef {import("./block.js").Block} Block */

const GAP = 16;
const WORDS_WIDTH = 260; // the least that a card's words are given
const MOST_ROWS = 30; // of a table
const MOST_LETTERS = 400; // of a fact

/** @param {Spec} spec @param {number} width @param {(drawn: Picture | ChartSpec) => Block} blockOf @returns {Block} */
export function sheet(spec, width, blockOf) {
  if (spec.chart) return blockOf(spec.chart);
  if (spec.card) return cardBlock(spec.card, width, spec.card.picture ? blockOf(spec.card.picture) : NOTHING);
  if (spec.table) return tableBlock(spec.table, width);
  if (spec.column) return stacked((spec.gallery ?? []).map((item) => sheet(item, width, blockOf)), GAP);
  if (spec.gallery) return flowed(spec.gallery.map((item) => sheet(item, width / 2 - GAP, blockOf)), width, GAP);
  if (spec.html) return imageBlock(spec.html) ?? textBlock(spec.html.replace(/<[^>]*>/g, " "), width);
  return printedBlock(spec.text ?? "");
}

/** @param {Card} card @param {number} width @param {Block} picture */
function cardBlock(card, width, picture) {
  const spare = width - picture.width - GAP;
  if (card.stacked || spare < WORDS_WIDTH) return stacked([picture, wordsBlock(card, Math.max(picture.width, WORDS_WIDTH))], GAP / 2);
  return beside([picture, wordsBlock(card, spare)], GAP);
}

/** @param {Card} card @param {number} width */
function wordsBlock({ headline = "", facts = [], note = "" }, width) {
  const names = facts.map((fact) => textBlock(fact.name, width / 2, { color: LIGHT.faint }));
  const indent = Math.max(0, ...names.map((name) => name.width)) + GAP / 2;
  const lines = facts.map(({ value }, i) => {
    const brief = value.length > MOST_LETTERS ? `${value.slice(0, MOST_LETTERS)}…` : value;
    return beside([{ ...names[i], width: indent }, textBlock(brief, width - indent)], 0);
  });
  return stacked([textBlock(headline, width, { size: 15, bold: true }), ...lines, textBlock(note, width)], 2);
}

/** @param {Table} table @param {number} width */
function tableBlock(table, width) {
  const rows = table.rows ?? [];
  const anchors = table.columns.map((_, i) => (rows.some((row) => typeof row[i] === "number") ? "end" : "start"));
  const cells = [table.columns, ...rows.slice(0, MOST_ROWS)].map((row, y) =>
    row.map((cell, x) => textBlock(inFull(cell), y ? width : 110, { bold: y === 0, anchor: anchors[x] })));
  const widths = table.columns.map((_, x) => Math.max(1, ...cells.map((row) => row[x].width)));
  const [head, ...body] = cells.map((row) => beside(row.map((cell, x) =>
    ({ ...cell, shapes: placed(cell, anchors[x] === "end" ? widths[x] - cell.width : 0, 0), width: widths[x] })), GAP));
  const rule = { shapes: `<rect width="${head.width}" height="1" fill="${LIGHT.faint}"/>`, width: head.width, height: 1 };
  const rest = rows.length > MOST_ROWS ? `and ${inFull(rows.length - MOST_ROWS)} more rows` : "";
  return stacked([textBlock(table.caption ?? "", width, { color: LIGHT.faint }), head, rule, ...body, textBlock(rest, width)], 2);
}
