//! A decision's actions, grouped as a person picks them: what to do, and then on whom or where.

use beleaguer_protocol::view;
use beleaguer_state::setup::Area;
use beleaguer_state::{
    Action, Decision, Encounter, Gait, Guard, Offer, Plan, Prompt, Square, State, UnitId, UnitSet, Way,
};
use serde_json::{Value, json};

use super::standing::Aide;
use crate::words;

/// `others` are the units that could go first instead.
pub(super) fn menu(state: &State, others: &[UnitId], aide: &mut Aide) -> Option<Value> {
    let (decision, encounter, mut groups) = (state.decision()?, state.encounter(), Vec::new());
    let entry = |action: Action| {
        let mut entry = view::action(state, action);
        entry["words"] = words::sentence(state, action).into();
        entry["has_area"] = has_area(encounter, decision.unit, action).into();
        if let Some(to) = landing(state, decision, action) {
            entry["to"] = json!([to.column, to.row]);
        }
        entry
    };
    let group = |label: &str, actions: &[Action], is_picked: bool| {
        json!({
            "label": words::capital(label),
            "help": help(encounter, actions[0]),
            "pick": is_picked,
            "plain": is_plain(state, decision, actions[0]),
            "actions": Vec::from_iter(actions.iter().copied().map(entry)),
        })
    };
    let mut steps = Vec::new();
    state.for_each_offer(|offer| {
        let mut actions = Vec::new();
        state.for_each_action_of(offer, |action| actions.push(action));
        match actions.first() {
            Some(&first) if landing(state, decision, first).is_some() => steps.push(first),
            Some(&first) => groups.push(group(&label(state, offer, first), &actions, !matches!(offer, Offer::One(_)))),
            None => {}
        }
    });
    let kind = |action| match action {
        Action::Advance(_) => "push",
        Action::Slip(_) => "slip",
        _ => "step",
    };
    groups.extend(steps.first().map(|&first| group(kind(first), &steps, true)));

    let name = |unit| &encounter.creature(unit).name;
    let foes = encounter.foes(decision.unit).iter().filter_map(|foe| {
        let verb = if matches!(aide.going_for(state, foe)?, Action::Fire { .. }) { "shoots at" } else { "goes for" };
        let words = format!("{} {verb} {}.", words::capital(name(decision.unit)), name(foe));
        Some(json!({ "target": foe.index(), "words": words }))
    });
    let other = |&unit: &UnitId| {
        let words = format!("{} goes next.", words::capital(name(unit)));
        json!({ "id": Action::Activate(unit).id(), "target": unit.index(), "words": words })
    };
    Some(json!({
        "unit": decision.unit.index(),
        "question": words::question(state),
        "groups": groups,
        "foes": Vec::from_iter(foes),
        "others": Vec::from_iter(others.iter().map(other)),
    }))
}

/// The units to pick among, if the decision is who goes next.
pub(super) fn ready(state: &State) -> UnitSet {
    if let [Offer::Targets(Action::Activate(_), units)] = *state.offers() { units } else { UnitSet::NONE }
}

/// The squares of a power's area, and the units that it would catch.
pub(super) fn preview(state: &State, action: Action) -> Value {
    let mut shown = view::action_with_area(state, action);
    json!({ "area": shown["area"].take(), "caught": shown["caught"].take() })
}

fn has_area(encounter: &Encounter, unit: UnitId, action: Action) -> bool {
    let Action::Use { power, effect, .. } = action else { return false };
    encounter.creature(unit).powers[usize::from(power)].effects[usize::from(effect)].area != Area::One
}

/// The square of the map that a push or a step leads to.
fn landing(state: &State, decision: Decision, action: Action) -> Option<Square> {
    let (moved, way) = match (action, decision.prompt) {
        (Action::Advance(way), Prompt::Advance(blow)) => (blow.target, way),
        (Action::Step(way), Prompt::Shove(foe)) => (foe, way),
        (Action::Step(way) | Action::Slip(way), _) => (decision.unit, way),
        _ => return None,
    };
    Some(state.footprint(moved).at.step(way)).filter(|&to| state.encounter().map().contains(to))
}

/// Whether the board shows it before any button is pressed.
fn is_plain(state: &State, decision: Decision, action: Action) -> bool {
    match action {
        Action::Move { gait, .. } => matches!(gait, Gait::Walk | Gait::Withdraw | Gait::Retreat | Gait::Onward),
        Action::Strike { kind, .. } => state.encounter().is_ordinary(decision.unit, kind),
        Action::Advance(_) | Action::Slip(_) | Action::Step(_) => true,
        Action::Use { way, .. } => way == Way::Release,
        other => matches!(other, Action::Activate(_) | Action::Beleaguer(_) | Action::Fire { .. }),
    }
}

fn label(state: &State, offer: Offer, action: Action) -> String {
    let (encounter, unit) = (state.encounter(), state.decision().map(|it| it.unit).unwrap_or_default());
    let arm = |weapon| &encounter.weapon(unit, weapon).name;
    let again = |extra| if extra { " again" } else { "" };
    match action {
        Action::Declare { stance: None, plan: Some(Plan::Parry(1)) } => "parry one blow".into(),
        Action::Declare { stance: None, plan: Some(Plan::Parry(count)) } => format!("parry {count} blows"),
        Action::Declare { stance: None, plan: Some(Plan::Cast(power)) } => {
            format!("{}, {} left", state.explain(action), state.uses_left(unit, power))
        }
        // The button that ends the whole side's turn stands beside it.
        Action::Done if state.decision().is_some_and(|it| it.prompt == Prompt::Turn) => "done with this unit".into(),
        _ if matches!(offer, Offer::One(_)) => state.explain(action),
        Action::Activate(_) => "pick a unit".into(),
        Action::Rally(_) => "all beleaguer".into(),
        Action::Beleaguer(_) => "roll for the group".into(),
        Action::Move { gait, .. } => gait.to_string(),
        Action::Strike { kind, weapon, extra, .. } => {
            format!("{}{} with {}", encounter.name_of_strike(kind), again(extra), arm(weapon))
        }
        Action::Shoot { kind, weapon, .. } => {
            format!("{} with {} at range", encounter.name_of_strike(kind), arm(weapon))
        }
        Action::Throw { weapon, extra, .. } => format!("throw {}{}", arm(weapon), again(extra)),
        Action::Fire { weapon, .. } => format!("fire {}", arm(weapon)),
        Action::Use { power, effect, .. } => {
            let (left, power) = (state.uses_left(unit, power), &encounter.creature(unit).powers[usize::from(power)]);
            let way =
                Some(&power.effects[usize::from(effect)].name).filter(|it| power.effects.len() > 1 && !it.is_empty());
            format!("use {}{}, {left} left", power.name, way.map_or(String::new(), |way| format!(" ({way})")))
        }
        other => other.maneuvers().iter().map(|it| encounter.name_of(it)).collect(),
    }
}

fn help(encounter: &Encounter, action: Action) -> String {
    let plain = match action {
        Action::Done => "Pass up the other choices here",
        Action::Activate(_) => "Your units take their turns in any order",
        Action::Rally(_) => "Everyone who can get at one foe joins in one roll, with a bonus for each",
        Action::Declare { plan: Some(Plan::Beleaguer), .. } => "Join any allies who also declare it, for one roll",
        Action::Beleaguer(_) => "One roll for all who have declared, on a foe that they all reach",
        Action::Parry(Guard::Sacrifice) => "A save to block the blow, which breaks the shield",
        Action::Parry(_) => "A save to block the blow, which uses up a declared parry",
        Action::Step(_) => "North is up",
        _ if action.maneuvers().is_empty() => "Carries out what was declared or begun",
        _ => return action.maneuvers().iter().map(|it| encounter.about(it).summary).collect::<Vec<_>>().join(". "),
    };
    plain.into()
}
