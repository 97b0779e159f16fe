// The JupyterLab extension. It speaks webpack's module federation by hand, so it needs no webpack.
import { helpPlugin } from "./help.js";
import { render } from "./render.js";

const MIME = "application/vnd.puzzlelab.v1+json";
const address = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const folder = address.replace(/[^/]*$/, "");
/** The hash in this script's name, which changes with the reference too. */
const version = address.split(".").at(-2);
/** @type {Promise<ECharts>} Loading begins now, so that the first chart does not wait. */
const library = import(`${folder}echarts.js`);

/** @param {any} Widget Lumino's */
function extension(Widget) {
  class Output extends Widget {
    json = "";

    /** @param {{ data: Record<string, unknown> }} model */
    async renderModel(model) {
      const spec = model.data[MIME];
      const json = typeof spec === "string" ? spec : JSON.stringify(spec); // VS Code saves it as an object
      if (json === this.json) return; // only the still picture has arrived
      this.json = json;
      this.release();
      await (this.drawn = render(this.node, this.json, () => library, (name) => import(`${folder}${name}.js`).catch(() => undefined)));
    }

    release() {
      this.drawn?.then((release) => release());
    }

    dispose() {
      this.release();
      super.dispose();
    }
  }
  // Not safe: a chart's options may hold code, so an untrusted notebook gets the still.
  const rendererFactory = { safe: false, mimeTypes: [MIME], createRenderer: () => new Output() };
  return { id: "puzzlelab:renderer", rank: 0, dataType: "json", rendererFactory };
}

/** @type {any} */
let sharedModules;
/** Loads one of JupyterLab's own modules. @param {string} name */
const load = async (name) => (await /** @type {any} */ (Object.values(sharedModules[name])[0]).get())();

(/** @type {any} */ (window)._JUPYTERLAB ??= {}).puzzlelab = {
  init: (/** @type {any} */ scope) => void (sharedModules = scope),
  /** @param {string} part */
  async get(part) {
    const plugin = part === "./extension" ? await helpPlugin(load, `${folder}reference.html?v=${version}`) : extension((await load("@lumino/widgets")).Widget);
    return () => ({ __esModule: true, default: plugin });
  },
};
