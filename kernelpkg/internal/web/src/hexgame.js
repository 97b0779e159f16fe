// Plays the hex game. Frame n is the game after n characters. Go says which of them lock, so there are few rules here.
import { HEX_COLORS, hexagons, hexBoardShapes, hexCells, hexCenter, hexLayout, hexMembers, hexUnitShapes, toTenths } from "./hexgrid.js";
import { fitted, widthOf } from "./marks.js";
import { svgOf, svgPaper, svgText } from "./svg.js";
import { inFull } from "./text.js";

/**
 * @typedef {object} HexGame
 * @property {import("./hexgrid.js").HexBoard} board at the start
 * @property {import("./hexgrid.js").HexUnit[]} units
 * @property {number[][]} spawns x, y and turn of each
 * @property {number[]} order the number of each unit that falls
 * @property {number[]} locks the frame at which each locks
 * @property {number[]} points for moves, after each lock
 * @property {string} letters
 * @property {string[]} commands the letters of west, east, south-west, south-east, clockwise and counter-clockwise
 * @property {string} [before] the last letters of what came earlier, in which a phrase may begin
 * @property {{ text: string, first: number, each: number }[]} phrases
 * @property {number} [score] what came earlier has earned
 * @property {boolean} [path] it is one unit's path, so it ends on the lock
 */

const CHECKPOINT_BYTES = 1 << 24; // for all the boards that are kept, to replay from
const LETTER_WIDTH = 11;
const RIBBON_HEIGHT = 54;

/** Returns how many of some sorted numbers are at most a limit. @param {number[]} sorted @param {number} limit */
function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns where a command leads. @param {import("./hexgrid.js").HexPosition} position @param {number} command its place among a game's commands */
export function positionAfter({ x, y, turn }, command) {
  if (command < 2) return { x: x + 2 * command - 1, y, turn };
  if (command < 4) return { x: x + (y & 1) + command - 3, y: y + 1, turn };
  return { x, y, turn: turn + 9 - 2 * command };
}

/** Counts a position's turns from 0 to one less than a unit has. @param {import("./hexgrid.js").HexUnit} unit @param {import("./hexgrid.js").HexPosition} at */
export const withinOneRound = (unit, at) => ({ ...at, turn: ((at.turn % unit.length) + unit.length) % unit.length });

/** What is worked out once about a game, so that any frame is quick. */
class HexReplay {
  /** @param {HexGame} game */
  constructor(game) {
    this.game = game;
    this.boards = [hexCells(game.board)];
    this.every = Math.max(16, Math.ceil((game.locks.length * this.boards[0].length) / CHECKPOINT_BYTES));
    this.commands = new Map(game.commands.flatMap((letters, command) => [...letters].map((letter) => [letter, command])));
    const before = game.before ?? "";
    /** The phrases as they end: the letters from start up to end. @type {{ start: number, end: number, phrase: number, points: number }[]} */
    this.spelt = [];
    const text = before + game.letters;
    game.phrases.forEach((p, phrase) => {
      let points = p.first + p.each;
      for (let i = text.indexOf(p.text, before.length - p.text.length + 1); i >= 0; i = text.indexOf(p.text, i + 1), points = p.each) {
        this.spelt.push({ start: i - before.length, end: i - before.length + p.text.length, phrase, points });
      }
    });
    this.spelt.sort((a, b) => a.end - b.end || b.start - a.start);
    this.ends = this.spelt.map((s) => s.end);
    let sum = 0;
    this.phrasePoints = [0, ...this.spelt.map((s) => (sum += s.points))];
    /** For each letter, 1 more than the number of the longest phrase that it is in. */
    this.lit = new Uint16Array(game.letters.length);
    for (const s of this.spelt.toSorted((a, b) => a.end - a.start - (b.end - b.start))) this.lit.fill(s.phrase + 1, Math.max(s.start, 0), s.end);
  }

  /** Returns every position of a unit up to a frame, each with the index of the letter that led to it. @param {number} unit @param {number} frame */
  trail(unit, frame) {
    const { spawns, order, locks, letters } = this.game;
    const [x, y, turn] = spawns[order[unit]];
    const trail = [{ x, y, turn, letter: -1 }];
    for (let letter = locks[unit - 1] ?? 0; letter < Math.min(frame, (locks[unit] ?? Infinity) - 1); letter++) {
      const command = this.commands.get(letters[letter]);
      if (command !== undefined) trail.push({ ...positionAfter(trail[trail.length - 1], command), letter });
    }
    return trail;
  }

  /** Fills a unit's cells where it locks, and returns the rows that are then full. @param {Uint8Array} cells @param {number} unit */
  put(cells, unit) {
    const { width, height } = this.game.board;
    const [shapes, at] = [this.game.units[this.game.order[unit]], this.trail(unit, Infinity).at(-1) ?? { x: 0, y: 0, turn: 0 }];
    for (const [x, y] of hexMembers(shapes, withinOneRound(shapes, at))) cells[y * width + x] = 1;
    return Array.from({ length: height }, (_, y) => y).filter((y) => !cells.subarray(y * width, (y + 1) * width).includes(0));
  }

  /** Returns the board that a unit enters. @param {number} unit */
  boardBefore(unit) {
    const width = this.game.board.width;
    const nearest = Math.min(Math.floor(unit / this.every), this.boards.length - 1);
    const cells = this.boards[nearest].slice();
    for (let locked = nearest * this.every; locked < unit; ) {
      for (const y of this.put(cells, locked++)) cells.copyWithin(width, 0, y * width).fill(0, 0, width);
      if (locked === this.boards.length * this.every) this.boards.push(cells.slice());
    }
    return cells;
  }

  /** Returns the unit that a frame is about. At a lock that is the one that has locked, but a whole game ends on its outcome. @param {number} frame */
  unitAt(frame) {
    return countUpTo(this.game.locks, frame === this.game.letters.length && !this.game.path ? frame : frame - 1);
  }

  /** @param {number} frame */
  score(frame) {
    return (this.game.score ?? 0) + (this.game.points[countUpTo(this.game.locks, frame) - 1] ?? 0) + this.phrasePoints[countUpTo(this.ends, frame)];
  }
}

/** @type {WeakMap<HexGame, HexReplay>} */
const hexReplays = new WeakMap();

/** @param {HexGame} game */
export function hexReplayOf(game) {
  const replay = hexReplays.get(game) ?? new HexReplay(game);
  hexReplays.set(game, replay);
  return replay;
}

/** @param {number} lit */
function phraseColor(lit) {
  const colors = [2, 3, 5, 4, 6, 7, 8, 9, 10, 11]; // none that the unit or its pivot has
  return PALETTE[colors[(lit - 1) % colors.length]];
}

/**
 * Draws the pivot's way, in the colours of the phrases that it spelt, with a ring where it turned.
 * @param {HexReplay} replay @param {ReturnType<HexReplay["trail"]>} trail @param {import("./hexgrid.js").HexLayout} layout @param {Theme} theme
 */
function trailShapes(replay, trail, layout, theme) {
  /** @type {Map<number, string>} */
  const paths = new Map([[0, ""]]);
  const ring = toTenths(layout.pitch / 7);
  trail.slice(1).forEach((to, i) => {
    const [from, lit] = [trail[i], replay.lit[to.letter]];
    const start = `M${hexCenter(layout, from.x, from.y)}`;
    const stroke = to.turn === from.turn ? `L${hexCenter(layout, to.x, to.y)}` : `m${-ring} 0a${ring} ${ring} 0 1 0 0 -0.1`;
    paths.set(lit, (paths.get(lit) ?? "") + start + stroke);
  });
  const thick = Math.max(layout.pitch / 7, 1.5);
  const strokes = [...paths].map(([lit, d]) => `<path d="${d}" stroke="${lit ? phraseColor(lit) : theme.faint}" stroke-width="${toTenths(lit ? thick : thick / 2.5)}"/>`);
  return `<g fill="none" stroke-linecap="round">${strokes.join("")}</g>`;
}

/** Draws the text about a frame with its phrases lit, and below it the last one spelt. @param {HexReplay} replay @param {number} frame @param {number} top @param {number} width @param {Theme} theme */
function ribbonShapes(replay, frame, top, width, theme) {
  const { letters, phrases } = replay.game;
  const room = Math.floor((width - 8) / LETTER_WIDTH);
  const first = Math.max(Math.min(frame - Math.ceil(0.7 * room), letters.length - room), 0);
  let shapes = "";
  for (let i = first; i < Math.min(first + room, letters.length); i++) {
    const [x, lit, typed] = [4 + (i - first) * LETTER_WIDTH, replay.lit[i], i < frame];
    shapes += `<rect x="${x}" y="${top}" width="${LETTER_WIDTH}" height="24" fill="${lit ? phraseColor(lit) : "none"}" opacity="${typed ? 0.55 : 0.15}"/>`
      + svgText(x + LETTER_WIDTH / 2, top + 17, /\s/.test(letters[i]) ? "·" : letters[i], typed ? theme.text : theme.faint, "");
  }
  const last = replay.spelt[countUpTo(replay.ends, frame) - 1];
  const news = last && frame - last.end < room / 2 ? `+${last.points}  “${phrases[last.phrase].text}”` : "";
  const score = `${inFull(replay.score(frame))} points`;
  return `<g font-family="ui-monospace, Menlo, Consolas, monospace" font-size="15" text-anchor="middle" shape-rendering="crispEdges" data-letters="">${shapes}</g>`
    + `<rect x="${3 + (frame - first) * LETTER_WIDTH}" y="${top - 2}" width="2" height="28" fill="${theme.text}"/>`
    + svgText(4, top + 43, fitted(news, 13, width - 16 - widthOf(score, 14)), theme.text)
    + svgText(width - 4, top + 43, score, theme.text, 'font-size="13" font-weight="600" text-anchor="end"');
}

/** Returns the board at a frame, above the text. @param {HexGame} game @param {number} frame @param {Theme} theme @param {number} room */
export function hexGameShapes(game, frame, theme, room) {
  const replay = hexReplayOf(game);
  const snug = hexLayout(game.board, game.units, 28, room);
  const width = Math.max(snug.width, Math.min(330, room));
  const layout = { ...snug, left: snug.left + (width - snug.width) / 2 };
  const unit = replay.unitAt(frame);
  const cells = replay.boardBefore(unit);
  const full = game.locks[unit] === frame ? replay.put(cells, unit) : [];
  let shapes = svgPaper(theme) + hexBoardShapes(layout, cells, theme) + hexagons(layout, full.map((y) => [0, y, layout.columns]), HEX_COLORS.cleared, theme.paper);
  if (unit < game.order.length) {
    const trail = replay.trail(unit, frame);
    // Units differ in their number of children by turns, so that a new one appears and does not glide from the last.
    shapes += trailShapes(replay, trail, layout, theme)
      + hexUnitShapes(layout, game.units[game.order[unit]], trail[trail.length - 1], HEX_COLORS.unit, theme, "<g/>".repeat(unit % 2));
  }
  return {
    shapes: shapes + ribbonShapes(replay, frame, layout.height + 6, width, theme), width, height: layout.height + RIBBON_HEIGHT,
    description: `A game on ${game.board.width} by ${game.board.height} hexagons, ${cells.reduce((sum, cell) => sum + cell, 0)} of them full`,
  };
}

/** @type {Drawer} */
export const hexGameDrawer = {
  speed: 8,

  /** @param {HexGame} game @param {Host} ui */
  draw(game, frame, theme, ui) {
    const { shapes, width, height, description } = hexGameShapes(game, frame, theme, ui.width);
    return svgOf(width, height, description, shapes);
  },

  /** @param {HexGame} game */
  caption(game, frame) {
    const command = `command ${inFull(frame)} of ${inFull(game.letters.length)}`;
    return game.path ? command : `${command} · ${inFull(countUpTo(game.locks, frame))} locked`;
  },

  /** @param {HexGame} game */
  strides: (game) => (game.path || !game.locks.length ? undefined : { fine: "by command", coarse: "by unit", frames: game.locks }),
};
