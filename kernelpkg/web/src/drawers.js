import { tilesDrawer } from "./tiles.js";

/** @type {Record<string, Drawer>} */
const DRAWERS = { tiles: tilesDrawer };

/** @param {Picture} picture */
export function drawerOf(picture) {
  if (!Object.hasOwn(DRAWERS, picture.drawer)) throw new Error(`this picture ("${picture.drawer}") needs a newer puzzlelab`);
  return DRAWERS[picture.drawer];
}
