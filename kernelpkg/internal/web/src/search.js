// The player of a search, or of a race of several: each on its tree, graph or map, with its frontier beside it.
// Go's side is solvers/search/picture.go.
import { CAMERA_TOOLS, WHOLE, holds, portOf, portShapes } from "./camera.js";
import { MEASURES, detailHeight, detailShapes, tableHeight, tableShapes, valuesText } from "./frontier.js";
import { graphView } from "./graphview.js";
import { TALLEST, snugPanel, viewOf } from "./ground.js";
import { diagramOfGrowth, readGrowth } from "./growth.js";
import { OPEN, OUT, REOPENED, SHADES, circle, colorsOf, costText, counted, fitted, label, legendShapes, lineKey, rampKey, squareKey, strike, strokes, widthOf } from "./marks.js";
import { unpack } from "./packed.js";
import { CUT_OFF, Playback, REOPENS, REPLACED, TABLE_ROWS, readLane } from "./recording.js";
import { stateName } from "./states.js";
import { svgOf, svgPaper } from "./svg.js";
import { inFull } from "./text.js";
import { treeView } from "./treeview.js";

/** @typedef {import("./camera.js").View} View */
/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./marks.js").Scene} Scene */
/** @typedef {import("./recording.js").Measure} Measure */
/** @typedef {ReturnType<typeof laneOf>} Lane */
/** @typedef {ReturnType<typeof raceOf>} Race One search is a race of one. */

/**
 * @typedef {object} Choices What the reader has chosen, and where the last frame put things.
 * @property {Measure} [measure]
 * @property {boolean} [tree]
 * @property {{ lane: number, node: number, byKey?: boolean }} [pointed]
 * @property {import("./camera.js").Camera} [camera]
 * @property {import("./camera.js").Port[]} ports for each lane
 * @property {{ node: number, box: Box }[][]} rows for each lane
 */

const [SIDE, GUTTER, NARROWEST_PANEL, NARROWEST_LANE, WIDEST_STILL] = [290, 18, 440, 260, 1400];
const [RACE_ROWS, RACE_HEADING] = [5, 42];
const LARGEST_TREE = 20_000;
const TALLEST_ON_PAPER = 900;

/** @param {import("./recording.js").Recording} recording @param {View} [ground] */
function laneOf(recording, ground) {
  const playback = new Playback(recording);
  const { kind, fate, values, states, state, site } = recording;
  const nameOf = (/** @type {number} */ node) => stateName(states, state[node]) ?? ground?.nameOf(site?.[node] ?? 0) ?? `node ${inFull(node + 1)}`;
  const occurs = (/** @type {number} */ wanted) => fate.includes(wanted) || kind.some((own) => own % 8 === wanted);
  const every = Math.ceil(kind.length / 500);
  /** Each layout that has been asked for. @type {Record<string, ReturnType<typeof treeView>>} */
  const trees = {};
  return {
    playback, ground, nameOf, replaces: occurs(REPLACED), cutsOff: occurs(CUT_OFF), reopens: kind.some((own) => own & REOPENS),
    columnWidths: MEASURES.map((measure) => 10 + values[measure].reduce((most, value, node) => (node % every ? most : Math.max(most, widthOf(costText(value), 12))), 14)),
    tree: (isSideways = false, room = Infinity) => (trees[`${isSideways} ${room}`] ??= treeView(playback, nameOf, isSideways, room)),
  };
}

/** @param {Lane[]} lanes @param {boolean} opensOnTree */
function raceOf(lanes, opensOnTree) {
  const rangeOf = (/** @type {Measure} */ measure) => {
    let [lowest, highest] = [Infinity, -Infinity];
    for (const { playback: { recording: { values, expands } } } of lanes) {
      for (const node of expands) {
        const value = values[measure][Math.max(node, 0)];
        if (Number.isFinite(value)) [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
      }
    }
    return lowest <= highest ? [lowest, highest] : [0, 0];
  };
  const hasGround = lanes.some((lane) => lane.ground);
  const hasTree = opensOnTree || !hasGround || lanes.every((lane) => lane.playback.depth.length <= LARGEST_TREE);
  return {
    lanes, hasGround, hasTree, opensOnTree, ranges: { g: rangeOf("g"), h: rangeOf("h"), f: rangeOf("f") },
    last: Math.max(...lanes.map((lane) => lane.playback.last)),
    /** @type {Measure} The f of two algorithms may be different things, but their g is the same. */
    measure: lanes.length > 1 ? "g" : "f",
  };
}

/**
 * On paper, a small tree lies on its side, or else has shorter labels, if only that leaves room for them.
 * @param {Race} race @param {Lane} lane @param {Choices & Host} ui @returns {View & { fullSize?: import("./camera.js").Size }}
 */
function viewIn(race, lane, ui) {
  if (lane.ground && !(ui.tree ?? race.opensOnTree)) return lane.ground;
  const fits = (/** @type {ReturnType<typeof treeView>} */ { fullSize }) => fullSize && fullSize.width <= ui.width && fullSize.height <= TALLEST_ON_PAPER;
  const mayTurn = ui.paper && race.lanes.length === 1 && lane.tree().fullSize && !fits(lane.tree());
  return (mayTurn && [lane.tree(true), lane.tree(false, ui.width)].find(fits)) || lane.tree();
}

/** Draws a lane's view, and notes where. @param {View} view @param {Box} panel @param {Scene} scene @param {Choices & Host} ui */
function panelShapes(view, panel, scene, ui) {
  const following = ui.still ? undefined : view.follow?.(panel, scene.search?.playback.current ?? 0);
  const port = portOf(view, panel, ui.camera ?? following ?? WHOLE);
  ui.ports.push(port);
  return portShapes(port, scene);
}

/** One search has its words beside it, or in a narrow window below it. @param {Race} race @param {Scene} scene @param {Choices & Host} ui */
function soloShapes(race, scene, ui) {
  const [lane] = race.lanes;
  const { playback } = lane;
  const view = viewIn(race, lane, ui);
  const wanted = Math.ceil(view.fullSize?.width ?? 0);
  const room = ui.still && !ui.paper && wanted <= WIDEST_STILL ? Math.max(ui.width, wanted) : ui.width; // a still cannot pan, but it can scroll
  const isBeside = room - SIDE - GUTTER >= Math.max(NARROWEST_PANEL, wanted <= room ? wanted : 0);
  const panel = snugPanel(view, isBeside ? room - SIDE - GUTTER : room, TALLEST);
  if (ui.still && view.fullSize && view.fullSize.height <= WIDEST_STILL) panel.height = Math.ceil(view.fullSize.height);
  const inOneRow = !isBeside && room >= SIDE + GUTTER + 220;
  const words = { x: isBeside ? panel.width + GUTTER : 0, y: isBeside ? 0 : panel.height + 8, width: isBeside || inOneRow ? SIDE : Math.min(room, 400) };
  const detail = { ...words, ...(inOneRow && { x: SIDE + GUTTER, width: Math.min(room - SIDE - GUTTER, SIDE) }), height: 0 };
  detail.height = detailHeight(lane, detail.width);
  const table = { ...words, y: words.y + (inOneRow ? 0 : detail.height), height: tableHeight(lane, TABLE_ROWS) };

  const shown = scene.search?.shown ?? 0;
  const title = shown !== playback.current ? (ui.pointed?.byKey ? "Chosen in the table" : "Under the pointer") : playback.ends.length ? ["The goal", "Where the two searches meet"][playback.ends.length - 1] : playback.hasFailed && playback.frame ? "The last to be expanded" : playback.frame ? "Just expanded" : "The start";
  const frontier = tableShapes(lane, table, TABLE_ROWS, scene);
  ui.rows.push(frontier.rows);
  const boxes = [panel, detail, table];
  return {
    shapes: `${panelShapes(view, panel, scene, ui)}<g>${detailShapes(lane, shown, title, detail, scene.theme)}</g><g>${frontier.shapes}</g>`,
    width: Math.max(...boxes.map((box) => box.x + box.width)), height: Math.max(...boxes.map((box) => box.y + box.height)),
  };
}

/** A race has its lanes in rows of equal length, each with a short table below it. @param {Race} race @param {Scene[]} scenes @param {Choices & Host} ui */
function raceShapes(race, scenes, ui) {
  const { lanes } = race;
  const views = lanes.map((lane) => viewIn(race, lane, ui));
  const narrowest = Math.max(...views.map((view) => view.narrowest ?? NARROWEST_LANE));
  const fitting = Math.max(1, Math.floor((ui.width + GUTTER) / (narrowest + GUTTER)));
  const columns = Math.ceil(lanes.length / Math.ceil(lanes.length / fitting));
  const width = Math.floor((ui.width + GUTTER) / columns - GUTTER);
  const height = Math.ceil(Math.max(...views.map((view) => view.height(width, 0.8 * TALLEST))));
  const rowHeight = RACE_HEADING + height + 4 + Math.max(...lanes.map((lane) => tableHeight(lane, RACE_ROWS))) + 8;
  const shapes = lanes.map((lane, i) => {
    const { playback } = lane;
    const { theme, search } = scenes[i];
    const [x, y] = [(i % columns) * (width + GUTTER), Math.floor(i / columns) * rowHeight];
    const outcome = playback.frame === playback.last ? playback.recording.outcome : "";
    const status = search && search.shown !== playback.current ? `${lane.nameOf(search.shown)}: ${valuesText(lane, search.shown)}`
      : [`${inFull(playback.frame)} expanded`, outcome].filter(Boolean).join(" · ");
    const frontier = tableShapes(lane, { x, y: y + RACE_HEADING + height + 4, width: Math.min(width, 360), height: tableHeight(lane, RACE_ROWS) }, RACE_ROWS, scenes[i]);
    ui.rows.push(frontier.rows);
    return `<g data-lane="${i}">${label({ x: x + 2, y: y + 11 }, fitted(playback.recording.name, 15.5, width), theme.text, 14, 'font-weight="600"')}`
      + label({ x: x + 2, y: y + 30 }, fitted(status, 12, width), outcome ? theme.text : theme.faint, 12, 'data-status=""')
      + `${panelShapes(views[i], { x, y: y + RACE_HEADING, width, height }, scenes[i], ui)}<g>${frontier.shapes}</g></g>`;
  });
  return { shapes: shapes.join(""), width: ui.width, height: Math.ceil(lanes.length / columns) * rowHeight - 8 };
}

/** The legend has only the marks that the search makes. @param {Race} race @param {Scene[]} scenes @param {Choices & Host} ui */
function keysOf(race, scenes, ui) {
  const { lanes } = race;
  const { theme, colors, search } = scenes[0];
  const [lowest, highest] = search?.range ?? [];
  const onTree = viewIn(race, lanes[0], ui) !== lanes[0].ground;
  /** @returns {import("./marks.js").Key} */
  const struck = (/** @type {string} */ text, /** @type {number} */ fate) => ({ text, width: 12, draw: (p) => strokes([strike(fate, p, 5)], colors.link, 1.3) });
  const keys = [
    rampKey(`expanded, ${search?.measure} = ${costText(lowest)}`, colors.inks.slice(0, highest > lowest ? SHADES : 1), costText(highest), theme),
    squareKey("waiting", colors.inks[OPEN]),
    lanes[0].playback.recording.rows && { text: "next", width: 14, draw: (/** @type {import("./marks.js").Point} */ p) => circle(p, 6, "none", theme.text, 1.5, 'stroke-dasharray="3 3"') },
    lanes.some((lane) => lane.reopens) && squareKey("reopened", colors.inks[REOPENED]),
    lanes.some((lane) => lane.cutsOff) && (onTree ? struck("cut off", CUT_OFF) : squareKey("cut off", colors.inks[OUT])),
    lanes.some((lane) => lane.replaces) && onTree && struck("replaced", REPLACED),
    lineKey("path", colors.path, 3),
    ...ui.ports.flatMap((port, i) => port.view.keys(scenes[i], port)),
  ].filter((key) => typeof key === "object");
  return keys.filter((key, i) => keys.findIndex((other) => other.text === key.text) === i);
}

/** Points at the next or the previous row of the first table. @param {Choices} ui @param {number} step */
function moveInTable(ui, step) {
  const row = ui.rows[0][ui.rows[0].findIndex(({ node }) => node === ui.pointed?.node) + step];
  ui.pointed = row && { lane: 0, node: row.node, byKey: true };
}

/** @type {Drawer} */
export const searchDrawer = {
  fluid: true,

  async prepare({ data }, dagre) {
    const grounds = (await Promise.all(data.grounds.map(unpack))).map((ground) => viewOf(ground, true, dagre));
    const recordings = (await Promise.all(data.lanes.map(unpack))).map(readLane);
    return raceOf(recordings.map((recording) => laneOf(recording, grounds[recording.ground])), Boolean(data.tree));
  },

  /** @param {Race} race @param {Choices & Host} ui */
  draw(race, frame, theme, ui) {
    const [colors, measure] = [colorsOf(theme), ui.measure ?? race.measure];
    const scenes = race.lanes.map(({ playback }, i) => {
      playback.seek(frame);
      const shown = ui.pointed?.lane === i && ui.pointed.node < playback.born ? ui.pointed.node : playback.current;
      const traced = playback.hasFailed && ui.pointed?.lane !== i ? -1 : shown;
      return { theme, colors, bitmap: ui.bitmap, still: ui.still, search: { playback, measure, range: race.ranges[measure], shown, traced } };
    });
    [ui.ports, ui.rows] = [[], []];
    const { shapes, width, height } = scenes.length === 1 ? soloShapes(race, scenes[0], ui) : raceShapes(race, scenes, ui);
    const legend = legendShapes(keysOf(race, scenes, ui), height + 4, width, theme);
    return svgOf(width, height + 4 + legend.height, scenes.length === 1 ? "A search as it grows" : "A race of searches", `${svgPaper(theme)}${shapes}<g>${legend.shapes}</g>`);
  },

  /** @param {Race} race */
  caption({ lanes }, frame) {
    const { tree, recording: { bounds, expands } } = lanes[0].playback;
    const pass = tree[expands[frame]] ?? 0;
    return `after ${counted(frame, "expansion")}${bounds && lanes.length === 1 ? ` · iteration ${pass + 1}, bound ${costText(bounds[pass])}` : ""}`;
  },

  /** A whole search takes some seconds to play, unless it is short enough to follow step by step. @param {Race} race */
  speed: ({ last }) => (last <= 30 ? 1 : last <= 150 ? 4 : last <= 600 ? 16 : last <= 2000 ? 60 : last <= 20_000 ? 600 : 6000),

  /** @param {Race} race */
  strides({ lanes }) {
    const { tree, recording: { bounds, expands } } = lanes[0].playback;
    if (!bounds || lanes.length > 1) return undefined;
    return { fine: "by expansion", coarse: "by iteration", frames: [...expands.keys()].filter((frame) => frame > 0 && tree[expands[frame]] !== tree[expands[frame + 1]]) };
  },

  /** @param {Race} race */
  tools: (race) => [
    ...(race.hasGround && race.hasTree ? [{
      name: "View", keys: ["t"], options: ["on the domain", "as a tree"], chosen: Number(race.opensOnTree),
      use: (/** @type {Choices} */ ui, /** @type {number} */ choice) => void Object.assign(ui, { tree: choice === 1, camera: undefined }),
    }] : []),
    { name: "Shade", keys: ["s"], options: MEASURES.map((measure) => `shade by ${measure}`), chosen: MEASURES.indexOf(race.measure), use: (ui, choice) => void (ui.measure = MEASURES[choice]) },
    { name: "Next row", keys: ["ArrowDown"], use: (ui) => moveInTable(ui, 1) },
    { name: "Previous row", keys: ["ArrowUp"], use: (ui) => moveInTable(ui, -1) },
    ...CAMERA_TOOLS,
  ],

  /** @param {Race} race @param {Choices} ui */
  react({ lanes }, _, pointer, ui) {
    const before = ui.pointed;
    ui.pointed = undefined;
    lanes.forEach(({ playback, ground }, lane) => {
      const port = ui.ports[lane];
      let node = ui.rows[lane].find((row) => holds(row.box, pointer))?.node ?? -1;
      if (holds(port, pointer)) {
        const picked = port.view.pick(port, { x: pointer.x - port.x, y: pointer.y - port.y });
        node = port.view === ground ? playback.standing()[playback.spots.get(picked) ?? -1] ?? -1 : picked;
      }
      if (node >= 0) ui.pointed = { lane, node };
    });
    return JSON.stringify(ui.pointed) !== JSON.stringify(before);
  },
};

/** @type {Drawer} The same player, for the pictures that earlier versions saved. */
export const growthDrawer = {
  ...searchDrawer,
  async prepare({ data, frames }) {
    const diagram = diagramOfGrowth(data);
    return raceOf([laneOf(readGrowth(data, frames ?? 1), diagram && graphView(diagram, true))], false);
  },
};
