"use strict";
{
  const SURFACES = ["overall", "hard", "clay", "grass"];
  const Z = 1.96;
  // Letters that have no accent to take off.
  const PLAIN = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae" };
  const plain = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’.,]/gu, "").replace(/[łøđıßæ]/g, (letter) => PLAIN[letter]);

  const players = rowsOf("ratings").map((player) => ({ ...player, key: plain(player.player_name ?? "") }));
  const profile = make("div.player");

  function history(player) {
    let month = 0;
    const months = player.month_steps.map((step) => new Date(Date.UTC(1900, (month += step), 15)).toISOString().slice(0, 10));
    const bound = (sign) => player.skills.map((skill, index) => (skill + sign * Z * player.skill_sds[index]) / 100);
    const hover = {
      customdata: player.skill_sds.map((sd) => (Z * sd) / 100),
      hovertemplate: "%{x|%b %Y}: %{y:.2f} ± %{customdata:.2f}<extra></extra>",
    };
    const x = months.length < 6 ? { tickvals: months, tickformat: "%b %Y" } : {};
    return chart([band(months, bound(-1), bound(1), colourAt(0)), line(months, bound(0), colourAt(0), hover)], { height: 290, hovermode: "x", x });
  }

  function show(player) {
    const figure = (name, value) => make("div", make("dt", name), make("dd", value));
    fill(
      profile,
      make("h3", player.player_name),
      make("small", listed(tourName(player.tour), player.country, `last result ${day(player.last_date)}`)),
      make("dl.skills", SURFACES.map((surface) => figure(capital(surface), signed(player[surface], 2))), figure("Elo", player.elo)),
      history(player),
      note("Overall skill after each month with a result. The band is the filter's own 95% interval, from its uncertainty on hard courts."),
    );
  }

  const found = make("div.found");
  const input = make("input", { type: "search", placeholder: `Search ${thousands(players.length)} players`, ariaLabel: "Search for a player" });

  function pick(player) {
    input.value = "";
    fill(found);
    show(player);
    profile.scrollIntoView({ block: "nearest" });
  }

  const playerLink = (player, ...more) => make("button.link", { onclick: () => pick(player) }, player.player_name, more);

  input.oninput = () => {
    const words = plain(input.value).split(/\s+/).filter(Boolean);
    if (!words.length) return fill(found);
    const hits = players.filter((player) => words.every((word) => player.key.includes(word))).slice(0, 7);
    const links = hits.map((player) => playerLink(player, make("small", listed(tourName(player.tour), player.country, `last result ${player.last_date.slice(0, 4)}`))));
    const others = players.length < players[0].rated_players ? ` It has room for ${thousands(players.length)} of the ${thousands(players[0].rated_players)} in analytics.ratings.` : "";
    fill(found, links.length ? links : note(`Nobody in this report has that name.${others}`));
  };
  input.onkeydown = (event) => event.key === "Enter" && found.querySelector("button")?.click();

  function ranking(tour, surface) {
    const best = having(players, { tour, is_active: true }).sort((first, second) => second[surface] - first[surface]).slice(0, 100);
    if (!profile.hasChildNodes() && best.length) show(best[0]);
    return firstOf(best, 10, (shown) =>
      table(shown, [
        ["", ".number.place", (_, index) => index + 1],
        ["Player", ".name", (player) => playerLink(player)],
        ["Skill", ".number.strong", (player) => signed(player[surface], 2)],
        ["95%", ".number.place", (player) => `±${fixed(Z * player.skill_sd, 2)}`],
        ["Elo", ".number", (player) => player.elo],
        ["Last result", ".number.wide", (player) => day(player.last_date)],
      ]),
    );
  }

  addTo(
    "ratings",
    make(
      "div.columns",
      make(
        "div.card",
        chooser([tourControl(players), { name: "Surface", values: SURFACES, label: capital }], ranking),
        note("Players with a result in the tour's last year, as that result left them. A lead of 1 in skill wins roughly 73% of best-of-three matches."),
      ),
      make("div.card", make("div.search", input, found), profile),
    ),
  );
}
