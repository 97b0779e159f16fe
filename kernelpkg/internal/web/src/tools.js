// The controls that a drawer asks for beyond those of a player: buttons, choices, keys, and the pointer's zooming and panning.
import { holds, isCropped, panned, zoomed } from "./camera.js";
import { escapeText } from "./text.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

/** Writes a key as a keyboard does. @param {string} key */
const keyName = (key) => key.replace(/Arrow\w+| /, (name) => KEY_NAMES[name]);

/**
 * Adds a row of buttons and choices to a picture, and their keys. If two tools have one key, the first gets it.
 * @param {HTMLElement} box @param {Tool[]} tools @param {any} ui @param {() => void} draw
 */
export function addTools(box, tools, ui, draw) {
  const row = Object.assign(document.createElement("div"), { className: "pl-buttons pl-tools" });
  /** @type {Map<string, () => void>} */
  const keys = new Map();
  for (const tool of tools) {
    const use = (choice = 0) => (tool.use(ui, choice), draw());
    const key = tool.keys?.find((own) => !keys.has(own));
    const names = `aria-label="${escapeText(tool.name)}" title="${escapeText(tool.name)}${key ? ` (${escapeText(keyName(key))})` : ""}"`;
    let press = () => use();
    if (tool.options) {
      row.insertAdjacentHTML("beforeend", `<select ${names}>${tool.options.map((option) => `<option>${escapeText(option)}</option>`).join("")}</select>`);
      const select = /** @type {HTMLSelectElement} */ (row.lastElementChild);
      select.selectedIndex = tool.chosen ?? 0;
      select.onchange = () => use(select.selectedIndex);
      press = () => use((select.selectedIndex = (select.selectedIndex + 1) % select.length));
    } else if (tool.label) {
      row.insertAdjacentHTML("beforeend", `<button type="button" ${names}>${escapeText(tool.label)}</button>`);
      /** @type {HTMLElement} */ (row.lastElementChild).onclick = press;
    }
    for (const own of tool.keys ?? []) if (!keys.has(own)) keys.set(own, press);
  }
  if (row.childElementCount) box.append(row);
  const hints = tools.filter((tool) => tool.name && tool.keys && !tool.label && !tool.options)
    .map((tool) => `<span><kbd>${escapeText(keyName(tool.keys?.[0] ?? ""))}</kbd> ${escapeText(tool.name.toLowerCase())}</span>`);
  if (hints.length) box.insertAdjacentHTML("beforeend", `<div class="pl-keys">${hints.join(" ")}</div>`);
  takeKeys(box, keys);
}

/** Makes a picture answer some keys while it has the focus. A control keeps those that work it. @param {HTMLElement} box @param {Map<string, () => void>} keys */
export function takeKeys(box, keys) {
  box.tabIndex = 0;
  box.role = "group";
  box.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the keys
  box.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const action = keys.get(event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key);
    const isOwn = target.matches("select, textarea") || (target.matches("button") && [" ", "Enter"].includes(event.key));
    if (!action || isOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}

const FINGER_TREMOR = 8; // pixels that a finger may move and still be at rest

/**
 * A drag pans, unless the drawer takes it, and two fingers zoom. The wheel zooms with Ctrl held, as in a pinch on a touchpad, or once the picture has the focus; until then it scrolls the page.
 * @param {HTMLElement} stage @param {import("./camera.js").Viewing} ui @param {(event: MouseEvent) => Pointer} pointerOf
 * @param {() => void} draw @param {(pointer: Pointer, isFirst: boolean) => void} [drag]
 */
export function addGestures(stage, ui, pointerOf, draw, drag) {
  const portUnder = (/** @type {MouseEvent} */ event) => ui.ports?.find((port) => holds(port, pointerOf(event)));
  stage.addEventListener("wheel", (event) => {
    const port = portUnder(event);
    if (!port || !(event.ctrlKey || stage.parentElement?.matches(":focus-within")) || (event.deltaY > 0 && !event.ctrlKey && !isCropped(port))) return;
    event.preventDefault();
    ui.camera = zoomed(port, Math.exp(-Math.max(-50, Math.min(50, event.deltaY * (event.deltaMode ? 16 : 1))) / 120), pointerOf(event));
    draw();
  }, { passive: false });
  /** @type {Map<number, Pointer>} Where each pointer that is down now is. */
  const pointers = new Map();
  /** @type {{ port: import("./camera.js").Port, from: Pointer, id: number, isTaken?: boolean } | undefined} */
  let dragging;
  /** Gives the drawer the start of the drag, once. A finger may be the first of a pinch, so its drag starts only when it moves away or lifts. */
  const startDrag = () => {
    if (!drag || !dragging || dragging.isTaken) return;
    dragging.isTaken = true;
    drag(dragging.from, true);
    draw();
  };
  stage.addEventListener("pointerdown", (event) => {
    const port = portUnder(event);
    if (!port || event.button || !(drag || isCropped(port) || event.pointerType === "touch")) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointerOf(event));
    dragging = pointers.size === 1 && (drag || isCropped(port)) ? { port, from: pointerOf(event), id: event.pointerId } : undefined;
    if (event.pointerType !== "touch") startDrag();
  });
  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointerOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    const port = other && ui.ports?.find((each) => holds(each, other));
    if (port) ui.camera = zoomed(port, distance(to, other) / distance(from, other), other); // a pinch, about the finger that has not moved
    else if (dragging?.id !== event.pointerId) return;
    else if (!drag) ui.camera = panned(dragging.port, to.x - dragging.from.x, to.y - dragging.from.y);
    else if (dragging.isTaken || distance(to, dragging.from) > FINGER_TREMOR) (startDrag(), drag(to, false));
    draw();
  });
  stage.addEventListener("pointerup", (event) => pointers.has(event.pointerId) && startDrag());
  for (const end of ["pointerup", "pointercancel"]) stage.addEventListener(end, (event) => pointers.delete(/** @type {PointerEvent} */ (event).pointerId));
}

const distance = (/** @type {Pointer} */ a, /** @type {Pointer} */ b) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
