use beleaguer_state::{Encounter, Purpose, SideId, State};

use crate::{Formula, Scores};

/// How far to look through the rolls that finish a blow, which the formula cannot see into.
const DEPTH: usize = 2;

/// Adds up a fight's luck: at each roll, what the position was worth after it, less what was to be expected.
///
/// Each term has a mean of zero, however poor the evaluation. A score less its luck therefore has the same mean as
/// the score, and far less noise (AIVAT; Burch et al., 2018).
#[derive(Debug)]
pub struct Luck<'e> {
    formula: Formula,
    start: State<'e>,
    levels: Vec<Level<'e>>,
    total: [f64; 4],
}

/// Room to look one roll ahead.
#[derive(Debug)]
struct Level<'e> {
    after: State<'e>,
    outcomes: Vec<(i16, f64)>,
}

impl<'e> Luck<'e> {
    /// No luck yet, in a fight of this encounter.
    pub fn new(encounter: &'e Encounter) -> Self {
        let start = State::new(encounter);
        let levels = (0..=DEPTH).map(|_| Level { after: start.clone(), outcomes: Vec::new() }).collect();
        Self { formula: Formula::new(encounter), start, levels, total: [0.0; 4] }
    }

    /// Starts a new fight.
    pub fn reset(&mut self) {
        self.total = [0.0; 4];
    }

    /// The score that luck has given a side so far.
    pub fn total(&self, side: SideId) -> f64 {
        self.total[side.index()]
    }

    /// Counts the value that the position's roll has shown. The position is one of this encounter.
    pub fn record(&mut self, state: &State, value: i16) {
        self.start.copy_from(state);
        let total = &mut self.total;
        let (mut came, mut expected) = (Scores::default(), [0.0; 4]);
        for_each_outcome(&self.formula, &self.start, &mut self.levels, |lowest, chance, scores| {
            // Outcomes ascend, so the last that starts at or below the value is the one that came.
            came = if lowest <= value { scores } else { came };
            expected.iter_mut().zip(scores).for_each(|(sum, score)| *sum += chance * f64::from(score));
        });
        for ((total, came), expected) in total.iter_mut().zip(came).zip(expected) {
            *total += f64::from(came) - expected;
        }
    }
}

fn for_each_outcome<'e>(
    formula: &Formula,
    state: &State<'e>,
    levels: &mut [Level<'e>],
    mut visit: impl FnMut(i16, f64, Scores),
) {
    let (Some(roll), [level, deeper @ ..]) = (state.roll(), levels) else { return };
    roll.outcomes(&mut level.outcomes);
    // Looking through each of many outcomes would cost more than it saves.
    let room = if level.outcomes.len() > 4 { 0 } else { deeper.len() };
    let (mut scores, mut has_felled) = (Scores::default(), false);
    for &(value, chance) in &level.outcomes {
        // More damage than fells its target is taken to be worth the same.
        if !has_felled {
            level.after.clone_from(state);
            level.after.resolve_unchecked(value, &mut ());
            scores = worth(formula, &level.after, &mut deeper[..room]);
            has_felled = roll.purpose() == Purpose::Damage && level.after.all_standing() != state.all_standing();
        }
        visit(value, chance, scores);
    }
}

fn worth<'e>(formula: &Formula, state: &State<'e>, levels: &mut [Level<'e>]) -> Scores {
    use Purpose::*;
    let unfinished = state
        .roll()
        .is_some_and(|roll| matches!(roll.purpose(), Attack | Damage | Save | Amount | Limit | Morale | Ability));
    if !unfinished || levels.is_empty() {
        return formula.scores(state);
    }
    let mut mean = Scores::default();
    let add: &mut dyn FnMut(i16, f64, Scores) = &mut |_, chance, scores| {
        mean.iter_mut().zip(scores).for_each(|(sum, score)| *sum += chance as f32 * score);
    };
    for_each_outcome(formula, state, levels, add);
    mean
}
