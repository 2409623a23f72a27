//! Adds up every measure of one side's fights. Each step has a weight: 1 in a game, or its chance in an exact sum.

use beleaguer_scenario::study::Measure;
use beleaguer_state::{Action, Maneuver, SideId, State};

/// Each figure is a total, and what that is out of.
#[derive(Clone, Debug)]
pub(crate) struct Measures {
    side: SideId,
    measures: [[f64; 2]; Measure::ALL.len()],
    usage: [[f64; 2]; Maneuver::MOST],
}

impl Measures {
    pub(crate) fn new(side: SideId) -> Self {
        Self { side, measures: Default::default(), usage: [[0.0; 2]; Maneuver::MOST] }
    }

    pub(crate) fn measure(&self, measure: Measure) -> [f64; 2] {
        self.measures[measure as usize]
    }

    /// The times that it was taken, and on offer.
    pub(crate) fn usage(&self, maneuver: Maneuver) -> [f64; 2] {
        self.usage[maneuver.index()]
    }

    fn add(&mut self, measure: Measure, amount: f64, out_of: f64) {
        let [total, whole] = &mut self.measures[measure as usize];
        (*total, *whole) = (*total + amount, *whole + out_of);
    }

    /// Takes luck off the score.
    pub(crate) fn discount(&mut self, luck: f64) {
        self.add(Measure::Score, -luck, 0.0);
    }

    pub(crate) fn step(&mut self, weight: f64, before: &State, action: Option<Action>, after: &State) {
        if let Some((decision, action)) = before.decision().filter(|it| it.side == self.side).zip(action) {
            for maneuver in decision.offered.iter() {
                let [taken, offered] = &mut self.usage[maneuver.index()];
                *taken += weight * f64::from(action.maneuvers().contains(maneuver));
                *offered += weight;
            }
        }
        for unit in before.encounter().members(self.side) & before.present() & after.present() {
            let squares = before.footprint(unit).at.distance(after.footprint(unit).at);
            if squares > 0 && !before.engagers(unit).is_empty() {
                self.add(Measure::Mobility, weight * f64::from(squares), 0.0);
            }
        }
        self.end(weight, after);
    }

    /// Counts the fight, if it is over.
    pub(crate) fn end(&mut self, weight: f64, state: &State) {
        let Some(outcome) = state.outcome() else { return };
        let deaths = state.encounter().members(self.side).filter(|unit| state.died(unit)).len();
        for (measure, amount) in [
            (Measure::Score, outcome.score(self.side)),
            (Measure::Wins, f64::from(outcome.winner() == Some(self.side))),
            (Measure::AnyDeath, f64::from(deaths > 0)),
            (Measure::Deaths, deaths as f64),
            (Measure::Rounds, state.round().into()),
        ] {
            self.add(measure, weight * amount, weight);
        }
        self.add(Measure::Mobility, 0.0, weight * f64::from(state.round()));
    }
}
