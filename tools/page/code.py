"""The code box: run the reader's Python afresh, and give back what a notebook's cell would show."""

import ast
import io
import traceback
from contextlib import redirect_stderr, redirect_stdout

MOST_OUTPUT = 20_000  # characters
FILE = "<code box>"


class Output(io.StringIO):
    """Keeps only the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_OUTPUT - self.tell(), 0)])
        return len(text)


def run(code: str) -> str:
    """What `code` prints, then the value of its last line or else its error."""
    output, failure = Output(), ""
    with redirect_stdout(output), redirect_stderr(output):
        try:
            if (value := execute(code)) is not None:
                print(repr(value))
        except (Exception, SystemExit) as error:
            failure = described(error)
    cut = f"\n… (cut at {MOST_OUTPUT:,} characters)\n" if output.tell() == MOST_OUTPUT else ""
    shown = (output.getvalue() + cut + failure).rstrip()
    return shown or "The code ran, and showed nothing. Use print(), or end with a value."


def execute(code: str) -> object:
    # The worker runs Python without asserts and docstrings, but the reader's code keeps them.
    tree, names = ast.parse(code, FILE), {"__name__": "__main__"}
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, FILE, "exec", optimize=0), names)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), FILE, "eval", optimize=0), names)


def described(error: BaseException) -> str:
    """An error, with the line of the reader's code that led to it."""
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == FILE]
    place = f"Line {lines[-1]}: " if lines else ""
    message = place + "".join(traceback.format_exception_only(error))
    if isinstance(error, ModuleNotFoundError):
        message += "The page has NumPy and slrlib.\nFor plots or SciPy, run the chapter in Jupyter."
    return message
