"""Markdown as HTML. Formulas keep their delimiters, for MathJax to find later."""

import html
import re

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound
from remarks import Remarks

PLAIN_DOLLAR = "<span>$</span>"  # a formula cannot begin in one element and end in another

# A bar in a formula, such as $|S|$, does not end a table's cell. Prices such as "$5 | $6" are no formula.
INLINE_FORMULA = re.compile(r"(?<!\\)\$(?=\S)[^$`\n]*[^$`\s\\]\$(?!\d)")
HIDDEN_BAR = "\ufdd0"  # which Unicode keeps for a program's own use


def code_html(code: str, language: str) -> str:
    try:
        return str(highlight(code, get_lexer_by_name(language), HtmlFormatter()))
    except ClassNotFound:
        return f"<pre><code>{html.escape(code)}</code></pre>"


def diagram_html(source: str, remarks: Remarks) -> str:
    """The source of a Mermaid diagram, which a script of the page replaces by the drawing."""
    remarks.need("mermaid")
    return f'<div class="diagram"><pre>{html.escape(source.strip())}</pre></div>'


class Renderer(IPythonRenderer):
    def __init__(self, remarks: Remarks) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self.remarks = remarks

    def text(self, text: str) -> str:
        return str(super().text(text)).replace("$", PLAIN_DOLLAR)

    def block_code(self, code: str, info: str | None = None) -> str:
        code = code.replace(HIDDEN_BAR, "|")
        language = re.split(r"\s", (info or "").strip())[0]
        return diagram_html(code, self.remarks) if language == "mermaid" else code_html(code, language)

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # embedded later, together with those of img elements


def markdown_html(source: str, remarks: Remarks) -> str:
    source = INLINE_FORMULA.sub(lambda formula: formula[0].replace("|", HIDDEN_BAR), source)
    rendered = MarkdownWithMath(renderer=Renderer(remarks)).render(source).replace(HIDDEN_BAR, "|")
    return rendered.replace("\\" + PLAIN_DOLLAR, PLAIN_DOLLAR)  # Jupyter's users also write a dollar as \\$
