"""Fits the tables of the prose to a printed sheet, where nothing can scroll. A page may have no script, so widths are estimated."""

import copy

from bs4 import BeautifulSoup, Tag

SHEET = 672  # pixels: A4, less the margins
LETTER = 7.5  # pixels, of a digit in a wide font at the size that page.css prints tables in
PADDING = 12
LONGEST_WORD = 24  # letters; a longer one, such as an address, may break anywhere


def add_class(element: Tag, name: str) -> None:
    element["class"] = " ".join(filter(None, [*element.get_attribute_list("class"), name]))


def longest_word(cell: Tag) -> float:
    """The letters in the widest thing that has no place to break. An ex, in which MathJax measures, is about one letter."""
    formulas = [float(str(svg["width"]).removesuffix("ex")) for svg in cell.select('mjx-container > svg[width$="ex"]')]
    words = "".join(text for text in cell.find_all(string=True) if not text.find_parent("mjx-container")).split()
    return max([0, *formulas, *map(len, words)])


def cells_of(table: Tag) -> list[list[Tag]]:
    return [row.find_all(["th", "td"]) for row in table.find_all("tr")]


def column_groups(widths: list[float]) -> list[list[int]]:
    """Each group has the first column, and as many more as fit."""
    groups = [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], column]) > SHEET:
            groups.append([0])
        groups[-1].append(column)
    return groups


def piece_of(table: Tag, columns: list[int]) -> Tag:
    piece = copy.copy(table)
    for row in cells_of(piece):
        for column, cell in enumerate(row):
            if column not in columns:
                cell.decompose()
    add_class(piece, "on-paper")
    return piece


def fit_to_sheet(page: BeautifulSoup) -> None:
    """Keeps words and numbers whole, and prints a table that is then too wide in pieces. One with merged cells or another inside stays as it is."""
    for table in page.select(".prose table:not(table table, :has(table, [colspan], [rowspan]))"):
        rows = cells_of(table)
        widths = [0.0] * max([0, *map(len, rows)])
        for row in rows:
            for column, cell in enumerate(row):
                letters = longest_word(cell)
                widths[column] = max(widths[column], PADDING + LETTER * min(letters, LONGEST_WORD))
                if letters <= LONGEST_WORD:
                    add_class(cell, "whole-words")
        groups = column_groups(widths)
        if len(groups) > 1:
            table.insert_after(*(piece_of(table, columns) for columns in groups))
            add_class(table, "on-screen")
