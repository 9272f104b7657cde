"""A student's verdict on a mystery, in the student's own few words."""

import re

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown

# The whole answer must match: a guess at a longer sentence could mark its opposite.
_VERDICT = re.compile(
    r"(i think (that )?)?((it|mine|(my|the) machine) )?(is |s |its )?((probably|likely) )?"
    r"(?P<negated>not |isn t |isnt |non ?|un ?)?"
    r"((?P<fair>fair|honest)|rigged|biased|loaded)"
)


def read_verdict(answer: object) -> str:
    """'fair' or 'rigged', from either word or from such as 'Not rigged.' and 'unfair'."""
    text = answer if isinstance(answer, str) else ""
    words = re.sub(r"[\s,'’\"-]+", " ", text.casefold()).strip(" ").rstrip(" .!")
    if not (match := _VERDICT.fullmatch(words)):
        raise SlotError(f"Unknown answer {shown(answer)}. Change it to 'fair' or 'rigged'.")
    return "fair" if bool(match["fair"]) != bool(match["negated"]) else "rigged"
