//! A tournament's results, as `tournament`, `merge` and `report` give them.

use std::path::Path;

use beleaguer_arena::{Figures, MatchUp, Standing, SuiteRating, SuiteResult, Summary};
use beleaguer_report::remarks::remarks;
use beleaguer_report::wording::{count, elo, elo_range, milliseconds, percent, range, several};

use crate::commands::STALLING;
use crate::failure::{Failure, Result};
use crate::output;

const MOST_DESCRIBED: usize = 4;
const SCORES: [&str; 4] = ["Luck-adjusted", "95% interval", "Score", "95% interval"];

#[derive(clap::Args)]
pub(crate) struct Display {
    /// Go by the luck-adjusted scores in the ratings that are printed, and in --sprt
    #[arg(long)]
    pub adjusted: bool,
    /// Also print every match-up, pooled and for each rule set
    #[arg(long)]
    head_to_head: bool,
    /// Print summary.json instead of tables
    #[arg(long)]
    pub json: bool,
}

impl Display {
    /// Writes the report, and prints the results.
    pub(crate) fn publish(&self, summary: &Summary, folder: &Path) -> Result {
        let page = format!("Report: {}", beleaguer_report::write(summary, folder).map_err(Failure::failed)?.display());
        if self.json {
            output::aside(page);
            return output::json(summary);
        }
        let mut parts = vec![setting(summary)];
        parts.extend((self.head_to_head || summary.agents.len() == 2).then(|| self.match_ups(summary)));
        parts.push(self.standings(summary));
        parts.push(output::wrap("", beleaguer_report::remarks::HOW_TO_READ_STANDINGS));
        parts.extend(summary.suite.as_ref().map(scale));
        parts.extend(remarks(summary).iter().map(|remark| output::wrap("", remark)));
        output::print(format_args!("{}\n\n{page}", parts.join("\n\n")))
    }

    fn standings(&self, summary: &Summary) -> String {
        // Beside a suite's scale, ratings about the mean would only mislead.
        let rates = !summary.suite.as_ref().is_some_and(SuiteResult::has_entrants);
        let row = |it: &Standing| {
            let (rating, interval) =
                if self.adjusted { (it.adjusted_elo, it.adjusted_elo_interval) } else { (it.elo, it.elo_interval) };
            let rating = if rates { vec![elo(rating), elo_range(interval)] } else { Vec::new() };
            [vec![it.name.clone()], scores(&it.figures), rating, vec![milliseconds(it.time.mean_ms)]].concat()
        };
        let rating = [if self.adjusted { "Adjusted Elo" } else { "Elo" }, "95% interval"];
        let titles = [&["Agent"][..], &SCORES, if rates { &rating } else { &[] }, &["A decision"]].concat();
        output::table(titles, summary.agents.iter().map(row))
    }

    fn match_ups(&self, summary: &Summary) -> String {
        let rows =
            summary.match_ups_once().map(|MatchUp { agent, opponent, rules, figures, los, adjusted_los, .. }| {
                let names = vec![rules.clone().unwrap_or("all".into()), agent.clone(), opponent.clone()];
                [
                    names,
                    scores(figures),
                    vec![percent(*if self.adjusted { adjusted_los } else { los }), percent(figures.time_draws)],
                ]
                .concat()
            });
        output::table([&["Rules", "Agent", "Opponent"][..], &SCORES, &["Is better", "Drawn by time"]].concat(), rows)
    }
}

/// The scenarios, with their rules and notes. Many get one line, so that the standings fit on the screen.
fn setting(summary: &Summary) -> String {
    let is_brief = summary.scenarios.len() > MOST_DESCRIBED;
    let mut lines = Vec::from_iter(is_brief.then(|| overview(summary)));
    for scenario in &summary.scenarios {
        if !is_brief {
            lines.push(output::briefing(&scenario.briefing).trim_end().to_owned());
        }
        if scenario.time_draws > STALLING {
            lines.push(format!(
                "  {} of the games of {} were drawn by time",
                percent(scenario.time_draws),
                scenario.briefing.name
            ));
        }
    }
    let (games, each) = (several(summary.games, "game"), count(summary.games_each));
    format!("{}\n\n{games}: {each} for each match-up in each scenario, seed {}", lines.join("\n"), summary.seed)
}

fn overview(summary: &Summary) -> String {
    let all = summary.scenarios.len();
    match summary.scenarios.iter().filter(|scenario| !scenario.briefing.notes.is_empty()).count() {
        0 => format!("{all} scenarios"),
        noted => format!(
            "{all} scenarios. The report lists what is ignored, estimated or left to a default in {noted} of them."
        ),
    }
}

fn scores(figures: &Figures) -> Vec<String> {
    let both = [(figures.adjusted, figures.adjusted_interval), (figures.score, figures.interval)];
    both.into_iter().flat_map(|(score, interval)| [format!("{score:.3}"), range(interval)]).collect()
}

fn scale(suite: &SuiteResult) -> String {
    let row = |it: &SuiteRating| {
        let remark = match (it.interval, it.measured) {
            (Some(interval), _) => elo_range(interval),
            (_, Some(measured)) => format!("{} ({})", elo(measured.value), elo_range(measured.interval)),
            _ if suite.has_entrants() => "reference".into(),
            _ => "anchor".into(),
        };
        vec![it.name.clone(), elo(it.elo), remark]
    };
    let last = if suite.has_entrants() { "95% interval" } else { "By these games" };
    output::table([&format!("On {} ({})", suite.name, suite.hash), "Rating", last], suite.ratings.iter().map(row))
}
