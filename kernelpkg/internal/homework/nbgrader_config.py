"""What nbgrader must be told about Go. See docs/homework.md."""

from traitlets.config import Config

c: Config = globals()["c"]  # nbgrader provides it

c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not answered yet")'}
