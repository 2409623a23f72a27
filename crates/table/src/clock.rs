//! Changing whose turn it is.

use beleaguer_state::{Mark, Now, Phase, SideId, State, UnitNow, UnitSet};

/// Puts a side at the start of a round, or else of its own turn. `state` is the position that `now` gives.
///
/// What has been declared is kept, unless the round is another or goes back to its start.
pub(crate) fn set(now: &mut Now, state: &State, round: u16, side: SideId, begins_round: bool) {
    let is_under_way = state.phase() > Phase::Declare;
    let goes_on = round == now.round && !(begins_round && is_under_way);
    let has_had_its_turn = is_under_way && !state.is_to_come(side) && state.active_side() != side;
    let has_declared = |unit| state.plan(unit).is_some() || state.stance(unit).is_some();
    now.order = std::iter::once(side).chain(state.encounter().sides().filter(|&other| other != side)).collect();
    // A side that is not the first to act is taken to be the last.
    now.order.rotate_left(usize::from(!begins_round));
    now.round = round;
    now.turn = (!begins_round).then_some(side);
    now.phase = None;
    now.acting = None;
    now.acted = UnitSet::NONE;
    now.morale_checked = None;
    for (&unit, it) in &mut now.units {
        let acts_again = has_had_its_turn && state.encounter().side_of(unit) == side;
        if !goes_on || acts_again || begins_round && !has_declared(unit) {
            forget_the_round(it);
        }
    }
}

fn forget_the_round(it: &mut UnitNow) {
    it.stance = None;
    it.plan = None;
    it.attacks_made = 0;
    it.marked_foes = UnitSet::NONE;
    it.marks.iter_mut().for_each(|marks| marks.retain(|mark| matches!(mark, Mark::ShieldBroken | Mark::FailedToTurn)));
    it.marks.take_if(|marks| marks.is_empty());
}
