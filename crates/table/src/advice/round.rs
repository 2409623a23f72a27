//! What comes before a side's decision and after it, if the dice fall as they usually do.

use beleaguer_mcts::internals::{Strategy, is_own_turn};
use beleaguer_runs::{Error, refuse};
use beleaguer_state::{Action, Decision, Maneuver, Phase, Plan, Prompt, Purpose, Roll, SideId, State, UnitId};

use super::adviser::Adviser;
use super::diary::{Diary, Errand};
use super::survey::Survey;
use super::{FOREGONE, Weighed};
use crate::clock;
use crate::words::series;

/// Declaring, moving and striking.
const DECISIONS_A_UNIT: usize = 3;
/// A search of fewer simulations would not improve on `learned`.
const FEWEST_SIMULATIONS: u32 = 32;

type Choose<'a> = &'a mut dyn FnMut(&State) -> Action;

/// The same board with a side about to act, unless it is so already or cannot be made so. A side that has had its part
/// of the round begins the next.
pub(crate) fn as_turn_of<'e>(state: &State<'e>, side: SideId) -> Option<State<'e>> {
    let first = *state.order()?.first()?;
    let is_declaring = state.phase() <= Phase::Declare;
    let acts_next = if is_declaring { first } else { state.active_side() };
    if acts_next == side || state.outcome().is_some() {
        return None;
    }
    let mut now = state.roughly_now();
    match is_declaring || state.is_to_come(side) {
        true => clock::set(&mut now, state, state.round(), side, is_declaring),
        false => clock::set(&mut now, state, (state.round() + 1).min(state.encounter().setup().max_rounds), side, true),
    }
    State::at(state.encounter(), &now).ok()
}

/// The way to a side's next decision.
pub(super) struct Lead {
    pub side: SideId,
    /// What a unit is asked as the round dawns, such as to look away, is no plan for its side.
    pub skips_dawn: bool,
    /// Foes declare no more than they have.
    pub as_shown: bool,
}

impl Lead {
    /// Plays on to that decision, and says what that took for granted.
    pub fn up(&self, state: &mut State, choose: Choose) -> Result<Vec<String>, Error> {
        let (side, mut diary, mut assumed) = (self.side, Diary::default(), Vec::<String>::new());
        let name = &state.encounter().side(side).name;
        let mut assume = |text: String| {
            if !assumed.contains(&text) {
                assumed.push(text);
            }
        };
        loop {
            match (state.decision(), state.roll()) {
                (Some(decision), _) if decision.side == side && !(self.skips_dawn && is_dawn(state)) => break,
                (Some(decision), _) => {
                    let passes = self.as_shown && decision.prompt == Prompt::Declare && state.allows(Action::Done);
                    let action = if passes { Action::Done } else { choose(state) };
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
}

/// The rest of a round, for one side.
pub(super) struct Round {
    pub errands: Vec<Errand>,
    /// The side's choices.
    pub steps: Vec<(Decision, Action)>,
    /// What its foes do in their own turn, before the last of those.
    pub assumed: Vec<String>,
}

impl Round {
    /// `choose` chooses for all sides.
    pub fn play(mut state: State, side: SideId, choose: Choose) -> Self {
        let (round, own, encounter) = (state.round(), state.standing(side), state.encounter());
        let is_own = |unit| encounter.side_of(unit) == side;
        let (mut diary, mut steps, mut meanwhile) = (Diary::default(), Vec::new(), Vec::new());
        let (mut have_foes_acted, mut has_spared) = (false, false);
        while state.round() == round {
            match (state.decision(), state.roll()) {
                (Some(decision), _) => {
                    let action = choose(&state);
                    let is_a_deed = is_own_turn(decision.prompt) && action != Action::Done;
                    if decision.side == side && is_a_deed && std::mem::take(&mut have_foes_acted) {
                        meanwhile = diary.errands(&state, |unit| !is_own(unit));
                    }
                    have_foes_acted |= decision.side != side && is_a_deed;
                    steps.extend((decision.side == side).then_some((decision, action)));
                    diary.act(&mut state, action);
                }
                (_, Some(roll)) => {
                    let value = sparing_value(&state, &roll);
                    has_spared |= value != median(&roll);
                    diary.resolve(&mut state, value);
                }
                _ => break,
            }
        }
        own.iter().for_each(|unit| diary.mention(unit));
        let mut assumed = Vec::from_iter(meanwhile.into_iter().map(|errand| format!("Meanwhile: {}", errand.text)));
        let errands = diary.errands(&state, is_own);
        if state.outcome().is_some() && errands.iter().any(|it| it.actions.is_empty()) {
            assumed.push("The fight ends in this round, which leaves some with nothing to do.".into());
        } else if has_spared && own.has_several() {
            assumed
                .push("The fight is likely to end in this round. All have their orders, in case it does not.".into());
        }
        Self { errands, steps, assumed }
    }
}

impl Adviser<'_, '_> {
    pub(super) fn lead_up(&mut self, state: &mut State) -> Result<Vec<String>, Error> {
        let lead =
            Lead { side: self.request.side, skips_dawn: self.request.whole_side, as_shown: self.request.as_shown };
        lead.up(state, &mut |state| self.choose(state, None))
    }

    /// The side's round under its best option. The search fills in what that leaves open, as far as the budget goes.
    pub(super) fn whole_round(&mut self, state: State, best: &Weighed, survey: &Survey) -> Round {
        let side = self.request.side;
        let decisions = DECISIONS_A_UNIT * state.standing(side).len().max(1);
        let simulations = self.allowance.simulations(survey.round) / decisions as u32;
        // In a fight that is as good as won, all lines look alike to a search, and it would wander.
        let is_open = best.wins < 1.0 - FOREGONE;
        let is_searched = is_open && matches!(best.strategy, Strategy::Opening(_)) && simulations >= FEWEST_SIMULATIONS;
        let mut search = is_searched.then(|| self.search(&state, simulations, 1));
        let mut opening = Some(best.action);
        Round::play(state, side, &mut |state| {
            if state.decision().is_none_or(|decision| decision.side != side) {
                return self.choose(state, None);
            }
            opening.take().unwrap_or_else(|| {
                let is_in_time = !self.allowance.is_overdue();
                let action = self.choose(state, search.as_mut().filter(|_| is_in_time));
                let action = self.strategist.in_character(state, action);
                self.strategist.overrule(best.strategy, state, action)
            })
        })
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

/// The middle value, unless that would end the fight and so leave the rest without orders. Then the nearest that does not.
fn sparing_value(state: &State, roll: &Roll) -> i16 {
    let (middle, mut outcomes) = (median(roll), Vec::new());
    let goes_on = |&value: &i16| {
        let mut after = state.clone();
        after.resolve_unchecked(value, &mut ());
        while let Some(next) = after.roll().filter(|_| after.round() == state.round()) {
            after.resolve_unchecked(median(&next), &mut ());
        }
        after.outcome().is_none()
    };
    roll.outcomes(&mut outcomes);
    outcomes.sort_by_key(|&(value, _)| value.abs_diff(middle));
    outcomes.into_iter().map(|(value, _)| value).find(goes_on).unwrap_or(middle)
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
