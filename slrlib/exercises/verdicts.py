"""What a check says about an answer."""

import re
from dataclasses import dataclass

_MARKUP = re.compile(r"`([^`]*)`|\*\*|\\begin\{equation\*\}\n|\n\\end\{equation\*\}")


@dataclass(frozen=True, repr=False)
class Verdict:
    """`correct` is None while the exercise is unanswered. `message` is Markdown.

    A verdict is true only if the answer is correct, so a test may assert it.
    """

    correct: bool | None
    message: str

    @property
    def text(self) -> str:
        """The message without Markdown. It begins with "Correct" only if the answer is."""
        return _MARKUP.sub(lambda match: match[1] or "", self.message)

    def __bool__(self) -> bool:
        return self.correct is True

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.message


def literal(text: object) -> str:
    """Markdown that shows any text as it is, on one line."""
    return "`" + (" ".join(str(text).replace("`", "'").split()) or " ") + "`"


def wrong(advice: str) -> Verdict:
    """The verdict on an answer that was understood and is not right."""
    return Verdict(False, f"**Not yet.** {advice}")


def unreadable(advice: str) -> Verdict:
    """The verdict on an answer that was not understood."""
    return Verdict(False, f"**This could not be read.** {advice}")


def unchecked(reason: object) -> Verdict:
    """The verdict on an answer that is neither proved nor refuted."""
    return Verdict(False, f"This could not be checked: {literal(reason)}")
