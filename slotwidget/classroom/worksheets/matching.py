"""Finding the part that each answer in a hand-in is for, though the worksheet has been edited."""

from collections.abc import Sequence
from typing import NamedTuple

from slotwidget.classroom.worksheets.hand_ins import Reply
from slotwidget.classroom.worksheets.posed import PosedPart, PosedQuestion
from slotwidget.common.names import name_key


class Matched(NamedTuple):
    replies: list[Reply | None]  # for each part of the paper; None if the student never saw it
    outdated: list[PosedQuestion]  # those whose numbers have changed since
    spare: int  # how many replies fit no part

    def is_outdated(self, question: PosedQuestion) -> bool:
        return any(question is each for each in self.outdated)


def match_replies(questions: Sequence[PosedQuestion], replies: Sequence[Reply]) -> Matched:
    """Each part's reply. One never leaves the question whose id it has."""
    matched: list[Reply | None] = []
    outdated = []
    for question in questions:
        own = [reply for reply in replies if name_key(reply.id) == name_key(question.id)]
        if any(reply.fingerprint != question.fingerprint for reply in own):
            outdated.append(question)
        matched += _match_parts(question.parts, own)
    spare = len(replies) - sum(reply is not None for reply in matched)
    return Matched(matched, outdated, spare)


def _match_parts(parts: Sequence[PosedPart], replies: Sequence[Reply]) -> list[Reply | None]:
    """A reply goes to the part with its id or else its words, wherever that now is.

    If there are as many parts as before, one with new words takes the reply left in its place.
    """
    unused = dict(enumerate(replies))
    found: dict[int, Reply] = {}
    for is_for in (_has_its_id, _has_its_words_and_place, _has_its_words):
        for place, part in enumerate(parts):
            fitting = [old for old, reply in unused.items() if is_for(part, reply, place == old)]
            if fitting and place not in found:
                found[place] = unused.pop(fitting[0])
    if len(parts) == len(replies):
        for place, reply in unused.items():
            if not _are_other_ids(parts[place], reply):
                found.setdefault(place, reply)
    return [found.get(place) for place in range(len(parts))]


def _has_its_id(part: PosedPart, reply: Reply, is_in_place: bool) -> bool:
    return bool(part.id) and name_key(part.id) == name_key(reply.part)


def _has_its_words_and_place(part: PosedPart, reply: Reply, is_in_place: bool) -> bool:
    return is_in_place and _has_its_words(part, reply, is_in_place)


def _has_its_words(part: PosedPart, reply: Reply, is_in_place: bool) -> bool:
    return part.words == reply.question and not _are_other_ids(part, reply)


def _are_other_ids(part: PosedPart, reply: Reply) -> bool:
    return bool(part.id and reply.part) and name_key(part.id) != name_key(reply.part)
