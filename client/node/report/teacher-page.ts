import { html } from "hono/html";
import { holdsItsOwn, LADDER } from "../arena/ladder.ts";
import { conditionsOf, counted, type Html, intervalOf, page, pointsOf, scoreOf, table } from "./layout.ts";
import { levelReached, type Ranked, type Results } from "./results.ts";

/** Gives a link to the page of the player with that name. */
type Link = (name: string) => Html;

export function teacherPage(results: Results, folderOf: (name: string) => string): string {
  const { game, players, rejected, played } = results;
  const link: Link = (name) => html`<a href="${encodeURIComponent(folderOf(name))}/index.html"><bdi>${name}</bdi></a>`;
  const notes = players.flatMap(({ name, notes }) => notes.map((note) => html`<li>${link(name)}: ${note}</li>`));
  return page(
    `${game.name}: results`,
    html`<main class="report">
<h1>${game.name}: ${counted(players.length, "player")}, ${counted(played, "match", "matches")}</h1>
${conditionsOf(results)}
<p><a href="results.csv">results.csv</a> has a row for each entry. Each name leads to a folder that can be sent alone.</p>
${
  rejected.length > 0 &&
  html`<h2>Not playing</h2>
<ul class="listing">${rejected.map(({ name, reason }) => html`<li>${link(name)}: ${reason}</li>`)}</ul>`
}
${notes.length > 0 && html`<h2>Notes</h2><ul class="listing">${notes}</ul>`}
${players.length > 0 && [ranking(players, link), levels(players, link), crossTable(players, link)]}
</main>`,
  );
}

function ranking(players: readonly Ranked[], link: Link): Html {
  const rows = players.map(
    (player) => html`<tr><th scope="row"><span class="rank">${player.rank}</span> ${link(player.name)}</th>
<td><b>${scoreOf(player)}</b></td><td>${intervalOf(player)}</td><td>${intervalBar(player)}</td>
<td>${player.wins}</td><td>${player.matches}</td><td>${player.faults}</td>
<td>${player.meanMs ?? "–"}</td><td>${player.longestMs ?? "–"}</td></tr>`,
  );
  const headings = [
    "Player",
    "Score",
    "95% interval",
    "0 to 100%",
    "Wins",
    "Matches",
    "Faults",
    "ms a move",
    "Longest",
  ];
  return html`<h2>Ranking</h2>
<p class="quiet">The score is points per match. Where two intervals overlap much, the order of the two may be luck.</p>
${table("Ranking", headings, rows)}`;
}

function intervalBar({ score, interval }: Ranked): Html {
  if (score === null || interval === null) return html``;
  const [low, high, at] = [...interval, score].map((share) => (share * 100).toFixed(1));
  return html`<svg class="interval" viewBox="-3 0 106 8" aria-hidden="true"><path d="M0 4H100M50 1V7"/>
<path class="span" d="M${low} 4H${high}"/><circle cx="${at}" cy="4" r="2.5"/></svg>`;
}

function levels(players: readonly Ranked[], link: Link): Html {
  const climbers = players.filter(({ history }) => history.levels.length > 0);
  if (climbers.length === 0) return html``;
  const met = LADDER.slice(0, Math.max(...climbers.map(({ history }) => history.levels.length)));
  const rows = climbers.map((player) => {
    const cells = met.map((_, rung) => {
      const score = player.history.levels.at(rung);
      return score
        ? html`<td class="${holdsItsOwn(score) ? "ahead" : "behind"}">${pointsOf(score)}</td>`
        : html`<td></td>`;
    });
    return html`<tr><th scope="row">${link(player.name)}</th><td><b>${levelReached(player)}</b></td>${cells}</tr>`;
  });
  return html`<h2>Against the built-in levels</h2>
<p class="quiet">Points against each level in turn, until an entry gets under half twice running.
These don't count in the ranking.</p>
${table("Against the built-in levels", ["Player", "Reached", ...met], rows)}`;
}

function crossTable(players: readonly Ranked[], link: Link): Html {
  const rows = players.map(({ name, history }, row) => {
    const cells = players.map((rival) => {
      const score = history.against.get(rival.name);
      if (!score) return html`<td></td>`;
      const share = score.points / score.matches;
      const kind = share > 0.5 ? "ahead" : share < 0.5 ? "behind" : "";
      return html`<td class="${kind}" title="${pointsOf(score)} against ${rival.name}">${Math.round(100 * share)}</td>`;
    });
    return html`<tr><th scope="row"><span class="rank">${row + 1}</span> ${link(name)}</th>${cells}</tr>`;
  });
  const headings = players.map(({ name }, column) => html`<abbr title="${name}">${column + 1}</abbr>`);
  return html`<h2>Cross-table</h2>
<p class="quiet">Each row's score, in percent, in its matches with each column's player.</p>
${table("Cross-table", ["Player", ...headings], rows, "cross")}`;
}
