"use strict";
{
  const forecasts = rowsOf("forecasts");
  const waiting = having(forecasts, { status: "scheduled" });
  const played = forecasts.filter((match) => match.status !== "scheduled");
  const scores = rowsOf("live_scores");
  const setting = (match) => listed(day(match.match_date), tourName(match.tour), match.tournament, match.round, match.surface);
  const leftOut = (matches) => matches[0].total > matches.length && note(`The nearest ${matches.length} of ${thousands(matches[0].total)}.`);

  const side = (name, chance) => [
    make(chance > 0.5 ? "span.name.strong" : "span.name", name),
    make("span.number.strong", percent(chance)),
    make("span.number.odds", { title: "Fair odds" }, fixed(1 / chance, 2)),
  ];

  function fixture(match) {
    const bar = make("div.bar");
    bar.style.setProperty("--share", match.p_player1);
    return make(
      "div.tile",
      make("small", setting(match)),
      make("div.fixture", side(match.player1_name, match.p_player1), bar, side(match.player2_name, 1 - match.p_player1)),
      make("small", `By ${match.model}`, match.match_date < report.today && tag("awaiting its result")),
    );
  }

  function result(match) {
    const names = [match.player1_name, match.player2_name];
    const [winner, loser] = match.player1_won === false ? names.reverse() : names;
    return [
      make("span.strong", winner),
      match.player1_won === null ? " v " : " beat ",
      loser,
      match.status !== "completed" && tag(`${match.status}: not scored`),
      make("small", listed(day(match.match_date), match.tournament, match.score, match.model)),
    ];
  }

  const winnersChance = (match) => (match.player1_won === null ? null : match.player1_won ? match.p_player1 : 1 - match.p_player1);

  const upcoming = waiting.length
    ? [
        note("Each player's chance, and the fair decimal odds, which have no margin."),
        firstOf(waiting, 6, (shown) => make("div.tiles.roomy", shown.map(fixture))),
        leftOut(waiting),
      ]
    : note("No fixture awaits a result. Add some with ", make("code.command", "courtcast predict --fixtures FILE"));

  const record = scores.length
    ? [
        table(scores, [
          ["Model", ".name", (row) => [row.model, make("small", tourName(row.tour)), outsideMark(row.model)]],
          ["Matches", ".number", (row) => thousands(row.matches)],
          ["Log-loss", ".number.strong", (row) => fixed(row.log_loss, 4)],
          ["Brier", ".number.wide", (row) => fixed(row.brier, 4)],
          ["Called right", ".number", (row) => percent(row.accuracy)],
        ]),
        note("Completed matches only, by the last forecast stored before the result and no later than the match's day. A coin's log-loss is 0.6931, and lower is better. With only hundreds of matches, luck outweighs most differences between models."),
      ]
    : note("Forecasts are scored once their results have been loaded, by ", make("code.command", "courtcast retrain"));

  const results = (shown) =>
    table(shown, [
      ["Match", ".name", result],
      ["Winner's chance", ".number", (match) => percent(winnersChance(match))],
    ]);

  addTo(
    "forecasts",
    make(
      "div.stack",
      card("Upcoming", upcoming),
      make("div.columns", card("The live record", record), played.length > 0 && card("Latest results", firstOf(played, 5, results), leftOut(played))),
    ),
  );
}
