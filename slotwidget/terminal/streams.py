"""Standard streams that may be closed, full, or in an old encoding."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from anyascii import anyascii

_SPELL_OUT = "slotwidget.spell_out"


@contextmanager
def sturdy_streams() -> Iterator[None]:
    """Spell out what an encoding lacks, and end with a sentence if a stream fails."""
    if sys.stdout is None:
        sys.exit("Error: Standard output is closed, so there is nowhere to print.")
    codecs.register_error(_SPELL_OUT, _spelt_out)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, _SPELL_OUT),
        (sys.stderr, _SPELL_OUT),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the failed write again as it exits
        sys.exit(f"Error: Cannot read the input or write the output: {error.strerror}.")


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """'-' for '−', ':cherries:' for '🍒'."""
    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]), error.end
