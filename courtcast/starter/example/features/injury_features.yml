models:
  - name: injury_features
    columns:
      - name: days_since_injury
        description: Days since the last report of an injury, and 365 if it is older or there is none.
