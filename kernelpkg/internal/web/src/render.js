import { mountChart } from "./chart.js";
import { specHTML } from "./markup.js";
import { mountPicture } from "./player.js";
import { mountTable } from "./table.js";
import { followTheme } from "./theme.js";

/**
 * Draws a spec in an element.
 * @param {HTMLElement} host @param {string} json
 * @param {() => Promise<ECharts>} loadECharts called only if there is a chart
 * @param {LoadLibrary} loadLibrary called only if a picture names one
 * @returns {Promise<() => void>} a function that releases it
 */
export async function render(host, json, loadECharts, loadLibrary) {
  if (!document.getElementById("pl-style")) {
    document.head.append(Object.assign(document.createElement("style"), { id: "pl-style", textContent: STYLE }));
  }
  /** @type {((box: HTMLElement) => Mounted | Promise<Mounted>)[]} */
  const mounts = [];
  const root = Object.assign(document.createElement("div"), { className: "pl" });
  try {
    root.innerHTML = specHTML(JSON.parse(json), {
      picture: (picture) => `<div class="pl-picture" data-slot="${mounts.push((box) => mountPicture(box, picture, loadLibrary)) - 1}"></div>`,
      chart: (chart) => `<div class="pl-chart" data-slot="${mounts.push(async (box) => mountChart(box, chart, await loadECharts())) - 1}"></div>`,
    });
    host.replaceChildren(root);
    const tables = [...root.querySelectorAll(".pl-table > table")].map((table) => mountTable(/** @type {HTMLTableElement} */ (table)));
    const parts = await Promise.all(mounts.map((mount, i) => mount(/** @type {HTMLElement} */ (root.querySelector(`[data-slot="${i}"]`)))));
    parts.push(...tables);
    const stop = followTheme((theme) => {
      for (const [name, color] of Object.entries(theme)) root.style.setProperty(`--pl-${name}`, String(color));
      root.style.colorScheme = theme.dark ? "dark" : "light";
      root.classList.toggle("pl-printed", Boolean(theme.print));
      for (const part of parts) part.paint(theme);
    });
    return () => {
      stop();
      for (const part of parts) part.dispose?.();
    };
  } catch (error) {
    host.textContent = `Cannot draw this: ${error}`;
    return () => {};
  }
}
