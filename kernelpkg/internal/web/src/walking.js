// A board beside the two matrices that Walking Distance sees of it.
import { flowed, svgOf, svgPaper, svgText } from "./svg.js";
import { boardShapes, tilesDrawer } from "./tiles.js";

/** @typedef {{ counts: number[][], distance: number }} Walk */
/** @typedef {{ board: import("./tiles.js").TilesData, walks: [Walk, Walk][] }} WalkingData */

const [LEFT, TOP] = [40, 62]; // the room for the words beside a matrix and above it

/** @param {string} line @param {Walk} walk @param {Walk} before @param {boolean} isNarrow @param {Theme} theme @returns {import("./svg.js").Part} */
function matrixShapes(line, walk, before, isNarrow, theme) {
  const centred = 'font-size="13" text-anchor="middle"';
  const pitch = isNarrow ? 31 : 36;
  const span = walk.counts.length * pitch;
  let shapes = svgText(2, 16, `By ${line}s: ${walk.distance} moves`, theme.text, `font-size="${isNarrow ? 12 : 15}" font-weight="600"`)
    + svgText(LEFT + span / 2, 38, `belongs in ${line}`, theme.faint, centred)
    + svgText(0, 0, `is in ${line}`, theme.faint, `${centred} transform="translate(16 ${TOP + span / 2}) rotate(-90)"`);
  walk.counts.forEach((counts, i) => {
    shapes += svgText(LEFT + (i + 0.5) * pitch - 2, TOP - 7, i + 1, theme.faint, centred) + svgText(LEFT - 10, TOP + (i + 0.5) * pitch + 3, i + 1, theme.faint, centred);
    counts.forEach((count, home) => {
      const isHome = home === i && count > 0;
      const outline = count === before.counts[i][home] ? "none" : PALETTE[1];
      shapes += `<rect x="${LEFT + home * pitch}" y="${TOP + i * pitch}" width="${pitch - 4}" height="${pitch - 4}" rx="5"`
        + ` fill="${isHome ? theme.accent : theme.tray}" stroke="${outline}" stroke-width="3"/>`
        + svgText(LEFT + (home + 0.5) * pitch - 2, TOP + (i + 0.5) * pitch + 4, count || "·", isHome ? "#ffffff" : theme.text, 'font-size="17" text-anchor="middle"');
    });
  });
  return { shapes, width: isNarrow ? 166 : 200, height: TOP + span };
}

/** @type {Drawer} */
export const walkingDrawer = {
  /** The two matrices stay side by side, and go below the board if they must. @param {WalkingData} data @param {Host} ui */
  draw({ board, walks }, frame, theme, ui) {
    const isNarrow = ui.width < 420;
    const gap = isNarrow ? 2 : 20;
    const matrices = ["row", "column"].map((line, axis) => matrixShapes(line, walks[frame][axis], walks[Math.max(frame - 1, 0)][axis], isNarrow, theme));
    const { shapes, width, height } = flowed([boardShapes(board, frame, theme, ui.width), flowed(matrices, ui.width, gap)], ui.width, 20);
    return svgOf(width, height, "A board and its Walking Distance matrices", svgPaper(theme) + shapes);
  },

  /** @param {WalkingData} data */
  caption({ board, walks }, frame) {
    const [rows, columns] = walks[frame].map((walk) => walk.distance);
    return `${tilesDrawer.caption({ ...board, estimates: undefined }, frame)} · ${rows} + ${columns} = ${rows + columns}`;
  },
};
