//! A game's actions as a short text. With the seed they give the whole game, whatever agents played it.
//!
//! Each is its id, with the five bits of its kind moved to the low end. That number is written five bits to a letter
//! of URL-safe base 64, lowest first, with 32 added to all but the last.

use beleaguer_state::{Action, KeyedDice, Roller, State, Step};

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DETAIL_BITS: u32 = 26;

pub(super) fn push(moves: &mut String, action: Action) {
    let id = action.id();
    let mut rest = (id & ((1 << DETAIL_BITS) - 1)) << 5 | id >> DETAIL_BITS;
    while rest >= 32 {
        moves.push(LETTERS[(rest % 32 + 32) as usize].into());
        rest /= 32;
    }
    moves.push(LETTERS[rest as usize].into());
}

fn next_id(letters: &mut impl Iterator<Item = u8>) -> Option<u32> {
    let mut number = 0;
    for (shift, letter) in (0..32).step_by(5).zip(letters) {
        let digit = LETTERS.iter().position(|&it| it == letter)? as u32;
        number |= (digit % 32) << shift;
        if digit < 32 {
            return Some((number % 32) << DETAIL_BITS | number >> 5);
        }
    }
    None
}

/// Plays the moves from a position, showing `visit` each step before it is taken. `None` if they do not fit.
pub(super) fn follow(state: &mut State, seed: u64, moves: &str, mut visit: impl FnMut(&State, Step)) -> Option<()> {
    let (mut dice, mut letters) = (KeyedDice::new(seed), moves.bytes());
    loop {
        if let Some(value) = state.roll().and_then(|roll| dice.roll(&roll)) {
            visit(state, Step::Roll(value));
            state.resolve_unchecked(value, &mut ());
        } else if letters.len() == 0 {
            return Some(());
        } else {
            let action = state.action_with_id(next_id(&mut letters)?)?;
            visit(state, Step::Act(action));
            state.act_unchecked(action, &mut ());
        }
    }
}
