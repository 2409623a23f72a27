use std::path::{Path, PathBuf};

use beleaguer_arena::{AgentSpec, Briefing, defaults, load_card};
use beleaguer_cards::{Card, HOW_TO_READ, Orders};
use beleaguer_distil::{CardScores, Distillation};
use beleaguer_report::card::Sheet;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::{flags, load, output, progress};

const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: String,
    /// The side that the card is for, by name or number [default: the last]
    #[arg(long, value_name = "S")]
    side: Option<String>,
    /// Who plays the other sides; give it once for each opponent
    #[arg(long, value_name = "AGENT", default_values = defaults::CARD_OPPONENTS)]
    against: Vec<AgentSpec>,
    /// Save the card here, as TOML or else with .json as JSON, and a page to print beside it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Word and measure this card, such as one that you have edited, instead of making one
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// The teaching search's simulations for each decision
    #[arg(long, value_name = "N", default_value_t = 2000)]
    sims: u32,
    /// How much to play while fitting, as a multiple of the usual
    #[arg(long, value_name = "X", default_value_t = 1.0, conflicts_with = "from")]
    effort: f64,
    /// The games that measure the card and brute against each opponent [default: by the fight's size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The games that measure the search, which are slow; 0 leaves it out [default: up to 100, or 0 with --from]
    #[arg(long, value_name = "N")]
    teacher_games: Option<u64>,
    #[command(flatten)]
    seeded: flags::Seeded,
    /// Print one JSON document instead of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let scenario = load::scenario(&args.scenario)?;
    let fitted = |path: &str| {
        let misfit = |cause| Failure::bad_input(format!("cannot read `{path}`: {cause}"));
        load_card(path)?.fitted_to(scenario.encounter()).map_err(misfit)
    };
    let given = args.from.as_deref().map(fitted).transpose()?;
    let own_side =
        given.as_ref().map(|card| card.side.as_str()).filter(|side| load::side(&scenario, Some(side)).is_ok());
    let side = load::side(&scenario, args.side.as_deref().or(own_side))?;
    given.iter().for_each(|card| output::warn(card.warnings(scenario.encounter(), side)));
    let files = args.out.as_deref().map(files).transpose()?;
    let mut distillation = Distillation::new(&scenario, side, args.against);
    (distillation.simulations, distillation.effort) = (args.sims, args.effort);
    (distillation.seed, distillation.threads) = (args.seeded.seed, args.seeded.threads);
    distillation.games = args.games;
    let usual = if given.is_some() { 0 } else { distillation.teacher_games.min(args.games.unwrap_or(u64::MAX)) };
    distillation.teacher_games = args.teacher_games.unwrap_or(usual);
    distillation.check()?;

    let card = given.map_or_else(|| fit(&distillation), Ok)?;
    if let Some([file, _]) = &files {
        let is_json = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        output::create(file, &if is_json { card.to_json() } else { card.to_toml() })?;
        output::aside(format_args!("Saved {0}. If measuring it is cut short, go on with --from {0}", file.display()));
    }
    let bar = progress::games(0, distillation.slow_games());
    let scores = distillation.measure(&card, || bar.inc(1))?;
    drop(bar);
    let sheet = Sheet::new(&card, &distillation, &scores);
    if let Some([_, page]) = &files {
        output::create(page, sheet.page())?;
        output::aside(format_args!("Saved {} to print", page.display()));
    }
    let briefing = Briefing::new(&scenario);
    if args.json {
        return output::json(&document(&card, &distillation, &scores, &briefing));
    }
    output::print(format_args!("{}\n{}", output::briefing(&briefing), text(&card, &sheet)))
}

/// The card's file and its page, which are checked before the work rather than after.
fn files(out: &Path) -> Result<[PathBuf; 2]> {
    let files = [out.to_owned(), out.with_extension("html")];
    if files[0] == files[1] {
        return Err(Failure::bad_input(
            "--out names the card's own file, such as goblins.toml: the page goes beside it",
        ));
    }
    files.iter().try_for_each(|file| output::check_new(file))?;
    Ok(files)
}

fn fit(distillation: &Distillation) -> Result<Card> {
    let bar = progress::share(0, STEPS);
    Ok(distillation.fit(|done| bar.set_position((done * STEPS as f64) as u64))?)
}

/// Each creature's name, and under it its rules.
pub(super) fn rules(card: &Card) -> String {
    let creature = |orders: &Orders| {
        let line = |(number, rule): (_, String)| format!("\n{}", output::wrap(&format!("  {number}. "), &rule));
        format!("{}{}", orders.name, String::from_iter((1..).zip(orders.sentences()).map(line)))
    };
    Vec::from_iter(card.creatures.iter().map(creature)).join("\n\n")
}

fn text(card: &Card, sheet: &Sheet) -> String {
    let mut parts = vec![sheet.title().to_owned(), rules(card)];
    parts.push(output::wrap("", HOW_TO_READ));
    parts.push(output::table(Sheet::COLUMNS, sheet.rows().map(Vec::from)));
    parts.push(output::wrap("", &sheet.verdict()));
    parts.join("\n\n")
}

/// The worst opponent's keys are also at the top.
fn document(card: &Card, distillation: &Distillation, scores: &[CardScores], briefing: &Briefing) -> Value {
    let rules =
        card.creatures.iter().flat_map(|it| it.sentences().map(|text| json!({ "creature": it.name, "text": text })));
    let opponent = |it: &CardScores| {
        let CardScores { card, brute, teacher, games, .. } = *it;
        json!({
            "against": it.against,
            "scores": { "card": card.value, "brute": brute.value, "teacher": teacher.map(|it| it.value) },
            "intervals": { "card": card.interval, "brute": brute.interval, "teacher": teacher.map(|it| it.interval) },
            "games": { "card": games, "brute": games, "teacher": teacher.map_or(0, |_| distillation.teacher_games) },
            "kept": it.kept(),
        })
    };
    let mut document = scores.first().map(opponent).unwrap_or_default();
    document["opponents"] = scores.iter().map(opponent).collect();
    document["scenario"] = json!(briefing);
    document["side"] = json!(distillation.scenario.encounter().side(distillation.side).name);
    document["rules"] = rules.collect();
    document["how_to_read"] = json!(HOW_TO_READ);
    document["seed"] = json!(distillation.seed);
    document["card"] = json!(card);
    document
}
