/** Makes any text safe inside HTML or SVG. @param {unknown} text */
export function escapeText(text) {
  return String(text).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

/** Writes 1234567 as 1,234,567 and 0.123456 as 0.1235. @param {unknown} value */
export function inFull(value) {
  if (typeof value !== "number") return String(value ?? "");
  if (Number.isFinite(value) && Math.abs(value) > Number.MAX_SAFE_INTEGER) return withExponent(value, 6); // its last digits are not known
  if (value && Math.abs(value) < 1e-6) return withExponent(value, 4);
  const digits = Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 };
  return value.toLocaleString("en-US", digits);
}

/** Writes 1.2e+30. @param {number} value @param {number} digits */
const withExponent = (value, digits) => Number(value.toPrecision(digits)).toExponential();

/** Writes 1200000 as 1.2M. @param {number} value */
export function inBrief(value) {
  if (Math.abs(value) >= 1e18) return withExponent(value, 3);
  const units = ["", "k", "M", "G", "T", "P"];
  const power = Math.min(Math.floor(Math.log10(Math.max(Math.abs(value), 1)) / 3 + 1e-9), units.length - 1);
  return Number((value / 1000 ** power).toPrecision(3)) + units[power];
}

/** Writes a tick briefly, but with all of its digits, so that no two look alike. @param {number} tick */
export function tickLabel(tick) {
  const brief = inBrief(tick);
  const power = Math.max("kMGTP".indexOf(brief.slice(-1)) + 1, 0);
  if (Math.abs(tick) >= 1e18) return brief;
  const number = Number((tick / 1000 ** power).toPrecision(9));
  return (number && Math.abs(number) < 1e-4 ? number.toExponential() : number) + (power ? brief.slice(-1) : "");
}
