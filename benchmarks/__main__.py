from benchmarks import analysis, click, features, games, homework, mancala, page, questions, setups

analysis.main()
features.main()
games.main()
questions.main()
setups.main()
homework.main()
click.main()
page.main()
mancala.main()
