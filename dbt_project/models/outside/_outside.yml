models:
  - name: outside_cells
    description: One row per line of the user's tables, with the time at which it became known.
  - name: outside_spellings
    description: One row per name in those tables, tour and quarter of a year.
  - name: outside_names
    description: The same rows, with the ids that the resolver found, or why it found none.
