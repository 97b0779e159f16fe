/** Makes a table sortable, and on paper fits it to the sheet. @param {HTMLTableElement} table @returns {Mounted} */
export function mountTable(table) {
  makeSortable(table);
  const holder = /** @type {HTMLElement} */ (table.parentElement);
  return {
    paint(theme) {
      if (theme.print) holder.replaceChildren(...piecesOf(table, holder.clientWidth));
      else if (!table.isConnected) holder.replaceChildren(table);
    },
  };
}

/** Cuts a table that is too wide into several, each with its first column and as many more as fit. @param {HTMLTableElement} table @param {number} room */
function piecesOf(table, room) {
  const widths = [...table.rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
  const groups = [[0]];
  for (let column = 1; column < widths.length; column++) {
    const last = groups[groups.length - 1];
    if (last.length > 1 && last.reduce((sum, own) => sum + widths[own], widths[column]) > room + 1) groups.push([0, column]);
    else last.push(column);
  }
  if (groups.length === 1) return [table];
  return groups.map((group, i) => {
    const piece = /** @type {HTMLTableElement} */ (table.cloneNode(true));
    for (const row of piece.rows) row.replaceChildren(...group.map((column) => row.cells[column]));
    if (i > 0) piece.createCaption().textContent = "continued";
    return piece;
  });
}

/** Lets a click or a key on a heading sort its table, and a second one reverse it. @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = [...table.querySelectorAll("th")];
  headings.forEach((heading, column) => {
    const sort = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const text = (/** @type {HTMLTableRowElement} */ row) => row.cells[column].textContent ?? "";
      const number = (/** @type {HTMLTableRowElement} */ row) => parseFloat(text(row).replaceAll(",", ""));
      const isNumeric = heading.classList.contains("pl-number");
      const lacks = (/** @type {HTMLTableRowElement} */ row) => Number(isNumeric ? Number.isNaN(number(row)) : !text(row));
      const rows = [...table.tBodies[0].rows].sort((a, b) =>
        lacks(a) - lacks(b) // empty cells, and words among numbers, go last either way
        || sign * (isNumeric ? number(a) - number(b) : text(a).localeCompare(text(b), "en", { numeric: true })));
      table.tBodies[0].append(...rows);
    };
    heading.tabIndex = 0;
    heading.onclick = sort;
    heading.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the keys
    heading.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      sort();
    };
  });
}
