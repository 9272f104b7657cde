"""`slotwidget site`."""

from pathlib import Path

import click

from slotwidget.terminal.console import refusals_as_usage_errors
from slotwidget.terminal.course import packaged_notebooks


@click.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    default="slotwidget-site",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write it.",
)
@click.option(
    "--title", default="A first course in probability", show_default=True, help="The site's name."
)
@click.option("--pyodide", metavar="URL", help="Your own copy of Pyodide, in place of its CDN.")
def site(notebooks: tuple[Path, ...], output: Path, title: str, pyodide: str | None) -> None:
    """Save the course, or your own NOTEBOOKS or a folder of them, as a static web site.

    Each notebook is run. Its prose and outputs are kept, its widgets stay live, and no code shows.
    """
    # These bring Jupyter with them, which the other commands should not wait for.
    from slotwidget.site.course_pages import notebooks_in
    from slotwidget.site.publishing import save_site

    def tell(notebook: Path) -> None:
        click.echo(f"Running {notebook.name}")

    with refusals_as_usage_errors():
        paths = notebooks_in(notebooks) or packaged_notebooks()
        notes = save_site(paths, output, title, pyodide, tell)
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Saved the site. Open {output / 'index.html'}, or put the folder on any web host.")
