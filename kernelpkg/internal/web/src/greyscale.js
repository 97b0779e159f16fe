// Tells series apart where colour does not, as in print: curves by their marks, and bars and areas by their hatching.

const MARKS = [
  "circle", "rect", "triangle", "diamond", "emptyCircle", "emptyRect", "emptyTriangle", "emptyDiamond",
  "path://M0 0H10L5 10Z", // a triangle on its point
  "path://M4 0H6V4H10V6H6V10H4V6H0V4H4Z", // a plus
  "path://M0 0H10L0 10H10Z", // an hourglass
  "path://M0 0L10 5L0 10Z", // triangles that point right and left
  "path://M10 0L0 5L10 10Z",
  "path://M0 0V10L10 0V10Z", // a bow tie
];
const MARKS_ON_A_CURVE = 6;

const stripes = (/** @type {number} */ eighths, /** @type {number} */ gap) => ({ dashArrayX: [1, 0], dashArrayY: [2, gap], rotation: (eighths * Math.PI) / 4 });
const dots = (/** @type {string} */ symbol, /** @type {number} */ size) => ({ symbol, dashArrayX: [[size, size], [0, size, size, 0]], dashArrayY: [size, 1] });
const HATCHINGS = [undefined, stripes(1, 4), dots("circle", 3), stripes(-1, 4), stripes(0, 3), dots("rect", 5), stripes(2, 3), stripes(1, 9), dots("triangle", 6), stripes(-1, 9), stripes(0, 9)];

/** Groups series by their entry in the legend. @param {any[]} series @returns {any[][]} */
function byName(series) {
  const groups = new Map();
  for (const one of series) groups.set(one.name, [...(groups.get(one.name) ?? []), one]);
  return [...groups.values()];
}

/** @param {any} curve */
const hasGaps = (curve) => curve.data?.some((/** @type {any} */ item) => item?.value?.[1] === "-");

/** Gives a curve a few marks, and one at each point that no line reaches. Those of each curve start a little later, so that they do not pile up. @param {any} curve @param {number} phase from 0 to 1 */
function markSparsely(curve, phase) {
  const all = (curve.data ?? []).map((/** @type {any} */ item) => item?.value ?? item);
  const isDrawn = (/** @type {any} */ point) => Number.isFinite(point?.[0]) && Number.isFinite(point[1]);
  const points = all.filter(isDrawn);
  const spread = Array.from({ length: MARKS_ON_A_CURVE }, (_, i) => points[Math.floor(((i + phase) / MARKS_ON_A_CURVE) * points.length)]);
  const lone = all.filter((/** @type {any} */ _, /** @type {number} */ i) => !isDrawn(all[i + 1]) && !isDrawn(all[i - 1]));
  const data = [...new Set([...spread, ...lone])].filter(isDrawn).map((coord) => ({ coord }));
  curve.showSymbol = false;
  curve.markPoint ??= { symbol: curve.symbol, symbolSize: 8, silent: true, label: { show: false }, data };
}

/** Makes an entry of the legend look like its series: an area as a patch, and a curve without marks as a bare line. @param {any} series */
function legendEntry({ name, type, areaStyle, symbol }) {
  if (type === "line" && areaStyle) return { name, icon: "roundRect", itemStyle: { opacity: areaStyle.opacity } };
  return type === "line" && symbol === "none" ? { name, itemStyle: { opacity: 0 } } : name;
}

/** @param {any} option @param {string} paper the colour of the hatching @param {number} mostMarks */
export function tellApartInGrey({ series, legend }, paper, mostMarks) {
  const isFilled = (/** @type {any} */ one) => one.type === "bar" || one.type === "heatmap" || (one.type === "line" && one.areaStyle);
  byName(series.filter(isFilled)).forEach((group, i) => {
    const hatching = HATCHINGS[i % HATCHINGS.length];
    for (const one of hatching ? group : []) one.itemStyle = { decal: { ...hatching, color: paper }, ...one.itemStyle };
  });

  // A dotted line is there only for comparison, and is told apart by its dots.
  const marked = byName(series.filter((/** @type {any} */ one) => /^(line|scatter)$/.test(one.type) && !isFilled(one) && one.lineStyle?.type !== "dotted"));
  const used = new Set();
  marked.forEach((group, i) => {
    const own = group[0].symbol ?? (group[0].type === "scatter" ? "circle" : "emptyCircle");
    const mark = own !== "none" && !used.has(own) ? own : MARKS.find((one) => !used.has(one)) ?? MARKS[i % MARKS.length];
    used.add(mark);
    for (const one of marked.length > 1 || group.some(hasGaps) ? group : []) {
      const marks = (one.data ?? []).filter((/** @type {any} */ item) => item?.symbol !== "none").length;
      const needsFew = one.symbol === "none" || one.showSymbol === false || (one.type === "line" && marks > mostMarks);
      one.symbol = mark;
      if (needsFew) markSparsely(one, (i + 0.5) / marked.length);
    }
  });
  if (legend && !series.some((/** @type {any} */ one) => /^(pie|funnel|radar|graph|themeRiver)$/.test(one.type))) {
    legend.data ??= byName(series).map(([first]) => first).filter((first) => first.name).map(legendEntry);
  }
}
