"""Published studies, reproduced. A study is a module whose `tables(workbench)` yields its tables."""

STUDIES = ("almarashi", "buhamra", "wilkens")
