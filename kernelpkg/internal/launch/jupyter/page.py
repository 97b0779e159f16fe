"""Makes the parts of a report's page from a notebook that has run. The template puts them together."""

import dataclasses
import html
import json
import os
import pathlib
import re
import urllib.parse

import files
import formulas
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from outputs import output_html, text_html
from printing import fit_to_sheet
from prose import code_html, markdown_html
from remarks import Remarks, opening


@dataclasses.dataclass
class Page:
    title: str | None
    body: str
    scripts: list[str]  # files beside the template


def source_html(cell: NotebookNode, code: str) -> str:
    if code == "hide" or not cell.source.strip():
        return ""
    is_open = code == "show" and not cell.metadata.get("jupyter", {}).get("source_hidden")
    return f'<details class="code"{" open" if is_open else ""}><summary>Code</summary>{code_html(cell.source, "go")}</details>'


def cell_html(cell: NotebookNode, code: str, remarks: Remarks) -> list[str]:
    if cell.cell_type == "markdown":
        return [f'<section class="prose">{markdown_html(cell.source, remarks)}</section>']
    if cell.cell_type == "code":
        return [source_html(cell, code), *(output_html(output, remarks) for output in cell.outputs)]
    is_html = "text/html" in (cell.metadata.get("raw_mimetype"), cell.metadata.get("format"))
    return [cell.source if is_html else text_html(cell.source, "output")]


def parsed_cell(cell: NotebookNode, code: str, remarks: Remarks) -> BeautifulSoup:
    """Parses each part by itself, so that a tag left open in one cannot swallow the next."""
    whole = BeautifulSoup("", "html.parser")
    for part in cell_html(cell, code, remarks):
        whole.append(BeautifulSoup(part, "html.parser"))
    files.embed(whole, cell.get("attachments") or {}, remarks)
    return whole


def name_headings(page: BeautifulSoup) -> None:
    """Gives headings the ids that JupyterLab gives them, so that links within the notebook hold."""
    taken: set[str] = set()
    for heading in page.select(".prose :is(h1, h2, h3, h4, h5, h6):not([id])"):
        name = heading.get_text().replace(" ", "-")
        while name in taken:
            name += "-"
        taken.add(name)
        heading["id"] = name


def link_to(heading: Tag) -> str:
    return f'<a href="#{urllib.parse.quote(str(heading["id"]))}" class="{heading.name}">{html.escape(heading.get_text())}</a>'


def add_contents(page: BeautifulSoup) -> None:
    headings = page.select("section.prose > :is(h2, h3)")
    if len(headings) > 1:
        headings[0].insert_before(BeautifulSoup(f'<nav aria-label="Contents">{"".join(map(link_to, headings))}</nav>', "html.parser"))


def scripts_for(page: BeautifulSoup) -> list[str]:
    """The renderer and its libraries, each only if an output needs it."""
    specs = "".join(str(output["data-spec"]) for output in page.select("div[data-spec]"))
    libraries = set(re.findall(r'"library": ?"(\w+)"', specs))
    if '"chart":' in specs:
        libraries.add("echarts")
    return [name + ".js" for name in [*sorted(libraries), "report"]] if specs else []


def make_page(notebook: NotebookNode, code: str) -> Page:
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        remarks = Remarks(f"cell {number} of {len(notebook.cells)}, which begins: {opening(cell)[:80]}")
        cells.append((parsed_cell(cell, code, remarks), remarks))
    shared = formulas.typeset(cells)
    page = BeautifulSoup("", "html.parser")
    for parsed, _ in cells:
        page.extend([parsed, "\n"])
    name_headings(page)
    add_contents(page)
    fit_to_sheet(page)
    if notes := os.environ.get("PUZZLELAB_NOTES"):
        pathlib.Path(notes, "remarks.json").write_text(json.dumps([dataclasses.asdict(remarks) for _, remarks in cells]), encoding="utf-8")
    # The heading outranks a title in the metadata, which a copy inherits unseen.
    heading = page.select_one("section.prose h1") or page.select_one("section.prose :is(h2, h3, h4, h5, h6)")
    return Page(heading.get_text().strip() if heading else notebook.metadata.get("title"), shared + str(page), scripts_for(page))


FILTERS = {"make_page": make_page}
