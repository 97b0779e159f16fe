// Draws a search as its tree. Where there is room, each node has its state and f = g + h on it, and otherwise it is a dot.
import { forEachPort, holds } from "./camera.js";
import { OUT, abridged, circle, costText, dot, fitted, inkOf, label, rectangle, strike, strokes, textOn, widthOf } from "./marks.js";
import { BACKWARD, CUT_OFF, REPLACED } from "./recording.js";
import { stateDrawerOf } from "./states.js";

/** @typedef {import("./recording.js").Playback} Playback */
/** @typedef {import("./camera.js").Port} Port */
/** @typedef {import("./camera.js").Size} Size */
/** @typedef {import("./marks.js").Scene} Scene */
/** @typedef {import("./marks.js").Point} Point */

const SMALL_TREE = 40; // a tree of up to so many nodes opens with its labels, even if not all of it is then in sight
const TIDY_UP_TO = 1500;
const [FONT, LINE, WIDEST_NAME, GAP, DROP, MARGIN] = [11, 15, 130, 8, 22, 8];
const [NARROWEST_BOX, NARROW_GAP] = [48, 2]; // in a tree that is squeezed onto paper

/** Writes "f = g + h" in numbers, or f alone if it is no such sum or has no room. @param {import("./recording.js").Values} values @param {number} node */
function sumText({ g, h, f }, node, room = Infinity) {
  const isSum = f[node] === g[node] + h[node] || Math.abs(g[node] + h[node] - f[node]) <= 1e-4 * f[node];
  const sum = `${costText(f[node])}=${costText(g[node])}+${costText(h[node])}`;
  return isSum && widthOf(sum, FONT) <= room ? sum : `f=${costText(f[node])}`;
}

/**
 * Returns each node's place from left to right, at least 1 from its neighbours. Each parent is above the middle of its
 * children. In a tidy tree, subtrees move together until their outlines meet (Reingold and Tilford); otherwise they never overlap.
 * @param {Playback} playback
 */
function placeNodes({ recording: { parent }, roots }) {
  const x = new Float64Array(parent.length); // at first, from the parent
  /** @type {number[][]} */
  const children = Array.from(parent, () => []);
  parent.forEach((above, node) => children[above]?.push(node));
  /** @type {{ left: number[], right: number[] }[]} For each depth below a node; or for all of them at once. */
  const outlines = [];
  for (let node = parent.length - 1; node >= 0; node--) {
    /** @type {number[][]} */
    const [left, right] = [[], []];
    for (const child of children[node]) {
      const own = outlines[child];
      x[child] = own.left.reduce((most, edge, depth) => (depth < right.length ? Math.max(most, right[depth] + 1 - edge) : most), 0);
      own.right.forEach((edge, depth) => {
        right[depth] = x[child] + edge;
        left[depth] ??= x[child] + own.left[depth];
      });
    }
    const middle = (x[children[node].at(-1) ?? -1] ?? 0) / 2;
    for (const child of children[node]) x[child] -= middle;
    const outline = (/** @type {number[]} */ edges) => (parent.length <= TIDY_UP_TO ? [0, ...edges.map((edge) => edge - middle)] : [(edges[0] ?? 0) - middle]);
    outlines[node] = { left: outline(left), right: outline(right) };
  }
  // Each tree gets a strip. The small ones get more than they need, or they could not be seen beside a large one.
  const spans = roots.map((root) => [Math.min(...outlines[root].left), Math.max(...outlines[root].right)]);
  const spare = roots.length > 1 ? spans.reduce((sum, [left, right]) => sum + right - left, 0) / Math.max(30, 3 * roots.length) : 0;
  let width = 0;
  const strips = spans.map(([left, right], i) => {
    const strip = { left: width, width: right - left + 1 + spare };
    x[roots[i]] = width + (1 + spare) / 2 - left;
    width += strip.width;
    return strip;
  });
  parent.forEach((above, node) => (x[node] += x[above] ?? 0));
  return { x, strips, width };
}

/**
 * @param {Playback} playback @param {(node: number) => string} nameOf
 * @param {boolean} isSideways the root is at the left, which suits a wide tree on a narrow sheet
 * @param {number} room the width to squeeze an upright tree into, by shortening its labels
 * @returns {import("./camera.js").View & { fullSize?: Size }}
 */
export function treeView(playback, nameOf, isSideways, room) {
  const { recording, depth, roots } = playback;
  const { parent, states, bounds } = recording;
  const { x, strips, width: slots } = placeNodes(playback);
  const levels = depth.reduce((deepest, own) => Math.max(deepest, own), 0) + 1;
  const drawer = stateDrawerOf(states);
  const picture = drawer?.small?.(states.shared);
  const headings = bounds ? bounds.map((bound) => [`bound ${costText(bound)}`, costText(bound)])
    : roots.some((root) => recording.kind[root] & BACKWARD) ? roots.map((root) => [recording.kind[root] & BACKWARD ? "from the goal" : "from the start"]) : [];
  const top = MARGIN + (headings.length && !isSideways ? 18 : 0);
  const left = MARGIN + (isSideways ? Math.max(0, ...headings.map(([text]) => widthOf(text, 12) + GAP)) : 0);
  /** Turns what is along a level and what is from level to level into what is across and what is down, or back. */
  const turned = (/** @type {number} */ a, /** @type {number} */ b) => (isSideways ? [b, a] : [a, b]);

  let widest = picture?.width ?? 24;
  for (let node = 0; node < parent.length; node += Math.ceil(parent.length / 500)) {
    widest = Math.max(widest, widthOf(sumText(recording.values, node), FONT), picture ? 0 : Math.min(widthOf(nameOf(node), FONT + 1), WIDEST_NAME));
  }
  const squeezed = Math.max(Math.floor((room - left - MARGIN) / slots) - NARROW_GAP, NARROWEST_BOX, (picture?.width ?? 0) + 4);
  const isSqueezed = squeezed < Math.ceil(widest) + 8 + GAP;
  const [nameFont, namePadding] = isSqueezed ? [FONT, 2] : [FONT + 1, 6];
  const box = { width: Math.min(Math.ceil(widest) + 8, squeezed), height: (picture ? picture.height + 3 : LINE) + LINE + 4 };
  const [breadth, length] = turned(box.width, box.height);
  const [fullWidth, fullHeight] = turned(slots * (breadth + (isSqueezed ? NARROW_GAP : GAP)), levels * (length + DROP));
  const fullSize = { width: left + fullWidth + MARGIN, height: top + fullHeight };
  const mostZoom = (/** @type {Size} */ panel) => Math.max(1, fullWidth / (panel.width - left - MARGIN), fullHeight / (panel.height - top));

  /** Returns how far apart the nodes and the levels are in a drawing of some size, and whether that is room for labels. @param {Size} size */
  function spacingIn({ width, height }) {
    const [along, deep] = turned(width - left - MARGIN, height - top - 4);
    const [pitch, level] = [along / slots, deep / levels];
    return { pitch, level, labelled: pitch >= breadth + 1 && level >= length + 10 };
  }

  /** Works out what stays the same from frame to frame. Of the links that would lie on one another, only the first is kept. @param {Port} port */
  function arrange({ sheet, width, height }) {
    const { pitch, level, labelled } = spacingIn(sheet);
    const first = labelled ? length / 2 : Math.min(level / 2, 8);
    const points = Array.from(x, (slot, node) => {
      const [across, down] = turned(slot * pitch, first + depth[node] * level);
      return { x: Math.round(sheet.x + left + across), y: Math.round(sheet.y + top + down) };
    });
    const [dx, dy] = turned(0, labelled ? length / 2 : 0); // from the middle of a node to where its links start
    const link = (/** @type {number} */ node) => {
      const [from, to] = [points[parent[node]], points[node]];
      const hidden = !from || Math.max(from.y, to.y) < 0 || Math.min(from.y, to.y) > height || Math.max(from.x, to.x) < 0 || Math.min(from.x, to.x) > width;
      return hidden ? "" : `M${from.x + dx} ${from.y + dy}l${to.x - from.x - 2 * dx} ${to.y - from.y - 2 * dy}`;
    };
    const drawn = new Set();
    const links = points.map((_, node) => link(node)).map((text) => (drawn.size < drawn.add(text).size ? text : ""));
    const seen = [...points.keys()].filter((node) => holds({ x: 0, y: 0, width, height }, points[node], labelled ? box.width : 6));
    return { pitch, level, labelled, points, link, links, seen, dots: points.map(dot) };
  }
  const arranged = forEachPort(arrange);

  /** @param {Port} port @param {Scene} scene @param {number} pitch */
  function headingShapes(port, { theme }, pitch) {
    if (isSideways) return headings.map(([text], i) => label({ x: port.sheet.x + 2, y: port.sheet.y + top + x[roots[i]] * pitch }, text, theme.faint, 12, "")).join("");
    const edges = strips.map((strip) => [strip.left, strip.left + strip.width].map((slot) => Math.round(port.sheet.x + MARGIN + slot * pitch)));
    return strokes(edges.slice(1).filter(([left, right]) => right - left > 3).map(([left]) => `M${left} 4V${port.height}`), theme.line, 1)
      + headings.map((texts, i) => {
        const [left, right] = [Math.max(edges[i][0], 0), Math.min(edges[i][1], port.width)];
        const text = texts.find((option) => widthOf(option, 12) + 4 < right - left);
        return text && port.sheet.y > -MARGIN ? label({ x: (left + right) / 2, y: port.sheet.y + 11 }, text, theme.faint, 12) : "";
      }).join("");
  }

  /** @param {number} node @param {Point} p @param {number} ink @param {Scene} scene */
  function boxShapes(node, p, ink, { theme, colors }) {
    const corner = { x: p.x - box.width / 2, y: p.y - box.height / 2 };
    const [fate, text] = [playback.fates[node], states.pictures?.[recording.state[node]]];
    const color = ink === OUT ? theme.faint : textOn(ink, theme);
    const centred = `text-anchor="middle"${fate === REPLACED ? ' text-decoration="line-through"' : ""}`;
    const state = drawer && picture && text !== undefined
      ? (drawer.drawSmall ?? drawer.draw)(text, states.shared, { ...picture, x: p.x - picture.width / 2, y: corner.y + 3 }, theme)
      : label({ x: p.x, y: corner.y + 2 + LINE / 2 }, abridged(nameOf(node), nameFont, box.width - namePadding), color, nameFont, centred);
    const outline = ink === OUT ? `stroke="${colors.link}"${fate === CUT_OFF ? ' stroke-dasharray="3 3"' : ""}` : "";
    return `<g data-node="${node}">${rectangle({ ...corner, ...box }, ink === OUT ? theme.paper : colors.inks[ink], `rx="6" ${outline}`)}${state}`
      + `${label({ x: p.x, y: corner.y + box.height - 2 - LINE / 2 }, fitted(sumText(playback.values, node, box.width), FONT, box.width), color, FONT, centred)}</g>`;
  }

  /** @param {number[]} nodes @param {ReturnType<typeof arrange>} sight @param {(node: number) => number} ink @param {number} size @param {Scene} scene */
  function dotShapes(nodes, { points, dots }, ink, size, { colors }) {
    /** @type {string[][]} */
    const marks = colors.inks.map(() => []);
    const taken = new Set(); // a dot on top of another would only take time
    for (const node of nodes.toReversed()) {
      if (taken.size === taken.add((points[node].x >> 1) * 4096 + points[node].y).size) continue;
      marks[ink(node)].push(ink(node) === OUT && size > 4 ? strike(playback.fates[node], points[node], size / 2) : dots[node]);
    }
    return strokes(marks[OUT], size > 4 ? colors.link : colors.edge, size > 4 ? 1.3 : 2) + marks.slice(0, OUT).map((own, i) => strokes(own, colors.inks[i], size)).join("");
  }

  return {
    fullSize: parent.length <= SMALL_TREE ? fullSize : undefined,
    height: (_, tallest) => Math.min(fullSize.height, parent.length <= SMALL_TREE ? 1.25 * tallest : 0.75 * tallest),
    mostZoom,
    size: (panel, zoom) => ({
      width: Math.min(fullWidth, (panel.width - left - MARGIN) * zoom) + left + MARGIN,
      height: Math.min(fullHeight, (panel.height - top) * zoom) + top,
    }),
    follow(panel, node) {
      return parent.length > SMALL_TREE || spacingIn(panel).labelled ? undefined : { zoom: mostZoom(panel), x: x[node] / slots, y: (depth[node] + 1) / levels };
    },
    nameOf,
    keys: ({ still }, port) => (still && parent.length <= SMALL_TREE && !arranged(port).labelled ? [{ text: "no room for labels", width: 0, draw: () => "" }] : []),

    draw(port, scene) {
      const { theme, colors, search } = scene;
      if (!search) return "";
      const sight = arranged(port);
      const { pitch, level, labelled, points, link, links } = sight;
      const ink = inkOf(search);
      const size = Math.max(3, Math.min(11, 1.5 * level, 190 * Math.sqrt(port.camera.zoom / parent.length)));
      const seen = sight.seen.filter((node) => node < playback.born);
      const ring = (/** @type {number} */ node, /** @type {string} */ attributes) => {
        const p = points[node];
        if (!labelled) return circle(p, size / 2 + 4, "none", theme.text, 1.5, attributes);
        return rectangle({ x: p.x - box.width / 2 - 1, y: p.y - box.height / 2 - 1, width: box.width + 2, height: box.height + 2 }, "none", `rx="7" stroke="${theme.text}" stroke-width="2" ${attributes}`);
      };
      port.focus = points[search.shown];
      const ends = search.shown === playback.ends[0] ? playback.ends : [search.shown];
      return headingShapes(port, scene, pitch) + strokes([links.slice(0, playback.born).join("")], labelled ? colors.link : colors.edge, size > 3 ? 1 : 0.5)
        + strokes((search.traced < 0 ? [] : ends).flatMap((end) => playback.pathTo(end)).map(link), colors.path, 3, 'data-path=""')
        + `<g>${labelled ? seen.map((node) => boxShapes(node, points[node], ink(node), scene)).join("") : dotShapes(seen, sight, ink, size, scene)}</g>`
        + ends.map((end) => ring(end, 'data-shown=""')).join("") + `<g>${playback.next < 0 ? "" : ring(playback.next, 'stroke-dasharray="3 3"')}</g>`;
    },

    pick(port, pointer) {
      const { labelled, points } = arranged(port);
      let [nearest, distance] = [-1, labelled ? Math.max(box.width, box.height) / 2 : 14];
      for (let node = 0; node < playback.born; node++) {
        const own = Math.hypot(points[node].x - pointer.x, points[node].y - pointer.y);
        if (own <= distance) [nearest, distance] = [node, own];
      }
      return nearest;
    },
  };
}
