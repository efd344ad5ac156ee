"""The names that typed mathematics may use, and how each is recognised."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef, UndefinedFunction

from slrlib.symbolic import notation, pair
from slrlib.symbolic.moments import Moment
from slrlib.symbolic.quantities import Family, Quantity, define
from slrlib.symbolic.spelling import ACCENTS, GREEK, LETTER, MARK, respell
from slrlib.symbolic.trees import is_index, n

# Other books' names for our quantities.
ALIASES = {
    "X_{#1}": ["x_{#1}"],
    "Y_{#1}": ["y_{#1}"],
    r"\bar{X}": [r"\bar{x}"],
    r"\bar{Y}": [r"\bar{y}"],
    r"\hat{Y}_{#1}": [r"\hat{y}_{#1}"],
    "b_0": [r"\hat{\beta}_0"],
    "b_1": [r"\hat{\beta}_1"],
    "e_{#1}": [r"\hat{\varepsilon}_{#1}", r"\hat{e}_{#1}"],
    "S_{xx}": ["SS_{xx}"],
    "S_{xy}": ["SS_{xy}", "S_{yx}"],
    "S_{yy}": ["SS_{yy}"],
    r"\mathrm{SST}": ["SSTO", "TSS", "SS_T", "SS_{tot}"],
    r"\mathrm{SSR}": ["SS_R", "SS_{reg}"],
    r"\mathrm{SSE}": ["RSS", "SS_E", "SS_{res}"],
    "s^2": ["s2", "MSE"],
    "R^2": ["R2"],
    "r": ["r_{xy}"],
}
_NEVER_FREE = "XYxyeεkhES"  # without its index, one of these is a slip and not a new constant
_WORDS = {letter: word for word, letter in GREEK.items()}
_WORDS |= {ACCENTS[word]: word for word in ("bar", "hat", "tilde")}


@dataclass(frozen=True)
class Name:
    """A LaTeX name, in which #1 and #2 stand for indices, and what to make of those."""

    latex: str
    make: Callable[..., Any]
    is_function: bool = False

    @cached_property
    def spelled(self) -> str:
        """The name in the one spelling, up to the bracket if it is a function's."""
        name = self.latex.partition("(")[0] if self.is_function else self.latex
        return re.sub(r"(?<![a-z]) | (?![A-Z])", "", respell(name).text)

    @property
    def typed(self) -> str:
        """The simplest way to type it."""
        name = "".join(_WORDS.get(character, character) for character in self.spelled)
        name = re.sub(r"[{}]|_(?=\{?(\d|xx|xy|yy))", "", name).replace("#1", "i").replace("#2", "j")
        return f"{name}(…)" if self.is_function else name

    def pattern(self, indices: str) -> str:
        """A regular expression for the name, with or without `_`, braces or brackets."""

        def part(match: re.Match[str]) -> str:
            sign, script = match[1], (match[2] or "").strip("{}")
            if not sign:
                spaced_out = {"(": r"\s*\(\s*", ")": r"\s*\)", " ": r"\s*"}
                return spaced_out.get(match[0], re.escape(match[0]))
            pieces = re.findall(r"#\d|.", script)
            slots = [f"(?P<{{0}}{p[1]}>[{indices}])" if p[0] == "#" else None for p in pieces]
            inside = [
                slot or f"(?i:{re.escape(piece)})"
                for slot, piece in zip(slots, pieces, strict=True)
            ]
            bare, spaced = "".join(inside).format("a"), r"\s*,?\s*".join(inside).format("b")
            end = r"(?!\d|\.\d)"
            if sign == "^":
                return rf"\s*\^\s*(?:{bare}{end}|\{{\s*{spaced}\s*\}})"
            return rf"(?:(?:\s*_\s*)?{bare}{end}|(?:\s*_\s*[{{(]|\[)\s*{spaced}\s*[}})\]])"

        return re.sub(r"([_^])(\{[^{}]*\}|#\d|.)|.", part, self.spelled) + f"(?!{MARK})"


def _names_in(thing: Any) -> Iterator[Name]:
    if isinstance(thing, Family):
        latex = thing.kind.latex_name
        if latex[0] != "(":  # (X_i - Xbar) reads as it stands
            yield Name(latex, thing, bool(re.search(r"(?<!_\{)\(#1", latex)))
        if latex.endswith("(X)"):
            yield Name(latex.removesuffix("(X)"), thing)
        yield from _names_in(thing.kind.template)
    elif isinstance(thing, Quantity):
        yield from _names_in(Family(type(thing)))
        for argument in thing.args[: len(thing.parameters)]:
            yield from _names_in(argument)
    elif isinstance(thing, UndefinedFunction):
        yield Name(sp.latex(sp.Symbol(thing.__name__)), thing, is_function=True)
    elif isinstance(thing, sp.IndexedBase):
        yield Name(f"{sp.latex(thing.label)}_{{#1}}", lambda index: thing[index])
    elif isinstance(thing, sp.Symbol):
        if not thing.is_Dummy:
            yield Name(sp.latex(thing), lambda: thing)
    elif isinstance(thing, sp.Basic):
        if isinstance(thing, AppliedUndef):
            yield from _names_in(thing.func)
        if isinstance(thing, Moment) and thing.over != "errors":
            yield from _names_in(sp.Tuple(pair.X, pair.Y))
        for argument in thing.args:
            yield from _names_in(argument)


@cache
def _books_names(of_pair: bool) -> list[Name]:
    if of_pair:
        return [*_names_in(sp.Tuple(pair.X, pair.Y, notation.beta0, notation.beta1))]
    ours = "X Y n Xbar Ybar Sxx Sxy Syy beta0 beta1 sigma eps b0 b1 Yhat e k c h SST SSR SSE s2 r"
    things = [getattr(notation, name) for name in ours.split()]
    things += [define("s", sp.sqrt(notation.s2)), define("R^2", notation.SSR / notation.SST)]
    things += [define(r"\bar{\varepsilon}", notation.total(notation.eps[notation.i]) / n)]
    names = [next(_names_in(thing)) for thing in things]
    return [*names, Name(r"\delta_{#1#2}", lambda *at: sp.KroneckerDelta(*at, evaluate=False))]


@cache
def _other_spellings(of_pair: bool) -> list[Name]:
    aliases = (
        Name(alias, name.make)
        for name in _books_names(of_pair)
        for alias in ALIASES.get(name.latex, [])
    )
    return [*aliases, Name(r"\pi", lambda: sp.pi)]


class Vocabulary:
    """The book's notation, and the names in some expressions. Those take precedence.

    If it is `open`, any other letter that stands alone is a constant, or with an index a sequence.
    """

    def __init__(self, things: Iterable[Any] = (), *, open: bool = False) -> None:
        self.things, self.open = tuple(things), open
        own = [name for thing in self.things for name in _names_in(thing)]
        symbols = {name.make() for name in own if name.latex.isalpha() and not name.is_function}
        self.of_pair = bool(symbols & {pair.X, pair.Y})
        self.indices = {letter: sp.Symbol(letter, integer=True, positive=True) for letter in "ijl"}
        self.indices |= {str(index): index for index in symbols if is_index(index)}
        self.indices |= {"n": n} | {digit: sp.Integer(digit) for digit in "0123456789"}

        first: dict[str, Name] = {}
        for name in own:
            first.setdefault(name.latex, name)
        squares = {f"{latex}^2" for latex in first}  # with an R of one's own, R^2 is its square
        books = (name for name in _books_names(self.of_pair) if name.latex not in squares)
        listed = {name.latex: name for name in books} | first
        letters = self.indices.keys() - {"n"}
        self.listed = [name for name in listed.values() if name.latex not in letters]
        self._names = [*self.listed[::-1], *_other_spellings(self.of_pair)]
        self._patterns: dict[str, list[tuple[re.Pattern[str], Name]]] = {}

    @staticmethod
    def of(things: Iterable[Any] = (), *, open: bool = False) -> "Vocabulary":
        """The vocabulary of these things, built once."""
        return _vocabulary(tuple(things), open)

    @property
    def typed_names(self) -> list[str]:
        """Each name as one would type it."""
        return list(dict.fromkeys(name.typed for name in self.listed))

    def find(self, text: str, start: int) -> tuple[Any, int] | None:
        """What the longest name at this place stands for, and where the name ends."""
        letter = text[start]
        if letter not in self._patterns:
            self._patterns[letter] = [
                (re.compile(name.pattern("".join(self.indices))), name)
                for name in self._names
                if name.spelled[0] == letter
            ]
        matches = [(pattern.match(text, start), name) for pattern, name in self._patterns[letter]]
        found = [(match, name) for match, name in matches if match]
        if not found:
            return None
        match, name = max(found, key=lambda each: each[0].end())
        if name.is_function:
            return name, match.end()
        at = {slot[1]: index for slot, index in match.groupdict().items() if index}
        return name.make(*(self.indices[at[slot]] for slot in sorted(at))), match.end()

    def coin(self, text: str, start: int) -> tuple[Any, int] | None:
        """A new constant or sequence for the letter at this place, if that is allowed."""
        letter, before, after = text[start], text[:start], text[start + 1 :]
        is_in_a_word = re.search(rf"(?<!_){LETTER}$", before[-2:])  # a_ib_i is no word
        if not self.open or letter in _NEVER_FREE or is_in_a_word:
            return None
        if letter in "fg" and after.startswith("("):
            return Name(letter, sp.Function(letter), is_function=True), start + 1
        word = _WORDS.get(letter, letter)
        found = Vocabulary.of([notation.sequence(word)]).find(text, start)
        if found and not text[start + 1].isalpha():
            return found
        if re.match(rf"(?![XYxy][_\u0304])(?:{LETTER}|{MARK}|[_\d])", after):  # but bX_i is b X_i
            return None
        if letter == "R" and text.strip() != "R":  # unless it is declared, R^2 is not its square
            return None
        return sp.Symbol(word, real=True), start + 1


@lru_cache(maxsize=256)
def _vocabulary(things: tuple[Any, ...], is_open: bool) -> Vocabulary:
    return Vocabulary(things, open=is_open)
