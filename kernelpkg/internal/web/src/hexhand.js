// The hex game, played by hand. Go's side is solvers/hex/hand.go.
// Each key makes a longer record of the kind that hexgame.js plays back. Go sends the order of the units, and each
// of them in every turn, so only three rules are here: when a unit locks, what that earns, and that no position may repeat.
import { hexGameShapes, hexReplayOf, positionAfter, withinOneRound } from "./hexgame.js";
import { hexMembers } from "./hexgrid.js";
import { wrapped } from "./marks.js";
import { svgOf, svgText } from "./svg.js";
import { inFull } from "./text.js";

/**
 * @typedef {object} Opening What the rules need to know of the game before the reader's first key.
 * @property {number[][]} held x, y and turn of the positions that the falling unit has left
 * @property {number} cleared the rows that the last lock cleared
 * @property {number} locked
 * @property {number} length the units of the whole game, which may be more than the order has
 */

/** @typedef {import("./hexgame.js").HexGame & Opening & { isBlocked: boolean }} HandGame It is blocked if a unit could not enter. */
/** @typedef {import("./hexgrid.js").HexPosition} Position */
/** @typedef {Host & { game?: HandGame, earlier?: HandGame[], refusal?: string }} Playing */

const [WEST, EAST, SOUTH_WEST, SOUTH_EAST, CLOCKWISE, COUNTER_CLOCKWISE] = [0, 1, 2, 3, 4, 5];

const isOver = (/** @type {HandGame} */ game) => game.locks.length === game.order.length;
const trailOf = (/** @type {HandGame} */ game) => hexReplayOf(game).trail(game.locks.length, game.letters.length);
const positionOf = (/** @type {HandGame} */ game) => /** @type {Position} */ (trailOf(game).at(-1));

/** Returns a function that says whether the falling unit could be at a position. @param {HandGame} game @returns {(at: Position) => boolean} */
function fitTestOf(game) {
  const [{ width, height }, unit] = [game.board, game.units[game.order[game.locks.length]]];
  const cells = hexReplayOf(game).boardBefore(game.locks.length);
  return (at) => hexMembers(unit, withinOneRound(unit, at)).every(([x, y]) => x >= 0 && y >= 0 && x < width && y < height && !cells[y * width + x]);
}

/** Returns the game after some letters, of which the last locks the unit. It ends there if the next unit cannot enter. @param {HandGame} game @param {string} letters */
function afterLock(game, letters) {
  const unit = game.locks.length;
  const next = { ...game, letters: game.letters + letters, locks: [...game.locks, game.letters.length + letters.length] };
  const cleared = hexReplayOf(next).put(hexReplayOf(game).boardBefore(unit), unit).length;
  const size = hexMembers(game.units[game.order[unit]], { x: 0, y: 0, turn: 0 }).length;
  const points = size + 50 * cleared * (cleared + 1);
  const bonus = Math.floor((Math.max(game.cleared - 1, 0) * points) / 10);
  Object.assign(next, { cleared, points: [...game.points, (game.points.at(-1) ?? 0) + points + bonus] });
  return isOver(next) || fitTestOf(next)(positionOf(next)) ? next : { ...next, order: game.order.slice(0, unit + 1), isBlocked: true };
}

/** Returns the game after a letter, or undefined if it would repeat a position. @param {HandGame} game @param {string} letter */
function afterLetter(game, letter) {
  const to = positionAfter(positionOf(game), game.commands.findIndex((letters) => letters.includes(letter)));
  if (!fitTestOf(game)(to)) return afterLock(game, letter);
  const turns = game.units[game.order[game.locks.length]].length;
  const held = [...trailOf(game), ...(game.locks.length ? [] : game.held.map(([x, y, turn]) => ({ x, y, turn })))];
  const repeats = held.some(({ x, y, turn }) => x === to.x && y === to.y && (turn - to.turn) % turns === 0);
  return repeats ? undefined : { ...game, letters: game.letters + letter };
}

/** South-east from an even row and south-west from an odd one is straight down. @param {Position} at */
const downFrom = (at) => (at.y & 1 ? SOUTH_WEST : SOUTH_EAST);

/** Returns the game after the unit has gone straight down and locked. @param {HandGame} game */
function afterDrop(game) {
  const fits = fitTestOf(game);
  let letters = "";
  for (let at = positionOf(game); fits(at); at = positionAfter(at, downFrom(at))) letters += game.commands[downFrom(at)][0];
  return afterLock(game, letters);
}

/** Makes a move only if it is legal, so that Go accepts the text. @param {HandGame} opening @param {Playing} ui @param {(game: HandGame) => HandGame | undefined} move */
function play(opening, ui, move) {
  const game = ui.game ?? opening;
  if (isOver(game)) return;
  const next = move(game);
  ui.refusal = next ? "" : "Not allowed: the unit has been there.";
  if (!next) return;
  (ui.earlier ??= []).push({ ...game }); // a copy, so that what was worked out about the game need not be kept
  ui.game = next;
}

/** @param {HandGame} game */
function statusOf(game) {
  const locked = game.locked + game.locks.length;
  if (!isOver(game)) return `Unit ${inFull(locked + 1)} of ${inFull(game.length)}`;
  if (locked === game.length) return "The game is over: all units have locked.";
  return game.isBlocked ? "The game is over: no unit can enter." : "To go on, type this text in a cell.";
}

/** @type {Drawer} */
export const hexHandDrawer = {
  caption: () => "",
  text: (opening, ui) => `var typed = "${(ui.game ?? opening).letters}"`,

  /** @param {HandGame} opening @param {Playing} ui */
  draw(opening, _, theme, ui) {
    const game = ui.game ?? opening;
    const { shapes, width, height, description } = hexGameShapes(game, game.letters.length, theme, ui.width);
    const lines = wrapped(ui.refusal || statusOf(game), 13, width - 4);
    const status = lines.map((line, i) => svgText(4, height + 12 + 17 * i, line, ui.refusal ? PALETTE[5] : theme.faint));
    return svgOf(width, height + 17 * lines.length + 2, description, `<g>${shapes}</g><g data-status="">${status.join("")}</g>`);
  },

  /** @param {HandGame} opening */
  tools(opening) {
    /** @returns {Tool["use"]} */
    const typing = (/** @type {string} */ letter) => (ui) => play(opening, ui, (game) => afterLetter(game, letter));
    const commandTool = (/** @type {number} */ command, /** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ key) =>
      ({ name, label, keys: [key], use: typing(opening.commands[command][0]) });
    return [
      commandTool(WEST, "West", "←", "ArrowLeft"),
      commandTool(SOUTH_WEST, "South-west", "↙", "Shift+ArrowLeft"),
      commandTool(SOUTH_EAST, "South-east", "↘", "Shift+ArrowRight"),
      commandTool(EAST, "East", "→", "ArrowRight"),
      commandTool(CLOCKWISE, "Clockwise", "↻", "ArrowUp"),
      commandTool(COUNTER_CLOCKWISE, "Counter-clockwise", "↺", "Shift+ArrowUp"),
      { name: "", keys: ["ArrowDown"], use: (ui) => play(opening, ui, (game) => afterLetter(game, game.commands[downFrom(positionOf(game))][0])) },
      { name: "Drop", label: "Drop", keys: ["Enter"], use: (ui) => play(opening, ui, afterDrop) },
      { name: "Undo", label: "Undo", keys: ["Backspace"], use: (ui) => void Object.assign(ui, { game: ui.earlier?.pop(), refusal: "" }) },
      ...[...opening.commands.join("")].map((letter) => ({ name: "", keys: [letter, letter.toUpperCase()], use: typing(letter) })),
    ];
  },
};
