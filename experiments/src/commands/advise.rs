use std::time::Duration;

use beleaguer_arena::Briefing;
use beleaguer_arena::advice::{Advice, Budget, Consultation};
use beleaguer_state::State;

use crate::failure::Result;
use crate::{load, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, with a [now] table for a fight under way, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: String,
    /// The side to advise, by name or number [default: the last]
    #[arg(long, value_name = "S")]
    side: Option<String>,
    /// How long to think
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    ms: u64,
    /// Think for so many simulations instead, so that the same seed and threads give the same advice
    #[arg(long, value_name = "N", conflicts_with = "ms", value_parser = clap::value_parser!(u32).range(1..))]
    sims: Option<u32>,
    /// Keep to what the creatures' minds and temperaments allow
    #[arg(long)]
    in_character: bool,
    /// The seed of the imagined dice
    #[arg(long, value_name = "S", default_value_t = beleaguer_arena::defaults::SEED)]
    seed: u64,
    /// More threads think further in the same time [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Print one JSON document instead of text
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Document<'a> {
    scenario: Briefing,
    side: &'a str,
    #[serde(flatten)]
    advice: Advice,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?;
    let mut consultation = Consultation::new(load::side(&scenario, args.side.as_deref())?);
    consultation.budget = args.sims.map_or(Budget::Time(Duration::from_millis(args.ms)), Budget::Simulations);
    (consultation.in_character, consultation.seed, consultation.threads) = (args.in_character, args.seed, args.threads);
    let advice = consultation.advise(&State::new(scenario.encounter()))?;
    let side = &scenario.encounter().side(consultation.side).name;
    let document = Document { scenario: Briefing::new(&scenario), side, advice };
    if args.json { output::json(&document) } else { output::print(text(&document)) }
}

fn text(Document { scenario, side, advice }: &Document) -> String {
    let list = |lines: &mut dyn Iterator<Item = &String>| {
        lines.map(|line| format!("\n{}", output::wrap("  - ", line))).collect::<String>()
    };
    let mut parts = vec![output::briefing(scenario).trim_end().to_owned()];
    if !advice.assumed.is_empty() {
        parts.push(format!(
            "Taken for granted, since the scenario's [now] does not say:{}",
            list(&mut advice.assumed.iter())
        ));
    }
    let rows = advice.options.iter().map(|option| {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let interval = if advice.exact { "exact".into() } else { option.interval.map(percent).join(" to ") };
        vec![option.words.clone(), percent(option.score), interval]
    });
    let method = if advice.exact { "under best play" } else { "if all sides go on as `greedy` would" };
    parts.push(format!("Round {}. {}", advice.in_round, advice.question));
    parts.push(output::table(["Option", "Chance", "95% interval"], rows));
    let meaning = format!("A chance is that of {side} winning {method}, with a draw as half.");
    parts.push(output::wrap("", &format!("{} {meaning}", advice.verdict())));
    let round = list(&mut advice.round.iter().map(|errand| &errand.text));
    parts.push(format!(
        "The whole round, if the dice fall as they usually do. Squares are [column, row], from 0:{round}"
    ));
    parts.join("\n\n")
}
