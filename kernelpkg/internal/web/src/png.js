// Writes bitmaps as PNG files with a palette. It runs only in Node.

/** @param {string} type @param {Uint8Array} data */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const [length, checksum] = [Buffer.alloc(4), Buffer.alloc(4)];
  const zipped = require("node:zlib").gzipSync(body, { level: 0 }); // which ends with the same checksum, and its length
  length.writeUInt32BE(data.length);
  checksum.writeUInt32BE(zipped.readUInt32LE(zipped.length - 8));
  return Buffer.concat([length, body, checksum]);
}

/** @param {Bitmap} bitmap */
export function pngOf({ pixels, width, height, palette }) {
  const bits = palette.length <= 16 ? 4 : 8; // to a pixel
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, bits, 3, 0, 0, 0]); // 3 means a palette
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const rowBytes = 1 + Math.ceil((width * bits) / 8); // each begins with 0, for no filter
  const rows = Buffer.alloc(rowBytes * height);
  for (let y = 0; y < height; y++) {
    const [row, start] = [pixels.subarray(y * width, (y + 1) * width), y * rowBytes + 1];
    if (bits === 8) rows.set(row, start);
    else for (let x = 0; x < width; x++) rows[start + (x >> 1)] |= row[x] << (x & 1 ? 0 : 4);
  }
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", header), chunk("PLTE", Buffer.from(palette.join("").replaceAll("#", ""), "hex")),
    chunk("IDAT", require("node:zlib").deflateSync(rows, { level: 9 })), chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Notes in a PNG file how many dots go to an inch, so that LaTeX and word processors give it its size. @param {Buffer} png @param {number} dpi */
export function withDPI(png, dpi) {
  const afterHeader = 33;
  const density = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1]); // across and down, in dots to a metre
  for (const at of [0, 4]) density.writeUInt32BE(Math.round(dpi / 0.0254), at);
  return Buffer.concat([png.subarray(0, afterHeader), chunk("pHYs", density), png.subarray(afterHeader)]);
}

/** @param {Bitmap} bitmap */
export const pngAddress = (bitmap) => `data:image/png;base64,${pngOf(bitmap).toString("base64")}`;

/** @type {Bitmapper} */
export const pngBitmapper = {
  density: 1,
  draw: (bitmap, width, height) => `<image width="${width}" height="${height}" style="image-rendering:pixelated" href="${pngAddress(bitmap)}"/>`,
};
