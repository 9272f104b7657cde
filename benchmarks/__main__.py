from benchmarks import analysis, click, mancala, questions

analysis.main()
questions.main()
click.main()
mancala.main()
