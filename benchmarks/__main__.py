from benchmarks import analysis, click

analysis.main()
click.main()
