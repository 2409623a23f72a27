//! Works out a small fight exactly.

use std::fs;
use std::path::{Path, PathBuf};

use beleaguer_arena::Briefing;
use beleaguer_report::duel;
use beleaguer_report::wording::count;
use beleaguer_solver::{DuelChart, SolveError, Solver};
use beleaguer_state::{Event, State};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::solving::{Memory, refusal};
use crate::{load, output};

/// The most openings that are shown, of those that the first rolls can lead to.
const OPENINGS: usize = 4;
/// The most choices that are printed for each.
const PRINTED_CHOICES: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: String,
    /// For a duel: write the plot of the best maneuver into this folder, which must not have one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    memory: Memory,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Solution {
    scenario: String,
    rules: String,
    rules_in_force: String,
    notes: Vec<String>,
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
    #[serde(skip)]
    explained: String,
    maneuvers: Vec<String>,
    score: f64,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?;
    let (encounter, briefing) = (scenario.encounter(), Briefing::new(&scenario));
    if args.out.is_some() && !DuelChart::suits(encounter) {
        return Err(Failure::bad_input(
            "--out is for the plot of a duel, and this fight is not between two lone units",
        ));
    }
    let plot_files = args.out.as_deref().map(plot_files).transpose()?;
    let (mut perfect, bar) = args.memory.solve(&scenario).map_err(|error| refusal(&args.scenario, &error))?;
    let score = |side| {
        Ok(SideScore {
            name: encounter.side(side).name.clone(),
            score: perfect.solver().score(&State::new(encounter), side)?,
        })
    };
    let sides = encounter
        .sides()
        .map(score)
        .collect::<std::result::Result<_, _>>()
        .map_err(|error| refusal(&args.scenario, &error))?;
    // The scores need only the best line. What else is shown takes more memory, and the scores stand without it.
    let openings = optional("the first choices", openings(&mut perfect.solver())).unwrap_or_default();
    let positions = perfect.solver().progress().positions;
    let chart = match &args.out {
        Some(_) => Some(DuelChart::new(&mut perfect).map_err(|error| refusal(&args.scenario, &error))?),
        None if args.json => None,
        None => optional("the best maneuvers", DuelChart::new(&mut perfect)),
    };
    drop(bar);
    if let Some(([svg_file, png_file], chart)) = plot_files.zip(chart.as_ref()) {
        let [svg, png] = duel::plot(chart, &briefing).map_err(Failure::failed)?;
        let folder = svg_file.parent().unwrap_or(&svg_file);
        fs::create_dir_all(folder)
            .map_err(|cause| Failure::failed(format_args!("cannot make {}: {cause}", folder.display())))?;
        output::create_all(&[(svg_file.clone(), svg), (png_file, png)])?;
        output::aside(format_args!("Plot: {}", svg_file.display()));
    }
    let Briefing { name: scenario, rules, rules_in_force, notes, .. } = briefing;
    let solution = Solution { scenario, rules, rules_in_force, notes, positions, sides, openings };
    if args.json {
        return output::json(&solution);
    }
    let varies = |chart: &DuelChart| {
        let mut all = chart.panels.iter().flat_map(|panel| panel.best.iter().flatten());
        all.next().is_some_and(|first| all.any(|other| other != first))
    };
    let chart = chart.filter(varies).map_or(String::new(), |chart| format!("\n\n{}", duel::text(&chart)));
    output::print(render(&solution) + &chart)
}

/// The plot as SVG and as PNG. They are checked before the work rather than after.
fn plot_files(folder: &Path) -> Result<[PathBuf; 2]> {
    let files = ["best-maneuver.svg", "best-maneuver.png"].map(|name| folder.join(name));
    if folder.exists() {
        files.iter().try_for_each(|file| output::check_new(file))?;
    }
    Ok(files)
}

fn optional<T>(what: &str, result: std::result::Result<T, SolveError>) -> Option<T> {
    result.inspect_err(|_| output::aside(format_args!("warning: {what} are left out, as they need more --memory"))).ok()
}

fn openings(solver: &mut Solver) -> std::result::Result<Vec<Opening>, SolveError> {
    let (encounter, mut openings) = (solver.encounter(), Vec::new());
    for (state, chance, events) in first_decisions(State::new(encounter)) {
        let Some(decision) = state.decision() else { continue };
        let choice = |(action, score)| Choice {
            text: encounter.describe(decision.unit, action),
            explained: state.explain(action),
            maneuvers: action.maneuvers().iter().map(|maneuver| encounter.name_of(maneuver).into()).collect(),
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
    Ok(openings)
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
    let Solution { scenario, rules_in_force, positions, notes, .. } = solution;
    let (positions, notes) =
        (count(*positions as u64), notes.iter().map(|note| format!("\n  {note}")).collect::<String>());
    let scores = solution.sides.iter().map(|side| vec![side.name.clone(), format!("{:.10}", side.score)]);
    let mut parts = vec![
        format!("{scenario}, under {rules_in_force}: exact scores under best play, from {positions} positions{notes}"),
        output::table(["Side", "Score"], scores),
    ];
    for opening in &solution.openings {
        let (best, hidden) = (opening.choices[0].score, opening.choices.len().saturating_sub(PRINTED_CHOICES));
        let row =
            |it: &Choice| vec![it.explained.clone(), format!("{:.4}", it.score), format!("{:.4}", best - it.score)];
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
