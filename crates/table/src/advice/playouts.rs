//! Strategies scored by playing the fight out after each, on the same dice.

use beleaguer_eval::Formula;
use beleaguer_state::{KeyedDice, SideId, State, mix};

use super::allowance::Allowance;
use super::survey::Survey;
use beleaguer_mcts::internals::{Strategist, Strategy};
use beleaguer_runs::Threads;
use beleaguer_stats::Estimate;
use beleaguer_stats::{Pooled, Sample};

/// With fewer playouts of each strategy than this, they are cut short and judged by the formula.
pub(super) const ENOUGH_HEATS: f64 = 16.0;
const MOST_HEATS: u64 = 200_000;

/// How one playout went for the side.
#[derive(Clone, Copy)]
pub(super) struct Playout {
    /// The score, blended with the lives that are valued.
    pub worth: f64,
    pub score: f64,
    pub deaths: f64,
    /// Whether it came to the fight's end.
    pub is_whole: bool,
    /// The decisions in which the strategy made a difference.
    pub departures: f64,
}

/// Playouts, by their dice and then by strategy.
pub(super) struct Heats(Vec<Vec<Playout>>);

impl Heats {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn mean(&self, at: usize, figure: fn(&Playout) -> f64) -> f64 {
        self.0.iter().map(|heat| figure(&heat[at])).sum::<f64>() / self.len().max(1) as f64
    }

    pub fn are_whole(&self) -> bool {
        self.len() > 0 && self.0.iter().flatten().all(|playout| playout.is_whole)
    }

    pub fn worth(&self, at: usize) -> Estimate {
        Estimate::bounded(self.pooled(|heat| heat[at].worth))
    }

    /// How far one strategy trails another.
    pub fn gap(&self, leader: usize, at: usize) -> Estimate {
        match self.len() {
            _ if leader == at => Estimate::exact(0.0),
            0 => Estimate { value: 0.0, interval: [-1.0, 1.0] },
            _ => Estimate::unbounded(self.pooled(|heat| heat[leader].worth - heat[at].worth)),
        }
    }

    /// Whether two strategies came to the same every time, by as many departures.
    pub fn is_level(&self, one: usize, other: usize) -> bool {
        let course = |playout: Playout| (playout.worth, playout.departures);
        self.0.iter().all(|heat| course(heat[one]) == course(heat[other]))
    }

    fn pooled(&self, figure: impl Fn(&[Playout]) -> f64) -> Pooled {
        Pooled::new([self.0.iter().map(|heat| figure(heat)).collect::<Sample>()])
    }
}

/// All that is the same for every playout of one position.
pub(super) struct Trial<'a, 'e> {
    pub start: &'a State<'e>,
    pub side: SideId,
    pub survey: &'a Survey,
    pub strategist: &'a Strategist,
    pub formula: &'a Formula,
    pub threads: &'a Threads,
}

impl<'e> Trial<'_, 'e> {
    /// The rounds that all threads together can play for an allowance.
    pub fn affordable_rounds(&self, allowance: Allowance) -> f64 {
        let threads = if let Allowance::Until(_) = allowance { self.threads.count() } else { 1 };
        allowance.rounds(self.survey.round) * threads as f64
    }

    pub fn run(&self, strategies: &[Strategy], seed: u64, allowance: Allowance) -> Heats {
        let rounds_each = self.affordable_rounds(allowance) / strategies.len() as f64;
        let length = f64::from(self.survey.length);
        let (last_round, heats) = match rounds_each / ENOUGH_HEATS {
            rounds if rounds < length => (self.start.round() + rounds as u16, ENOUGH_HEATS),
            _ => (u16::MAX, rounds_each / length),
        };
        let heats = if let Allowance::Until(_) = allowance { MOST_HEATS } else { MOST_HEATS.min(heats as u64) };
        let played = self.threads.share(heats, |numbers| {
            let mut strategist = self.strategist.clone();
            let mut state = self.start.clone();
            let heat = |number| {
                let dice = KeyedDice::new(mix(seed, number));
                let play = |&strategy| self.play(strategy, &mut strategist, &mut state, dice, last_round, allowance);
                Some((number, strategies.iter().map(play).collect::<Option<Vec<_>>>()?))
            };
            numbers.map_while(heat).collect::<Vec<_>>()
        });
        let mut played = played.concat();
        played.sort_by_key(|&(number, _)| number);
        Heats(played.into_iter().map(|(_, heat)| heat).collect())
    }

    /// `None` if the time runs out first.
    fn play(
        &self,
        strategy: Strategy,
        strategist: &mut Strategist,
        state: &mut State<'e>,
        mut dice: KeyedDice,
        last_round: u16,
        allowance: Allowance,
    ) -> Option<Playout> {
        state.clone_from(self.start);
        if let Strategy::Opening(action) = strategy {
            state.act_unchecked(action, &mut ());
        }
        let mut departures = 0;
        loop {
            state.roll_dice(&mut dice, &mut ());
            if allowance.is_overdue() {
                return None;
            }
            let Some(decision) = state.decision().filter(|_| state.round() <= last_round) else { break };
            let is_own = decision.side == self.side;
            let natural = if is_own { strategist.natural(state) } else { strategist.usual(state) };
            let is_bound = is_own && state.round() <= self.survey.last_round;
            let action = if is_bound { strategist.overrule(strategy, state, natural) } else { natural };
            departures += u32::from(action != natural);
            state.act_unchecked(action, &mut ());
        }
        let score = self.formula.scores(state)[self.side.index()];
        Some(Playout {
            worth: state.worth(self.side, score).into(),
            score: score.into(),
            deaths: state.encounter().members(self.side).filter(|unit| state.died(unit)).len() as f64,
            is_whole: state.outcome().is_some(),
            departures: departures.into(),
        })
    }
}
