from benchmarks import analysis, click, mancala

analysis.main()
click.main()
mancala.main()
