// Draws profiles and timings. kernelpkg/internal/measure makes the data.
import { abridged, widthOf, wrapped } from "./marks.js";
import { svgOf, svgPaper, svgText } from "./svg.js";
import { escapeText } from "./text.js";

/** @typedef {{ name: string, family: number, depth: number, from: number, to: number }} Flame */
/** @typedef {Host & { zoom?: number, over?: number }} Looking The flame that fills the width, and the one that is pointed at. */

const [WIDEST_FLAME, FLAME_ROW, LINE] = [900, 21, 17];
const NARROWEST_NAMED = 64; // a narrower box has no room for enough letters to tell its name by
const FLAME_HINT = "A function stands on its caller, and is as wide as its time. Click one to zoom.";

/**
 * Points at the widest flame that the present one calls, at its caller, or at its neighbour in its row.
 * @param {Flame[]} flames @param {Looking} ui @param {number} right @param {number} up
 */
function pointAtNext(flames, ui, right, up) {
  const [at, zoom] = [flames[ui.over ?? ui.zoom ?? 0], flames[ui.zoom ?? 0]];
  const overlaps = (/** @type {Flame} */ a, /** @type {Flame} */ b) => a.from < b.to && b.from < a.to;
  const row = flames.filter((flame) => flame.depth === at.depth + up && overlaps(flame, zoom));
  const [next = at] = up ? row.filter((flame) => overlaps(flame, at)).sort((a, b) => b.to - b.from - (a.to - a.from))
    : row.filter((flame) => right * (flame.from - at.from) > 0).sort((a, b) => right * (a.from - b.from));
  ui.over = flames.indexOf(next);
}

/** @type {Drawer} */
const flameDrawer = {
  /** @param {Flame[]} flames the first is the whole @param {number} _ @param {Theme} theme @param {Looking} ui */
  draw(flames, _, theme, ui) {
    const zoom = flames[ui.zoom ?? 0];
    const whole = Math.min(ui.width, WIDEST_FLAME);
    const height = (flames.reduce((deepest, flame) => Math.max(deepest, flame.depth), 0) + 1) * FLAME_ROW;
    const across = (/** @type {number} */ at) => whole * Math.min(Math.max((at - zoom.from) / (zoom.to - zoom.from), 0), 1);
    const share = (/** @type {Flame} */ flame) => `${(100 * (flame.to - flame.from) / flames[0].to).toFixed(1)}%`;
    const boxes = flames.map((flame, i) => {
      const [x, y] = [across(flame.from), height - (flame.depth + 1) * FLAME_ROW];
      const width = across(flame.to) - x;
      const label = width < Math.min(NARROWEST_NAMED, widthOf(flame.name, 12) + 8) ? "" : abridged(flame.name, 12, width - 8);
      const color = flame.family ? PALETTE[flame.family % PALETTE.length] : theme.faint;
      return `<rect data-click="${i}" x="${x}" y="${y}" width="${Math.max(width - 1, width / 2)}" height="${FLAME_ROW - 1}" rx="3" fill="${color}"`
        + ` fill-opacity="${i === ui.over ? 0.7 : 0.4}" stroke="${i === ui.over ? theme.text : "none"}">`
        + `<title>${escapeText(flame.name)}</title></rect>${svgText(x + 4, y + 14.5, label, theme.text, 'font-size="12" pointer-events="none"')}`;
    });
    const over = flames[ui.over ?? -1];
    const hint = wrapped(ui.still ? FLAME_HINT.replace(/ Click.*/, "") : FLAME_HINT, 13, whole);
    const lines = over ? wrapped(`${abridged(over.name, 13, hint.length * (whole - 20) - 70)}: ${share(over)}`, 13, whole) : hint;
    const words = lines.map((line, i) => svgText(0, height + (i + 1) * LINE, line, over ? theme.text : theme.faint));
    return svgOf(whole, height + Math.max(hint.length, lines.length) * LINE + 7, "A flame graph", `${svgPaper(theme)}${boxes.join("")}<g>${words.join("")}</g>`);
  },
  caption: () => "",

  /** @param {Flame[]} flames */
  tools: (flames) => [
    { name: "Callee", keys: ["ArrowUp"], use: (ui) => pointAtNext(flames, ui, 0, 1) },
    { name: "Caller", keys: ["ArrowDown"], use: (ui) => pointAtNext(flames, ui, 0, -1) },
    { name: "Left", keys: ["ArrowLeft"], use: (ui) => pointAtNext(flames, ui, -1, 0) },
    { name: "Right", keys: ["ArrowRight"], use: (ui) => pointAtNext(flames, ui, 1, 0) },
    { name: "Zoom", keys: ["Enter", " "], use: (ui) => void (ui.zoom = ui.over) },
    { name: "Show it all", keys: ["0", "Home"], use: (ui) => void (ui.zoom = undefined) },
  ],

  react(_, __, pointer, ui) {
    const [was, box] = [ui.over, pointer.target.getAttribute("data-click")];
    ui.over = box === null ? undefined : Number(box);
    if (pointer.clicked) ui.zoom = ui.over;
    return pointer.clicked || ui.over !== was;
  },
};

/** @typedef {{ name: string, label: string, seconds: number[] }} Timing */

const [WIDEST_AXIS, NARROWEST_AXIS, TIMING_ROW, TICK_ROOM] = [460, 280, 34, 54];

/** @type {Drawer} */
const timingsDrawer = {
  /** Each name stands before its row, or above it if there is no room. @param {Timing[]} timings each with its samples in rising order @param {Host} ui */
  draw(timings, _, theme, ui) {
    const longest = (/** @type {"name" | "label"} */ field, /** @type {number} */ size) => Math.ceil(Math.max(...timings.map((timing) => widthOf(timing[field], size))));
    const right = Math.max(longest("label", 13) + 12, TICK_ROOM / 2);
    const isBeside = longest("name", 14) + 16 + NARROWEST_AXIS + right <= ui.width;
    const left = Math.max(isBeside ? longest("name", 14) + 16 : 0, TICK_ROOM / 2);
    const width = Math.max(Math.min(ui.width - left - right, WIDEST_AXIS), 2 * TICK_ROOM);
    const logs = timings.flatMap((timing) => timing.seconds.map(Math.log10));
    const [low, high] = [Math.floor(Math.min(...logs)), Math.floor(Math.max(...logs)) + 1];
    const across = (/** @type {number} */ log) => left + (width * (log - low)) / (high - low);
    const ticks = Array.from({ length: high - low + 1 }, (_, i) => low + i);

    let [shapes, height] = [svgPaper(theme), 0];
    timings.forEach((timing, i) => {
      for (const line of isBeside ? [] : wrapped(timing.name, 14, left + width + right)) shapes += svgText(0, (height += LINE + 1) - 4, line, theme.text, 'font-size="14"');
      const [y, xs] = [height + TIMING_ROW / 2, timing.seconds.map((seconds) => across(Math.log10(seconds)))];
      shapes += `<path d="${ticks.map((log) => `M${across(log)} ${height}v${TIMING_ROW}`).join("")}" stroke="${theme.line}"/>`
        + (isBeside ? svgText(left - 10, y + 5, timing.name, theme.text, 'font-size="14" text-anchor="end"') : "")
        + xs.map((x, n) => `<circle cx="${x.toFixed(1)}" cy="${y + ((n * 3) % 7) * 2.4 - 7.2}" r="3" fill="${PALETTE[i % PALETTE.length]}" opacity=".6"/>`).join("")
        + `<path d="M${xs[xs.length >> 1]} ${y - 13}v26" stroke="${theme.text}" stroke-width="1.5"/>${svgText(xs[xs.length - 1] + 10, y + 5, timing.label, theme.text)}`;
      height += TIMING_ROW;
    });
    const every = Math.ceil((TICK_ROOM * (high - low)) / width);
    for (const log of ticks.filter((_, i) => i % every === 0)) {
      const unit = Math.min(Math.max(Math.ceil(-log / 3), 0), 3);
      shapes += svgText(across(log), height + 16, `${Number((10 ** (log + 3 * unit)).toPrecision(1))} ${["s", "ms", "µs", "ns"][unit]}`, theme.faint, 'font-size="13" text-anchor="middle"');
    }
    return svgOf(left + width + right, height + 24, "The time of each call", shapes);
  },
  caption: () => "",
};

export const MEASURE_DRAWERS = { flame: flameDrawer, timings: timingsDrawer };
