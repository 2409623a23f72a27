use std::time::Duration;

use beleaguer_arena::Briefing;
use beleaguer_state::State;
use beleaguer_table::advice::{Advice, Budget, Choice, Consultation};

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
    let scenario = load::scenario(&args.scenario)?.valuing_lives();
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
    let mut parts = vec![(output::briefing(scenario) + &output::house_rules(scenario)).trim_end().to_owned()];
    if !advice.assumed.is_empty() {
        parts.push(format!(
            "Taken for granted, since the scenario's [now] does not say:{}",
            list(&mut advice.assumed.iter())
        ));
    }
    let has_deaths = advice.options.iter().all(|option| option.deaths.is_some());
    let row = |(place, option): (usize, &Choice)| {
        let [low, high] = option.behind.interval.map(points_of);
        let behind = match points_of(option.behind.value) {
            _ if place == 0 => String::new(),
            points if advice.exact => format!("{points:.1}"),
            points => format!("{points:.1} ({low:.1} to {high:.1})"),
        };
        let mut cells = vec![option.words.clone(), format!("{:.1}%", 100.0 * option.wins)];
        cells.extend(option.deaths.map(|deaths| format!("{deaths:.2}")));
        cells.push(behind);
        cells
    };
    let titles = ["Option", "Chance"].into_iter().chain(has_deaths.then_some("Mean deaths")).chain(["Points behind"]);
    let span = advice.until_round.map_or(String::new(), |last| format!(" Each option is kept to until round {last}."));
    parts.push(format!("Round {}. {}{span}", advice.in_round, advice.question));
    parts.push(output::table(titles, advice.options.iter().enumerate().map(row)));
    let verdict: Vec<_> = std::iter::once(advice.verdict()).chain(advice.avoid.clone()).collect();
    parts.push(output::wrap("", &verdict.join(" ")));
    let method = match (advice.exact, has_deaths) {
        (true, _) => "exact, under best play",
        (false, true) => "if all sides then go on as `learned` would",
        (false, false) => "a rough guess, as there was no time to play the fight out. A higher --ms gives more",
    };
    let lives = match advice.counts_lives() {
        true => " Points count the lives of its units as well.",
        false => "",
    };
    parts.push(output::wrap("", &format!("A chance is that of {side} winning, with a draw as half: {method}.{lives}")));
    let round = list(&mut advice.round.iter().map(|errand| &errand.text));
    parts.push(format!(
        "This round under the first option, if the dice fall as they usually do. Squares are [column, row], from 0:{round}"
    ));
    parts.join("\n\n")
}

/// To a tenth. The sum turns -0 into 0.
fn points_of(gap: f64) -> f64 {
    (1000.0 * gap).round() / 10.0 + 0.0
}
