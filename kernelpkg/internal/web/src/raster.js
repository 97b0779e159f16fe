// Draws a rectangle of coloured cells, for the pictures of automata.

const ROUND_FROM = 9; // cells this large are drawn apart from one another
const SHAPES_UP_TO = 20_000; // more cells than this are a bitmap

let addressOf = bmpAddress;

/** Replaces the way in which a bitmap becomes an image's address. Node has a compressor, and a PDF cannot hold a BMP. @param {(bitmap: Bitmap) => string} encode */
export function encodeBitmapsBy(encode) {
  addressOf = encode;
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
}

/** The side of a cell on screen. @param {number} width @param {number} height @param {number} side */
export function cellPitch(width, height, side) {
  const pitch = side / Math.max(width, height, 1);
  return pitch < 2 ? pitch : Math.min(Math.floor(pitch), 30);
}

/**
 * @param {ArrayLike<number>} cells for each, row by row, its place in colors
 * @param {number} width @param {number} height @param {number} pitch
 * @param {string[]} colors up to 16; the first is the background
 */
export function rasterShapes(cells, width, height, pitch, colors) {
  const ground = `<rect width="${width * pitch}" height="${height * pitch}" fill="${colors[0]}"/>`;
  if (cells.length > SHAPES_UP_TO) {
    return `${ground}<image width="${width * pitch}" height="${height * pitch}" style="image-rendering:${pitch < 2 ? "auto" : "pixelated"}"`
      + ` href="${addressOf({ pixels: new Uint8Array(cells), width, height, palette: colors })}"/>`;
  }
  const paths = colors.map(() => "");
  const apart = pitch >= ROUND_FROM;
  for (let y = 0; y < height; y++) {
    for (let x = 0, run = 1; x < width; x += run) {
      const color = cells[y * width + x];
      for (run = 1; !apart && x + run < width && cells[y * width + x + run] === color; run++);
      if (color) paths[color] += apart ? `M${x + 0.25} ${y + 0.25}h.5v.5h-.5z` : `M${x} ${y + 0.5}h${run}`;
    }
  }
  const style = apart ? 'stroke-width=".36" stroke-linejoin="round"' : 'shape-rendering="crispEdges"';
  return ground + paths.map((d, i) => `<path transform="scale(${pitch})" d="${d}" fill="${colors[i]}" stroke="${colors[i]}" ${style}/>`).join("");
}

/**
 * A BMP file of four bits a pixel, which needs no canvas and no compressor.
 * @param {Bitmap} bitmap
 */
function bmpAddress({ pixels: cells, width, height, palette: colors }) {
  const [start, rowBytes] = [14 + 40 + 16 * 4, 4 * Math.ceil(width / 8)];
  const bytes = new Uint8Array(start + rowBytes * height);
  const fields = [bytes.length, 0, start, 40, width, height, 1 | (4 << 16), 0, 0, 0, 0, 16, 0, ...colors.map((color) => parseInt(color.slice(1), 16))];
  bytes.set([0x42, 0x4d]);
  fields.forEach((field, i) => new DataView(bytes.buffer).setUint32(2 + 4 * i, field, true));
  for (let y = 0; y < height; y++) {
    const row = start + (height - 1 - y) * rowBytes;
    for (let x = 0; x < width; x++) bytes[row + (x >> 1)] |= cells[y * width + x] << (x & 1 ? 0 : 4);
  }
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return `data:image/bmp;base64,${btoa(text)}`;
}

/** The index of the cell under the pointer, or -1. @param {{ x: number, y: number }} at @param {number} width @param {number} height @param {number} pitch */
export function cellUnder(at, width, height, pitch) {
  const [x, y] = [Math.floor(at.x / pitch), Math.floor(at.y / pitch)];
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}
