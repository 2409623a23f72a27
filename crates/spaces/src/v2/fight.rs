//! The fight as a whole.

use beleaguer_protocol::view::{PROMPTS, prompt_number};
use beleaguer_state::setup::Goal;
use beleaguer_state::{Prompt, SideId, State, UnitSet};

use super::columns::{Columns, columns};
use super::scale::{YES, flag, length, share, soft};
use super::tables::Tables;

columns! {
    struct FightRow {
        round: i8,
        rounds_left: i8,
        deciding: i8,
        acts_first: i8,
        foes_to_come: i8,
        phased: i8,
        moves_in_melee: i8,
        flanking: i8,
        morale: i8,
        escapes: i8,
        survives: i8,
        foes_escape: i8,
        foes_survive: i8,
        allies: i8,
        foes: i8,
        lead: i8,
        movement_left: i8,
        has_attacked: i8,
        prompt: Prompts,
    }
}

/// One-hot.
type Prompts = [i8; PROMPTS.len()];

impl Columns for Prompts {
    fn name(own: &str, out: &mut Vec<String>) {
        // All that rules of data ask about share one place.
        for name in PROMPTS.map(|name| if name == "set-spear" { "ability" } else { name }) {
            i8::name(&format!("{own}.{}", name.replace('-', "_")), out);
        }
    }
}

pub(super) fn row(tables: &Tables, state: &State, side: SideId) -> FightRow {
    let (encounter, matchups) = (state.encounter(), &tables.matchups);
    let others = || encounter.sides().filter(move |&other| other != side);
    let (allies, foes) = (state.standing(side), state.all_standing() - state.standing(side));
    let strength = |units: UnitSet| {
        let endurance: f32 = units.iter().map(|unit| f32::from(state.hp(unit)) * matchups.toughness(unit)).sum();
        endurance * units.iter().map(|unit| matchups.offence(unit)).sum::<f32>()
    };
    let (ours, theirs) = (strength(allies), strength(foes));
    let mut row = FightRow {
        round: soft(state.round().into(), 5.0),
        rounds_left: soft(encounter.setup().max_rounds.saturating_sub(state.round()).into(), 5.0),
        acts_first: flag(state.order().is_some_and(|order| order[0] == side)),
        foes_to_come: flag(others().any(|other| state.is_to_come(other))),
        phased: flag(encounter.is_phased()),
        moves_in_melee: flag(encounter.allows_moves_in_melee()),
        flanking: flag(encounter.setup().options.flanking),
        morale: flag(encounter.setup().options.morale),
        escapes: flag(encounter.side(side).goal == Goal::Escape),
        survives: flag(encounter.side(side).goal == Goal::Survive),
        foes_escape: flag(others().any(|other| encounter.side(other).goal == Goal::Escape)),
        foes_survive: flag(others().any(|other| encounter.side(other).goal == Goal::Survive)),
        allies: soft(allies.len() as f32, 4.0),
        foes: soft(foes.len() as f32, 4.0),
        lead: share((ours - theirs) / (ours + theirs + 1e-6)),
        ..FightRow::default()
    };
    if let Some(decision) = state.decision() {
        let may_move = matches!(decision.prompt, Prompt::Move | Prompt::Turn);
        row.deciding = flag(decision.side == side);
        row.movement_left = if may_move { length(state.movement_left()) } else { 0 };
        row.has_attacked = flag(state.attacks_made(decision.unit) > 0);
        row.prompt[prompt_number(decision.prompt)] = YES;
    }
    row
}
