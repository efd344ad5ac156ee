r"""One spelling for all the ways to write a symbol: `\bar{X}`, `Xbar` and `X̄` all become `X̄`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

ACCENTS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eps": "ε", "zeta": "ζ",
    "theta": "θ", "eta": "η", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π",
    "rho": "ρ", "sigma": "σ", "tau": "τ", "phi": "φ", "psi": "ψ", "omega": "ω", "Delta": "Δ",
    "ell": "ℓ", "circ": "°",
}  # fmt: skip
LETTER = "[A-Za-zα-ωΔℓ]"
MARK = "[\u0302-\u0304]"

_COMMANDS = {
    "sum": "Σ", "Sigma": "Σ", "prod": "∏", "partial": "∂", "sqrt": "√", "cdot": "*", "times": "*",
    "div": "/", "mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "ne": "≠", "neq": "≠",
    "prime": "'", "ast": "*", "lbrack": "[", "rbrack": "]", "{": "⦃", "}": "⦄", "dfrac": r"\frac",
    "tfrac": r"\frac", "ln": " ln", "log": " log", "exp": " exp", "det": " det", "Var": " Var",
    "var": " Var", "Cov": " Cov", "cov": " Cov", "E": " E",
}  # fmt: skip
_CHARACTERS = dict(zip("−–‐×·⋅∙∗÷⁄∕∑Π∣′’\u0305", "---*****///Σ∏|''\u0304", strict=True))
_SUBSCRIPTS, _SUPERSCRIPTS = "₀-₎ₐ-ₜᵢ-ᵥⱼᵧ", "⁰¹²³⁴-⁾ⁿ"
_LAYOUT = (
    r"\\(?:left|right)\."
    r"|\\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits|q?quad|nonumber"
    r"|notag|boxed|(?:black)?square|qed(?:here)?)(?![A-Za-z])"
    r"|\\[,;:! ()\[\]]|[&$~∎□\u200b\ufeff]"
    r"|\\(?:begin|end)\{(?:align|aligned|equation|eqnarray|split|gather|gathered|multline)\*?\}"
    r"|(?<=[&\s])\{\}(?=\s*[-+=])|\\begin\{array\}\{[rcl]+\}|\\end\{array\}"
    r"|\\(?:label|tag|(?:text)?color|[hv]space)\*?\s*\{[^{}]*\}"
)
_FONT = r"\\(?:math(?:rm|bb|bf|it|sf|cal)|operatorname\*?|text(?:rm|it)?|mbox)"
_BRACED = r"((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?)"
_OBSERVED_X = r"\s*[Xx]_?[{\[]?(\w)[}\]]?\s*"
_ACCENT = "(bar|overline|hat|tilde)"
_SUBSCRIPT = r"(?:_\{\w+\}|_?[0-9ij])"


def _plain(characters: str) -> str:
    return unicodedata.normalize("NFKD", characters).replace("−", "-").replace("γ", "y")


def _character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _CHARACTERS or character == "≠":
        return _CHARACTERS.get(character, character)
    plain = unicodedata.normalize("NFKD", character)
    return f"({plain.replace('⁄', '/')})" if "⁄" in plain else plain


def _accented(match: re.Match[str]) -> str:
    accent, letter, subscript = filter(lambda group: group is not None, match.groups())
    return letter + ACCENTS[accent] + subscript


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?:\\q?quad\s*|(?<=[\w)\]}])\s{3,})\(\d+(?:\.\d+)*\)\s*$", " "),  # an equation's number
    (r"\\(?:stackrel|overset)\s*\{[^{}]*\}\s*(?:\{=\}|=)", "="),
    (_LAYOUT, " "),
    (r"\{\\rm\s+([A-Za-z]+)\s*\}", lambda match: f" {match[1]}"),
    (
        rf"\{{{_BRACED}\\over(?![A-Za-z]){_BRACED}\}}",
        lambda match: rf"{{\frac{{{match[1]}}}{{{match[2]}}}}}",
    ),
    (f"[{_SUBSCRIPTS}]+", lambda match: f"_{{{_plain(match[0])}}}"),
    (f"[{_SUPERSCRIPTS}]+", lambda match: f"^{{{_plain(match[0])}}}"),
    (r"[^\x00-\x7fℓ]", _character),
    (rf"{_FONT}\s*(?:\{{\s*([A-Za-z]+)\s*\}}|([A-Z]))", lambda match: f" {match[1] or match[2]}"),
    (r"\\mathop\s*\{([^{}]*)\}", lambda match: f" {match[1]}"),
    (r"\\([A-Za-z]+|[{}])", lambda match: _COMMANDS.get(match[1], match[0])),
    (r"\\wide(?=hat|tilde)", "\\"),
    (rf"\\(?:var)?({'|'.join(GREEK)})(?![A-Za-z])", lambda match: GREEK[match[1]]),
    (
        rf"\\[A-Za-z]+|Kronecker[A-Za-z]+|(?:var)?(?!nu)({'|'.join(GREEK)})",  # n times u
        lambda match: GREEK[match[1]] if match[1] else match[0],
    ),
    (
        rf"\\?{_ACCENT}\s*[{{(]\s*({LETTER})({_SUBSCRIPT}?)\s*[}})]"
        rf"|\\{_ACCENT}\s*({LETTER})()",
        _accented,
    ),
    (rf"\{{\s*({LETTER}{MARK})\s*\}}(?=_)", lambda match: f" {match[1]}"),  # {β̂}_1
    (
        rf"({LETTER})({_SUBSCRIPT}?)[_-]?{_ACCENT}",
        lambda match: match[1] + ACCENTS[match[3]] + match[2],
    ),
    (r"(\^(?:\d|\{\d\}))(_(?:\w|\{[^{}]*\}))", lambda match: match[2] + match[1]),
    (r"(?<!\^)\*\*", "^"),
    (
        rf"(?:\\math[a-z]+\{{1\}}|(?<![\w.^])1)\({_OBSERVED_X}={_OBSERVED_X}\)",
        lambda match: f" same({match[1]},{match[2]})",
    ),
    (r"!=", "≠"),
    (r"\b(?:sp|np|math)\.", ""),
]


@dataclass(frozen=True)
class Spelled:
    """Text in the one spelling, and for each character its place in what was typed."""

    text: str
    places: list[int]


def respell(typed: str) -> Spelled:
    """Rewrite LaTeX, Unicode and spelled-out names, and leave all else for the grammar."""
    text, places = typed, list(range(len(typed) + 1))
    for pattern, replacement in _REWRITES:
        for match in reversed(list(re.finditer(pattern, text))):
            new = replacement if isinstance(replacement, str) else replacement(match)
            start, end = match.span()
            if new != match[0]:
                text = text[:start] + new + text[end:]
                places[start:end] = [places[start]] * len(new)
    return Spelled(text, places)
