// Reads data that Go has packed. Go's side is internal/display/packed.go.

export const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** @typedef {{ plain?: any, deflated?: string }} Packed */

/** @param {Packed} packed @returns {Promise<any>} */
export async function unpack(packed) {
  if (packed.deflated === undefined) return packed.plain;
  return new Response(new Blob([fromBase64(packed.deflated)]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/** Returns the numbers of a display.Ints. @param {string} text */
export function intsOf(text) {
  const digits = new Uint8Array(128);
  for (let i = 0; i < BASE64.length; i++) digits[BASE64.charCodeAt(i)] = i;
  const numbers = new Int32Array(text.length);
  let count = 0;
  for (let i = 0, bits = 0, shift = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)];
    bits |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    numbers[count++] = bits & 1 ? -(bits >> 1) : bits >> 1;
    bits = shift = 0;
  }
  return numbers.subarray(0, count);
}
