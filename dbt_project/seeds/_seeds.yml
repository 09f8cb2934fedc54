seeds:
  - name: shipped_filter_constants
    description: >-
      One row per constant of the skill filter, by tour and filter; modeling/ratings/skill_constants.py explains them.
      Fitted as `courtcast fit-filter --seasons 2006-2014` does, on Sackmann's, TennisMyLife's and tennis-data's files.
    config:
      column_types: {atp: double, wta: double, informed_atp: double, informed_wta: double}
  - name: bookmakers
    description: One row per bookmaker that tennis-data's headers abbreviate.
