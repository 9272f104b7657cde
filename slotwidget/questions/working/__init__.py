"""Why an answer is so, as a tutor would write it: whole counts first, and the rule by its name."""
