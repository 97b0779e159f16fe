// Shows a picture and, if it has frames, plays them. It needs no kernel.
import { canvasBitmapper } from "./bitmap.js";
import { drawerOf, prepared } from "./drawers.js";
import { snapshotTool } from "./snapshot.js";
import { addGestures, addTools, takeKeys } from "./tools.js";

const SPEEDS = [1, 2, 4, 8, 16, 60, 600]; // frames a second
const LONG_SPEEDS = [6000, 30_000]; // for a picture that would take longer than a second at them
const [USUAL_WIDTH, WIDEST] = [820, 1100]; // the room that a drawer is given: while the page is hidden, and at most
const SCREEN_RATE = 60; // a faster speed skips frames
const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L5.5 8z",
  back: "M10.5 3 5.5 8l5 5 1.4-1.4L8.3 8l3.6-3.6z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5.5 3l5 5-5 5-1.4-1.4L7.7 8 4.1 4.4z",
  last: "M11 3h2v10h-2zM3 3v10l7.5-5z",
};

/** @param {keyof ICONS} action @param {string} title */
function buttonHTML(action, title) {
  return `<button type="button" data-action="${action}" title="${title}" aria-label="${title}">`
    + `<svg viewBox="0 0 16 16"><path d="${ICONS[action]}"/></svg></button>`;
}

/** @param {number} last @param {number} start @param {number} speed @param {Strides} [strides] */
function controlsHTML(last, start, speed, strides) {
  return `<input type="range" min="0" max="${last}" value="${start}" aria-label="Position"><div class="pl-buttons">`
    + buttonHTML("first", "To the start (Home)") + buttonHTML("back", "Step back (left arrow)")
    + buttonHTML("play", "Play or pause (space)")
    + buttonHTML("forward", "Step (right arrow)") + buttonHTML("last", "To the end (End)")
    + `<select aria-label="Speed">${[...SPEEDS, ...LONG_SPEEDS.filter((n) => n < last)].map((n) => `<option value="${n}"${n === speed ? " selected" : ""}>${n}/s</option>`).join("")}</select>`
    + (strides ? `<select aria-label="Step"><option>${strides.fine}</option><option>${strides.coarse}</option></select>` : "")
    + `</div><output></output>`;
}

/**
 * Makes an element like another while keeping its nodes, so that CSS can animate the change.
 * @param {Element} old @param {Element} next
 */
function morph(old, next) {
  if (old.tagName !== next.tagName || old.childElementCount !== next.childElementCount) {
    old.replaceWith(next);
    return;
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!next.childElementCount && old.textContent !== next.textContent) old.textContent = next.textContent;
  const children = [...old.children];
  [...next.children].forEach((child, i) => morph(children[i], child));
}

/** Returns the width of an element inside its padding, or 0 if it is hidden. @param {Element} element */
const innerWidthOf = (element) => Math.max(Math.floor(element.clientWidth - 2 * parseFloat(getComputedStyle(element).paddingLeft)), 0);

/** @param {HTMLElement} box @param {Picture} picture @param {LoadLibrary} loadLibrary @returns {Promise<Mounted>} */
export async function mountPicture(box, picture, loadLibrary) {
  const drawer = drawerOf(picture);
  const data = await prepared(picture, loadLibrary);
  let frame = picture.start ?? 0;
  const last = (picture.frames ?? 1) - 1;
  const strides = drawer.strides?.(data);
  const speed = typeof drawer.speed === "function" ? drawer.speed(data) : drawer.speed ?? 4;
  box.classList.toggle("pl-fluid", Boolean(drawer.fluid));
  box.innerHTML = `<div class="pl-stage"><svg></svg></div>${last > 0 ? controlsHTML(last, frame, speed, strides) : ""}`
    + (drawer.text ? '<textarea readonly wrap="off" aria-label="The text to paste into a cell"></textarea>' : "");
  const stage = /** @type {HTMLElement} */ (box.firstElementChild);
  const textArea = box.querySelector("textarea");
  /** @type {Theme | undefined} */
  let theme;
  const bitmap = canvasBitmapper();
  /** @type {Host & import("./camera.js").Viewing} */
  const ui = { width: USUAL_WIDTH, still: false, bitmap };
  const draw = () => {
    if (!theme) return;
    ui.still = ui.paper = Boolean(theme.print);
    const next = document.createElement("template");
    next.innerHTML = drawer.draw(data, frame, theme, ui);
    const width = next.content.firstElementChild?.getAttribute("width");
    morph(/** @type {Element} */ (stage.firstElementChild), /** @type {Element} */ (next.content.firstElementChild));
    bitmap.paint(stage);
    box.style.setProperty("--pl-width", `${width}px`);
    if (textArea && drawer.text) {
      textArea.value = drawer.text(data, ui);
      textArea.rows = Math.min(textArea.value.split("\n").length, 16);
    }
  };
  const pointerOf = (/** @type {MouseEvent} */ event) => {
    const toScreen = /** @type {SVGSVGElement} */ (stage.firstElementChild).getScreenCTM();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
    return { clicked: event.type === "click", x, y, target: /** @type {Element} */ (event.target) };
  };
  const react = (/** @type {MouseEvent} */ event) => theme && drawer.react?.(data, frame, pointerOf(event), ui) && draw();
  stage.onpointermove = stage.onclick = (event) => void react(event);
  const pause = last > 0 ? addControls(box, last, strides?.frames ?? [], (n) => drawer.caption(data, n), (n) => ((frame = n), draw())) : undefined;
  if (drawer.tools) {
    const tools = drawer.tools(data);
    addTools(box, tools.some((tool) => tool.label || tool.options) ? [...tools, snapshotTool(stage)] : tools, ui, draw);
  }

  // The box of any other picture is only as wide as the picture, so its room is that of the whole output.
  const room = drawer.fluid ? box : box.closest(".pl") ?? box;
  const measure = () => (ui.width = Math.min(innerWidthOf(room) || ui.width, WIDEST));
  const resizing = new ResizeObserver(() => requestAnimationFrame(() => ui.width !== measure() && draw()));
  resizing.observe(room);
  if (drawer.fluid) {
    stage.onmouseleave = (event) => void react(event);
    addGestures(stage, ui, pointerOf, draw, drawer.drag && ((pointer, isFirst) => drawer.drag?.(data, pointer, isFirst, ui)));
  }
  return { paint: (next) => ((theme = next), measure(), draw()), dispose: () => (pause?.(), resizing.disconnect()) };
}

/**
 * @param {HTMLElement} box @param {number} last @param {number[]} stops the frames of the longer steps
 * @param {(frame: number) => string} caption @param {(frame: number) => void} show
 * @returns {() => void} a function that pauses
 */
function addControls(box, last, stops, caption, show) {
  const slider = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const speed = /** @type {HTMLSelectElement} */ (box.querySelector("select"));
  const label = /** @type {HTMLElement} */ (box.querySelector("output"));
  const playIcon = /** @type {Element} */ (box.querySelector("[data-action=play] path"));
  const stepKind = /** @type {HTMLSelectElement | null} */ (box.querySelector("[aria-label=Step]"));
  let timer = 0;

  /** Returns the frame that is some steps ahead, or one behind. */
  const stepped = (/** @type {number} */ steps) => {
    const frame = slider.valueAsNumber;
    if (!stepKind?.selectedIndex) return frame + steps;
    if (steps < 0) return stops.findLast((stop) => stop < frame) ?? 0;
    return stops[stops.findLastIndex((stop) => stop <= frame) + steps] ?? last;
  };
  const go = (/** @type {number} */ frame) => {
    slider.valueAsNumber = frame; // which keeps it in range
    label.textContent = caption(slider.valueAsNumber);
    show(slider.valueAsNumber);
  };
  const pause = () => {
    clearTimeout(timer);
    timer = 0;
    playIcon.setAttribute("d", ICONS.play);
  };
  const tick = () => {
    const stride = Math.ceil(Number(speed.value) / SCREEN_RATE);
    const due = performance.now() + (1000 * stride) / Number(speed.value);
    go(slider.valueAsNumber < last ? stepped(stride) : 0);
    playIcon.setAttribute("d", ICONS.pause);
    timer = window.setTimeout(tick, due - performance.now());
    if (slider.valueAsNumber === last) pause();
  };
  const jump = (/** @type {number} */ frame) => (pause(), go(frame));
  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => jump(0),
    back: () => jump(stepped(-1)),
    play: () => (timer ? pause() : tick()),
    forward: () => jump(stepped(1)),
    last: () => jump(last),
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

  for (const button of box.querySelectorAll("button")) button.onclick = actions[button.dataset.action ?? ""];
  slider.oninput = () => jump(slider.valueAsNumber);
  const fitGlide = () => box.style.setProperty("--pl-glide", `${Math.min(160, 800 / Number(speed.value))}ms`);
  speed.onchange = fitGlide;
  fitGlide();
  takeKeys(box, new Map(Object.entries(keys).map(([key, action]) => [key, actions[action]])));
  label.textContent = caption(slider.valueAsNumber);
  return pause;
}
