// The JupyterLab plugin that opens the API reference, from the Help menu, the launcher or the command palette.

const COMMAND = "puzzlelab:reference";
const TITLE = "puzzlelab Reference";

/**
 * @param {(name: string) => Promise<any>} load gives one of JupyterLab's modules
 * @param {string} address that of the reference
 */
export async function helpPlugin(load, address) {
  const [{ ICommandPalette }, { ILauncher }, { IMainMenu }, { IFrame, tocIcon }] =
    await Promise.all(["apputils", "launcher", "mainmenu", "ui-components"].map((name) => load(`@jupyterlab/${name}`)));

  /** @type {any} */
  let tab;
  /** @param {any} shell */
  function open(shell) {
    if (!tab || tab.isDisposed) {
      tab = new IFrame({ sandbox: ["allow-scripts", "allow-same-origin", "allow-popups", "allow-popups-to-escape-sandbox"] });
      Object.assign(tab, { id: "puzzlelab-reference", url: address });
      Object.assign(tab.title, { label: TITLE, icon: tocIcon, closable: true });
    }
    if (!tab.isAttached) shell.add(tab, "main");
    shell.activateById(tab.id);
  }

  return {
    id: "puzzlelab:help",
    autoStart: true,
    optional: [ICommandPalette, ILauncher, IMainMenu],
    /** @param {any} app @param {any} palette @param {any} launcher @param {any} menu */
    activate(app, palette, launcher, menu) {
      app.commands.addCommand(COMMAND, { label: TITLE, caption: "Every call of the library, with examples", icon: tocIcon, execute: () => open(app.shell) });
      palette?.addItem({ command: COMMAND, category: "Help" });
      launcher?.add({ command: COMMAND, category: "Other", rank: -1 });
      menu?.helpMenu.addGroup([{ command: COMMAND }], 0);
    },
  };
}
