/** Lets a click or a key on a heading sort its table, and a second one reverse it. @param {HTMLTableElement} table */
export function makeSortable(table) {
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
