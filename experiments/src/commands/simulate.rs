use beleaguer_arena::{AgentSpec, Odds, SideOdds, Simulation, defaults};
use beleaguer_report::wording::{count, percent, several};
use beleaguer_scenario::Scenario;
use serde_json::json;

use super::STALLING;
use crate::failure::Result;
use crate::{flags, load, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: String,
    /// Once for each side in order, or once for all [default: the first side against plain and against clever foes]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<AgentSpec>,
    /// How many times to fight it [default: by the fight's size and the agents]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    seeded: flags::Seeded,
    /// Print one JSON document instead of tables
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?.valuing_lives();
    if !args.agents.is_empty() {
        let odds = play(&args, &scenario, args.agents.clone())?;
        return if args.json { output::json(&odds) } else { output::print(match_up(&odds)) };
    }
    let against = |foes: &str| {
        let names = std::iter::once(defaults::CLEVER).chain(std::iter::repeat(foes));
        let agents = names.take(scenario.encounter().setup().sides.len()).map(str::parse);
        play(&args, &scenario, agents.collect::<std::result::Result<_, _>>()?)
    };
    let (plain, clever) = (against(defaults::PLAIN)?, against(defaults::CLEVER)?);
    if args.json {
        let against = json!({ "plain": plain, "clever": clever });
        return output::json(&Chances { clever: &clever, against });
    }
    output::print(chances(&plain, &clever) + &unused_by_plain_foes(&scenario))
}

/// A dragon that never breathes is another fight.
fn unused_by_plain_foes(scenario: &Scenario) -> String {
    let mut names = Vec::new();
    for foe in scenario.encounter().setup().sides[1..].iter().flat_map(|side| &side.units) {
        let powers = foe.powers.iter().filter(|power| !power.effects.is_empty()).map(|power| power.name.as_str());
        names.extend(powers.chain(foe.all_abilities().filter(|it| it.is_chosen()).map(|it| it.name.as_str())));
    }
    names.sort_unstable();
    names.dedup();
    if names.is_empty() {
        String::new()
    } else {
        format!("\n\nPlain foes only strike and shoot, and never use: {}.", names.join(", "))
    }
}

/// The harder case is also at the top, so that scripts find the same keys with or without `--agent`.
#[derive(serde::Serialize)]
struct Chances<'a> {
    #[serde(flatten)]
    clever: &'a Odds,
    against: serde_json::Value,
}

fn play(args: &Args, scenario: &Scenario, agents: Vec<AgentSpec>) -> Result<Odds> {
    let encounter = scenario.encounter();
    encounter.sides().zip(&agents).for_each(|(side, agent)| output::warn(agent.warnings(encounter, side)));
    let mut simulation = Simulation::new(scenario, agents);
    simulation.games = args.games.unwrap_or(simulation.games);
    simulation.seed = args.seeded.seed;
    simulation.threads = args.seeded.threads;
    let bar = progress::games(0, simulation.games);
    Ok(simulation.run(|| bar.inc(1))?)
}

fn match_up(odds: &Odds) -> String {
    let sides: Vec<_> = odds.sides.iter().map(|side| (format!("{} ({})", side.name, side.agent), side, odds)).collect();
    let units =
        odds.sides.iter().flat_map(|side| side.units.iter().map(move |unit| (side, unit))).map(|(side, unit)| {
            vec![
                unit.name.clone(),
                side.name.clone(),
                risk(unit.died, unit.died_interval),
                format!("{:.1}", unit.mean_hp_left),
            ]
        });
    [
        format!("{}\n{}, seed {}. Brackets hold 95% intervals.", heading(odds), several(odds.games, "game"), odds.seed),
        output::table(titles("", &sides), outcomes(&sides)),
        output::table(["Unit", "Side", "Dies", "Mean hp left"], units),
        output::table(titles("Taken, of offers", &sides), usage(&sides)),
    ]
    .join("\n\n")
}

fn chances(plain: &Odds, clever: &Odds) -> String {
    let column = |foes, odds: &Odds| format!("Against {foes} foes ({})", odds.sides[1].agent);
    let cases =
        [(column("plain", plain), &plain.sides[0], plain), (column("clever", clever), &clever.sides[0], clever)];
    let mut rows = outcomes(&cases);
    for (index, unit) in plain.sides[0].units.iter().enumerate() {
        let risks = cases.iter().map(|(_, side, _)| risk(side.units[index].died, side.units[index].died_interval));
        rows.push(std::iter::once(format!("{} dies", unit.name)).chain(risks).collect());
    }
    let SideOdds { name, agent, .. } = &plain.sides[0];
    let (games, seed) = (several(plain.games, "game"), plain.seed);
    format!(
        "{}\nThe chances of {name}, played by {agent}: {games} each, seed {seed}. Brackets hold 95% intervals.\n\n{}",
        heading(plain),
        output::table(titles("", &cases), rows)
    )
}

fn heading(odds: &Odds) -> String {
    let stalls = match odds.time_draws > STALLING {
        true => {
            format!(
                "  {} of the games were drawn by time: is `max_rounds` enough, and can the sides reach each other?\n",
                percent(odds.time_draws)
            )
        }
        false => String::new(),
    };
    output::briefing(&odds.scenario) + &output::house_rules(&odds.scenario) + &stalls
}

/// A side's figures under a title, and the simulation that they are from.
type Column<'a> = (String, &'a SideOdds, &'a Odds);

fn titles<'a>(corner: &'a str, columns: &'a [Column<'_>]) -> impl Iterator<Item = &'a str> {
    std::iter::once(corner).chain(columns.iter().map(|(title, ..)| title.as_str()))
}

fn row(name: &str, columns: &[Column<'_>], cell: impl Fn(&SideOdds, &Odds) -> String) -> Vec<String> {
    std::iter::once(name.into()).chain(columns.iter().map(|(_, side, odds)| cell(side, odds))).collect()
}

fn outcomes(columns: &[Column<'_>]) -> Vec<Vec<String>> {
    let share = |times: u64, odds: &Odds| {
        let estimate = beleaguer_arena::Estimate::share(times, odds.games);
        risk(estimate.value, estimate.interval)
    };
    let mean =
        |mean: f64, [low, high]: [f64; 2], places| format!("{mean:.places$} ({low:.places$} to {high:.places$})");
    let mut rows = vec![
        row("Score", columns, |side, _| mean(side.score, side.interval, 3)),
        row("Wins", columns, |side, odds| share(side.wins, odds)),
        row("Draws", columns, |_, odds| share(odds.draws, odds)),
        row("Mean rounds", columns, |_, odds| format!("{:.1}", odds.mean_rounds)),
        row("Mean deaths", columns, |side, _| mean(side.mean_deaths, side.mean_deaths_interval, 2)),
        row("Any death", columns, |side, _| risk(side.any_death, side.any_death_interval)),
        row("Wiped out", columns, |side, _| risk(side.wiped_out, side.wiped_out_interval)),
        row("All dead or helpless", columns, |side, _| risk(side.all_down, side.all_down_interval)),
    ];
    let has_fled = columns.iter().any(|(_, side, _)| side.mean_fled > 0.0);
    rows.extend(has_fled.then(|| row("Mean fled", columns, |side, _| format!("{:.2}", side.mean_fled))));
    rows
}

fn usage(columns: &[Column<'_>]) -> impl Iterator<Item = Vec<String>> {
    let was_offered = |maneuver: &&str| columns.iter().any(|(_, side, _)| side.usage.of(maneuver).offered > 0);
    let names = columns[0].1.usage.iter().map(|(name, _)| name);
    names.filter(was_offered).map(|maneuver| {
        row(maneuver, columns, |side, _| {
            let used = side.usage.of(maneuver);
            used.share().map_or(String::new(), |share| format!("{} of {}", percent(share), count(used.offered)))
        })
    })
}

fn risk(share: f64, interval: [f64; 2]) -> String {
    let [share, low, high] = [share, interval[0], interval[1]].map(|share| 100.0 * share);
    format!("{share:.1}% ({low:.1} to {high:.1})")
}
