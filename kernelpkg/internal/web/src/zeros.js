// A log axis has no place for 0. If a chart starts the axis below all its other values, the zeros are drawn there.
import { inFull } from "./text.js";

/**
 * Returns where the values on one axis are: each as a list of numbers and a place in it.
 * @param {any[]} allSeries @param {number} dimension 0 for x, and 1 for y
 * @returns {[number[], number][]}
 */
function placesOn(allSeries, dimension) {
  return allSeries.flatMap((series) => (series.data ?? []).flatMap((/** @type {any} */ item) => {
    if (!Array.isArray(item?.value)) return [];
    const places = series.type === "boxplot" && dimension === 1 ? [...item.value.keys()] : [dimension];
    return places.map((place) => [item.value, place]);
  }));
}

/**
 * Moves the zeros of one axis to its start.
 * @param {any} option @param {number} dimension 0 for x, and 1 for y
 * @returns {(drawn: any) => any} the true value of one that is drawn on the axis
 */
export function placeZeros(option, dimension) {
  const axis = [option.xAxis, option.yAxis][dimension]?.[0];
  const start = axis?.type === "log" ? axis.min : undefined;
  const places = typeof start === "number" ? placesOn(option.series ?? [], dimension) : [];
  const zeros = places.filter(([values, place]) => values[place] === 0);
  if (!zeros.length || places.some(([values, place]) => values[place] > 0 && values[place] <= start)) return (drawn) => drawn;

  for (const [values, place] of zeros) values[place] = start;
  // ECharts finds a tick by way of its logarithm, so that at the start may be a little off.
  const trueValue = (/** @type {any} */ drawn) => (Math.abs(drawn / start - 1) < 1e-9 ? 0 : drawn);
  if (dimension === 1) option.tooltip.valueFormatter ??= (/** @type {any} */ drawn) => inFull(trueValue(drawn));
  return trueValue;
}
