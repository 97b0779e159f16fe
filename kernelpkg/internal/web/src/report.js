// Brings a page's outputs to life. Each holds its still, and its spec in an attribute.
import { render } from "./render.js";

for (const host of document.querySelectorAll("div[data-spec]")) {
  const element = /** @type {HTMLElement} */ (host);
  render(element, element.dataset.spec ?? "", async () => /** @type {any} */ (window).echarts, async (name) => /** @type {any} */ (window)[name]);
}
