models:
  - name: analytics_ratings
    description: >-
      One row per player and stretch of days between results. For the ratings on a day, ask for `day between valid_from
      and valid_to`. They are as the last result left them, without the fading that a forecast applies.
    data_tests:
      - satisfies:
          name: ratings_hold_for_some_days
          arguments:
            conditions:
              - valid_from <= valid_to
    columns:
      - {name: player_id, data_type: varchar, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: valid_from, data_type: date, description: The day after the result that set these ratings.}
      - {name: valid_to, data_type: date, description: "The day of the next result, or 9999-12-31."}
      - {name: elo, data_type: float, description: FiveThirtyEight's Elo over every level.}
      - name: skill
        data_type: float
        description: >-
          The skill filter's rating; 0 is about rank 100. A difference between two players is roughly the log-odds of a best-of-three match.
      - {name: skill_sd, data_type: float, description: Its standard deviation on hard courts.}
      - {name: hard_skill, data_type: float, description: Skill on hard.}
      - name: hard_serve
        data_type: float
        description: On hard, what the player adds to the share of serve points won. Null without serve counts.
      - {name: hard_return, data_type: float, description: "On hard, what the player takes from the server's share. Null without serve counts."}
      - {name: clay_skill, data_type: float, description: Skill on clay.}
      - name: clay_serve
        data_type: float
        description: On clay, what the player adds to the share of serve points won. Null without serve counts.
      - {name: clay_return, data_type: float, description: "On clay, what the player takes from the server's share. Null without serve counts."}
      - {name: grass_skill, data_type: float, description: Skill on grass.}
      - name: grass_serve
        data_type: float
        description: On grass, what the player adds to the share of serve points won. Null without serve counts.
      - {name: grass_return, data_type: float, description: "On grass, what the player takes from the server's share. Null without serve counts."}
      - {name: form, data_type: float, description: The part of skill that fades within weeks.}
