//! What an agent gives away against perfect play, or else against a response that is fitted to it.

mod exploits;

use beleaguer_arena::{AgentSpec, Blunder, Grade, Grading, Habit, SideGrade, defaults};
use beleaguer_distil::Exploitation;
use beleaguer_report::wording::several;

use crate::failure::Result;
use crate::solving::Memory;
use crate::{flags, load, output, progress};

/// The worst decisions that are printed for each side.
const PRINTED: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: String,
    /// The agent to grade
    #[arg(long, value_name = "AGENT", default_value = defaults::CLEVER)]
    agent: AgentSpec,
    /// The games from each side [default: by the agent]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Fit a best response even if the fight could be solved
    #[arg(long, conflicts_with = "memory")]
    respond: bool,
    /// How much to play while fitting a response, as a multiple of the usual
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    effort: f64,
    #[command(flatten)]
    seeded: flags::Seeded,
    #[command(flatten)]
    memory: Memory,
    /// Print one JSON document instead of tables
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?;
    let mut grading = Grading::new(&scenario, args.agent.clone());
    grading.games = args.games.unwrap_or(grading.games);
    grading.seed = args.seeded.seed;
    grading.threads = args.seeded.threads;
    grading.check()?;
    let mut exploitation = Exploitation::new(&scenario, args.agent);
    exploitation.games = args.games.unwrap_or(exploitation.games);
    exploitation.effort = args.effort;
    exploitation.seed = args.seeded.seed;
    exploitation.threads = args.seeded.threads;
    exploitation.check()?;
    let perfect = match (!args.respond).then(|| args.memory.solve(&scenario)) {
        Some(Ok((perfect, _))) => perfect,
        Some(Err(cause)) => {
            output::aside(format_args!("{}: {cause}. Fitting a best response instead", args.scenario));
            return exploits::run(&exploitation, args.json);
        }
        None => return exploits::run(&exploitation, args.json),
    };
    let bar = progress::games(0, 2 * grading.games);
    let grade = grading.run(&perfect, || bar.inc(1))?;
    drop(bar);
    if args.json { output::json(&grade) } else { output::print(render(&grade)) }
}

fn render(grade: &Grade) -> String {
    let row = |side: &SideGrade| {
        let [low, high] = side.interval;
        vec![
            side.name.clone(),
            format!("{:.4}", side.best_score),
            format!("{:.4} ({low:.4} to {high:.4})", side.loss),
            format!("{:.1} of {:.1}", side.mistakes, side.decisions),
        ]
    };
    let mut parts = vec![
        format!(
            "{}\n{} against perfect: {} from each side, seed {}. Brackets hold 95% intervals.",
            output::briefing(&grade.scenario),
            grade.agent,
            several(grade.games, "game"),
            grade.seed
        ),
        output::table(
            ["Side", "Best score", "Given away in a fight", "Mistakes in a fight"],
            grade.sides.iter().map(row),
        ),
    ];
    for side in grade.sides.iter().filter(|side| !side.by_maneuver.is_empty()) {
        let row = |it: &Habit| {
            let figures = [it.loss, it.missed, it.needless, it.misdirected].map(|loss| format!("{loss:.4}"));
            std::iter::once(it.maneuver.to_owned()).chain(figures).collect()
        };
        let header = [&format!("As {}", side.name), "Given away", "Missed", "Needless", "Misdirected"];
        parts.push(output::table(header, side.by_maneuver.iter().map(row)));
        parts.extend(side.worst.iter().take(PRINTED).map(blunder));
    }
    parts.join("\n\n")
}

fn blunder(it: &Blunder) -> String {
    let (width, height) = (it.map.first().map_or(0, String::len), it.map.len().max(it.position.len()));
    let line = |lines: &[String], at: usize| lines.get(at).cloned().unwrap_or_default();
    let lines = (0..height).map(|at| format!("\n  {:width$}   {}", line(&it.map, at), line(&it.position, at)));
    let Blunder { game, round, unit, chosen, best, best_score, loss, .. } = it;
    format!(
        "Gave away {loss:.4} in game {game}, round {round}: {unit} chose `{chosen}`, where `{best}` scores {best_score:.4}{}",
        lines.map(|line| line.trim_end().to_owned()).collect::<String>()
    )
}
