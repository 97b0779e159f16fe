// Draws a page's Mermaid diagrams and Vega charts. Each holds its source, which stays if it cannot be drawn.

/** @type {any} */
const { mermaid, vegaEmbed } = window;

/** @param {string} selector @param {(box: HTMLElement, source: string, index: number) => Promise<void>} draw */
async function drawEach(selector, draw) {
  for (const [index, box] of [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].entries()) {
    const source = box.children[0];
    try {
      await draw(box, source.textContent ?? "", index);
    } catch (error) {
      box.replaceChildren(source, Object.assign(document.createElement("pre"), { className: "stderr", textContent: String(error) }));
    }
  }
}

/** Draws it for both themes, and the page's style chooses. @param {HTMLElement} box @param {string} source @param {number} index */
async function drawDiagram(box, source, index) {
  let both = "";
  for (const [scheme, theme] of [["light", "default"], ["dark", "dark"]]) {
    mermaid.initialize({ theme, startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, maxTextSize: 1e5, maxEdges: 1e5 });
    both += `<div class="when-${scheme}">${(await mermaid.render(`diagram-${index}-${scheme}`, source)).svg}</div>`;
  }
  box.innerHTML = both;
  for (const svg of box.querySelectorAll("svg")) svg.style.setProperty("--width", svg.style.maxWidth);
}

/** @param {HTMLElement} box @param {string} source */
async function drawVega(box, source) {
  await vegaEmbed(box, JSON.parse(source), { mode: box.dataset.mode, renderer: "svg", actions: false });
}

if (mermaid) drawEach("div.diagram", drawDiagram);
if (vegaEmbed) drawEach("div.vega", drawVega);
