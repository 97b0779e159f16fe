"""nbconvert's settings for `puzzlelab report`. It answers through files in PUZZLELAB_NOTES."""

import os
import pathlib
import re

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.preprocessors import ExecutePreprocessor

NOTES = pathlib.Path(os.environ["PUZZLELAB_NOTES"])


def complaint(cell):
    """What a failed cell said, without colours or GoNB's note of the exit status."""
    texts = [o.get("text", "") for o in cell.outputs if o.get("name") == "stderr"]
    texts += [o.evalue for o in cell.outputs if o.output_type == "error"]
    lines = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(texts)).splitlines()
    return "\n".join([line for line in lines if line.strip() and not line.startswith("exit status")] or lines[:1])


class Run(ExecutePreprocessor):
    def preprocess(self, nb, resources=None, km=None):
        nb.metadata.kernelspec = {"name": "puzzlelab", "display_name": "Go (puzzlelab)", "language": "go"}
        resources["metadata"] = {**resources.get("metadata", {}), "name": os.environ["PUZZLELAB_NAME"], "path": os.getcwd()}
        for cell in nb.cells:
            if cell.cell_type == "code":
                cell.outputs = []  # a cell that is skipped must not keep old ones
        super().preprocess(nb, resources, km)
        for cell in nb.cells:
            if cell.cell_type == "code":  # progress that has ended leaves an empty output
                cell.outputs = [o for o in cell.outputs if o.output_type != "display_data" or o.data]
        return nb, resources

    def preprocess_cell(self, cell, resources, index):
        position = f"cell {index + 1} of {len(self.nb.cells)}"
        (NOTES / "position").write_text(position)
        try:
            return super().preprocess_cell(cell, resources, index)
        except (CellExecutionError, DeadKernelError):
            opening = next((line.strip() for line in cell.source.splitlines() if line.strip(" %")), "")
            (NOTES / "failure").write_text(f"{position} failed. It begins: {opening}\n{complaint(cell)}", encoding="utf-8")
            raise


c = get_config()  # noqa: F821
c.Exporter.preprocessors = [Run]
c.Run.kernel_name = "puzzlelab"
c.Run.timeout = None
c.Run.record_timing = False
c.Run.coalesce_streams = True
c.Run.raise_on_iopub_timeout = True
c.Run.iopub_timeout = 60
c.HTMLExporter.embed_images = True
c.HTMLExporter.exclude_anchor_links = True
