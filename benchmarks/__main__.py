from benchmarks import analysis, click, homework, mancala, questions

analysis.main()
questions.main()
homework.main()
click.main()
mancala.main()
