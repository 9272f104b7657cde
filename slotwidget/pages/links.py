"""A game or a problem as the fragment of a URL.

It is "v1." and then JSON, compressed by zlib, in URL-safe base 64. zlib's checksum tells a link
that was cut short from one with another seed.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from slotwidget.common.errors import SlotError


class Contents(NamedTuple):
    """One kind of link."""

    noun: str
    terms: tuple[str, ...]


GAME = Contents("machine", ("machine", "credit", "max_pulls", "seed", "question"))
PROBLEM = Contents("problem", ("setup", "question"))

_PREFIX = "v1."
_LONGEST = 8_000
_MOST_BYTES = 200_000
_DAMAGED = "It is damaged, or was cut short. Ask for it again."


def fragment_for(terms: Mapping[str, Any], contents: Contents = GAME) -> str:
    given = {name: terms[name] for name in contents.terms if terms.get(name) not in (None, "")}
    text = json.dumps(given, separators=(",", ":")).encode()
    fragment = _PREFIX + base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(fragment) > _LONGEST or len(text) > _MOST_BYTES:
        raise SlotError(
            f"This {contents.noun} is too large for a link. Save it as a web page instead."
        )
    return fragment


def terms_in(fragment: str, contents: Contents = GAME) -> dict[str, Any]:
    """Every one of the terms, not yet checked, with None for those that the link leaves out."""
    if len(fragment) > _LONGEST:
        raise SlotError(f"It is too long: a link can have at most {_LONGEST:,} characters.")
    if not fragment.startswith(_PREFIX):
        raise SlotError(_DAMAGED)
    stream = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix(_PREFIX) + "==")
        text = stream.decompress(packed, _MOST_BYTES + 1)
        terms = json.loads(text) if stream.eof else None
    except (ValueError, zlib.error, RecursionError):
        raise SlotError(_DAMAGED) from None
    if len(text) > _MOST_BYTES:
        raise SlotError("It holds too much.")
    if not isinstance(terms, dict) or not terms.keys() <= set(contents.terms):
        raise SlotError(_DAMAGED)
    return dict.fromkeys(contents.terms) | terms
