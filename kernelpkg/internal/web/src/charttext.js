// Measures and wraps the text of a chart.

// Without a browser, ECharts measures text by the widths of Helvetica, which these fonts share.
export const CHART_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const SMALLEST_TEXT = 10; // pixels
const BOLD_WIDTH = 1.1; // times that of plain text
const SPARE_WIDTH = 1.02; // as fonts differ a little

/**
 * @typedef {{ text: string, width: number, height: number, lineHeight: number, size: number, splitsWord: boolean }} Block some lines of text
 * @typedef {(text: unknown, size: number, widest?: number, bold?: boolean) => Block} Typesetter
 */

/** Returns a function that breaks text into lines no wider than a limit. @param {ECharts} echarts @returns {Typesetter} */
export function typesetter(echarts) {
  /** @type {Map<string, number>} */
  const widths = new Map();
  /** @param {string} line @param {number} size */
  const measure = (line, size) => {
    const key = `${size} ${line}`;
    const width = widths.get(key) ?? echarts.format.getTextRect(line, `${size}px ${CHART_FONT}`).width;
    widths.set(key, width);
    return width;
  };
  return (text, size, widest = Infinity, bold = false) => {
    const widthOf = (/** @type {string} */ line) => measure(line, size) * (bold ? BOLD_WIDTH : SPARE_WIDTH);
    const fits = (/** @type {string} */ line) => widthOf(line.trimEnd()) <= widest;
    /** @type {string[]} */
    const lines = [];
    let splitsWord = false;
    for (const paragraph of text === undefined || text === "" ? [] : String(text).split("\n")) {
      lines.push("");
      for (const word of fits(paragraph) ? [paragraph] : paragraph.split(/(?<=[ /_])/)) {
        splitsWord ||= !fits(word);
        for (const piece of fits(word) ? [word] : word) {
          const last = lines.length - 1;
          if (!lines[last] || fits(lines[last] + piece)) lines[last] += piece;
          else lines.push(piece);
        }
      }
    }
    const trimmed = lines.map((line) => line.trimEnd());
    const lineHeight = Math.round(size * 1.2);
    return { text: trimmed.join("\n"), width: Math.ceil(Math.max(0, ...trimmed.map(widthOf))), height: lines.length * lineHeight, lineHeight, size, splitsWord };
  };
}

/** The greatest of some numbers, however many, or 0. @param {number[]} numbers */
export const most = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** Reads a length of ECharts, such as 8, "8px" or "10%". It is NaN for any other, such as "center". @param {unknown} length @param {number} whole */
export function pixels(length, whole) {
  return parseFloat(String(length)) * (String(length).endsWith("%") ? whole / 100 : 1);
}
