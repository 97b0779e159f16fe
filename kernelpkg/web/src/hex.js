/** @type {Record<string, Drawer>} */
export const HEX_DRAWERS = {};
