//! Works out a small fight exactly.

use beleaguer_solver::{SolveError, Solver};
use beleaguer_state::{Encounter, Event, State};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::{load, output};

/// The most openings that are shown, of those that the first rolls can lead to.
const OPENINGS: usize = 4;
/// The most choices that are printed for each.
const PRINTED_CHOICES: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: String,
    /// The most memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_CAP >> 20, value_parser = clap::value_parser!(u64).range(1..=8192))]
    memory: u64,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Solution {
    scenario: String,
    rules: &'static str,
    positions: usize,
    sides: Vec<SideScore>,
    openings: Vec<Opening>,
}

#[derive(Serialize)]
struct SideScore {
    name: String,
    score: f64,
}

/// A first decision, and the rolls that lead to it.
#[derive(Serialize)]
struct Opening {
    chance: f64,
    after: Vec<String>,
    side: String,
    unit: String,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    text: String,
    maneuvers: Vec<&'static str>,
    score: f64,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?;
    let solution = solve(scenario.encounter(), args.memory << 20).map_err(|error| {
        let advice = match error {
            SolveError::TooLarge { .. } => {
                ". Use fewer units, fixed hit points, a smaller map, fewer `maneuvers` or a lower `max_rounds`; \
                 raise --memory; or estimate it with `simulate`"
            }
            _ => "",
        };
        Failure::bad_input(format_args!("{}: {error}{advice}", args.scenario))
    })?;
    if args.json { output::json(&solution) } else { output::print(render(&solution)) }
}

fn solve(encounter: &Encounter, cap: u64) -> std::result::Result<Solution, SolveError> {
    let mut solver = Solver::new(encounter)?.with_cap(cap);
    let (start, mut sides, mut openings) = (State::new(encounter), Vec::new(), Vec::new());
    for side in encounter.sides() {
        sides.push(SideScore { name: encounter.side(side).name.clone(), score: solver.score(&start, side)? });
    }
    for (state, chance, events) in first_decisions(start) {
        let Some(decision) = state.decision() else { continue };
        let choice = |(action, score)| Choice {
            text: encounter.describe(decision.unit, action),
            maneuvers: action.maneuvers().iter().map(|maneuver| maneuver.name()).collect(),
            score,
        };
        let mut after: Vec<_> = events.into_iter().filter(is_telling).map(|event| encounter.narrate(event)).collect();
        after.extend(state.order().map(|order| format!("{} acts first", encounter.side(order[0]).name)));
        openings.push(Opening {
            chance,
            after,
            side: encounter.side(decision.side).name.clone(),
            unit: encounter.creature(decision.unit).name.clone(),
            choices: solver.choices(&state)?.into_iter().map(choice).collect(),
        });
    }
    let scenario = encounter.setup().name.clone();
    Ok(Solution { scenario, rules: encounter.rules().name(), positions: solver.progress().positions, sides, openings })
}

fn is_telling(event: &Event) -> bool {
    matches!(event, Event::Rolled { roll, .. } if roll.purpose() != beleaguer_state::Purpose::Initiative)
}

/// The likeliest decisions that rolls alone lead to, each with its chance and what happened on the way.
fn first_decisions(start: State) -> Vec<(State, f64, Vec<Event>)> {
    let (mut lines, mut outcomes) = (vec![(start, 1.0, Vec::new())], Vec::new());
    while let Some((at, roll)) = lines.iter().enumerate().find_map(|(at, (state, ..))| Some((at, state.roll()?))) {
        let (state, chance, events) = lines.remove(at);
        roll.outcomes(&mut outcomes);
        for &(value, odds) in &outcomes {
            let (mut next, mut events) = (state.clone(), events.clone());
            next.resolve_unchecked(value, &mut events);
            lines.extend(next.outcome().is_none().then_some((next, chance * odds, events)));
        }
        lines.sort_by(|a, b| b.1.total_cmp(&a.1));
        lines.truncate(OPENINGS);
    }
    lines
}

fn render(solution: &Solution) -> String {
    let Solution { scenario, rules, positions, .. } = solution;
    let scores = solution.sides.iter().map(|side| vec![side.name.clone(), format!("{:.10}", side.score)]);
    let mut parts = vec![
        format!("{scenario}, under {rules}: exact scores under best play, from {positions} positions"),
        output::table(["Side", "Score"], scores),
    ];
    for opening in &solution.openings {
        let (best, hidden) = (opening.choices[0].score, opening.choices.len().saturating_sub(PRINTED_CHOICES));
        let row = |it: &Choice| vec![it.text.clone(), format!("{:.4}", it.score), format!("{:.4}", best - it.score)];
        let score = format!("Score of {}", opening.side);
        let mut table =
            output::table(["Choice", &score, "Gives away"], opening.choices.iter().take(PRINTED_CHOICES).map(row));
        if hidden > 0 {
            table += &format!("\nand {hidden} more, which --json lists");
        }
        let (after, percent) = (opening.after.join("; "), opening.chance * 100.0);
        parts.push(format!("The first choice of {}, when {after} ({percent:.1}% of fights)\n{table}", opening.unit));
    }
    parts.join("\n\n")
}
