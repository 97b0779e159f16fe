// Runs the scripts and event listeners that a go-echarts chart carries.

/**
 * Runs each script as go-echarts' own page would. Package output has given the chart and its options these names in them.
 * @param {string[]} scripts @param {ECharts} echarts @param {import("echarts").ECharts} chart @param {any} option
 * @returns {() => void} a function that stops the timers that they started
 */
export function runScripts(scripts, echarts, chart, option) {
  /** @type {any[]} */
  const timers = [];
  const noting = (/** @type {Function} */ start) => (/** @type {any[]} */ ...args) => timers[timers.push(start(...args)) - 1];
  const stop = () => timers.forEach((timer) => clearTimeout(timer));
  try {
    const run = new Function("echarts", "goecharts_chart", "option_chart", "setInterval", "setTimeout", scripts.join("\n;"));
    run(echarts, chart, option, noting(setInterval), noting(setTimeout));
  } catch (error) {
    stop();
    throw new Error(`a script or an event listener of the chart has a mistake (${error})`, { cause: error });
  }
  return stop;
}
