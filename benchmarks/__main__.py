from benchmarks import analysis, click, homework, mancala, page, questions

analysis.main()
questions.main()
homework.main()
click.main()
page.main()
mancala.main()
