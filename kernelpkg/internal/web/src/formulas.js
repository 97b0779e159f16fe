// A Node program that typesets the formulas in a JSON list of texts, with JupyterLab's MathJax and its delimiters.
// It answers with the HTML and the mistakes of each text, and with the HTML that they all share.
import { escapeText } from "./text.js";

/** Describes what is wrong in a formula. @param {any} formula one of MathJax's */
function mistakesIn(formula) {
  /** @type {string[]} */
  const mistakes = [];
  formula.root.walkTree((/** @type {any} */ node) => {
    const text = node.isToken ? node.getText() : "";
    if (node.kind === "merror") mistakes.push(node.attributes.get("data-mjx-error"));
    if (text.startsWith("\\") && node.attributes.get("mathcolor") === "red") mistakes.push(`${text} is not defined`);
    if (text.includes("???") && /\\(eq)?ref/.test(formula.math)) mistakes.push("no numbered formula has that label");
  });
  return mistakes.map((mistake) => `in the formula ${formula.math.trim().replace(/\s+/g, " ").slice(0, 60)}: ${mistake}`);
}

/** @param {string[]} texts */
async function typeset(texts) {
  const mathJax = await require(`${__dirname}/mathjax/es5/node-main.js`).init({
    loader: { load: ["input/tex-full", "output/svg", "a11y/assistive-mml"] },
    tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]], tags: "ams" },
    svg: { fontCache: "global" },
    startup: { document: texts.map((text, i) => `<div data-text="${i}">${escapeText(text)}</div>`).join("") },
  });
  const { adaptor, document, output } = mathJax.startup;
  const results = adaptor.childNodes(adaptor.body(document.document))
    .filter((/** @type {any} */ node) => adaptor.kind(node) === "div")
    .map((/** @type {any} */ node) => ({ html: adaptor.innerHTML(node), mistakes: [] }));
  for (const formula of document.math) {
    if (formula.isEscaped) continue; // a dollar sign
    results[adaptor.getAttribute(adaptor.parent(formula.typesetRoot), "data-text")].mistakes.push(...mistakesIn(formula));
  }
  const letters = adaptor.outerHTML(output.fontCache.getCache());
  return { texts: results, shared: `<style>${adaptor.textContent(output.styleSheet(document))}</style><svg style="display:none">${letters}</svg>` };
}

typeset(JSON.parse(require("node:fs").readFileSync(0, "utf8"))).then((answer) => process.stdout.write(JSON.stringify(answer)));
