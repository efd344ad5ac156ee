"""The worker's way into Python: a function's name and keywords go in, and JSON comes out."""

import json
import pkgutil
import sys
from typing import Any


class NotLoaded(BaseException):
    """A module of the book's that the page has yet to load. No `except Exception` hides it."""


class Absent(list[str]):
    """As the last of Python's importers, it hears of every module that the others did not find."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self:
            raise NotLoaded(name)


def answer(name: str, keywords: str, content: Any, absent: str) -> str:
    """Call "module:function". `content` is a JavaScript buffer, or None."""
    sys.meta_path.append(Absent(absent.split()))
    try:
        attached = {} if content is None else {"content": content.to_bytes()}
        value = pkgutil.resolve_name(name)(**json.loads(keywords), **attached)
        return json.dumps({"value": value}, allow_nan=False)
    except NotLoaded as module:
        return json.dumps({"needs": str(module)})
    except BaseException as error:
        return json.dumps({"kind": "python", "cause": f"{type(error).__name__}: {error}"})
    finally:
        sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, Absent)]
