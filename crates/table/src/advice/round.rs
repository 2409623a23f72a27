//! What comes before a side's decision and after it, if the dice fall as they usually do.

use beleaguer_state::{Action, Event, Maneuver, Phase, Plan, Purpose, Roll, SideId, State, UnitId, Way};
use serde::Serialize;

use super::Weighed;
use super::adviser::Adviser;
use super::survey::Survey;
use crate::words::{BEGINS_TO_CAST, capital, deed, deed_at, series};
use beleaguer_mcts::internals::Strategy;
use beleaguer_runs::Error;
use beleaguer_runs::refuse;

/// Declaring, moving and striking.
const DECISIONS_A_UNIT: usize = 3;
/// A search of fewer simulations would not improve on `learned`.
const FEWEST_SIMULATIONS: u32 = 32;

/// One unit's part in a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Errand {
    /// Its name.
    pub unit: String,
    /// All that it does, as a sentence.
    pub text: String,
    /// The square on which its moves end, if it makes any.
    pub to: Option<[u8; 2]>,
}

/// Deeds by unit, in the order in which the units first do something.
#[derive(Default)]
struct Diary(Vec<Entry>);

/// A unit, its deeds, and where it has gone.
type Entry = (UnitId, Vec<String>, Option<[u8; 2]>);

impl Diary {
    /// Takes an action, and notes it with any that then follow without a choice.
    fn act(&mut self, state: &mut State, action: Action) {
        if let Some((unit, deed)) = deed_at(state, action) {
            self.note(unit, action, deed);
        }
        let mut events = Vec::new();
        state.act_unchecked(action, &mut events);
        self.note_forced(state, &events);
    }

    fn resolve(&mut self, state: &mut State, value: i16) {
        let mut events = Vec::new();
        state.resolve_unchecked(value, &mut events);
        self.note_forced(state, &events);
    }

    fn note_forced(&mut self, state: &State, events: &[Event]) {
        for event in events.iter().take_while(|event| !matches!(event, Event::Round(_))) {
            if let Event::Acted { unit, action, asked: false } = *event {
                self.note(unit, action, deed(state.encounter(), unit, action));
            }
        }
    }

    fn note(&mut self, unit: UnitId, action: Action, deed: String) {
        if matches!(action, Action::Done | Action::Activate(_)) {
            return;
        }
        let at = self.0.iter().position(|entry| entry.0 == unit).unwrap_or_else(|| {
            self.0.push((unit, Vec::new(), None));
            self.0.len() - 1
        });
        if let Action::Use { way: Way::Release, .. } = action {
            self.0[at].1.retain(|earlier| !earlier.starts_with(BEGINS_TO_CAST));
        }
        // A move that a foe has held up is made again.
        if !matches!(action, Action::Move { .. }) || self.0[at].1.last() != Some(&deed) {
            self.0[at].1.push(deed);
        }
        if let Action::Move { to, .. } = action {
            self.0[at].2 = Some([to.column, to.row]);
        }
    }

    fn errands(self, state: &State, keeps: impl Fn(UnitId) -> bool) -> Vec<Errand> {
        let errand = |(unit, deeds, to): (_, Vec<String>, _)| {
            let unit = state.encounter().creature(unit).name.clone();
            Errand { text: format!("{} {}.", capital(&unit), series(&deeds)), unit, to }
        };
        self.0.into_iter().filter(|entry| keeps(entry.0)).map(errand).collect()
    }
}

impl Adviser<'_, '_> {
    /// Plays on to the side's next decision, and says what that took for granted.
    pub(super) fn lead_up(&mut self, state: &mut State) -> Result<Vec<String>, Error> {
        let (side, mut diary, mut assumed) = (self.request.side, Diary::default(), Vec::<String>::new());
        let name = &state.encounter().side(side).name;
        let mut assume = |text: String| {
            if !assumed.contains(&text) {
                assumed.push(text);
            }
        };
        loop {
            match (state.decision(), state.roll()) {
                // What a unit is asked as the round dawns, such as to look away, is no plan for its side.
                (Some(decision), _) if decision.side == side && !(self.request.whole_side && is_dawn(state)) => break,
                (Some(_), _) => {
                    let action = self.choose(state, None);
                    diary.act(state, action);
                }
                (_, Some(roll)) => {
                    let own_lot = side.index() as i16 + 1;
                    // Only the roll for the first place has a lot for every side.
                    let has_all_lots = state.encounter().sides().all(|it| roll.allows(it.index() as i16 + 1));
                    let is_first_lot = roll.purpose() == Purpose::Initiative && has_all_lots;
                    assume(match roll.purpose() {
                        _ if is_first_lot => format!("The initiative goes to {name}."),
                        Purpose::HitPoints => "Hit points that are not given are average.".into(),
                        _ => "Other dice show their middle values.".into(),
                    });
                    diary.resolve(state, if is_first_lot { own_lot } else { median(&roll) });
                }
                _ => refuse!("the fight is over before {name} has a choice to make"),
            }
        }
        assumed.extend(lost_spells(state, side));
        Ok(assumed.into_iter().chain(diary.errands(state, |_| true).into_iter().map(|errand| errand.text)).collect())
    }

    /// The side's round under its best option. The search fills in what that leaves open, as far as the budget goes.
    pub(super) fn whole_round(&mut self, mut state: State, best: &Weighed, survey: &Survey) -> Vec<Errand> {
        let (side, round, mut diary) = (self.request.side, state.round(), Diary::default());
        let (own, encounter) = (state.standing(side), state.encounter());
        let simulations = self.allowance.simulations(survey.round) / (DECISIONS_A_UNIT * own.len().max(1)) as u32;
        let is_searched = matches!(best.strategy, Strategy::Opening(_)) && simulations >= FEWEST_SIMULATIONS;
        let mut search = is_searched.then(|| self.search(&state, simulations, 1));
        diary.act(&mut state, best.action);
        while state.round() == round {
            match (state.decision(), state.roll()) {
                (Some(decision), _) if decision.side == side => {
                    let is_in_time = !self.allowance.is_overdue();
                    let action = self.choose(&state, search.as_mut().filter(|_| is_in_time));
                    let action = self.strategist.in_character(&state, action);
                    let action = self.strategist.overrule(best.strategy, &state, action);
                    diary.act(&mut state, action);
                }
                (Some(_), _) => {
                    let action = self.choose(&state, None);
                    diary.act(&mut state, action);
                }
                (_, Some(roll)) => diary.resolve(&mut state, median(&roll)),
                _ => break,
            }
        }
        let idle: Vec<_> = own.iter().filter(|&unit| diary.0.iter().all(|entry| entry.0 != unit)).collect();
        diary.0.extend(idle.into_iter().map(|unit| (unit, vec!["makes no move or attack of its own".into()], None)));
        diary.errands(&state, |unit| encounter.side_of(unit) == side)
    }
}

fn is_dawn(state: &State) -> bool {
    state.phase() <= Phase::Initiative
}

/// Advice that has no spell in it is puzzling, if the reason is that none was declared.
fn lost_spells(state: &State, side: SideId) -> Option<String> {
    let encounter = state.encounter();
    let could_have_cast = |&unit: &UnitId| {
        let mut powers = (0..).zip(&encounter.creature(unit).powers);
        !matches!(state.plan(unit), Some(Plan::Cast(_)))
            && powers
                .any(|(at, power)| Maneuver::using(power.source) == Maneuver::Cast && state.uses_left(unit, at) > 0)
    };
    let casters = state.standing(side).iter().filter(could_have_cast);
    let names: Vec<_> = casters.map(|unit| encounter.creature(unit).name.clone()).collect();
    (encounter.is_phased() && state.phase() > Phase::Declare && !names.is_empty()).then(|| {
        format!("Declarations are over, and {} declared no spell, so can cast none this round.", series(&names))
    })
}

fn median(roll: &Roll) -> i16 {
    let (mut outcomes, mut below) = (Vec::new(), 0.0);
    roll.outcomes(&mut outcomes);
    let is_past_half = |&&(_, chance): &&(i16, f64)| {
        below += chance;
        below > 0.5 + 1e-9
    };
    outcomes.iter().find(is_past_half).map_or(1, |&(value, _)| value)
}
