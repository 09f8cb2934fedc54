unit_tests:
  - name: a_fixture_with_a_bad_cell_has_a_fault
    model: fixture_cells
    given:
      - input: ref('fixture_rows')
        format: csv
        rows: |
          line,date,player1,player2,surface,best_of,odds1,odds2
          1,2024-05-13,Ada Quill,Bea Marsh,Clay,3,1.5,2.6
          2,2024-05-13,Ada Quill,,Clay,3,,
          3,2024-05-13,Ada Quill,Bea Marsh,ice,3,,
          4,2024-05-13,Ada Quill,Bea Marsh,Clay,4,,
          5,2024-05-13,Ada Quill,Bea Marsh,Clay,3,-150,130
          6,2024-05-13,Ada Quill,Bea Marsh,Clay,3,5/2,6/4
    expect:
      rows:
        - {line: 1, fault: null}
        - {line: 2, fault: a player is missing}
        - {line: 3, fault: "the surface (ice) is not hard, clay, grass or carpet"}
        - {line: 4, fault: best_of (4) is not 3 or 5}
        - {line: 5, fault: null}
        - {line: 6, fault: "odds1 and odds2 (5/2, 6/4) are not a plausible pair of odds, such as 1.50 and 2.60"}

  - name: a_fixture_s_result_is_a_meeting_that_the_forecast_did_not_know
    model: fixture_results
    given:
      - {input: "source('store', 'runs')", rows: []}
      - {input: ref('result_arrivals'), rows: []}
      - input: source('store', 'fixtures')
        format: csv
        rows: |
          run_id,match_id,match_date,venue_key,round,player1_id,player2_id,after_order
          1,rained-off,2024-05-13,alder,R32,a,b,100
          1,met-just-before,2024-05-13,alder,R32,a,c,100
          1,met-last-week,2024-05-13,alder,R32,a,d,100
          1,much-later,2024-05-13,alder,R32,b,c,100
      - input: ref('player_names')
        rows:
          - {source_player_id: a, player_id: a}
          - {source_player_id: b, player_id: b}
          - {source_player_id: c, player_id: c}
          - {source_player_id: d, player_id: d}
      - input: ref('matches')
        format: csv
        rows: |
          match_id,event_id,match_date,round,player1_id,player2_id,played_order
          late,alder,2024-05-16,R32,b,a,500
          known,birch,2024-05-12,F,a,c,100
          unknown-but-elsewhere,birch,2024-05-10,QF,a,d,150
          next-month,alder,2024-06-13,R32,b,c,900
      - input: ref('events')
        rows: [{event_id: alder, venue_key: alder}, {event_id: birch, venue_key: birch}]
    expect:
      rows:
        - {fixture_id: rained-off, match_id: late, is_exchanged: true}
