// Finds the action in a pattern: the square that has the most live and changing cells for the length of its side.
// By that measure a gun beats its stream of gliders however long that is, and a pattern that fills an area is seen whole.

/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./marks.js").Point} Point */
/** @typedef {Point & { now: number, before: number }} Part A square in two rounds. X and y count such squares from the root's middle. */
/** @typedef {Point & { level: number }} Place The middle one of the 3x3 squares that hold the action. */

const LEAST_LEVEL = 5; // so the action is looked for in 96x96 dots or more
const BEAM = 6;
const FURTHEST = 2 ** 44; // further squares cannot be told from their neighbours
const [CHANGE_WEIGHT, LOYALTY] = [2, 1.3];
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

/** Returns the least box around some. @param {Box[]} boxes @returns {Box} */
export function unionOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @param {Map<string, Part>} parts @param {Point} middle */
const partsAround = (parts, middle) => AROUND.flatMap(({ x, y }) => parts.get(`${middle.x + x} ${middle.y + y}`) ?? []);

/**
 * Goes down the tree a level at a time, and looks further only into the best few places and those that it favours:
 * where the pattern began, and where the action last was. So the view does not dart between places that are much alike.
 * @param {import("./cellfilm.js").Squares} squares @param {number} root which is not empty @param {number} before
 * @param {Point} start in dots from the root's middle, as the box is @param {Place} [last]
 * @returns {{ box: Box, place: Place }}
 */
export function findAction(squares, root, before, start, last) {
  const weightOf = (/** @type {Part} */ part) => squares.alive[part.now] + CHANGE_WEIGHT * squares.difference(part.now, part.before);
  /** @type {Map<string, Part>[]} */
  const levels = [];
  let kept = new Set([{ x: -0.5, y: -0.5, now: root, before }]);
  let best = { score: -1, place: { x: 0, y: 0, level: 0 } };
  for (let level = squares.levels[root] - 1; level >= LEAST_LEVEL || best.score < 0; level--) {
    const [parts, side] = [(levels[level] = quartersOf(squares, kept)), 2 ** level];
    const favoured = [{ x: Math.floor(start.x / side), y: Math.floor(start.y / side) }];
    if (last && last.level <= level) favoured.push({ x: Math.floor(last.x * 2 ** (last.level - level)), y: Math.floor(last.y * 2 ** (last.level - level)) });
    const ranked = [...parts.values()].map(({ x, y }) => {
      const holdsStart = Math.max(Math.abs(x - favoured[0].x), Math.abs(y - favoured[0].y)) <= 1;
      const isLast = last?.level === level && last.x === x && last.y === y;
      const weight = partsAround(parts, { x, y }).reduce((sum, part) => sum + weightOf(part), 0);
      return { score: (weight / side) * (holdsStart ? LOYALTY : 1) * (isLast ? LOYALTY : 1), place: { x, y, level } };
    }).sort((a, b) => b.score - a.score);
    if (ranked[0]?.score > best.score) [best] = ranked;
    kept = new Set([...ranked.slice(0, BEAM).map(({ place }) => place), ...favoured].flatMap((place) => partsAround(parts, place)));
  }
  const boxAround = (/** @type {Place} */ { x, y, level }) => unionOf(partsAround(levels[level], { x, y }).map((part) => squares.boxOf(part.now, part.x * 2 ** level, part.y * 2 ** level)));
  const { place } = best;
  const wider = { x: Math.floor(place.x / 2), y: Math.floor(place.y / 2), level: place.level + 1 };
  return { place, box: boxAround(levels[wider.level] && isIsland(boxAround(wider), wider) ? wider : place) };
}

/** Returns the quarters that have live dots, by their places. @param {import("./cellfilm.js").Squares} squares @param {Set<Part>} parts */
function quartersOf({ quarters }, parts) {
  /** @type {Map<string, Part>} */
  const smaller = new Map();
  for (const part of parts) {
    for (let place = 0; place < 4; place++) {
      const [x, y, now] = [2 * part.x + (place & 1), 2 * part.y + (place >> 1), quarters[4 * part.now + place]];
      if (now && Math.max(Math.abs(x), Math.abs(y)) < FURTHEST) smaller.set(`${x} ${y}`, { x, y, now, before: quarters[4 * part.before + place] });
    }
  }
  return smaller;
}

/** Whether a box keeps clear of the rim of the squares around a place. What it holds is then better seen whole. @param {Box} box @param {Place} place */
function isIsland(box, { x, y, level }) {
  const [side, shore] = [2 ** level, 2 ** level / 6];
  return box.x > (x - 1) * side + shore && box.y > (y - 1) * side + shore && box.x + box.width < (x + 2) * side - shore && box.y + box.height < (y + 2) * side - shore;
}
