// Draws a graph, with a search or a route on it.
import { WHOLE, forEachPort, holds, portOf } from "./camera.js";
import { LARGEST_RADIUS, edgeRouter } from "./edges.js";
import { gapsOf, givenPoints, layOut, linksOf, pairOf } from "./graphlayout.js";
import { FONT, LINE, SMALL_FONT, choosePlaces, labelPlaces, middleOf } from "./labels.js";
import { OUT, arrowhead, circle, costText, costWithin, dot, fills, haloed, inkOf, label, line, lineKey, plaque, strokes, textOn, widthOf } from "./marks.js";
import { BACKWARD } from "./recording.js";

/** @typedef {import("./camera.js").Port} Port */
/** @typedef {import("./camera.js").Size} Size */
/** @typedef {import("./edges.js").Disc} Disc */
/** @typedef {import("./graphlayout.js").Link} Link */
/** @typedef {import("./marks.js").Point} Point */
/** @typedef {import("./marks.js").Scene} Scene */
/** @typedef {{ link: Link, from?: number }} Use A line as it is, or as a step from one of its ends, which has only the arrow of that step. */

const RADIUS = 16;
const LONG_NAME = 110; // in pixels; a graph with a longer one is given more room
const EMPTY_RADIUS = 7; // of a node that holds neither its name nor a value
const LABELS_UP_TO = 250; // vertices in sight
const STRETCH_UP_TO = { vertices: 40, width: 500 };
const STRETCHES = [1, 1.7, 2.2, 2.7]; // with less than the second, labels may fit but are still crowded
const MARKED = 'stroke-dasharray="1 7"';

/** @param {import("./graphlayout.js").Diagram} diagram @param {boolean} searched it keeps room for the values of a search @param {any} [dagre] @returns {import("./camera.js").View} */
export function graphView(diagram, searched, dagre) {
  const { names, notes, ends } = diagram;
  const pairs = linksOf(diagram);
  const links = [...pairs.values()].flat();
  const isGiven = Boolean(diagram.x);
  const points = diagram.x && diagram.y ? givenPoints(diagram.x, diagram.y) : layOut(diagram, links, dagre);
  const [left, top, right, bottom] = [...points, ...links.flatMap((link) => link.via ?? [])].reduce(
    ([x0, y0, x1, y1], p) => [Math.min(x0, p.x), Math.min(y0, p.y), Math.max(x1, p.x), Math.max(y1, p.y)], [Infinity, Infinity, -Infinity, -Infinity]);
  const extent = points.length ? { width: right - left, height: bottom - top } : { width: 0, height: 0 };
  const usualGap = gapsOf(points).sort((a, b) => a - b)[Math.floor(points.length / 10)] ?? Infinity;
  const longest = names.reduce((most, name) => Math.max(most, widthOf(name, FONT)), 0);
  const margin = names.length > LABELS_UP_TO ? { x: 12, y: 12 } : { x: Math.max(34, Math.min(longest / 2, 44)), y: 40 + (notes ? LINE : 0) + (longest > LONG_NAME ? 2 * LINE : 0) };
  const hasArrows = links.some((link) => !link.both);
  const hasCosts = links.some((link) => link.cost !== 1);

  /** A graph that was laid out runs downwards in a narrow panel. */
  const isTurned = (/** @type {number} */ width) => !isGiven && names.length <= LABELS_UP_TO && 0.55 * extent.width > width - 2 * margin.x && extent.width > 1.3 * extent.height;
  /** How many times taller than its own shape the graph is drawn, for each width of a panel. @type {Map<number, number>} */
  const stretches = new Map();
  const extentIn = (/** @type {number} */ room) => {
    const { width, height } = isTurned(room) ? { width: 1.3 * extent.height, height: 0.7 * extent.width } : extent;
    return { width, height: height * (stretches.get(room) ?? 1) };
  };

  /** Returns the size of the drawing at zoom 1, without its margins. Given positions keep their proportions. @param {Size} panel */
  function fit(panel) {
    const { width, height } = extentIn(panel.width);
    const largest = isGiven ? Math.min(130 / usualGap || 1, 1e300) : longest > LONG_NAME ? 1.8 : 1.2;
    const [x, y] = [(panel.width - 2 * margin.x) / width, (panel.height - 2 * margin.y) / height].map((scale) => Math.min(scale || largest, largest));
    return isGiven ? { width: width * Math.min(x, y), height: height * Math.min(x, y) } : { width: width * x, height: height * y };
  }

  /** Places the nodes, the edges and the labels that are in sight. @param {Port} port */
  function arrange(port) {
    const { sheet } = port;
    const place = (/** @type {Point} */ p) => {
      const parts = [extent.width ? (p.x - left) / extent.width : 0.5, extent.height ? (p.y - top) / extent.height : 0.5];
      const [x, y] = isTurned(port.width) ? parts.reverse() : parts;
      return { x: sheet.x + margin.x + x * (sheet.width - 2 * margin.x), y: sheet.y + margin.y + y * (sheet.height - 2 * margin.y) };
    };
    const placed = points.map(place);
    const gaps = gapsOf(placed);
    const radius = Math.max(2.5, Math.min(searched || longest <= 2 * RADIUS - 3 ? RADIUS : EMPTY_RADIUS, LARGEST_RADIUS * gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 5)]));
    const discs = placed.map((p, vertex) => ({ ...p, r: Math.min(radius, LARGEST_RADIUS * gaps[vertex]) }));
    const seen = [...discs.keys()].filter((vertex) => holds({ ...port, x: 0, y: 0 }, discs[vertex], radius));
    const route = edgeRouter(discs, sheet);
    const isInSight = (/** @type {Disc} */ a, /** @type {Disc} */ b) =>
      Math.max(a.x, b.x) > -80 && Math.max(a.y, b.y) > -80 && Math.min(a.x, b.x) < port.width + 80 && Math.min(a.y, b.y) < port.height + 80;
    const ways = new Map(links.filter((link) => isInSight(discs[link.from], discs[link.to]))
      .map((link) => [link, route(discs[link.from], discs[link.to], link.lane, link.via?.map(place))]));
    const lines = new Map([...ways].map(([link, way]) => [link, line(way)]));
    const namesInside = seen.every((vertex) => widthOf(names[vertex], FONT) <= 2 * discs[vertex].r - 3 && discs[vertex].r >= 8);
    const { captions, prices } = placeLabels(port, discs, seen, ways, namesInside);
    const isWhole = (/** @type {Disc} */ disc) => holds({ ...port, x: 0, y: 0 }, disc);
    const lacksLabels = seen.some((vertex) => ((names[vertex] && !namesInside) || notes?.[vertex]) && isWhole(discs[vertex]) && !captions.has(vertex))
      || (hasCosts && [...ways.keys()].some((link) => isWhole(discs[link.from]) && isWhole(discs[link.to]) && !prices.has(link)));
    return { radius, discs, seen, ways, lines, namesInside, captions, prices, lacksLabels };
  }

  /**
   * Labels of one kind are left out together if many of them find no room. Zooming in brings them back.
   * @param {Port} port @param {Disc[]} discs @param {number[]} seen @param {Map<Link, Point[]>} ways @param {boolean} namesInside
   */
  function placeLabels(port, discs, seen, ways, namesInside) {
    /** @type {Map<number, Point & { lines: string[] }>} */
    const captions = new Map();
    /** @type {Map<Link, Point>} */
    const prices = new Map();
    if (seen.length > LABELS_UP_TO || ways.size > 4 * LABELS_UP_TO) return { captions, prices };
    const inSight = seen.map((vertex) => discs[vertex]);
    const start = discs[ends[0]];
    const places = labelPlaces(port, start ? [...inSight, { x: start.x - start.r - 7, y: start.y, r: 6 }] : inSight, [...ways.values()]); // its arrow needs room too
    const priced = hasCosts ? [...ways] : [];
    const chosen = choosePlaces([
      ...seen.map((vertex) => places.around(discs[vertex], namesInside ? "" : names[vertex], notes?.[vertex] ?? "", searched && namesInside)),
      ...priced.map(([link, way]) => places.along(way, costText(link.cost))),
    ]);
    chosen.forEach((place, i) => {
      if (place && i < seen.length) captions.set(seen[i], { x: middleOf(place).x, y: place.y + LINE / 2 + 1, lines: place.lines });
      else if (place) prices.set(priced[i - seen.length][0], middleOf(place));
    });
    if (captions.size < 0.6 * seen.length) captions.clear();
    if (prices.size < 0.4 * ways.size) prices.clear();
    return { captions, prices };
  }

  const arranged = forEachPort(arrange);

  /** A small graph that is too cramped for its labels is drawn taller, if that makes room for all of them. @param {number} width @param {number} tallest */
  function heightIn(width, tallest) {
    const height = () => Math.ceil(Math.max(fit({ width, height: tallest * (stretches.get(width) ?? 1) }).height + 2 * margin.y, 90));
    const mayStretch = names.length <= STRETCH_UP_TO.vertices && width <= STRETCH_UP_TO.width && fit({ width, height: tallest }).width + 2 * margin.x > width - 1;
    if (!stretches.has(width) && mayStretch) {
      const showsAll = (/** @type {number} */ stretch) => {
        stretches.set(width, stretch);
        return !arrange(portOf(view, { x: 0, y: 0, width, height: height() }, WHOLE)).lacksLabels;
      };
      stretches.set(width, STRETCHES.find(showsAll) ?? 1);
    }
    return height();
  }

  /** Returns the cheapest line from one vertex to another. @param {number} from @param {number} to @returns {Use} */
  function stepBetween(from, to) {
    const all = pairs.get(pairOf(from, to)) ?? [];
    return { link: all.filter((link) => link.both || link.from === from).sort((a, b) => a.cost - b.cost)[0] ?? all[0], from };
  }

  /** @param {ReturnType<typeof arrange>} sight @param {Use[]} some @param {string} color @param {number} width @param {string} [attributes] */
  function linkShapes({ ways, lines, radius }, some, color, width, attributes) {
    const heads = some.flatMap(({ link, from }) => {
      const way = ways.get(link);
      if (!way || !hasArrows || radius < 4) return [];
      const size = Math.min(radius, 8) + width;
      const pointing = !link.both || from === link.from ? [way] : from === undefined ? [way, way.toReversed()] : [way.toReversed()];
      return pointing.map((own) => {
        const tip = own[own.length - 1];
        return arrowhead(own.findLast((p) => Math.hypot(p.x - tip.x, p.y - tip.y) >= size) ?? own[0], tip, size);
      });
    });
    return strokes(some.map(({ link }) => lines.get(link) ?? ""), color, width, attributes) + fills(heads, color);
  }

  /** @param {ReturnType<typeof arrange>} sight @param {(vertex: number) => number} nodeAt @param {number[]} path @param {Scene} scene */
  function vertexShapes({ radius, discs, seen, namesInside, captions }, nodeAt, path, { theme, colors, search }) {
    const ink = search ? inkOf(search) : () => OUT;
    const fill = (/** @type {number} */ vertex) => (nodeAt(vertex) >= 0 ? colors.inks[ink(nodeAt(vertex))] : radius < 6 ? colors.edge : theme.paper);
    if (seen.length > LABELS_UP_TO) {
      /** @type {Map<string, string[]>} */
      const groups = new Map();
      for (const vertex of seen) {
        const key = `${fill(vertex)} ${Math.max(1.5, Math.floor(4 * discs[vertex].r) / 2)}`;
        groups.get(key)?.push(dot(discs[vertex])) ?? groups.set(key, [dot(discs[vertex])]);
      }
      return [...groups].map(([key, dots]) => strokes(dots, key.split(" ")[0], Number(key.split(" ")[1]))).join("");
    }
    const onPath = new Set(path);
    return seen.map((vertex) => {
      const [disc, node, caption] = [discs[vertex], nodeAt(vertex), captions.get(vertex)];
      const value = search && node >= 0 ? search.playback.values[search.measure][node] : undefined;
      const inside = namesInside ? names[vertex] : value === undefined || disc.r < 9 ? "" : costWithin(value, SMALL_FONT - 1, 2 * disc.r - 2);
      const lines = [...(caption?.lines ?? []), namesInside && value !== undefined ? `${search?.measure}=${costWithin(value, FONT, 34) || "…"}` : ""];
      return `<g data-vertex="${vertex}">${circle(disc, disc.r, fill(vertex), onPath.has(vertex) ? colors.path : colors.link, onPath.has(vertex) ? 2 : radius < 6 ? 0 : 1)}`
        + label(disc, inside, node < 0 ? theme.text : textOn(ink(node), theme), namesInside ? FONT : SMALL_FONT - 1)
        + (caption ? lines.map((text, i) => label({ x: caption.x, y: caption.y + i * LINE }, text, namesInside || (notes?.[vertex] && i === caption.lines.length - 1) ? theme.faint : theme.text, FONT, haloed(theme))).join("") : "") + "</g>";
    }).join("");
  }

  /** @type {import("./camera.js").View} */
  const view = {
    narrowest: names.length > 10 && names.length <= LABELS_UP_TO ? 320 : undefined,
    height: heightIn,
    size: (panel, zoom) => ({ width: fit(panel).width * zoom + 2 * margin.x, height: fit(panel).height * zoom + 2 * margin.y }),
    mostZoom(panel) {
      const [shown, whole] = [fit(panel), extentIn(panel.width)];
      const scale = Math.min(shown.width / whole.width || Infinity, shown.height / whole.height || Infinity);
      return Math.max(2, Math.min(400 / (usualGap * scale) || 1, 1000));
    },
    nameOf: (vertex) => [names[vertex], notes?.[vertex]].filter(Boolean).join(", "),
    keys: ({ theme, colors, still }, port) => [
      ...(ends.length ? [{ text: "start", width: 14, draw: (/** @type {Point} */ p) => fills([arrowhead({ x: p.x - 1, y: p.y }, { x: p.x + 5, y: p.y }, 11)], theme.text) }] : []),
      ...(ends.length > 1 ? [{ text: "goal", width: 14, draw: (/** @type {Point} */ p) => circle(p, 6.5, "none", theme.text, 1) + circle(p, 4, "none", theme.text, 1) }] : []),
      ...(diagram.marked ? [lineKey("marked", colors.marked, 4, MARKED)] : []),
      ...(isGiven && (stretches.get(port.width) ?? 1) > 1 ? [{ text: "not to scale", width: 0, draw: () => "" }] : []),
      ...(arranged(port).lacksLabels ? [{ text: still ? "some labels do not fit" : "zoom in for more labels", width: 0, draw: () => "" }] : []),
    ],

    draw(port, scene) {
      const { theme, colors, search } = scene;
      const sight = arranged(port);
      const { discs, radius, ways, prices } = sight;
      const standing = search?.playback.standing() ?? new Int32Array();
      const nodeAt = (/** @type {number} */ vertex) => standing[search?.playback.spots.get(vertex) ?? -1] ?? -1;
      const { parent, site = [], kind } = search?.playback.recording ?? { parent: [], kind: [] };
      const tree = [...standing].filter((node) => parent[node] >= 0)
        .map((node) => (kind[node] & BACKWARD ? stepBetween(site[node], site[parent[node]]) : stepBetween(site[parent[node]], site[node])));
      const path = search ? search.playback.sitesTo(search.traced) : diagram.path;
      const ring = (/** @type {number} */ vertex, /** @type {number} */ out, /** @type {number} */ width, attributes = "") =>
        (discs[vertex] ? circle(discs[vertex], discs[vertex].r + out, "none", theme.text, width, attributes) : "");
      const start = discs[ends[0]];
      port.focus = search && discs[site[search.shown]];
      const all = [...ways.keys()].map((link) => ({ link }));
      const thin = radius < 6 ? 0.6 : 1;
      return linkShapes(sight, all, colors.edge, 1.4 * thin, 'data-edges=""') + linkShapes(sight, tree, colors.link, 2.2 * thin)
        + linkShapes(sight, path.slice(1).map((vertex, i) => stepBetween(path[i], vertex)), colors.path, 4 * thin, 'data-path=""')
        + linkShapes(sight, all.filter(({ link }) => link.marked), colors.marked, 5, `${MARKED} data-marked=""`)
        + `<g>${ends.slice(1).map((goal) => ring(goal, 3, 1)).join("")}</g>`
        + fills(start ? [arrowhead({ x: start.x - 99, y: start.y }, { x: start.x - start.r - 1, y: start.y }, 11)] : [], theme.text)
        + `<g>${search ? ring(site[search.shown], 2.5, 2, 'data-shown=""') + ring(site[search.playback.next], 3, 2, 'stroke-dasharray="3 3"') : ""}</g>`
        + `<g>${vertexShapes(sight, nodeAt, path, scene)}</g>`
        + `<g>${[...prices].map(([link, p]) => plaque(p, costText(link.cost), link.marked ? colors.marked : theme.faint, SMALL_FONT, theme.paper)).join("")}</g>`;
    },

    pick(port, at) {
      const { discs, seen } = arranged(port);
      const distance = (/** @type {number} */ vertex) => Math.hypot(discs[vertex].x - at.x, discs[vertex].y - at.y);
      return seen.filter((vertex) => distance(vertex) <= discs[vertex].r + 6).sort((a, b) => distance(a) - distance(b))[0] ?? -1;
    },
  };
  return view;
}
