"""Typesets the formulas of a whole page at once, so that one may refer to a label in any cell."""

import json
import os
import pathlib
import re
import subprocess

from bs4 import BeautifulSoup
from bs4.element import NavigableString
from remarks import Remarks

DELIMITER = re.compile(r"\$[^$]+\$|\\[$(\[]|\\(begin|ref|eqref)\s*\{")
VERBATIM = ["script", "noscript", "style", "textarea", "pre", "code", "math", "svg", "select"]


def may_have_formulas(text: NavigableString) -> bool:
    is_comment = type(text) is not NavigableString
    return not (is_comment or not DELIMITER.search(text) or text.find_parent(VERBATIM) or text.find_parent(class_="mathjax_ignore"))


def typeset(cells: list[tuple[BeautifulSoup, Remarks]]) -> str:
    """Replaces each formula by SVG. Returns the styles and the shapes of letters that they share."""
    texts = [(text, remarks) for cell, remarks in cells for text in cell.find_all(string=True) if may_have_formulas(text)]
    if not texts:
        return ""
    command = [os.environ["PUZZLELAB_NODE"], str(pathlib.Path(__file__).with_name("formulas.cjs"))]
    question = json.dumps([str(text) for text, _ in texts])
    answer = json.loads(subprocess.run(command, input=question, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout)
    for (text, remarks), result in zip(texts, answer["texts"], strict=True):
        text.replace_with(BeautifulSoup(result["html"], "html.parser"))
        for mistake in result["mistakes"]:
            remarks.warn(mistake)
    return str(answer["shared"])
