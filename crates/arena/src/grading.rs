//! What an agent gives away against perfect play.

use std::collections::BTreeMap;

use beleaguer_agent::{Agent, Observer};
use beleaguer_scenario::Scenario;
use beleaguer_solver::{Perfect, SolveError, Verdict};
use beleaguer_state::{Action, Decision, Encounter, Maneuver, SideId, State, mix};
use serde::Serialize;

use crate::{AgentSpec, Briefing, Error, Estimate, FORMAT, MOST_GAMES, Player, defaults, game};
use beleaguer_runs::Threads;
use beleaguer_runs::refuse;
use beleaguer_stats::{Pooled, Sample};

/// The worst decisions that are kept for each side.
const BLUNDERS: usize = 5;

/// An agent that is to play either side of a fight against `perfect`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grading<'a> {
    /// The fight.
    pub scenario: &'a Scenario,
    /// The agent.
    pub agent: AgentSpec,
    /// The games from each side.
    pub games: u64,
    /// The seed that all dice come from.
    pub seed: u64,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
}

/// How an agent did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The version of this layout.
    pub format: u32,
    /// The fight's name, rules and notes.
    pub scenario: Briefing,
    /// The rule set's name.
    pub rules: String,
    /// The agent's name.
    pub agent: String,
    /// The games from each side.
    pub games: u64,
    /// The seed that all dice came from.
    pub seed: u64,
    /// In the scenario's order.
    pub sides: Vec<SideGrade>,
}

/// How it played one side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideGrade {
    /// The side's name.
    pub name: String,
    /// The side's exact score under best play.
    pub best_score: f64,
    /// The score that the agent gives away in a fight: the mean of the sums of its decisions' exact losses.
    pub loss: f64,
    /// The 95% interval of `loss`.
    pub interval: [f64; 2],
    /// Its decisions in a fight.
    pub decisions: f64,
    /// Those of them that give anything away.
    pub mistakes: f64,
    /// The parts of `loss`, largest first.
    pub by_maneuver: Vec<Habit>,
    /// Its costliest decisions, no two of the same kind.
    pub worst: Vec<Blunder>,
}

/// The loss in a fight that is put down to one maneuver. Each mistake counts once, under the first heading that fits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// The maneuver's name, or `other` for choices that are none, such as what to parry with.
    pub maneuver: String,
    /// The sum of the next three.
    pub loss: f64,
    /// It was best, and was not taken.
    pub missed: f64,
    /// It was taken, and doing without was best.
    pub needless: f64,
    /// It was right, but at another target or square.
    pub misdirected: f64,
}

/// One bad decision.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blunder {
    /// The game, from 0.
    pub game: u64,
    /// The round.
    pub round: u16,
    /// The unit that it was made for.
    pub unit: String,
    /// What it did.
    pub chosen: String,
    /// What it should have done.
    pub best: String,
    /// The side's score after the best action.
    pub best_score: f64,
    /// What the chosen one gave away.
    pub loss: f64,
    /// The map's rows, with `a` and `b` for the sides' units.
    pub map: Vec<String>,
    /// The order of play, and each unit's square, hit points and declaration.
    pub position: Vec<String>,
    #[serde(skip)]
    kind: [Vec<Maneuver>; 2],
}

impl<'a> Grading<'a> {
    /// With the default games and seed.
    pub fn new(scenario: &'a Scenario, agent: AgentSpec) -> Self {
        Self { scenario, games: defaults::graded_games(&agent), agent, seed: defaults::SEED, threads: None }
    }

    /// Refuses what [`Grading::run`] would, so that it need not wait for the fight to be solved.
    pub fn check(&self) -> Result<(), Error> {
        if !(2..=MOST_GAMES).contains(&self.games) {
            refuse!("--games must be from 2 to {MOST_GAMES}, not {}", self.games);
        }
        Threads::new(self.threads).map(drop)
    }

    /// Plays the games against the scenario's perfect player, with a call of `tick` after each.
    pub fn run(&self, perfect: &Perfect<'a>, tick: impl Fn() + Sync) -> Result<Grade, Error> {
        self.check()?;
        let (encounter, threads) = (self.scenario.encounter(), Threads::new(self.threads)?);
        let master = Player::new(|| perfect.clone());
        let pupil = if self.agent.is_perfect() { master.clone() } else { self.agent.prepare(encounter)? };
        let grade_side = |side: SideId| {
            let play = |tools: &mut Option<([Box<dyn Agent>; 2], Perfect<'a>)>, game: u64| {
                let seated = |seat| if seat == side { pupil.agent() } else { master.agent() };
                let (agents, judge) =
                    tools.get_or_insert_with(|| ([SideId::FIRST, SideId::SECOND].map(seated), perfect.clone()));
                let mut examiner = Examiner { judge, side, game, marks: Marks::default(), failure: None };
                game::play(&mut State::new(encounter), agents, mix(self.seed, game), &mut examiner)?;
                tick();
                examiner.failure.map_or(Ok(examiner.marks), |cause| Err(unsolved(cause)))
            };
            let (mut all, mut losses) = (Marks::default(), Sample::default());
            threads.in_order(0..self.games, play, |marks| {
                let marks = marks?;
                losses.add(marks.losses.values().flatten().sum());
                all.absorb(marks);
                Ok(())
            })?;
            let best_score = perfect.solver().score(&State::new(encounter), side).map_err(unsolved)?;
            Ok(all.grade(encounter, side, best_score, Pooled::new([losses])))
        };
        Ok(Grade {
            format: FORMAT,
            scenario: Briefing::new(self.scenario),
            rules: encounter.rule_set().name.clone(),
            agent: self.agent.name().into(),
            games: self.games,
            seed: self.seed,
            sides: encounter.sides().map(grade_side).collect::<Result<_, Error>>()?,
        })
    }
}

fn unsolved(cause: SolveError) -> Error {
    Error::BadInput(cause.to_string())
}

#[derive(Default)]
struct Marks {
    decisions: u64,
    mistakes: u64,
    /// What was missed, needless and misdirected.
    losses: BTreeMap<Option<Maneuver>, [f64; 3]>,
    worst: Vec<Blunder>,
}

impl Marks {
    fn absorb(&mut self, other: Self) {
        self.decisions += other.decisions;
        self.mistakes += other.mistakes;
        for (maneuver, losses) in other.losses {
            self.losses.entry(maneuver).or_default().iter_mut().zip(losses).for_each(|(sum, loss)| *sum += loss);
        }
        other.worst.into_iter().for_each(|blunder| self.keep(blunder));
    }

    fn keep(&mut self, blunder: Blunder) {
        match self.worst.iter_mut().find(|kept| kept.kind == blunder.kind) {
            Some(kept) if kept.loss < blunder.loss - 1e-9 => *kept = blunder,
            Some(_) => {}
            None => self.worst.push(blunder),
        }
        self.worst.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        self.worst.truncate(BLUNDERS);
    }

    fn grade(self, encounter: &Encounter, side: SideId, best_score: f64, losses: Pooled) -> SideGrade {
        let habit = |(maneuver, sums): (Option<Maneuver>, [f64; 3])| {
            let [missed, needless, misdirected] = sums.map(|sum| sum / losses.count);
            let maneuver = maneuver.map_or("other", |it| encounter.name_of(it)).into();
            Habit { maneuver, loss: missed + needless + misdirected, missed, needless, misdirected }
        };
        let mut by_maneuver: Vec<_> = self.losses.into_iter().map(habit).collect();
        by_maneuver.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        let Estimate { value: loss, interval } = Estimate::adjusted(losses);
        let [decisions, mistakes] = [self.decisions, self.mistakes].map(|count| count as f64 / losses.count);
        let name = encounter.side(side).name.clone();
        SideGrade { name, best_score, loss, interval, decisions, mistakes, by_maneuver, worst: self.worst }
    }
}

/// Judges one side's decisions in one game.
struct Examiner<'a, 'e> {
    judge: &'a mut Perfect<'e>,
    side: SideId,
    game: u64,
    marks: Marks,
    failure: Option<SolveError>,
}

impl Observer for Examiner<'_, '_> {
    fn decided(&mut self, state: &State, decision: Decision, action: Action) {
        if decision.side != self.side || self.failure.is_some() {
            return;
        }
        self.marks.decisions += 1;
        let Verdict { best, score, loss, .. } = match self.judge.judge(state, action) {
            Ok(verdict) if verdict.loss > 0.0 => verdict,
            Ok(_) => return,
            Err(cause) => return self.failure = Some(cause),
        };
        let (taken, right) = (action.maneuvers(), best.maneuvers());
        // A tactic says more than the plain move or attack that it stands in for, and those are listed first.
        let plain = |maneuver: Maneuver| matches!(maneuver, Maneuver::Attack | Maneuver::Move);
        let (maneuver, heading) = match ((right - taken).iter().last(), (taken - right).iter().last()) {
            (Some(missed), Some(needless)) if plain(missed) && !plain(needless) => (Some(needless), 1),
            (Some(missed), _) => (Some(missed), 0),
            (None, Some(needless)) => (Some(needless), 1),
            (None, None) => (taken.iter().last(), 2),
        };
        self.marks.mistakes += 1;
        self.marks.losses.entry(maneuver).or_default()[heading] += loss;
        let encounter = state.encounter();
        self.marks.keep(Blunder {
            game: self.game,
            round: state.round(),
            unit: encounter.creature(decision.unit).name.clone(),
            chosen: state.explain(action),
            best: state.explain(best),
            best_score: score,
            loss,
            map: state.to_string().lines().map(String::from).collect(),
            position: state.summary(),
            kind: [taken, right].map(|set| set.iter().collect()),
        });
    }
}
