"""Reading what people type: an expression, an equation, or a whole chain of steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import sympy as sp

from slrlib.symbolic import pair
from slrlib.symbolic.checker import Premises
from slrlib.symbolic.language import as_expression
from slrlib.symbolic.meaning import expression_of
from slrlib.symbolic.moments import CONSTANT_VARIANCE, MEAN_ZERO, UNCORRELATED
from slrlib.symbolic.names import BOOKS_OWN
from slrlib.symbolic.notation import sequence
from slrlib.symbolic.quantities import Family, define
from slrlib.symbolic.slips import Slip
from slrlib.symbolic.spelling import respell
from slrlib.symbolic.trees import free_indices
from slrlib.symbolic.vocabulary import Vocabulary

MAX_CHARACTERS = 10_000
MAX_STEP = 2_000  # characters
MAX_STEPS = 50

_ASSUMPTIONS = {each.name: each for each in (MEAN_ZERO, UNCORRELATED, CONSTANT_VARIANCE)}
_LINE_END = re.compile(r"\\\\(?:\[-?[\d.]+[a-z]{2}\])?|\n")
_IN_TEXT = r"\s*(?:[Vv]ar|[Cc]ov|[Ss][Ee]|[A-Z]{1,4}|[a-z])\s*\}"  # \text{SSE} is no reason
_REASON = re.compile(
    r"#(?P<comment>.*)"
    r"|&&(?P<column>(?!(?:\s|\\q?quad|\{\})*(?:[-+=]|\\times|\\cdot)).*)"
    rf"|(?P<text>(?:\\left)?[(\[]?(?<![_^]\{{)(?<![_^])\\(?:text|mbox)\s*\{{(?!{_IN_TEXT}).*)"
    r"|(?<=\S)\s{4}\[(?P<printed>[^\[\]]*[A-Za-z]{2} .*|[a-z]{5,})\]\s*$"
    r"|\s[(\[]?(?P<words>(?:by|since|because|using)\s.*)"
)
_AFTER_REASON = re.compile(r"\s?(?:\(?\\text\{[^{}]*\}\)?|[(\[][^()\[\]]*[)\]])\s*[-+=]")
_LATEX_COMMENT = re.compile(r"(?<![\d\\])%.*")
_WIKIPEDIA = re.compile(r"\s*\{(?:\\displaystyle\b|(?=\\begin))(.*)\}\s*", re.DOTALL)
_POSITIVE = re.compile(r"(.*)>\s*0\s*")
_LATEX_ROWS = re.compile(r"\\\\|\\begin")
_STRUCTURE = re.compile(r"[(\[{⦃]|[)\]}⦄]|(?<!_[ijl])=+|(?<=_[ijl])=+(?!\d+\s*\^)")


@dataclass(frozen=True)
class _Piece:
    """Part of a typed text, in the one spelling."""

    text: str
    places: list[int]

    def __add__(self, other: "_Piece") -> "_Piece":
        return _Piece(f"{self.text} {other.text}", self.places + other.places)

    def cut(self, start: int, end: int) -> "_Piece":
        return _Piece(self.text[start:end], self.places[start : end + 1])


def parse(text: str, *, names: Sequence[Any] = ()) -> sp.Expr:
    r"""Read an expression in plain typing, Unicode, Python's spelling or LaTeX, as it is written.

    It may use the book's notation and `names`, which lists symbols, sequences, quantities and
    definitions such as "d_i = a_i - k_i"; with "X" and "Y" there, those are one random pair, and
    "w_i > 0" makes a name positive. Any other letter that stands alone is a constant, or with an
    index a sequence, but f(…) and g(…) are functions.

    What cannot be read raises `Slip`. The text is never run as code.

    >>> parse(r"\sum_{i=1}^n (x_i - \bar x)^2") == parse("Σ(Xᵢ − X̄)²")
    True
    """
    if not isinstance(text, str):
        raise ValueError(f"parse takes text, not {type(text).__name__}")
    return read_expression(text, vocabulary_of(names))


def vocabulary_of(names: Sequence[Any], *written: Any) -> Vocabulary:
    """An author's vocabulary: `names`, and those in whatever was written in SymPy."""
    if not isinstance(names, list | tuple):
        raise ValueError(f"names= takes a list, as in names=[{names!r}]")
    things = [name for name in names if not isinstance(name, str)]
    in_sympy = list(_in_sympy(written))
    typed = [name for name in names if isinstance(name, str)]
    defined = [name.partition("=")[0].strip() for name in typed if "=" in name]
    if twice := [name for name in defined if defined.count(name) > 1]:
        raise Slip("This name is defined twice.", 0, twice[0])
    for name in sorted(typed, key=lambda name: ">" not in name):  # definitions may use the signs
        things.append(_named(name, Vocabulary.of(things + in_sympy, open=True)))
    return Vocabulary.of(things + in_sympy, open=True)


def definitions(names: Sequence[Any], vocabulary: Vocabulary) -> tuple[sp.Expr, ...]:
    """The quantities that `names` defines in text, which nothing else would put on the page."""
    typed = (_named(name, vocabulary) for name in names if isinstance(name, str) and "=" in name)
    return tuple(
        each(*each.kind.parameters) if isinstance(each, Family) else each for each in typed
    )


def _in_sympy(written: Any) -> Iterator[sp.Basic]:
    if isinstance(written, list | tuple | sp.Eq):
        for part in getattr(written, "args", written):
            yield from _in_sympy(part)
    elif isinstance(written, sp.Expr):
        yield as_expression(written)  # which refuses one that is too large to walk through


def _named(text: str, vocabulary: Vocabulary) -> Any:
    if text in ("X", "Y"):
        return getattr(pair, text)
    if match := _POSITIVE.fullmatch(text):
        return _positive(read_expression(match[1], vocabulary), text)
    name, equals, definition = text.partition("=")
    value = read_expression(definition if equals else name, vocabulary)
    if not equals:
        return value
    indices = free_indices(value)
    latex = re.sub(rf"_\{{?{''.join(map(str, indices))}\}}?$", "_{#}", name.strip())
    if indices and "#" not in latex:
        wanted = "".join(map(str, indices))
        raise Slip(f"This depends on an index, so end its name with `_{{{wanted}}}`.", 0, text)
    slots = "".join(f"#{place + 1}" for place in range(len(indices)))
    return define(latex.replace("#", slots), value, *indices)


def _positive(name: sp.Expr, text: str) -> sp.Basic:
    """The same symbol or sequence, declared to be positive."""
    variable = name.base if name.is_Indexed else name
    if variable in BOOKS_OWN or not isinstance(variable, sp.Symbol | sp.IndexedBase):
        raise Slip("Only a name of your own can be made positive, as in `w_i > 0`.", 0, text)
    return (sequence if name.is_Indexed else sp.Symbol)(variable.name, positive=True)


def read_expression(value: Any, vocabulary: Vocabulary) -> sp.Expr:
    """One expression, from text or SymPy."""
    return _sides(value, vocabulary, 1)[0] if isinstance(value, str) else as_expression(value)


def _equation(value: Any, vocabulary: Vocabulary) -> Any:
    """An equation from text. Anything else is left as it is."""
    if not isinstance(value, str):
        return value
    return sp.Eq(*_sides(value, vocabulary, 2), evaluate=False)


def _divisor(value: Any) -> Any:
    """What is declared not to be zero, which may be typed with its ≠ 0."""
    return re.sub(r"(?:!=|≠|\\neq?)\s*0\s*$", "", value) if isinstance(value, str) else value


def read_premises(assume: Any, given: Any, nonzero: Any, vocabulary: Vocabulary) -> Premises:
    """Premises, any of which may be text."""

    def each(values: Any, read: Callable[[Any], Any]) -> Any:
        return list(map(read, values)) if isinstance(values, list | tuple | set) else values

    return Premises.of(
        each(assume, lambda name: _ASSUMPTIONS.get(name, name) if isinstance(name, str) else name),
        each(given, lambda equation: _equation(equation, vocabulary)),
        each(nonzero, lambda value: read_expression(_divisor(value), vocabulary)),
    )


def _sides(text: str, vocabulary: Vocabulary, count: int) -> list[sp.Expr]:
    steps = list(_steps(text))
    if len(steps) != count:
        wanted = (
            "one expression, with no equals sign" if count == 1 else "an equation, as in `a = b`"
        )
        raise Slip(f"Expected {wanted}.", steps[-1][0].places[0], text)
    return [_read(piece, text, vocabulary) for piece, _ in steps]


def read_chain(steps: Sequence[Any], vocabulary: Vocabulary) -> tuple[list[sp.Expr], list[str]]:
    """The expressions of a chain, and their reasons. One text may hold several steps."""
    expressions, reasons = [], []
    for step in steps:
        value, *reason = step if isinstance(step, tuple) and step else (step, "")
        if len(reason) != 1 or not isinstance(reason[0], str):
            raise ValueError('write each step as an expression, or as (expression, "reason")')
        if isinstance(value, str):
            for piece, typed_reason in _steps(value):
                expressions.append(_read(piece, value, vocabulary))
                reasons.append(typed_reason)
        else:
            expressions.append(as_expression(value))
            reasons.append("")
        reasons[-1] = reason[0] or reasons[-1]
    return expressions, reasons


def _read(piece: _Piece, typed: str, vocabulary: Vocabulary) -> sp.Expr:
    try:
        if len(piece.text) > MAX_STEP:
            raise Slip(f"The limit for one expression is {MAX_STEP:,} characters.", MAX_STEP)
        with sp.evaluate(True):
            return as_expression(expression_of(piece.text, vocabulary))
    except Slip as slip:
        place = piece.places[min(slip.place, len(piece.places) - 1)]
        raise Slip(slip.problem, place, typed) from None


def _steps(typed: str) -> list[tuple[_Piece, str]]:
    """Split a text at its equals signs and at its lines."""
    if len(typed) > MAX_CHARACTERS:
        raise Slip(f"The limit is {MAX_CHARACTERS:,} characters.")
    rows = [(list(_split(line)), reason) for line, reason in _lines(typed)]
    # Where equals signs part the steps, a line that starts with a minus continues the one above.
    has_equals = any(len(pieces) > 1 for pieces, _ in rows)
    steps: list[tuple[_Piece, str]] = []
    for pieces, reason in rows:
        first, *rest = pieces
        above = steps[-1][0].text.rstrip() if steps else None
        if not first.text.strip():
            pass
        elif above is not None and _continues(above, first.text.lstrip(), has_equals):
            steps[-1] = steps[-1][0] + first, steps[-1][1]
        else:
            steps.append((first, ""))
        if rest and steps and not steps[-1][0].text.strip():
            steps.pop()  # one line ended with the equals sign, and the next repeats it
        steps += [(piece, "") for piece in rest]
        if reason and steps:
            steps[-1] = steps[-1][0], f"{steps[-1][1]} {reason}".strip()
    if not steps:
        raise Slip("There is nothing to read.")
    if len(steps) > MAX_STEPS:
        raise Slip(f"The limit is {MAX_STEPS} steps.", steps[MAX_STEPS][0].places[0], typed)
    return steps


def _continues(above: str, line: str, has_equals: bool) -> bool:
    is_open = len(re.findall(r"[(\[{⦃]", above)) > len(re.findall(r"[)\]}⦄]", above))
    if not above or above[-1] in "+-*/^" or line[0] in "+*/":
        return True
    return (has_equals and line[0] == "-") or (is_open and line[0] in ")]}⦄-")


def _lines(typed: str) -> Iterator[tuple[_Piece, str]]:
    """Each line without its reason or final stop, and the reason."""
    bare = _unwrapped(typed)
    ends = list(_LINE_END.finditer(bare))
    if _LATEX_ROWS.search(bare):  # LaTeX ignores the ends of typed lines
        ends = [end for end in ends if end[0] != "\n"]
    starts = [0, *(end.end() for end in ends)]
    for start, end in zip(starts, [*(end.start() for end in ends), len(typed)], strict=True):
        line, reason = bare[start:end], ""
        if match := _REASON.search(line):
            if rest := _AFTER_REASON.match(line, match.start()):
                raise Slip("Put a reason at the end of its line.", start + rest.end() - 1, typed)
            reason = _words(match[match.lastgroup or 0])
            line = line[: match.start()] + " " * len(match[0]) + line[match.end() :]
        spelled = respell(line)
        piece = _Piece(spelled.text, [start + place for place in spelled.places])
        text = spelled.text.rstrip()
        yield piece.cut(0, len(text) - (text[-1:] in tuple(".,;") and text[-2:] != "..")), reason


def _unwrapped(typed: str) -> str:
    """Blank out LaTeX's comments, and the braces that Wikipedia puts round a whole formula."""
    if _LATEX_ROWS.search(typed):
        typed = _LATEX_COMMENT.sub(lambda comment: " " * len(comment[0]), typed)
    for _ in range(2):  # an environment has a second pair
        if not (match := _WIKIPEDIA.fullmatch(typed)):
            break
        depths = accumulate((sign == "{") - (sign == "}") for sign in match[1])
        if min(depths, default=0) >= 0:
            typed = (" " * match.start(1) + match[1]).ljust(len(typed))
    return typed


def _words(reason: str) -> str:
    """A reason as plain words, which nothing will typeset as LaTeX."""
    words = re.sub(r"\\end\{\w+\*?\}|\\(?:text|mbox|q?quad|small)\b|[{}$&]", " ", reason)
    words = re.sub(r"\\[A-Za-z]+", lambda command: respell(command[0]).text, words)
    return " ".join(words.split())


def _split(line: _Piece) -> Iterator[_Piece]:
    """The parts of a line between those equals signs that are outside all brackets."""
    depth = start = 0
    for match in _STRUCTURE.finditer(line.text):
        if match[0][0] != "=":
            depth += 1 if match[0] in "([{⦃" else -1
        elif depth <= 0:
            yield line.cut(start, match.start())
            start = match.end()
    yield line.cut(start, len(line.text))
