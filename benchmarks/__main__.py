from benchmarks import (
    analysis,
    click,
    course_site,
    features,
    games,
    homework,
    mancala,
    page,
    questions,
    setups,
)

analysis.main()
features.main()
games.main()
questions.main()
setups.main()
homework.main()
click.main()
page.main()
course_site.main()
mancala.main()
