// The names and the pictures of a search's states. Go's side is solvers/search/gallery.go.
import { label, rectangle } from "./marks.js";
import { BASE64 } from "./packed.js";
import { permuteStateDrawer } from "./permute.js";
import { escapeText } from "./text.js";
import { boardShapes } from "./tiles.js";

/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./camera.js").Size} Size */
/** @typedef {{ drawer: string, shared?: any, names?: string[], pictures?: string[] }} Gallery */

/**
 * @typedef {object} StateDrawer How to draw the states of a problem whose Drawer method gives this name.
 * @property {(text: string, shared: any, box: Box, theme: Theme) => string} draw
 * @property {(text: string, shared: any) => string} [name] if the gallery has none
 * @property {(shared: any) => Size} [small] the size in a tree's node; without it the node has only the name
 * @property {StateDrawer["draw"]} [drawSmall] if draw would make its text too small there
 */

const placed = (/** @type {Box} */ box) => `x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}"`;
const tilesOf = (/** @type {string} */ text) => [...text].map((letter) => BASE64.indexOf(letter));
const smallPitch = (/** @type {any} */ board) => (board.tiles.length > 10 ? 17 : 14);

/** @type {Record<string, StateDrawer>} */
const STATE_DRAWERS = {
  svg: { // as an image, a user's SVG can run nothing and fetch nothing
    draw(text, _, box) {
      const file = text.includes("xmlns=") ? text : text.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
      return `<image ${placed(box)} href="data:image/svg+xml,${escapeText(encodeURIComponent(file))}"/>`;
    },
    small: () => ({ width: 60, height: 48 }),
  },
  permute: permuteStateDrawer,
  tiles: {
    draw(text, board, box, theme) {
      const { shapes, width, height, tiles } = boardShapes({ ...board, tiles: tilesOf(text) }, 0, theme, box.width);
      return `<svg ${placed(box)} viewBox="0 0 ${width} ${height}" data-state="${tiles.join(" ")}">${shapes}</svg>`;
    },
    name: (text, board) => tilesOf(text).map((tile, i) => (i === 0 ? "" : i % board.width ? " " : "/") + (tile || "_")).join(""),
    small: (board) => ({ width: board.width * smallPitch(board), height: (board.tiles.length / board.width) * smallPitch(board) }),
    drawSmall(text, board, box, theme) {
      const pitch = smallPitch(board);
      return rectangle(box, theme.paper, 'rx="3"') + tilesOf(text).map((tile, i) => {
        const middle = { x: box.x + ((i % board.width) + 0.5) * pitch, y: box.y + (Math.floor(i / board.width) + 0.5) * pitch };
        return tile ? label(middle, tile, theme.text, 11) : rectangle({ x: middle.x - 5, y: middle.y - 5, width: 10, height: 10 }, theme.faint, 'rx="2" opacity=".4"');
      }).join("");
    },
  },
};

/** @param {Gallery} gallery */
export const stateDrawerOf = (gallery) => (Object.hasOwn(STATE_DRAWERS, gallery.drawer) ? STATE_DRAWERS[gallery.drawer] : undefined);

/** Returns what a state is called, in one line, or undefined if the gallery lacks it. @param {Gallery} gallery @param {number} state */
export function stateName(gallery, state) {
  const picture = gallery.pictures?.[state];
  return gallery.names?.[state]?.trim().replaceAll("\n", " / ") ?? (picture === undefined ? undefined : stateDrawerOf(gallery)?.name?.(picture, gallery.shared));
}
