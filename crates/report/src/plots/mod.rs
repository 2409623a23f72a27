//! A tournament's plots.

mod results;
mod usage;

use beleaguer_arena::Summary;

pub(crate) use self::usage::FEW_OFFERS;
use crate::Error;
use crate::chart::Figure;
use crate::gallery::{Plot, slugs};
use crate::wording::several;

pub(crate) struct Plots {
    pub(crate) standings: Plot,
    /// Pooled, and then for each rule set if there are several.
    pub(crate) head_to_head: Vec<Plot>,
    pub(crate) score_by_scenario: Plot,
    pub(crate) usage_by_agent: Plot,
    /// These three have a plot for each agent.
    pub(crate) usage_by_scenario: Vec<Plot>,
    pub(crate) usage_by_round: Vec<Plot>,
    pub(crate) usage_by_situation: Vec<Plot>,
}

impl Plots {
    pub(crate) fn new(summary: &Summary) -> Result<Self, Error> {
        let mut head_to_head =
            vec![Plot::new("head-to-head".into(), "all rules", results::head_to_head(summary, None))?];
        let rule_sets = Vec::from_iter(summary.rules.iter().map(String::as_str));
        for (rules, slug) in rule_sets.iter().zip(slugs(&rule_sets)).filter(|_| rule_sets.len() > 1) {
            head_to_head.push(Plot::new(
                format!("head-to-head-{slug}"),
                rules,
                results::head_to_head(summary, Some(rules)),
            )?);
        }
        let names: Vec<_> = summary.agents.iter().map(|agent| agent.name.as_str()).collect();
        let for_each_agent = |stem: &str, draw: fn(&Summary, &str) -> Figure| {
            let plot = |(name, slug): (&&str, _)| Plot::new(format!("{stem}-{slug}"), name, draw(summary, name));
            names.iter().zip(slugs(&names)).map(plot).collect::<Result<_, _>>()
        };
        Ok(Self {
            standings: Plot::new("standings".into(), "", results::standings(summary))?,
            head_to_head,
            score_by_scenario: Plot::new("score-by-scenario".into(), "", results::by_scenario(summary))?,
            usage_by_agent: Plot::new("usage-by-agent".into(), "", usage::by_agent(summary))?,
            usage_by_scenario: for_each_agent("usage-by-scenario", usage::by_scenario)?,
            usage_by_round: for_each_agent("usage-by-round", usage::by_round)?,
            usage_by_situation: for_each_agent("usage-by-situation", usage::by_situation)?,
        })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Plot> {
        let sets = [&self.head_to_head, &self.usage_by_scenario, &self.usage_by_round, &self.usage_by_situation];
        [&self.standings, &self.score_by_scenario, &self.usage_by_agent].into_iter().chain(sets.into_iter().flatten())
    }
}

/// The line under a plot that says where its figures came from: all scenarios, or those of one rule set.
fn source(summary: &Summary, rules: Option<&str>) -> String {
    let scenarios = summary.scenarios.iter().filter(|each| rules.is_none_or(|rules| each.briefing.rules == rules));
    let mut in_force = Vec::new();
    for each in scenarios.clone() {
        if !in_force.contains(&each.briefing.rules_in_force.as_str()) {
            in_force.push(&each.briefing.rules_in_force);
        }
    }
    let games = several(scenarios.clone().map(|each| each.games).sum(), "game");
    let scenarios = several(scenarios.count() as u64, "scenario");
    format!(
        "Rules: {}. {games} in {scenarios}, seed {}. Beleaguer {}.",
        in_force.join("; "),
        summary.seed,
        summary.version
    )
}
