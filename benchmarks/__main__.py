from benchmarks import click

click.main()
