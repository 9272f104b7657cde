from benchmarks import analysis, click, features, games, homework, mancala, page, questions

analysis.main()
features.main()
games.main()
questions.main()
homework.main()
click.main()
page.main()
mancala.main()
