"""nbconvert's settings for `puzzlelab report`. It is told what to do, and answers, through files in PUZZLELAB_NOTES."""

import json
import os
import pathlib
import re
import sys
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode
from nbformat.sign import NotebookNotary
from traitlets.config import Config

sys.path.insert(0, str(pathlib.Path(__file__).parent))

import foot
import lifeline
import page
import remarks

NOTES = pathlib.Path(os.environ["PUZZLELAB_NOTES"])
ORDER = json.loads((NOTES / "order.json").read_text(encoding="utf-8"))

Resources = dict[str, Any]


def complaint(cell: NotebookNode) -> str:
    """What a failed cell said, without colours or GoNB's note of the exit status."""
    printed = "".join(o.text for o in cell.outputs if o.get("name") == "stderr")  # it arrives cut at any place
    errors = [o.evalue for o in cell.outputs if o.output_type == "error"]
    lines = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join([printed, *errors])).strip().splitlines()
    return "\n".join([line for line in lines if line.strip() and not line.startswith("exit status")] or lines[:1])


def in_order(outputs: list[NotebookNode], shown: dict[str | None, NotebookNode | None]) -> list[NotebookNode]:
    """Text and displays arrive in any order, so nb.Show prints each display's id where it belongs in the text."""
    displays = [o for o in outputs if o.output_type not in ("stream", "error")]
    places = {id(o): place for place, o in enumerate(displays)}
    printed = "".join(o.text for o in outputs if o.get("name") == "stdout")
    ordered: list[NotebookNode] = []
    placed = 0
    for i, part in enumerate(re.split("\x1e([^\x1e]*)\x1e", printed)):
        if i % 2:
            end = max(placed, places.get(id(shown.get(part)), -1) + 1)
            ordered += displays[placed:end]
            placed = end
        elif part:
            ordered.append(nbformat.v4.new_output("stream", name="stdout", text=part))
    ordered += displays[placed:] + [o for o in outputs if o.get("name") == "stderr"] + [o for o in outputs if o.output_type == "error"]
    return [o for o in ordered if o.output_type != "display_data" or o.data]  # progress that has ended leaves an empty output


def check_parameters(made: list[dict[str, str]]) -> None:
    known = [note["name"] for note in made if note["kind"] == "parameter"]
    if unknown := ORDER["parameters"].keys() - known:
        cure = "there are: " + ", ".join(known) if known else "declare it with nb.Param"
        raise SystemExit(f'no cell reads a parameter "{min(unknown)}"; {cure}')


def trust(nb: NotebookNode) -> None:
    """Does what `jupyter trust` would do to the saved file, without the wait for another Python."""
    as_saved = nbformat.reads(nbformat.writes(nb), nbformat.NO_CONVERT)
    NotebookNotary().sign(as_saved)


class Run(ExecutePreprocessor):
    shown: dict[str | None, NotebookNode | None]  # outputs by the id of their display

    def kernel_group(self) -> int | None:
        """The process group of the kernel and its cell, while there is a kernel."""
        return getattr(self.km and self.km.provisioner, "pgid", None)

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], display_id: str | None, cell_index: int) -> NotebookNode | None:
        if display_id and display_id.startswith("gonb_websocket_"):  # GoNB would wait for ever for an answer
            self.fail(cell_index, 'It uses a widget, which needs a browser. Give it the tag "skip-execution" to leave it out.')
        self.shown[display_id] = super().output(outs, msg, display_id, cell_index)
        return self.shown[display_id]

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> tuple[NotebookNode, Resources]:
        lifeline.watch(self.kernel_group, NOTES)
        self.shown = {}
        nb.metadata.kernelspec = {"name": "puzzlelab", "display_name": "Go (puzzlelab)", "language": "go"}
        resources["metadata"] = {**resources.get("metadata", {}), "name": ORDER["name"], "path": os.getcwd()}
        resources["code"] = ORDER["code"]
        code_cells = [cell for cell in nb.cells if cell.cell_type == "code"]
        for cell in code_cells:
            cell.outputs = []  # a cell that is skipped must not keep old ones
            cell.metadata.pop("execution", None)  # JupyterLab's times
        super().preprocess(nb, resources, km)
        for cell in code_cells:
            cell.outputs = in_order(cell.outputs, self.shown)
        made = foot.what_made(nb, NOTES / "made.jsonl")
        check_parameters(made)
        nb.metadata.puzzlelab = {"parameters": ORDER["parameters"], "made": made}
        if ORDER["trust"]:
            trust(nb)
        return nb, resources

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[NotebookNode, Resources]:
        (NOTES / "position").write_text(self.position(index))
        try:
            super().preprocess_cell(cell, resources, index)  # type: ignore[no-untyped-call]
        except (CellExecutionError, DeadKernelError):
            self.fail(index, complaint(cell) or "The kernel died.")
            raise
        return cell, resources

    def position(self, index: int) -> str:
        return f"cell {index + 1} of {len(self.nb.cells)}"

    def fail(self, index: int, cause: str) -> None:
        """Tells puzzlelab of the first failure, and ends the kernel and its cell."""
        if (NOTES / "failure").exists():
            return
        opening = remarks.opening(self.nb.cells[index])
        (NOTES / "failure").write_text(f"{self.position(index)} failed. It begins: {opening}\n{cause}", encoding="utf-8")
        if group := self.kernel_group():
            lifeline.end_kernel(group)


c: Config = globals()["c"]  # Jupyter provides it
c.Exporter.preprocessors = [Run]
c.Run.kernel_name = "puzzlelab"
c.Run.timeout = None
c.Run.record_timing = False
c.Run.coalesce_streams = True
c.Run.raise_on_iopub_timeout = True
c.Run.iopub_timeout = 60
c.TemplateExporter.filters = page.FILTERS
