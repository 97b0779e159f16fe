// Reads the quadtrees of a film of grids. Go's side is solvers/automata/internal/film, which describes the bytes.
import { fromBase64 } from "./packed.js";

/** @typedef {import("./marks.js").Box} Box */
/** @typedef {import("./cellpaint.js").Window} Window */

export const BLOCK_LEVEL = 3;
const [BLOCK_TAG, NEARBY] = [16, 64];

/** @param {number} bits */
function countBits(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/** The squares that all frames share. Each is known by its number, and 0 is empty. */
export class Squares {
  /** @param {string} text */
  constructor(text) {
    const bytes = fromBase64(text);
    /** @type {(Uint8Array | undefined)[]} For a block, the states of its 8x8 dots. */
    this.blocks = [undefined];
    this.quarters = [0, 0, 0, 0];
    this.levels = [0];
    this.alive = [0];
    /** The state of one of the live dots, from the fullest quarter. */
    this.states = [0];
    /** The left, top, right and bottom of the live dots, from the square's own corner. */
    this.bounds = [0, 0, 0, 0];
    /** @type {Set<number>} */
    this.statesSeen = new Set();
    /** @type {Map<number, number>} */
    this.differences = new Map();
    for (let at = 0; at < bytes.length;) at = bytes[at] > BLOCK_TAG ? this.readBlock(bytes, at) : this.readNode(bytes, at);
  }

  /** Returns where the next square begins. @param {Uint8Array} bytes @param {number} at */
  readBlock(bytes, at) {
    const dots = new Uint8Array(64);
    for (let plane = 0, planes = bytes[at++] - BLOCK_TAG; plane < planes; plane++) {
      for (let y = 0, rows = bytes[at++]; rows; y++, rows >>= 1) {
        for (let dot = 8 * y, row = rows & 1 ? bytes[at++] : 0; row; dot++, row >>= 1) dots[dot] |= (row & 1) << plane;
      }
    }
    let [alive, state, columns, rows] = [0, 0, 0, 0];
    for (let dot = 0; dot < 64; dot++) {
      if (!dots[dot]) continue;
      if (dots[dot] !== state) this.statesSeen.add((state = dots[dot]));
      alive++;
      columns |= 1 << (dot & 7);
      rows |= 1 << (dot >> 3);
    }
    this.quarters.push(0, 0, 0, 0);
    this.bounds.push(31 - Math.clz32(columns & -columns), 31 - Math.clz32(rows & -rows), 32 - Math.clz32(columns), 32 - Math.clz32(rows));
    this.note(dots, BLOCK_LEVEL, alive, state);
    return at;
  }

  /** Returns where the next square begins. @param {Uint8Array} bytes @param {number} at */
  readNode(bytes, at) {
    const [mask, number, { bounds }] = [bytes[at++], this.levels.length, this];
    let [alive, fullest, left, top, right, bottom] = [0, 0, Infinity, Infinity, 0, 0];
    for (let place = 0; place < 4; place++) {
      let code = 0;
      for (let scale = 1, more = (mask >> place) & 1; more; scale *= 128) {
        code += (bytes[at] & 127) * scale;
        more = bytes[at++] >> 7;
      }
      const quarter = code && (code < NEARBY ? number - code : code - NEARBY);
      this.quarters.push(quarter);
      if (!quarter) continue;
      const side = 2 ** this.levels[quarter];
      const [x, y] = [(place & 1) * side, (place >> 1) * side];
      left = Math.min(left, x + bounds[4 * quarter]);
      top = Math.min(top, y + bounds[4 * quarter + 1]);
      right = Math.max(right, x + bounds[4 * quarter + 2]);
      bottom = Math.max(bottom, y + bounds[4 * quarter + 3]);
      alive += this.alive[quarter];
      if (this.alive[quarter] > this.alive[fullest]) fullest = quarter;
    }
    bounds.push(left, top, right, bottom);
    this.note(undefined, this.levels[fullest] + 1, alive, this.states[fullest]);
    return at;
  }

  /** @param {Uint8Array | undefined} dots @param {number} level @param {number} alive @param {number} state */
  note(dots, level, alive, state) {
    this.blocks.push(dots);
    this.levels.push(level);
    this.alive.push(alive);
    this.states.push(state);
  }

  /** Returns the least box around the live dots of a square that has its corner at some place. @param {number} square @param {number} x @param {number} y @returns {Box} */
  boxOf(square, x, y) {
    const [left, top, right, bottom] = this.bounds.slice(4 * square, 4 * square + 4);
    return { x: x + left, y: y + top, width: right - left, height: bottom - top };
  }

  /** Returns in how many dots two squares of one level differ. @param {number} a @param {number} b @returns {number} */
  difference(a, b) {
    if (a === b || !a || !b) return a === b ? 0 : this.alive[a || b];
    const key = a * this.levels.length + b;
    let count = this.differences.get(key) ?? 0;
    if (count) return count;
    const [ours, theirs] = [this.blocks[a], this.blocks[b]];
    if (ours && theirs) for (let dot = 0; dot < 64; dot++) count += Number(ours[dot] !== theirs[dot]);
    else for (let place = 0; place < 4; place++) count += this.difference(this.quarters[4 * a + place], this.quarters[4 * b + place]);
    this.differences.set(key, count);
    return count;
  }

  /**
   * Returns a sample for each square of 2^level dots in a window, which counts such squares from the root's middle.
   * Two samples are equal if the same dots are alive, and aliveIn and stateIn read them.
   * @param {number} root @param {number} level @param {Window} window
   */
  sample(root, level, { left, top, columns, rows }) {
    const samples = new Int32Array(columns * rows);
    const scale = 2 ** -level;
    /** @param {number} square @param {number} x @param {number} y its corner, in samples from the window's */
    const visit = (square, x, y) => {
      const side = 2 ** this.levels[square] * scale;
      if (!square || x - left >= columns || y - top >= rows || x + side <= left || y + side <= top) return;
      const dots = this.blocks[square];
      if (side <= 1 && square !== root) samples[(Math.floor(y) - top) * columns + Math.floor(x) - left] = square;
      else if (dots) sampleBlock(dots, x - left, y - top);
      else for (let place = 0; place < 4; place++) visit(this.quarters[4 * square + place], x + ((place & 1) * side) / 2, y + ((place >> 1) * side) / 2);
    };
    /** A sample of less than a block has a bit for each live dot, and a state above those. @param {Uint8Array} dots @param {number} x @param {number} y */
    const sampleBlock = (dots, x, y) => {
      const within = (1 << level) - 1;
      for (let dot = 0; dot < 64; dot++) {
        if (!dots[dot]) continue;
        const column = x + ((dot & 7) >> level);
        const row = y + (dot >> (3 + level));
        if (column < 0 || row < 0 || column >= columns || row >= rows) continue;
        const at = row * columns + column;
        samples[at] = (samples[at] & 0xffff) | (1 << (4 * ((dot >> 3) & within) + (dot & within))) | (dots[dot] << 16);
      }
    };
    const half = 2 ** (this.levels[root] - 1) * scale;
    visit(root, -half, -half);
    return samples;
  }

  /** @param {number} sample @param {number} level */
  aliveIn(sample, level) {
    return level < BLOCK_LEVEL ? countBits(sample & 0xffff) : this.alive[sample];
  }

  /** @param {number} sample @param {number} level */
  stateIn(sample, level) {
    return level < BLOCK_LEVEL ? sample >> 16 : this.states[sample];
  }
}

/** Winds a film that the first release saved, either way: applying a frame's differences again takes them back. */
export class ReleasedFilm {
  /** @param {{ frames: string, width: number, height: number }} data */
  constructor(data) {
    this.bytes = fromBase64(data.frames);
    this.starts = [0];
    this.bytes.forEach((byte, i) => byte || this.starts.push(i + 1)); // only a frame's end is a zero byte
    this.buffers = [0, 1].map(() => new Uint8Array(data.width * data.height));
    this.frame = -1;
  }

  /** Returns a number for each dot: 1 if it is alive, plus 2 if it has just changed. @param {number} frame */
  seek(frame) {
    while (this.frame < frame) this.toggle(++this.frame);
    while (this.frame > frame) this.toggle(this.frame--);
    return this.buffers[frame % 2];
  }

  /** A frame is its XOR with the frame two before: a varint, 4*gap + XOR, for each dot that differs. @param {number} frame */
  toggle(frame) {
    const [bytes, buffer] = [this.bytes, this.buffers[frame % 2]];
    for (let i = this.starts[frame], dot = 0; bytes[i]; dot++) {
      let number = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        number |= (bytes[i] & 127) << shift;
        more = bytes[i++] > 127;
      }
      buffer[(dot += number >> 2)] ^= number & 3;
    }
  }
}
