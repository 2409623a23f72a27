use beleaguer_agent::Agent;
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Encounter, KeyedDice, State};

/// The decisions of one fight under `greedy`.
pub fn greedy_positions(encounter: &Encounter) -> impl Iterator<Item = State<'_>> {
    let (mut state, mut greedy, mut dice) = (State::new(encounter), Greedy::new(encounter), KeyedDice::new(1));
    std::iter::from_fn(move || {
        state.roll_dice(&mut dice, &mut ());
        let before = state.decision().map(|_| state.clone())?;
        state.act_unchecked(greedy.choose(&before), &mut ());
        Some(before)
    })
}
