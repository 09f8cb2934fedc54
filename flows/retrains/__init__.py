"""The weekly job and its timetable."""
