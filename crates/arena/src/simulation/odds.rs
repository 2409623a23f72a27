//! What a simulation showed.

use beleaguer_state::setup::{Creature, Setup, Side};
use serde::Serialize;

use super::Simulation;
use super::totals::{SideTotals, Totals, UnitTotals};
use crate::{AgentSpec, Briefing, Estimate, FORMAT, Usage};
use beleaguer_stats::Pooled;

/// Each side's chances, and what the fight costs it. Intervals are at 95%.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The version of this layout.
    pub format: u32,
    /// The fight's name, rules and notes.
    pub scenario: Briefing,
    /// The rule set's name.
    pub rules: String,
    /// The seed that all dice came from.
    pub seed: u64,
    /// Games played.
    pub games: u64,
    /// Games that nobody won.
    pub draws: u64,
    /// The share of the games that were drawn because the last round ended.
    pub time_draws: f64,
    /// The mean length of a game.
    pub mean_rounds: f64,
    /// In the scenario's order.
    pub sides: Vec<SideOdds>,
}

/// How one side fared. Mounts are not counted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideOdds {
    /// The side's name.
    pub name: String,
    /// The agent that played it.
    pub agent: String,
    /// Games won.
    pub wins: u64,
    /// The mean score, from 0 to 1.
    pub score: f64,
    /// The interval of `score`.
    pub interval: [f64; 2],
    /// The share of the games in which at least one of its units died.
    pub any_death: f64,
    /// The interval of `any_death`.
    pub any_death_interval: [f64; 2],
    /// The share of the games in which all of its units died.
    pub wiped_out: f64,
    /// The interval of `wiped_out`.
    pub wiped_out_interval: [f64; 2],
    /// The share of the games that ended with all of its units dead or helpless, as when ghouls paralyse a party.
    pub all_down: f64,
    /// The interval of `all_down`.
    pub all_down_interval: [f64; 2],
    /// Its mean number of dead.
    pub mean_deaths: f64,
    /// The interval of `mean_deaths`.
    pub mean_deaths_interval: [f64; 2],
    /// The mean number that broke, or gave up the fight.
    pub mean_fled: f64,
    /// In the scenario's order.
    pub units: Vec<UnitOdds>,
    /// The maneuvers that it was offered and took.
    pub usage: Usage,
}

/// How one unit fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnitOdds {
    /// The unit's name.
    pub name: String,
    /// The share of the games in which it died.
    pub died: f64,
    /// The interval of `died`.
    pub died_interval: [f64; 2],
    /// Its mean hit points at the end, with the dead at 0.
    pub mean_hp_left: f64,
}

impl Odds {
    pub(super) fn new(simulation: &Simulation<'_>, agents: &[&AgentSpec], totals: &Totals) -> Self {
        let (setup, games) = (simulation.scenario.encounter().setup(), simulation.games);
        let sides = setup.sides.iter().zip(agents).zip(&totals.sides);
        Self {
            format: FORMAT,
            scenario: Briefing::new(simulation.scenario),
            rules: setup.rule_set().name.clone(),
            seed: simulation.seed,
            games,
            draws: totals.draws,
            time_draws: totals.time_draws as f64 / games as f64,
            mean_rounds: totals.rounds as f64 / games as f64,
            sides: sides.map(|((side, agent), totals)| SideOdds::new(setup, side, agent, totals, games)).collect(),
        }
    }
}

impl SideOdds {
    fn new(setup: &Setup, side: &Side, agent: &AgentSpec, totals: &SideTotals, games: u64) -> Self {
        let unit = |(creature, totals): (&Creature, &UnitTotals)| {
            let Estimate { value: died, interval: died_interval } = Estimate::share(totals.deaths, games);
            UnitOdds {
                name: creature.name.clone(),
                died,
                died_interval,
                mean_hp_left: totals.hp_left as f64 / games as f64,
            }
        };
        let score = Estimate::bounded(Pooled::new([totals.scores]));
        let [any_death, wiped_out, all_down] =
            [totals.any_death, totals.wiped_out, totals.all_down].map(|times| Estimate::share(times, games));
        let dead_share = Estimate::bounded(Pooled::new([totals.dead_share]));
        Self {
            name: side.name.clone(),
            agent: agent.name().into(),
            wins: totals.wins,
            score: score.value,
            interval: score.interval,
            any_death: any_death.value,
            any_death_interval: any_death.interval,
            wiped_out: wiped_out.value,
            wiped_out_interval: wiped_out.interval,
            all_down: all_down.value,
            all_down_interval: all_down.interval,
            mean_deaths: totals.units.iter().map(|unit| unit.deaths).sum::<u64>() as f64 / games as f64,
            mean_deaths_interval: dead_share.interval.map(|share| share * totals.units.len() as f64),
            mean_fled: totals.fled as f64 / games as f64,
            units: side.units.iter().zip(&totals.units).map(unit).collect(),
            usage: totals.usage.named(&setup.rulebook).collect(),
        }
    }
}
