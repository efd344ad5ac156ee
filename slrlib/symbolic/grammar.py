"""The grammar of typed mathematics: from text in the one spelling to a tree."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from slrlib.symbolic.slips import Slip
from slrlib.symbolic.spelling import LETTER, MARK
from slrlib.symbolic.vocabulary import Name, Vocabulary

MAX_NESTING = 20

# A product is a flat list, because how far a sum sign reaches depends on the indices after it.
GRAMMAR = """
?start: sum
?sum: SIGN? product (SIGN SIGN? product)*
product: OPERATOR* power (((TIMES | OVER) SIGN?)? OPERATOR* power)*
?power: atom | atom POWER exponent
exponent: SIGN? power
?atom: NUMBER | NAME | group | fraction | call | absolute | root
group: OPEN sum (COMMA sum)* GIVEN? CLOSE
call: FUNCTION (POWER NUMBER)? (group | NAME | NUMBER)
fraction: FRACTION (group | NAME | NUMBER) (group | NAME | NUMBER)
absolute: OPEN_BAR sum CLOSE_BAR
root: ROOT atom
%declare SIGN TIMES OVER POWER OPERATOR NUMBER NAME FUNCTION FRACTION ROOT
%declare OPEN CLOSE COMMA GIVEN OPEN_BAR CLOSE_BAR
"""

_CLOSING = dict(zip("([{⦃|", ")]}⦄|", strict=True))
_SIGNS = {"+": "SIGN", "-": "SIGN", "*": "TIMES", "/": "OVER", "^": "POWER", ",": "COMMA"}
_SIGNS |= {"√": "ROOT"}
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+][0-9]+(?![\w.]))?")
_FUNCTION = re.compile(
    r"(?:E|[Vv]ar|V|[Cc]ov|sqrt|exp|log|ln|[Aa]bs|total|Sum|Product|Derivative|diff|Rational|bracket"
    r"|KroneckerDelta|same)(?=\s*[(\[{⦃])|(?:E|[Vv]ar|sqrt|exp|log|ln)(?![A-Za-z_])"
)
_GIVEN = re.compile(
    r"(?:\||,\s*given\s*=)\s*[Xx](?:_\{?1\}?[\s,]*(?:\\[lc]?dots|\.\.\.)[\s,]*[Xx]_\{?n\}?)?"
    r"(?=\s*[)\]}⦄])"
)
_GIVEN_ONE = re.compile(r"\|\s*[Xx]_?\{?\w\}?\s*[=)\]⦄]")
_PYTHON_SUM = re.compile(r"Sum\(.*,\s*\(")
_BIG_OPERATOR = re.compile(
    r"(?P<sign>[Σ∏]|[Ss]um|SUM|prod)(?:\^(?:n|\{n\})(?=_))?(?:\s*_\s*"
    r"(?:\{(?P<braced>[^{}]*)\}|\((?P<round>[^()]*)\)|(?P<bare>\w=\d+|ij|\w)))?"
    r"(?:\s*\^\s*(?P<top>\{[^{}]*\}|\w))?"
)
_ORDER = r"(?:\^\s*\{?2\}?)?"
_DERIVATIVE = re.compile(
    rf"\\frac\s*\{{\s*[∂d]\s*(?P<order>{_ORDER})(?P<of>(?:[^{{}}]|\{{[^{{}}]*\}})*)\}}\s*"
    r"\{\s*(?P<by>[∂d](?:[^{}]|\{[^{}]*\})+)\}"
    rf"|[∂d](?P<plain_order>{_ORDER})\s*/\s*(?P<plain_by>(?:[∂d]\w+{_ORDER})+)"
)
_WORD = re.compile(rf"\\?(?:{LETTER}|{MARK})+(?:_\{{[^{{}}]*\}}|_?\w+)?")
_ENDS_A_VALUE = ("NUMBER", "NAME", "CLOSE", "CLOSE_BAR")


class _Scanned(Lexer):
    """Lark's hook for tokens that are made elsewhere: ours depend on the vocabulary."""

    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer=_Scanned, maybe_placeholders=False)


def tree_of(text: str, vocabulary: Vocabulary) -> Tree | Token:
    """Parse one expression. Each token's value is what it stands for."""
    tokens = _Scanner(text, vocabulary).scan()
    try:
        return _parser().parse(tokens)
    except UnexpectedToken as error:
        at_end = error.token.type == "$END"
        if "NAME" not in error.expected or "TIMES" in error.expected:
            expected = "`+`, `-`, `*`, `/` or the end of the expression"
        else:
            expected = "a number, a name or an opening bracket"
        place = len(text.rstrip()) if at_end else error.token.start_pos or 0
        raise Slip(f"Expected {expected}.", place) from None


class _Scanner:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text, self.vocabulary = text, vocabulary
        self.tokens: list[Token] = []
        self.unclosed: list[int] = []  # which tokens are brackets that are still open
        self.place = 0

    def scan(self) -> list[Token]:
        while self.place < len(self.text):
            if self.text[self.place].isspace():
                self.place += 1
                continue
            kind, value, end = self._next()
            token = Token(kind, self.text[self.place : end], self.place, end_pos=end)
            token.value = value
            self.tokens.append(token)
            self.place = end
        if self.unclosed:
            bracket = self.tokens[self.unclosed[-1]]
            raise Slip(f"This bracket needs a closing {_closing(bracket)}.", bracket.start_pos or 0)
        return self.tokens

    def _follows(self, *kinds: str, back: int = 1) -> bool:
        return len(self.tokens) >= back and self.tokens[-back].type in kinds

    def _next(self) -> tuple[str, Any, int]:
        text, place = self.text, self.place
        character = text[place]
        if self._follows(*_ENDS_A_VALUE) and (match := _GIVEN.match(text, place)):
            return "GIVEN", None, match.end()
        if (
            self._follows(*_ENDS_A_VALUE)
            and _GIVEN_ONE.match(text, place)
            and "|" not in text[place + 1 :]
        ):
            raise Slip("Every moment here is given all of X. Write `| X`, or leave it out.", place)
        if character in _SIGNS:
            return _SIGNS[character], character, place + 1
        if character in "([{⦃|)]}⦄":
            return self._bracket(character), character, place + 1
        if match := _NUMBER.match(text, place):
            if re.match(r"e\d", text[match.end() : match.end() + 2]):
                raise Slip("Write `2e+3` for a power of ten, or `2 e_1` for a residual.", place)
            # In \frac12 each digit is an argument.
            in_fraction = self._follows("FRACTION") or (
                self._follows("FRACTION", back=2) and self._follows("NUMBER", "NAME")
            )
            end = place + 1 if in_fraction and character != "." else match.end()
            return "NUMBER", text[place:end], end
        if (match := _DERIVATIVE.match(text, place)) and self._is_derivative(match):
            return "NAME" if (match["of"] or "").strip() else "OPERATOR", match, match.end()
        if re.match(r"\\frac(?![A-Za-z])", text[place : place + 6]):
            return "FRACTION", None, place + 5
        if (match := _BIG_OPERATOR.match(text, place)) and not _PYTHON_SUM.match(text, place):
            return "OPERATOR", match, match.end()
        found = self.vocabulary.find(text, place)
        if (match := _FUNCTION.match(text, place)) and not (found and found[1] >= match.end()):
            return "FUNCTION", match[0], match.end()
        if found := found or self._lone_letter():
            return "FUNCTION" if isinstance(found[0], Name) else "NAME", *found
        raise self._unknown()

    def _is_derivative(self, match: re.Match[str]) -> bool:
        """A d may be the exercise's own name instead."""
        return "∂" in match[0] or "d" not in self.vocabulary.typed_names

    def _lone_letter(self) -> tuple[Any, int] | None:
        text, place = self.text, self.place
        if not re.match(LETTER, text[place]):
            return None
        if text[place] in self.vocabulary.indices:
            around = text[place - 1 : place] + text[place + 1 : place + 2]
            # In `a i` and `sum i X_i`, an underscore may have been left out.
            is_doubtful = self._follows("NAME") or (
                self._follows("OPERATOR") and re.match(r"\s*[\w(\[{\\]", text[place + 1 :])
            )
            is_value = not is_doubtful and not re.search(r"\w", around)
            return (self.vocabulary.indices[text[place]], place + 1) if is_value else None
        return self.vocabulary.coin(text, place)

    def _bracket(self, character: str) -> str:
        innermost = self.tokens[self.unclosed[-1]] if self.unclosed else None
        if character == "|" and self._follows(*_ENDS_A_VALUE) and innermost == "|":
            self.unclosed.pop()
            return "CLOSE_BAR"
        if character in _CLOSING:
            if len(self.unclosed) == MAX_NESTING:
                raise Slip(f"The limit is {MAX_NESTING} brackets inside one another.", self.place)
            self.unclosed.append(len(self.tokens))
            return "OPEN_BAR" if character == "|" else "OPEN"
        if innermost is None:
            raise Slip("This closes a bracket that was not opened.", self.place)
        if _CLOSING[innermost] != character:
            raise Slip(f"Expected {_closing(innermost)}, to close the last bracket.", self.place)
        self.unclosed.pop()
        return "CLOSE"

    def _unknown(self) -> Slip:
        text, start = self.text, self.place
        if text[start] == "_":
            start = self.tokens[-1].start_pos or 0 if self._follows("NAME") else start
        while start and re.match(rf"{LETTER}{{2}}", text[start - 1 : start + 1]):
            start -= 1
        if not (word := _WORD.match(text, start)):
            return Slip("Expected a number, a name, a bracket or one of `+ - * / ^`.", self.place)
        if word[0].startswith("\\"):
            return Slip("This LaTeX command is not one that can be read here.", start)
        if re.match(r"e\s*\^", text[start:]):
            return Slip("Write `exp(u)` for an exponential, or `e_i^2` for a residual.", start)
        for indexed in f"{word[0]}_i", f"{word[0]}_ij":
            if (found := self.vocabulary.find(indexed, 0)) and found[1] == len(indexed):
                return Slip("This name needs an index, as in `X_i` or `h_ij`.", start)
        names = ", ".join(self.vocabulary.typed_names)
        return Slip(f"This name is not known here. The names are `{names}`.", start)


def _closing(bracket: str) -> str:
    return f"`{_CLOSING[bracket]}`".replace("⦄", r"\}")
