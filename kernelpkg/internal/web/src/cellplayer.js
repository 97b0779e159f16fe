// The player of rooms and patterns. Go's side is solvers/automata/recording.go.
import { CAMERA_TOOLS } from "./camera.js";
import { findAction, unionOf } from "./cellaction.js";
import { ALIVE, BORN, DIED, EMPTY, FIRST_SHADE, FLICKERS, GROUND, SHADES, isPaintedByState, stateColors, stateKeys, stateName, twoStateColors, twoStateKeys, twoStateNames } from "./cellcolors.js";
import { ReleasedFilm, Squares } from "./cellfilm.js";
import { cellsOfList } from "./cellpaint.js";
import { FOLLOWING_TOOLS, drawCells, notePointer, withCommas } from "./cellview.js";
import { fromBase64, unpack } from "./packed.js";

/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./cellpaint.js").Window} Window */
/** @typedef {{ round: string, alive: string, changed?: number, root: number, before?: number, level: number, grain?: number, sampled?: boolean, middle?: string[] }} Frame */

/**
 * @typedef {object} Film
 * @property {Squares} squares
 * @property {Frame[]} frames
 * @property {import("./cellview.js").Stage} stage
 * @property {import("./cellcolors.js").Legend} legend
 * @property {Frame} [seats]
 * @property {Frame} [flickering]
 * @property {boolean} [still] it is a grid by itself, and no round of anything
 */

const FURTHEST_MIDDLE = 2 ** 40;
const SPARSE_BELOW = 0.01; // the share of its box that is alive

/** Under a rule with many states, a cell that is not in state 0 may be dying, or wire, or ash. @param {Film} film */
const aliveWord = ({ seats, legend }) => legend.counted ?? (seats ? "taken" : legend.states > 2 ? "not empty" : "alive");

/** Says where a frame's tree lies. One that is very far away is drawn at the start, and only its places are written as they are. @param {Squares} squares @param {Frame} frame */
function placeOf(squares, { root, level, grain: halvings = 0, middle = ["0", "0"] }) {
  const isFar = middle.some((text) => Math.abs(Number(text)) > FURTHEST_MIDDLE);
  const [corner, grain] = [isFar ? { x: 0, y: 0 } : { x: Number(middle[0]), y: Number(middle[1]) }, 2 ** halvings];
  const inCells = (/** @type {Box} */ box) => ({ x: corner.x + box.x * grain, y: corner.y + box.y * grain, width: box.width * grain, height: box.height * grain });
  const half = 2 ** (level - 1);
  const quarters = squares.quarters.slice(4 * root, 4 * root + 4).flatMap((quarter, place) => (quarter ? squares.boxOf(quarter, ((place & 1) - 1) * half, ((place >> 1) - 1) * half) : []));
  return { corner, grain, inCells, shift: isFar ? middle.map(BigInt) : undefined, bounds: root ? inCells(unionOf(quarters)) : undefined };
}

/** Returns the ink of each dot of a grid of two states. @param {Film} film @param {number} index @param {boolean} isSparse @param {number} level @param {Window} window */
function twoStateInks({ squares, frames, seats, flickering }, index, isSparse, level, window) {
  const { root, before } = frames[index];
  const sampleOf = (/** @type {number | undefined} */ square) => (square === undefined ? undefined : squares.sample(square, level, window));
  const now = squares.sample(root, level, window);
  const [earlier, seated, flickers] = [before, seats?.root, index >= frames.length - 2 ? flickering?.root : undefined].map(sampleOf);
  const inks = new Uint8Array(now.length);
  for (let dot = 0; dot < inks.length; dot++) {
    const hasChanged = earlier && earlier[dot] !== now[dot];
    if (!now[dot]) inks[dot] = hasChanged ? DIED : seated?.[dot] ? EMPTY : GROUND;
    else if (flickers?.[dot]) inks[dot] = FLICKERS;
    else if (!level) inks[dot] = hasChanged ? BORN : ALIVE;
    else {
      const alive = squares.aliveIn(now[dot], level);
      const share = seated ? alive / squares.aliveIn(seated[dot], level) : alive / 4 ** level;
      inks[dot] = hasChanged && alive > squares.aliveIn(earlier[dot], level) ? BORN : isSparse ? ALIVE : FIRST_SHADE + Math.ceil(share * SHADES) - 1;
    }
  }
  return inks;
}

/** @param {Film} film @param {number} index @param {Theme} theme @param {{ place?: import("./cellaction.js").Place }} ui @returns {import("./cellview.js").Shot} */
function shotOf(film, index, theme, ui) {
  const { squares, frames, legend } = film;
  const { root, before, alive, sampled } = frames[index];
  const { corner, grain, inCells, shift, bounds } = placeOf(squares, frames[index]);
  const [isRoom, byState] = [Boolean(film.seats), isPaintedByState(legend)];
  const isSparse = !isRoom && (!bounds || squares.alive[root] * grain ** 2 < SPARSE_BELOW * bounds.width * bounds.height);
  const inks = (/** @type {number} */ level, /** @type {Window} */ window) =>
    (byState ? new Uint8Array(squares.sample(root, level, window).map((sample) => squares.stateIn(sample, level))) : twoStateInks(film, index, isSparse, level, window));
  const marksChanges = frames.some((frame) => frame.before !== undefined);
  /** @type {Box | undefined} */
  let action;
  return {
    cells: { grain, corner, bounds: isRoom ? film.stage.edges : bounds, isSparse, inks }, shift,
    palette: byState ? stateColors(legend, theme) : twoStateColors(theme, isRoom),
    keys: byState ? stateKeys(legend, [0, ...[...squares.statesSeen].sort((a, b) => a - b)], theme) : marksChanges ? twoStateKeys(theme, isRoom, Boolean(film.flickering)) : [],
    description: isRoom ? `A room with ${withCommas(alive)} seats taken` : `A grid with ${withCommas(alive)} cells ${aliveWord(film)}`,
    remark: marksChanges && !byState && index > 0 && before === undefined ? "changes are not marked here" : "",

    action() {
      if (isRoom || !bounds || action) return action;
      const found = findAction(squares, root, before ?? root, { x: -corner.x / grain, y: -corner.y / grain }, ui.place);
      const box = inCells(found.box);
      ui.place = found.place;
      return (action = Math.max(bounds.width, bounds.height) < 1.6 * Math.max(box.width, box.height) ? bounds : box);
    },

    describe({ x, y }, level) {
      const window = { left: x, top: y, columns: 1, rows: 1 };
      const [[ink], count] = [inks(level, window), squares.aliveIn(squares.sample(root, level, window)[0], level)];
      if (sampled) return level ? `${withCommas(count)} of the cells that were kept are ${aliveWord(film)}` : `the first is ${byState ? stateName(legend, ink) : twoStateNames(isRoom)[ink]}`;
      if (grain > 1) return `${count ? "some" : "none"} ${byState && legend.states > 2 ? "outside state 0" : "alive"}`;
      if (level) return `${count > Number.MAX_SAFE_INTEGER ? `about ${count.toPrecision(3)}` : withCommas(count)} ${aliveWord(film)}`;
      return byState ? stateName(legend, ink) : twoStateNames(isRoom)[ink];
    },
  };
}

/** @param {string | number} round @param {string | number} alive @param {number | undefined} changed @param {string} word */
const captionOf = (round, alive, changed, word) =>
  `round ${withCommas(round)} · ${withCommas(alive)} ${word}${changed === undefined ? "" : ` · ${withCommas(changed)} changed`}`;

/** Returns the edges that Go's layout has. @param {number[]} [edges] @returns {Box | undefined} */
export const edgesOf = (edges) => edges && { x: edges[0], y: edges[1], width: edges[2], height: edges[3] };

/** @param {Picture} picture @param {boolean} isSmall @returns {Promise<Film>} */
async function filmOf({ data }, isSmall) {
  /** @type {Frame[]} */
  const frames = await unpack(data.frames);
  const [squares, edges] = [new Squares(data.squares), edgesOf(data.edges)];
  const boxes = frames.flatMap((frame) => placeOf(squares, frame).bounds ?? []);
  const world = edges ?? (boxes.length ? unionOf(boxes) : { x: 0, y: 0, width: 1, height: 1 });
  const grain = 2 ** frames.reduce((finest, frame) => Math.min(finest, frame.grain ?? 0), Infinity);
  return { ...data, squares, frames, stage: { edges, world, grain, isSmall, hexagons: data.hexagons, timeDown: data.timeDown, hasFloor: Boolean(data.seats) } };
}

/** @type {Drawer} */
export const gridPlayerDrawer = {
  fluid: true,
  prepare: (picture) => filmOf(picture, false),
  tools: (/** @type {Film} */ film) => (film.seats ? CAMERA_TOOLS : FOLLOWING_TOOLS),
  react: (/** @type {Film} */ film, _, pointer, ui) => notePointer(film.stage, pointer, ui),

  /** Rounds that are far apart need time to be looked at. @param {Film} film */
  speed: ({ frames }) => (frames.some((frame) => frame.before !== undefined) ? 8 : 1),

  /** @param {Film} film */
  skips: ({ frames }) => frames.some(({ round }, index) => round !== String(index)),

  /** @param {Film} film */
  draw(film, frame, theme, ui) {
    ui.mode ??= film.still && !film.stage.timeDown ? "whole" : "follow";
    return drawCells(film.stage, shotOf(film, frame, theme, ui), theme, ui);
  },

  /** @param {Film} film */
  caption(film, frame) {
    const { round, alive, changed } = film.frames[frame];
    return captionOf(round, alive, changed, aliveWord(film));
  },
};

/** @type {Drawer} A small grid by itself, which needs no controls. */
export const gridDrawer = { prepare: (picture) => filmOf(picture, true), draw: gridPlayerDrawer.draw, caption: () => "" };

/**
 * @typedef {object} ReleasedData
 * @property {number} width in dots
 * @property {number} height
 * @property {number} zoom the cells to a dot's side
 * @property {[number, number, number][]} rounds for each frame: its round, and the cells alive and changed
 * @property {ReleasedFilm} film
 * @property {import("./cellview.js").Stage} stage
 * @property {Uint8Array} [seats] a bit for each dot, if it is a room
 * @property {Uint8Array} flickering
 */

/** @type {Drawer} The same player, for the pictures that the first release saved. */
export const releasedDrawer = {
  fluid: true,
  speed: 8,
  tools: () => CAMERA_TOOLS,
  react: (/** @type {ReleasedData} */ data, _, pointer, ui) => notePointer(data.stage, pointer, ui),

  async prepare({ data }) {
    const edges = { x: 0, y: 0, width: data.width * data.zoom, height: data.height * data.zoom };
    const stage = { edges, world: edges, grain: data.zoom, hasFloor: Boolean(data.seats) };
    return { ...data, stage, film: new ReleasedFilm(data), seats: data.seats && fromBase64(data.seats), flickering: fromBase64(data.flickering ?? "") };
  },

  /** @param {ReleasedData} data */
  draw({ width, zoom, rounds, stage, film, seats, flickering }, frame, theme, ui) {
    const bitAt = (/** @type {Uint8Array} */ bits, /** @type {number} */ i) => (bits[i >> 3] >> (i & 7)) & 1;
    const [isRoom, isAtEnd] = [Boolean(seats), frame >= rounds.length - 2];
    const inks = film.seek(frame).map((value, i) => (isAtEnd && value & 1 && bitAt(flickering, i) ? FLICKERS : value || (seats && bitAt(seats, i)) ? EMPTY + value : GROUND));
    return drawCells(stage, {
      cells: cellsOfList(inks, width, zoom, { x: 0, y: 0 }), palette: twoStateColors(theme, isRoom), keys: rounds.length > 1 ? twoStateKeys(theme, isRoom, flickering.length > 0) : [],
      description: `A grid with ${rounds[frame][1]} cells alive`,
      describe: zoom > 1 ? undefined : ({ x, y }) => twoStateNames(isRoom)[inks[y * width + x]],
    }, theme, ui);
  },

  /** @param {ReleasedData} data */
  caption: ({ rounds, seats }, frame) => captionOf(rounds[frame][0], rounds[frame][1], frame ? rounds[frame][2] : undefined, seats ? "taken" : "alive"),
};
