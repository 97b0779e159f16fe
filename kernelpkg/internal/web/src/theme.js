export const FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";

/** @type {Theme} */
export const LIGHT = {
  dark: false, text: "#1f2328", faint: "#59636e", line: "#e1e4e8", paper: "#ffffff",
  tray: "#e9edf2", tile: "#ffffff", accent: "#0072B2",
};

/** @type {Theme} */
const PRINT = { ...LIGHT, print: true };

/** @type {Theme} */
const DARK = {
  dark: true, text: "#e6edf3", faint: "#a3adb8", line: "#30363d", paper: "#111111",
  tray: "#23282f", tile: "#414a55", accent: "#1479b8",
};

/** In VS Code each theme has a background of its own. @param {Theme} theme @returns {Theme} */
function onEditorsPaper(theme) {
  const paper = document.documentElement.style.getPropertyValue("--vscode-editor-background");
  return /^#[0-9a-f]{6}$/i.test(paper) ? { ...theme, paper } : theme;
}

/**
 * Calls paint now, whenever the theme of JupyterLab, VS Code or else the system changes, and before and after the page is printed.
 * @param {(theme: Theme) => void} paint
 * @returns {() => void} a function that stops it
 */
export function followTheme(paint) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Theme | undefined} */
  let current;
  let isPrinting = false;
  const check = () => {
    const { jpThemeLight: lab, vscodeThemeKind: editor } = document.body.dataset;
    const isDark = lab ? lab === "false" : editor ? !editor.endsWith("light") : system.matches;
    const theme = isPrinting ? PRINT : onEditorsPaper(isDark ? DARK : LIGHT);
    if (JSON.stringify(theme) !== JSON.stringify(current)) paint((current = theme));
  };
  const observer = new MutationObserver(check);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });
  system.addEventListener("change", check);
  const notePrinting = (/** @type {Event} */ event) => {
    isPrinting = event.type === "beforeprint";
    check();
  };
  addEventListener("beforeprint", notePrinting);
  addEventListener("afterprint", notePrinting);
  check();
  return () => {
    observer.disconnect();
    system.removeEventListener("change", check);
    removeEventListener("beforeprint", notePrinting);
    removeEventListener("afterprint", notePrinting);
  };
}
