unit_tests:
  - name: satellite_legs_are_a_week_apart
    model: stg_sackmann_matches
    given:
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: sackmann, tour: atp}]
      - input: source('raw', 'sackmann_matches')
        rows:
          - {file_id: 1, line: 2, tourney_id: 1995-M-SA-ABC-01A-1995c, winner_id: "0071", winner_rank: "1,234"}
          - {file_id: 1, line: 3, tourney_id: 1995-0901, winner_id: "72", winner_rank: NR}
    expect:
      rows:
        - {line: 2, date_shift: 14, winner_source_id: "71", winner_rank: 1234}
        - {line: 3, date_shift: 0, winner_source_id: "72", winner_rank: null}

  - name: an_event_id_from_another_year_gets_its_own_year
    model: stg_tml_matches
    given:
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: tml, tour: atp}]
      - input: source('raw', 'tml_matches')
        rows:
          - {file_id: 1, line: 2, tourney_id: 2015-901, tourney_date: "20141229", tourney_level: "250"}
          - {file_id: 1, line: 3, tourney_id: 2015-901, tourney_date: "20190107", tourney_level: C}
    expect:
      rows:
        - {line: 2, source_event_id: 2015-901, date_meaning: event}
        - {line: 3, source_event_id: 2019-2015-901, date_meaning: event_or_final}

  - name: a_win_by_the_second_player_turns_the_score
    model: stg_valuebetennis_matches
    given:
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: valuebetennis}]
      - input: source('raw', 'valuebetennis_matches')
        format: csv
        rows: |
          file_id,line,genre,tour,joueur1,joueur1_id,joueur2,joueur2_id,vainqueur_id,score
          1,2,atp,4,Al Ash,1,Bo Birch,2,1,6-3 6-4
          1,3,atp,12,Al Ash,1,Bo Birch,2,2,3-6 4-6
    expect:
      rows:
        - {line: 2, winner_name: Al Ash, score: 6-3 6-4, round_text: Round 1}
        - {line: 3, winner_name: Bo Birch, score: 6-3 6-4, round_text: F}

  - name: workbook_sets_join_and_misspelt_comments_are_read
    model: stg_tennis_data_matches
    given:
      - input: ref('bookmakers')
        rows: [{code: ps, bookmaker: pinnacle}, {code: b365, bookmaker: bet365}, {code: avg, bookmaker: average}]
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: tennis-data, tour: atp}]
      - input: source('raw', 'tennis_data_matches')
        format: csv
        rows: |
          file_id,line,atp,location,date,wrank,w1,l1,w2,l2,comment
          1,2,1,Elmtown,2020-03-02,12,6,3,7,5,Completed
          1,3,1,Elmtown,2020-03-03,4500,2,1,,,Retried
    expect:
      rows:
        - {line: 2, score: 6-3 7-5, stated_status: completed, winner_rank: 12}
        - {line: 3, score: 2-1, stated_status: retired, winner_rank: null}

  - name: a_gap_of_over_two_weeks_starts_a_new_edition
    model: stg_plain_matches
    given:
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: plain, date_order: dmy}]
      - {input: "source('store', 'typed_rows')", rows: []}
      - input: ref('stg_plain_cells')
        rows:
          - {file_id: 1, line: 2, tournament: Ladder, date: 01/03/2020}
          - {file_id: 1, line: 3, tournament: LADDER, date: 15/03/2020}
          - {file_id: 1, line: 4, tournament: Ladder, date: 30/03/2020}
    expect:
      rows:
        - {line: 2, tour: other, source_event_id: 2020-03-01-ladder}
        - {line: 3, tour: other, source_event_id: 2020-03-01-ladder}
        - {line: 4, tour: other, source_event_id: 2020-03-30-ladder}

  - name: birth_dates_fall_in_the_right_century
    model: stg_biographies
    given:
      - input: source('raw', 'files')
        rows:
          - {file_id: 1, source: sackmann, tour: wta}
          - {file_id: 2, source: tml, tour: atp, date_order: dmy}
      - input: source('raw', 'sackmann_players')
        rows: [{file_id: 1, player_id: "71", name_first: Cy, name_last: Cedar, dob: "19900000"}]
      - input: source('raw', 'tml_players')
        rows: [{file_id: 2, id: a001, player: Al Ash, birthdate: 03/04/55}]
    expect:
      rows:
        - {source_player_id: wta-71, name: Cy Cedar, birth_date: null}
        - {source_player_id: atp-tml-A001, name: Al Ash, birth_date: 1955-04-03}

  - name: unreadable_ranking_cells_are_null
    model: stg_rankings
    given:
      - input: source('raw', 'files')
        rows: [{file_id: 1, source: sackmann, tour: atp}]
      - input: source('raw', 'sackmann_rankings')
        rows:
          - {file_id: 1, player: "071", ranking_date: "20200302", rank: "3", points: "5.120"}
          - {file_id: 1, player: "72", ranking_date: soon, rank: "-", points: "10"}
    expect:
      rows:
        - {source_player_id: atp-71, ranking_date: 2020-03-02, rank: 3, points: 5120}
        - {source_player_id: atp-72, ranking_date: null, rank: null, points: 10}
