"""What `puzzlelab report` must tell the author about a page, cell by cell."""

import dataclasses
import html

from nbformat import NotebookNode


def opening(cell: NotebookNode) -> str:
    """The first line that says something, by which the author can find the cell."""
    return next((line.strip() for line in cell.source.splitlines() if line.strip(" %")), "")


@dataclasses.dataclass
class Remarks:
    """The remarks on one cell."""

    cell: str  # how to find it
    missing: list[str] = dataclasses.field(default_factory=list)
    warnings: list[str] = dataclasses.field(default_factory=list)
    libraries: list[str] = dataclasses.field(default_factory=list)  # those that puzzlelab installs when a page first needs them

    def leave_out(self, what: str) -> str:
        """Notes that the page lacks something, and returns HTML that says so in its place."""
        self.missing.append(what)
        return f'<span class="missing mathjax_ignore">Not shown: {html.escape(what)}.</span>'

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def need(self, library: str) -> None:
        if library not in self.libraries:
            self.libraries.append(library)
