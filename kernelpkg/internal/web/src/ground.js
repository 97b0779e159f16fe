// A graph or a map by itself. Go's side is solvers/search/ground.go.
import { CAMERA_TOOLS, WHOLE, portOf, portShapes } from "./camera.js";
import { graphView } from "./graphview.js";
import { mapView } from "./mapview.js";
import { colorsOf, fitted, label, legendShapes, lineKey } from "./marks.js";
import { intsOf, unpack } from "./packed.js";
import { orInfinite } from "./recording.js";
import { svgOf, svgPaper } from "./svg.js";

/** @typedef {import("./camera.js").View} View */

/** The most height that a panel takes. */
export const TALLEST = 540;

/** Returns the view of a ground, or undefined if it is empty. @param {any} ground @param {boolean} searched @param {any} [dagre] @returns {View | undefined} */
export function viewOf({ diagram, grid }, searched, dagre) {
  if (diagram) return graphView({ ...diagram, from: intsOf(diagram.from), to: intsOf(diagram.to), costs: diagram.costs.map(orInfinite) }, searched, dagre);
  return grid && mapView({ ...grid, terrain: intsOf(grid.terrain) });
}

/** Returns a panel no wider than a view needs. @param {View} view @param {number} width @param {number} tallest */
export function snugPanel(view, width, tallest) {
  const height = Math.ceil(view.height(width, tallest));
  return { x: 0, y: 0, width: Math.min(width, Math.max(Math.ceil(view.size({ width, height }, 1).width), 320)), height };
}

/** @type {Drawer} */
export const groundDrawer = {
  fluid: true,
  async prepare(picture, library) {
    const ground = await unpack(picture.data);
    return { view: viewOf(ground, false, library), hasPath: (ground.diagram ?? ground.grid).path.length > 1, kind: ground.grid ? "A map" : "A graph" };
  },
  tools: () => CAMERA_TOOLS,
  caption: () => "",

  /** @param {{ view: View, hasPath: boolean, kind: string }} data */
  draw({ view, hasPath, kind }, _, theme, ui) {
    const scene = { theme, colors: colorsOf(theme), bitmap: ui.bitmap, still: ui.still };
    const panel = snugPanel(view, ui.width, TALLEST);
    ui.ports = [portOf(view, panel, ui.camera ?? WHOLE)];
    const legend = legendShapes([...view.keys(scene, ui.ports[0]), ...(hasPath ? [lineKey("path", scene.colors.path, 3)] : [])], panel.height, panel.width, theme);
    const pointed = label({ x: 2, y: panel.height + legend.height + 9 }, ui.pointed >= 0 ? fitted(view.nameOf(ui.pointed), 12, panel.width) : "", theme.text, 12, 'data-pointed=""');
    return svgOf(panel.width, panel.height + legend.height + 18, kind, svgPaper(theme) + portShapes(ui.ports[0], scene) + legend.shapes + pointed);
  },

  react({ view }, _, pointer, ui) {
    const before = ui.pointed;
    ui.pointed = view.pick(ui.ports[0], pointer);
    return ui.pointed !== before;
  },
};
