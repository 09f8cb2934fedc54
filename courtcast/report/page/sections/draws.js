"use strict";
{
  const title = (row) => `${row.tournament}, ${tourName(row.tour)}, ${day(row.forecast_date)}`;

  function chance(player, index) {
    const share = player.chances[index];
    const text = share > 0 && share < 0.001 ? "<0.1%" : share < 1 && share > 0.999 ? ">99.9%" : percent(share);
    const cell = make(player.reached[index] ? "span.heat.reached" : "span.heat", text);
    cell.style.setProperty("--share", share);
    return cell;
  }

  function draw(players) {
    const [first] = players;
    const rounds = first.rounds.map((round, index) => [
      capital(round),
      index < first.rounds.length - 3 ? ".number.wide" : ".number",
      (player) => chance(player, index),
    ]);
    return card(
      title(first),
      note(listed(capital(first.surface), first.model && `by ${first.model}`, first.is_replay && "a replay: the rounds that a player reached are outlined")),
      firstOf(players, 10, (shown) => table(shown, [["Player", ".name", (player) => player.player_name], ...rounds])),
    );
  }

  addTo("draws", runChooser(rowsOf("draws"), title, draw));
}
