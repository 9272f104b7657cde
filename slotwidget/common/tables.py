"""HTML tables for notebooks. Every cell is escaped."""

from collections.abc import Iterable, Sequence
from html import escape


def html_text(text: object) -> str:
    """Text that neither a browser nor MathJax will read as markup."""
    # MathJax looks for a pair of dollars within one element, so each gets its own.
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def html_table(title: str, rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> str:
    """A titled table whose first column is ranged left."""

    def row(cells: Sequence[object], tag: str) -> str:
        sides = ["left", *["right"] * (len(cells) - 1)]
        tags = (
            f'<{tag} style="text-align:{side}">{html_text(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(tags)}</tr>"

    head = f"<thead>{row(header, 'th')}</thead>" if header else ""
    body = "".join(row(cells, "td") for cells in rows)
    caption = f"<p><strong>{html_text(title)}</strong></p>" if title else ""
    return f'{caption}<table style="margin-left:0">{head}<tbody>{body}</tbody></table>'
