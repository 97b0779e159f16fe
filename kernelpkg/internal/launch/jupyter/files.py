"""Puts the attachments and the local files that a cell shows into the page."""

import base64
import mimetypes
import pathlib
import urllib.parse

from bs4 import BeautifulSoup
from outputs import data_address, svg_address
from remarks import Remarks

Attachments = dict[str, dict[str, str]]

# The elements that show a file, each with the attribute that names it.
SHOWN = [
    ("img, audio, video, source, track, iframe, embed, script", "src"),
    ("video", "poster"),
    ("object", "data"),
    ("link[rel=stylesheet], image, a[href^='attachment:']", "href"),
    ("image", "xlink:href"),
]


def attachment_address(name: str, attachments: Attachments) -> str | None:
    for kind, data in (attachments.get(name) or attachments.get(urllib.parse.unquote(name)) or {}).items():
        return svg_address(data) if data.lstrip().startswith("<") else data_address(kind, data)  # editors differ in how they save SVG
    return None


def file_address(path: pathlib.Path, element: str) -> str | None:
    kind = mimetypes.guess_type(path)[0] or ""
    if not kind or not path.is_file() or (element in ("img", "image") and not kind.startswith("image/")):
        return None
    return data_address(kind, base64.b64encode(path.read_bytes()).decode())


def embedded(address: str, element: str, attachments: Attachments, remarks: Remarks) -> str:
    """Returns the address to use in the page. If there is nothing to show, the LookupError says what is missing."""
    if address.startswith("attachment:"):
        name = address.removeprefix("attachment:")
        if found := attachment_address(name, attachments):
            return found
        raise LookupError(f"{urllib.parse.unquote(name)}, as the cell has no such attachment")
    if address.lower().startswith(("http:", "https:", "//")):
        remarks.warn(f"the page needs the network for {address}")
        return address
    parts = urllib.parse.urlsplit(address)
    if parts.scheme not in ("", "file") or not parts.path:
        return address
    path = pathlib.Path(urllib.parse.unquote(parts.path))
    if found := file_address(path, element):
        return found
    raise LookupError(f"{path}, as " + ("a page cannot show that kind of file" if path.exists() else "there is no such file"))


def embed(cell: BeautifulSoup, attachments: Attachments, remarks: Remarks) -> None:
    for selector, attribute in SHOWN:
        for element in cell.select(selector):
            if not element.has_attr(attribute):
                continue
            try:
                element[attribute] = embedded(str(element[attribute]).strip(), element.name, attachments, remarks)
            except (LookupError, OSError, ValueError) as missing:
                note = BeautifulSoup(remarks.leave_out(str(missing)), "html.parser")
                (element.find_parent(["audio", "video", "picture", "svg"]) or element).insert_after(note)
                del element[attribute]
    for link in cell.select("a[href^='data:']:not([download])"):
        link["download"] = link.get_text()  # browsers do not follow such a link, but they save it
