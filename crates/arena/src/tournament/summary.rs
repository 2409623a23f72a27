//! What a tournament showed: the contents of `summary.json`.

use serde::Serialize;

use super::insights::{Highlight, Intransitivity, highlights};
use super::manifest::Entrant;
use super::rating::SuiteResult;
use super::tactics::Tactics;
use super::tally::{Cell, Tally, pool};
use super::timing::Timing;
use super::totals::Totals;
use crate::{Briefing, Estimate, Evidence, FORMAT, Usage};
use beleaguer_stats::{Meeting, Sample, ratings};

/// What a tournament showed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this layout.
    pub format: u32,
    /// The version of the program that played.
    pub version: String,
    /// The seed that all dice came from.
    pub seed: u64,
    /// All the games.
    pub games: u64,
    /// The games of each match-up in each scenario.
    pub games_each: u64,
    /// The agent whose match-ups alone were played, if any.
    pub gauntlet: Option<String>,
    /// The rule sets of the scenarios, each once.
    pub rules: Vec<String>,
    /// The agents' names, in the order given.
    pub entered: Vec<String>,
    /// The standings, strongest first.
    pub agents: Vec<Standing>,
    /// Each agent against each opponent.
    pub head_to_head: HeadToHead,
    /// Each scenario, in the order given.
    pub scenarios: Vec<ScenarioSummary>,
    /// Where the match-ups do not fit the standings.
    pub intransitivity: Intransitivity,
    /// How many times as many games the raw scores need as the luck-adjusted ones, for intervals of the same width.
    pub luck_saving: Option<f64>,
    /// The sequential test, if there was one.
    pub sprt: Option<Evidence>,
    /// The ratings on a suite's fixed scale, if this was one.
    pub suite: Option<SuiteResult>,
    /// A few games that are worth watching.
    pub highlights: Vec<Highlight>,
    /// Usage in full detail. It is not in the JSON, but in `usage.csv`.
    #[serde(skip)]
    pub tactics: Tactics,
}

/// An agent's results in some of the games. Intervals are at 95%, and come from pairs of games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The losses that were forfeits.
    pub forfeits: u64,
    /// The mean score, from 0 to 1.
    pub score: f64,
    /// The interval of `score`.
    pub interval: [f64; 2],
    /// The mean score with the luck of the dice taken out.
    pub adjusted: f64,
    /// The interval of `adjusted`.
    pub adjusted_interval: [f64; 2],
    /// The share of the games that were drawn because the last round ended.
    pub time_draws: f64,
    /// The mean length of a game.
    pub mean_rounds: f64,
}

/// An agent's results in the whole tournament.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its label, or else the text that named it.
    pub name: String,
    /// The agent with all of its settings.
    pub spec: String,
    /// Its results against all opponents.
    #[serde(flatten)]
    pub figures: Figures,
    /// Its Bradley-Terry rating from the raw scores, on the Elo scale. The mean of all is 0.
    pub elo: f64,
    /// The interval of `elo`.
    pub elo_interval: [f64; 2],
    /// The same rating from the luck-adjusted scores.
    pub adjusted_elo: f64,
    /// The interval of `adjusted_elo`.
    pub adjusted_elo_interval: [f64; 2],
    /// How long its decisions took.
    pub time: Timing,
    /// The first game that it forfeited, and why.
    pub first_forfeit: Option<(u64, String)>,
    /// The maneuvers that it was offered and took.
    pub usage: Usage,
}

/// Every match-up that was played, from both agents' points of view, in the order of the standings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HeadToHead {
    /// Over all scenarios.
    pub pooled: Vec<MatchUp>,
    /// Over the scenarios of each rule set.
    pub by_rules: Vec<MatchUp>,
    /// In each scenario.
    pub by_scenario: Vec<MatchUp>,
}

/// One agent's results against another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchUp {
    /// The agent whose results these are.
    pub agent: String,
    /// Whom it played.
    pub opponent: String,
    /// The rule set, unless the results are pooled over all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// The scenario, if the results are from one alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// The likelihood of superiority: that the agent is the better of the two, by the raw scores.
    pub los: f64,
    /// The same by the luck-adjusted scores.
    pub adjusted_los: f64,
    /// The results.
    #[serde(flatten)]
    pub figures: Figures,
}

/// How one scenario played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScenarioSummary {
    /// Its name, rules and notes.
    #[serde(flatten)]
    pub briefing: Briefing,
    /// Games played.
    pub games: u64,
    /// The mean score of its first side, whoever played it.
    pub first_side_score: f64,
    /// The share of the games that were drawn because the last round ended.
    pub time_draws: f64,
    /// The mean length of a game.
    pub mean_rounds: f64,
    /// Each agent's results here, in the order of the standings.
    pub agents: Vec<AgentInScenario>,
}

/// An agent's results in one scenario, against all opponents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AgentInScenario {
    /// The agent.
    pub name: String,
    /// The results.
    #[serde(flatten)]
    pub figures: Figures,
}

impl Figures {
    fn new<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Self {
        let total = |count: fn(&Cell) -> u64| cells.clone().map(count).sum::<u64>();
        let games = total(Cell::games);
        let raw = Estimate::bounded(pool(cells.clone(), |cell| cell.raw));
        let adjusted = Estimate::adjusted(pool(cells.clone(), |cell| cell.adjusted));
        Self {
            games,
            wins: total(|cell| cell.wins),
            draws: total(|cell| cell.draws),
            losses: total(|cell| cell.losses),
            forfeits: total(|cell| cell.forfeits),
            score: raw.value,
            interval: raw.interval,
            adjusted: adjusted.value,
            adjusted_interval: adjusted.interval,
            time_draws: total(|cell| cell.time_draws) as f64 / games as f64,
            mean_rounds: total(|cell| cell.rounds) as f64 / games as f64,
        }
    }
}

impl Summary {
    /// Each match-up once, from the side of the agent that stands higher: pooled, and then for each rule set if there
    /// are several.
    pub fn match_ups_once(&self) -> impl Iterator<Item = &MatchUp> {
        let rank = |name: &str| self.agents.iter().position(|agent| agent.name == name);
        let by_rules = self.head_to_head.by_rules.iter().filter(|_| self.rules.len() > 1);
        self.head_to_head.pooled.iter().chain(by_rules).filter(move |each| rank(&each.agent) < rank(&each.opponent))
    }

    pub(super) fn new(totals: Totals, briefings: Vec<Briefing>) -> Self {
        let Totals { schedule, tally, tactics, games, .. } = totals;
        let (manifest, tally) = (&schedule.manifest, &tally);
        let rate = |sample: fn(&Cell) -> Sample| {
            let meeting = |&agents: &[usize; 2]| {
                let cells = tally.cells().filter(|cell| [cell.agent, cell.opponent] == agents);
                Meeting { agents, scores: pool(cells, sample) }
            };
            ratings(manifest.agents.len(), &schedule.match_ups.iter().map(meeting).collect::<Vec<_>>())
        };
        let (elo, adjusted_elo) = (rate(|cell| cell.raw), rate(|cell| cell.adjusted));
        // By rating rather than by score, because in a gauntlet the agents meet different opponents.
        let mut order = Vec::from_iter(0..manifest.agents.len());
        order.sort_by(|&one, &other| adjusted_elo[other].value.total_cmp(&adjusted_elo[one].value));
        let table = Ladder { entrants: &manifest.agents, order, tally };

        let standing = |&agent: &usize| {
            let Entrant { name, spec, .. } = manifest.agents[agent].clone();
            let usage = tactics.usage(|occasion| occasion.agent == name);
            let figures = Figures::new(tally.cells().filter(|cell| cell.agent == agent));
            Standing {
                name,
                spec,
                figures,
                elo: elo[agent].value,
                elo_interval: elo[agent].interval,
                adjusted_elo: adjusted_elo[agent].value,
                adjusted_elo_interval: adjusted_elo[agent].interval,
                time: tactics.timings[agent],
                first_forfeit: tally.first_forfeits.get(&agent).cloned(),
                usage,
            }
        };
        let mut rules = Vec::new();
        for briefing in &briefings {
            if !rules.contains(&briefing.rules) {
                rules.push(briefing.rules.clone());
            }
        }
        let under_rules = |rules: &String| table.match_ups(Some(rules), None, |index| briefings[index].rules == *rules);
        let in_scenario = |(scenario, briefing): (usize, &Briefing)| {
            table.match_ups(Some(&briefing.rules), Some(&briefing.name), |index| index == scenario)
        };
        let pooled = table.match_ups(None, None, |_| true);
        let ladder: Vec<_> = table.order.iter().map(|&agent| manifest.agents[agent].name.as_str()).collect();
        Self {
            intransitivity: Intransitivity::new(&ladder, &pooled),
            luck_saving: tally.luck_saving(),
            sprt: manifest.sprt.map(|test| tally.evidence(test)),
            suite: SuiteResult::new(manifest, tally),
            highlights: highlights(&schedule, tally, &table.order),
            format: FORMAT,
            version: manifest.version.clone(),
            seed: manifest.seed,
            games,
            games_each: 2 * games / schedule.games_in_a_lap(),
            gauntlet: manifest.gauntlet.clone(),
            entered: manifest.agents.iter().map(|agent| agent.name.clone()).collect(),
            agents: table.order.iter().map(standing).collect(),
            head_to_head: HeadToHead {
                pooled,
                by_rules: rules.iter().flat_map(under_rules).collect(),
                by_scenario: briefings.iter().enumerate().flat_map(in_scenario).collect(),
            },
            scenarios: briefings.into_iter().enumerate().map(|(index, each)| table.scenario(index, each)).collect(),
            rules,
            tactics,
        }
    }
}

/// The tally, read in the order of the standings.
struct Ladder<'a> {
    entrants: &'a [Entrant],
    order: Vec<usize>,
    tally: &'a Tally,
}

impl Ladder<'_> {
    fn match_ups(&self, rules: Option<&str>, scenario: Option<&str>, counts: impl Fn(usize) -> bool) -> Vec<MatchUp> {
        let counted: Vec<_> = self.tally.cells().filter(|cell| counts(cell.scenario)).collect();
        let match_up = |(agent, opponent): (usize, usize)| {
            let cells = counted.iter().copied().filter(|cell| (cell.agent, cell.opponent) == (agent, opponent));
            cells.clone().next().map(|_| MatchUp {
                agent: self.entrants[agent].name.clone(),
                opponent: self.entrants[opponent].name.clone(),
                rules: rules.map(String::from),
                scenario: scenario.map(String::from),
                los: pool(cells.clone(), |cell| cell.raw).chance_above_half(),
                adjusted_los: pool(cells.clone(), |cell| cell.adjusted).chance_above_half(),
                figures: Figures::new(cells),
            })
        };
        let all = self.order.iter().flat_map(|&agent| self.order.iter().map(move |&opponent| (agent, opponent)));
        all.filter_map(match_up).collect()
    }

    fn scenario(&self, index: usize, briefing: Briefing) -> ScenarioSummary {
        let cells = self.tally.cells().filter(|cell| cell.scenario == index);
        let once = Figures::new(cells.clone().filter(|cell| cell.agent < cell.opponent));
        let agent = |&agent: &usize| AgentInScenario {
            name: self.entrants[agent].name.clone(),
            figures: Figures::new(cells.clone().filter(|cell| cell.agent == agent)),
        };
        ScenarioSummary {
            briefing,
            games: once.games,
            first_side_score: cells.clone().map(|cell| cell.first_side_points).sum::<f64>() / once.games as f64,
            time_draws: once.time_draws,
            mean_rounds: once.mean_rounds,
            agents: self.order.iter().map(agent).collect(),
        }
    }
}
