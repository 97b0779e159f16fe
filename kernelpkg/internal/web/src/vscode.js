// The VS Code extension: a module that the editor loads into the frame of a notebook's outputs.
import { render } from "./render.js";

/** @param {string} name */
const loadLibrary = (name) => import(new URL(`${name}.js`, import.meta.url).href);

/** What releases each output, by its id. @type {Map<string, Promise<() => void>>} */
const drawn = new Map();

/** @param {string} id */
function release(id) {
  drawn.get(id)?.then((release) => release());
  drawn.delete(id);
}

/** @param {{ workspace: { isTrusted: boolean } }} editor */
export const activate = (editor) => ({
  /** @param {{ id: string, text: () => string }} output @param {HTMLElement} element */
  async renderOutputItem(output, element) {
    release(output.id);
    if (!editor.workspace.isTrusted) { // the extension is then off, unless a setting overrules that
      element.textContent = "Trust this folder to see its charts and players, which may hold code.";
      return;
    }
    drawn.set(output.id, render(element, output.text(), () => loadLibrary("echarts"), (name) => loadLibrary(name).catch(() => undefined)));
    await drawn.get(output.id);
  },

  /** @param {string} [id] without one, all outputs go */
  disposeOutputItem(id) {
    for (const each of id === undefined ? [...drawn.keys()] : [id]) release(each);
  },
});
