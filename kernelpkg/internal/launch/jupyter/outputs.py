"""A cell's outputs as HTML: every type that JupyterLab shows."""

import base64
import html
import json
import re
from collections.abc import Iterator
from typing import Any

from nbconvert.filters.ansi import ansi2html
from nbformat import NotebookNode
from prose import code_html, diagram_html, markdown_html
from remarks import Remarks

SPEC = "application/vnd.puzzlelab.v1+json"

SCRIPTS = ["text/javascript", "application/javascript"]
VEGA = ["application/vnd.vega.v5+json", "application/vnd.vegalite.v5+json", "application/vnd.vegalite.v4+json", "application/vnd.vegalite.v3+json"]
BITMAPS = ["image/bmp", "image/png", "image/jpeg", "image/gif", "image/webp"]
TEXTS = ["text/plain", "application/vnd.jupyter.stdout", "application/vnd.jupyter.stderr"]

# An output may come in several types. JupyterLab shows the first of these that it has.
PREFERRED = [
    *SCRIPTS,
    "application/json",
    "text/html",
    *VEGA,
    "text/markdown",
    "text/vnd.mermaid",
    "text/latex",
    "image/svg+xml",
    *BITMAPS,
    "application/pdf",
    *TEXTS,
]


def json_text(value: Any) -> str:
    """A notebook may hold JSON as text or as a value."""
    return value if isinstance(value, str) else json.dumps(value)


def text_html(text: str, classes: str = "") -> str:
    return f'<pre class="{html.escape(classes)}">\n{ansi2html(text)}</pre>'  # a browser drops the first line break


def data_address(kind: str, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"


def svg_address(svg: str) -> str:
    if not re.search(r"<svg[^>]*\sxmlns=", svg):  # an image must name its namespace
        svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return data_address("image/svg+xml", base64.b64encode(svg.encode()).decode())


def image_html(address: str, kind: str, output: NotebookNode) -> str:
    settings = output.get("metadata", {}).get(kind, {})
    size = "".join(f' {side}="{html.escape(str(settings[side]))}"' for side in ("width", "height") if side in settings)
    return f'<img alt="{html.escape(output.data.get("text/plain", ""))}" src="{html.escape(address)}"{size}>'


def script_html(script: str) -> str:
    """As in JupyterLab, the script knows its output as `element`, and an error is shown there."""
    source = json.dumps(script).replace("<", "\\u003c")
    return (
        "<script>{ const element = document.currentScript.parentElement; "
        f'try {{ Function("element", {source})(element) }} catch (error) {{ element.append("JavaScript error: " + error.message) }} }}</script>'
    )


def data_files(value: Any) -> Iterator[str]:
    """The addresses that a Vega chart loads its data from."""
    if isinstance(value, list):
        for item in value:
            yield from data_files(item)
    elif isinstance(value, dict):
        if isinstance(value.get("url"), str):
            yield value["url"]
        yield from data_files([item for key, item in value.items() if key not in ("values", "datasets")])


def vega_html(chart: Any, kind: str, remarks: Remarks) -> str:
    remarks.need("vega")
    for address in data_files(chart):
        remarks.warn(f"a Vega chart loads {address}, which is not in the page")
    mode = "vega-lite" if "vegalite" in kind else "vega"
    return f'<div class="vega" data-mode="{mode}"><pre>{html.escape(json.dumps(chart))}</pre></div>'


def data_html(output: NotebookNode, remarks: Remarks) -> str:
    kind = next((kind for kind in PREFERRED if kind in output.data), None)
    if kind is None:
        return "" if SPEC in output.data else remarks.leave_out("an output of the type " + " and ".join(output.data))
    data = output.data[kind]
    if kind in SCRIPTS:
        return script_html(data)
    if kind in BITMAPS:
        return image_html(data_address(kind, data), kind, output)
    if kind in VEGA or kind == "application/json":
        try:
            value = json.loads(json_text(data))
        except ValueError:
            return text_html(data)
        return vega_html(value, kind, remarks) if kind in VEGA else code_html(json.dumps(value, indent=2, ensure_ascii=False), "json")
    match kind:
        case "text/html":
            return str(data)
        case "text/markdown":
            return f'<div class="prose">{markdown_html(data, remarks)}</div>'
        case "text/vnd.mermaid":
            return diagram_html(data, remarks)
        case "text/latex":
            return html.escape(data)  # its formulas are typeset with the rest of the page
        case "image/svg+xml":
            return image_html(svg_address(data), kind, output)
        case "application/pdf":
            address = html.escape(data_address(kind, data))
            return f'<object type="{kind}" data="{address}"></object><a download="output.pdf" href="{address}">Save this PDF</a>'
    return text_html(data)


def output_html(output: NotebookNode, remarks: Remarks) -> str:
    if output.output_type == "stream":
        return text_html(output.text, "output " + output.name)
    if output.output_type == "error":
        return text_html(output.evalue, "output stderr")
    if SPEC in output.data:  # the still picture stays until the page's script has drawn the spec
        return f'<div class="output mathjax_ignore" data-spec="{html.escape(json_text(output.data[SPEC]))}">{data_html(output, remarks)}</div>'
    return f'<div class="output">{data_html(output, remarks)}</div>'
