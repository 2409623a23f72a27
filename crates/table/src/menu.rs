//! A decision's actions, grouped as a person picks them: what to do, and then on whom or where.

use crate::words;
use beleaguer_protocol::view;
use beleaguer_state::{Action, Decision, Encounter, Gait, Guard, Offer, Plan, State, Way};
use serde_json::{Value, json};

pub(crate) fn menu(state: &State) -> Option<Value> {
    let (decision, mut groups) = (state.decision()?, Vec::new());
    state.for_each_offer(|offer| {
        let mut actions = Vec::new();
        state.for_each_action_of(offer, |action| actions.push(action));
        let entry = |&action: &Action| {
            let mut entry = view::action(state, action);
            entry["words"] = words::sentence(state, action).into();
            entry
        };
        groups.extend(actions.first().map(|&first| {
            json!({
                "label": words::capital(&label(state, offer, first)),
                "help": help(state.encounter(), first),
                "pick": !matches!(offer, Offer::One(_)),
                "plain": is_plain(state, decision, first),
                "actions": actions.iter().map(entry).collect::<Vec<_>>(),
            })
        }));
    });
    Some(json!({ "unit": decision.unit.index(), "question": words::question(state), "groups": groups }))
}

/// Whether the board shows it before any button is pressed.
fn is_plain(state: &State, decision: Decision, action: Action) -> bool {
    match action {
        Action::Move { gait, .. } => matches!(gait, Gait::Walk | Gait::Withdraw | Gait::Retreat | Gait::Onward),
        Action::Strike { kind, .. } => state.encounter().is_ordinary(decision.unit, kind),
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
            let power = &encounter.creature(unit).powers[usize::from(power)];
            let way =
                Some(&power.effects[usize::from(effect)].name).filter(|it| power.effects.len() > 1 && !it.is_empty());
            format!("use {}{}", power.name, way.map_or(String::new(), |way| format!(" ({way})")))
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
