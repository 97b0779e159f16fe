// Finds the text on a page that cannot be read. It runs inside the page, before the renderer, in any browser.
(() => {
  const SMALLEST = 10; // pixels
  const SLACK = 1; // pixels by which text may pass an edge, as a letter's box is wider than its ink
  const MOST_NAMES = 24; // on an axis that must show them all
  const INK = 0.6; // the part of a line's height that counts when two texts meet

  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));

  // Text on a canvas cannot be measured, and text in motion is not yet where it will be.
  if (window.echarts) {
    const { init } = echarts;
    echarts.registerPreprocessor((option) => void (option.animation = false));
    window.echarts = { ...echarts, init: (box, theme, options) => init(box, theme, { ...options, renderer: "svg" }) };
  }

  const outputs = () => [...document.querySelectorAll("main > [data-place]")];
  const nextFrame = () => new Promise(requestAnimationFrame);
  let isPaper = false;
  const viewports = new Map(); // of the SVGs inside others, in the output that is being checked

  /** Returns the corners of the ink in a line's box, in order round it. */
  function inkOf({ x, y, width, height }, toScreen = new DOMMatrix()) {
    const [top, bottom] = [y + (height * (1 - INK)) / 2, y + (height * (1 + INK)) / 2];
    return [[x, top], [x + width, top], [x + width, bottom], [x, bottom]].map(([u, v]) => new DOMPoint(u, v).matrixTransform(toScreen));
  }

  function boundsOf(corners) {
    const [xs, ys] = [corners.map((p) => p.x), corners.map((p) => p.y)];
    return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
  }

  /** Lists each line of text in an element, with its size on the screen and its corners. */
  function linesIn(output) {
    const lines = [];
    for (const element of output.querySelectorAll("svg text")) {
      const style = getComputedStyle(element);
      const box = element.getBBox();
      if (!element.textContent.trim() || !box.width || style.visibility !== "visible" || style.opacity === "0") continue;
      const toScreen = DOMMatrix.fromMatrix(element.getScreenCTM());
      lines.push({ element, text: element.textContent, size: parseFloat(style.fontSize) * Math.hypot(toScreen.c, toScreen.d), corners: inkOf(box, toScreen) });
    }
    const walker = document.createTreeWalker(output, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement: element, data: text } = walker.currentNode;
      if (!text.trim() || element.closest("svg, select, textarea, style, script, mjx-container") || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      for (const word of text.matchAll(/\S(.*\S)?/g)) { // a space at the end of a line may hang over the edge
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        const size = parseFloat(getComputedStyle(element).fontSize);
        for (const box of range.getClientRects()) if (box.width > size / 2) lines.push({ element, text: word[0], size, corners: inkOf(box) });
      }
    }
    return lines;
  }

  /** Returns the box that an element shows its content in. For an SVG inside another, the browser gives that of the content. */
  function viewportOf(element) {
    if (!element.ownerSVGElement) return element.getBoundingClientRect();
    if (viewports.has(element)) return viewports.get(element);
    const outline = document.createElementNS(element.namespaceURI, "rect");
    for (const name of ["x", "y", "width", "height"]) outline.setAttribute(name, element[name].baseVal.value);
    element.before(outline);
    viewports.set(element, outline.getBoundingClientRect());
    outline.remove();
    return viewports.get(element);
  }

  /** Returns "whole", "cut", or the element that the reader can scroll to bring the rest of a line into sight. */
  function sightOf({ element, corners }) {
    const bounds = boundsOf(corners);
    for (let frame = element; frame !== document.body; frame = frame.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(frame);
      if (frame instanceof SVGElement ? frame.localName !== "svg" : overflowX === "visible" && overflowY === "visible") continue;
      const edge = viewportOf(frame);
      const passesStart = bounds.left < edge.left - SLACK || bounds.top < edge.top - SLACK;
      const [passesRight, passesBottom] = [bounds.right > edge.right + SLACK, bounds.bottom > edge.bottom + SLACK];
      if (!passesStart && !passesRight && !passesBottom) continue;
      const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
      const canBeReached = frame.dataset.port === "cropped" || (!passesStart && (!passesRight || scrolls(overflowX)) && (!passesBottom || scrolls(overflowY)));
      return canBeReached && !isPaper ? frame : "cut";
    }
    return bounds.left < -SLACK ? "cut" : "whole";
  }

  /** Two convex shapes meet unless a side of one of them parts them. */
  function meet(a, b) {
    return [a, b].every((shape) => [0, 1].every((side) => {
      const [dx, dy] = [shape[side + 1].x - shape[side].x, shape[side + 1].y - shape[side].y];
      const [us, vs] = [a, b].map((corners) => corners.map((p) => (p.x * dx + p.y * dy) / Math.hypot(dx, dy)));
      return Math.min(Math.max(...us), Math.max(...vs)) - Math.max(Math.min(...us), Math.min(...vs)) > 0.5;
    }));
  }

  /** ECharts cuts short a title that does not fit, and leaves out the names on an axis. Numbers and long lists may be thinned. */
  function namesLostFrom(output) {
    const squeezed = (text) => text.replace(/\s/g, "");
    return [...output.querySelectorAll(".pl-chart")].flatMap((box) => {
      const { title = [], xAxis = [], yAxis = [] } = echarts.getInstanceByDom(box).getOption();
      const axes = [...xAxis, ...yAxis].filter((axis) => axis.show && axis.axisLabel?.show && axis.type === "category" && axis.data?.length <= MOST_NAMES);
      const names = [...title.filter((own) => own.show).map((own) => own.text), ...axes.flatMap((axis) => axis.data.map((item) => String(item?.value ?? item)))];
      return names.filter((name) => /\p{L}{2}/u.test(name) && !squeezed(box.textContent).includes(squeezed(name)));
    });
  }

  function faultsIn(output) {
    viewports.clear();
    const faults = [];
    const quoted = (line) => `“${line.text.trim().slice(0, 40)}”`;
    const shown = [];
    for (const line of linesIn(output)) {
      const sight = sightOf(line);
      if (line.size < SMALLEST - 0.05) faults.push({ kind: "small", detail: `${quoted(line)} is ${line.size.toFixed(1)} px` });
      if (sight === "cut") faults.push({ kind: "cut off", detail: quoted(line) });
      shown.push({ ...line, ...boundsOf(line.corners), scroller: sight instanceof Element ? sight : undefined });
    }
    shown.sort((a, b) => a.top - b.top).forEach((line, i) => {
      for (let j = i + 1; shown[j]?.top < line.bottom; j++) {
        const movesWith = (a, b) => a.scroller?.contains(b.element) ?? true;
        if (shown[j].left < line.right && line.left < shown[j].right && movesWith(line, shown[j]) && movesWith(shown[j], line) && meet(line.corners, shown[j].corners)) faults.push({ kind: "overlapping", detail: `${quoted(line)} and ${quoted(shown[j])}` });
      }
    });
    for (const name of namesLostFrom(output)) faults.push({ kind: "missing", detail: `“${name}”` });
    const width = getComputedStyle(output).overflowX === "visible" ? output.scrollWidth : output.offsetWidth;
    const excess = Math.round(output.getBoundingClientRect().left + width - document.documentElement.clientWidth);
    if (excess > SLACK) faults.push({ kind: "too wide", detail: `${excess} px past the window` });
    for (const picture of output.querySelectorAll(".pl-picture:not([tabindex]):has([data-click], button, input)")) faults.push({ kind: "no keys", detail: picture.querySelector("svg").ariaLabel });
    if (output.textContent.startsWith("Cannot draw")) faults.push({ kind: "error", detail: output.textContent });
    return faults.map((fault) => ({ ...fault, place: output.dataset.place }));
  }

  /** Puts the SVG of each image into the page at the image's size, where its text can be measured. */
  async function openImages() {
    for (const image of document.querySelectorAll('img[src^="data:image/svg"]')) {
      await image.decode();
      const { width, height } = image.getBoundingClientRect();
      const svg = new DOMParser().parseFromString(await (await fetch(image.src)).text(), "image/svg+xml").documentElement;
      if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
      svg.style.cssText += `;width:${width}px;height:${height}px`; // its own style may name its font
      image.replaceWith(svg);
    }
  }

  const isDrawn = (output) => output.textContent.startsWith("Cannot draw") || output.querySelector(".pl")?.style.colorScheme;

  window.legible = {
    /** Waits for the pictures to be drawn at the window's present width. */
    async settle() {
      while (![...document.querySelectorAll("[data-spec]")].every(isDrawn)) await nextFrame();
      for (let i = 0; i < 3; i++) await nextFrame();
    },

    /** Does what a browser does to print: it tells the page, and then applies the rules for paper. */
    print() {
      dispatchEvent(new Event("beforeprint"));
      for (const { media } of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
        if (media) media.mediaText = media.mediaText.replaceAll("screen", "speech").replaceAll("print", "all");
      }
      isPaper = true;
    },

    /** Returns the faults of the page as it is. On a screen, players are also tried at their start, middle and end. */
    async faults() {
      await openImages();
      const faults = outputs().flatMap(faultsIn);
      for (const output of isPaper ? [] : outputs()) {
        const sliders = [...output.querySelectorAll(".pl-picture input[type=range]")].map((slider) => ({ slider, value: slider.value }));
        const move = (frameOf) => {
          for (const { slider, value } of sliders) Object.assign(slider, { value: frameOf(slider.max, value) }).dispatchEvent(new Event("input"));
        };
        for (const part of sliders.length ? [0, 0.5, 1] : []) {
          if (sliders.every(({ slider, value }) => Math.round(part * slider.max) === Number(value))) continue;
          move((last) => Math.round(part * last));
          faults.push(...faultsIn(output));
        }
        move((_, before) => before);
      }
      return [...faults, ...errors.splice(0).map((detail) => ({ kind: "error", detail, place: "page" }))];
    },

    /** Makes the window show one output alone, for a screenshot. */
    async show(place) {
      const output = outputs().find((own) => own.dataset.place === place);
      frameElement.style.height = `${Math.min(output.offsetHeight + 8, 3000)}px`;
      await nextFrame();
      output.scrollIntoView();
      await nextFrame();
    },
  };
})();
