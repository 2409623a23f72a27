//! A fight and its positions as JSON, for outside agents and for pages. docs/agents.md gives the keys.

use beleaguer_state::setup::{Condition, Entrance};
use beleaguer_state::{Action, Aim, Encounter, Maneuver, Prompt, Purpose, SideId, Square, State, UnitId};
use serde_json::{Value, json};

fn square(square: Square) -> [u8; 2] {
    [square.column, square.row]
}

/// All that never changes.
pub fn fight(encounter: &Encounter) -> Value {
    let side = |side| {
        let it = encounter.side(side);
        json!({ "name": it.name, "goal": it.goal.name(), "survival": it.survival })
    };
    json!({
        "name": encounter.setup().name,
        "rules": encounter.rule_set().name,
        "max_rounds": encounter.setup().max_rounds,
        "map": encounter.map().to_string().lines().collect::<Vec<_>>(),
        "sides": encounter.sides().map(side).collect::<Vec<_>>(),
        "units": encounter.units().map(|unit| profile(encounter, unit)).collect::<Vec<_>>(),
        "maneuvers": encounter.maneuvers_in_use().iter().map(|it| maneuver(encounter, it)).collect::<Vec<_>>(),
    })
}

/// So that a program can be told of a rule that it has never met.
fn maneuver(encounter: &Encounter, maneuver: Maneuver) -> Value {
    let about = encounter.about(maneuver);
    let rule = encounter.setup().rulebook.ability(maneuver).map(|ability| ability.in_words().join(" "));
    json!({ "name": about.name, "summary": about.summary, "rule": rule })
}

fn profile(encounter: &Encounter, unit: UnitId) -> Value {
    let creature = encounter.creature(unit);
    let weapon = |(number, weapon): (u8, &beleaguer_state::setup::Weapon)| {
        let (held, missiles) = (creature.attacks.len(), creature.missiles.len());
        let is_missile = (held..held + missiles).contains(&number.into());
        let (to_hit, damage) = encounter.weapon_totals(unit, number, is_missile);
        json!({ "name": weapon.name, "to_hit": to_hit, "damage": damage.to_string(), "missile": is_missile })
    };
    json!({
        "name": creature.name,
        "side": encounter.side_of(unit).index(),
        "rider": encounter.is_mount(unit).then(|| encounter.rider_of(unit).index()),
        "arrives": if let Entrance::Round(round) = creature.entrance { Some(round) } else { None },
        "summoned": encounter.summoned().contains(unit),
        "class": creature.class.name(),
        "level": creature.level.to_string(),
        "mind": creature.mind.name(),
        "temperament": creature.temperament.name(),
        "weapons": (0..).zip(encounter.weapons(unit)).map(weapon).collect::<Vec<_>>(),
        "powers": creature.powers.iter().map(|it| json!({ "name": it.name, "uses": it.uses })).collect::<Vec<_>>(),
        "maneuvers": encounter.maneuvers(unit).iter().map(|it| encounter.name_of(it)).collect::<Vec<_>>(),
        "traits": creature.all_abilities().map(|it| &it.name).collect::<Vec<_>>(),
    })
}

/// What can be seen of a position.
pub fn position(state: &State) -> Value {
    let encounter = state.encounter();
    let overturned = encounter.map().squares().filter(|&at| state.is_overturned(at));
    json!({
        "round": state.round(),
        "phase": state.phase().name(),
        "order": state.order().map(|order| order.iter().map(|side| side.index()).collect::<Vec<_>>()),
        "turn": state.order().map(|_| state.active_side().index()),
        "units": encounter.units().map(|unit| status(state, unit)).collect::<Vec<_>>(),
        "overturned": overturned.map(square).collect::<Vec<_>>(),
    })
}

fn status(state: &State, unit: UnitId) -> Value {
    if let Some(fate) = state.fate(unit) {
        return json!({ "fate": fate.name(), "hp": state.hp(unit) });
    }
    let (encounter, footprint) = (state.encounter(), state.footprint(unit));
    let conditions = Condition::ALL.iter().filter(|&&it| state.is(unit, it)).map(|it| it.name());
    let uses = (0..encounter.creature(unit).powers.len() as u8).map(|power| state.uses_left(unit, power));
    json!({
        "fate": null,
        "at": square(footprint.at),
        "size": footprint.size,
        "hp": state.hp(unit),
        "max_hp": state.max_hp(unit),
        "aac": state.armour_class(unit),
        "speed": state.speed(unit),
        "reach": state.reach(unit),
        "conditions": conditions.collect::<Vec<_>>(),
        "effects": state.charms_on(unit).map(|it| &it.name).collect::<Vec<_>>(),
        "declared": encounter.describe(unit, Action::Declare { stance: state.stance(unit), plan: state.plan(unit) }),
        "uses": uses.collect::<Vec<_>>(),
    })
}

/// A unit's action, in any position.
pub fn deed(encounter: &Encounter, unit: UnitId, action: Action) -> Value {
    let mut value = json!({
        "id": action.id(),
        "text": encounter.describe(unit, action),
        "maneuvers": action.maneuvers().iter().map(|it| encounter.name_of(it)).collect::<Vec<_>>(),
    });
    if let Some(target) = action.target() {
        value["target"] = target.index().into();
    }
    if let Action::Move { to, .. } | Action::KickTable(to) | Action::Use { aim: Aim::Square(to), .. } = action {
        value["to"] = json!(square(to));
    }
    value
}

/// One action of a decision.
pub fn action(state: &State, action: Action) -> Value {
    let mut value = deed(state.encounter(), state.decision().map_or(UnitId::default(), |it| it.unit), action);
    if let Some(forecast) = state.blow_of(action).map(|blow| state.forecast(blow, 0)) {
        let short = |figure: f32| (f64::from(figure) * 1e4).round() / 1e4;
        value["odds"] =
            json!({ "hit": short(forecast.hit), "damage": short(forecast.damage), "kill": short(forecast.kill) });
    }
    value
}

/// The same, with the squares that a power covers and the units that it catches.
pub fn action_with_area(state: &State, chosen: Action) -> Value {
    let mut value = action(state, chosen);
    if let (Action::Use { power, effect, aim, .. }, Some(decision)) = (chosen, state.decision()) {
        value["area"] = state.area(decision.unit, power, effect, aim).into_iter().map(|it| json!(square(it))).collect();
        value["caught"] = state.caught(decision.unit, power, effect, aim).iter().map(UnitId::index).collect();
    }
    value
}

/// A position, with the one of `decision`, `roll` and `outcome` that it is.
pub fn node(state: &State) -> Value {
    let mut node = json!({ "position": position(state) });
    if let Some(decision) = state.decision() {
        let mut actions = Vec::new();
        state.actions(&mut actions);
        node["decision"] = json!({ "side": decision.side.index(), "unit": decision.unit.index(), "prompt": prompt(state.encounter(), decision.prompt) });
        node["decision"]["actions"] = actions.into_iter().map(|it| action(state, it)).collect();
    }
    if let Some(roll) = state.roll() {
        let mut outcomes = Vec::new();
        roll.outcomes(&mut outcomes);
        let outcomes: Vec<_> =
            outcomes.iter().map(|(value, chance)| json!({ "value": value, "chance": chance })).collect();
        let purpose = if roll.purpose() == Purpose::Ability {
            state.encounter().text(roll.label())
        } else {
            roll.purpose().name()
        };
        node["roll"] = json!({
            "unit": roll.unit().index(), "purpose": purpose, "text": roll.to_string(), "outcomes": outcomes,
        });
    }
    if let Some(outcome) = state.outcome() {
        let scores: Vec<_> = state.encounter().sides().map(|side| outcome.score(side)).collect();
        node["outcome"] =
            json!({ "end": outcome.end().name(), "winner": outcome.winner().map(SideId::index), "scores": scores });
    }
    node
}

/// The names of the prompts, in a fixed order.
pub const PROMPTS: [&str; 19] = [
    "declare",
    "move",
    "magic",
    "melee",
    "activate",
    "turn",
    "volley",
    "parting-blow",
    "set-spear",
    "followed",
    "interrupt",
    "parry",
    "leap",
    "shove",
    "advance",
    "give-ground",
    "halt",
    "follow",
    "slip",
];

/// A prompt's name: one of [`PROMPTS`], or else that of the ability which asks.
pub fn prompt(encounter: &Encounter, prompt: Prompt) -> &str {
    match prompt {
        Prompt::Attack(ability) => encounter.text(ability),
        Prompt::React(maneuver) => encounter.name_of(maneuver),
        _ => PROMPTS[prompt_number(prompt)],
    }
}

/// A prompt's place in [`PROMPTS`]. All that abilities ask about share one.
pub fn prompt_number(prompt: Prompt) -> usize {
    match prompt {
        Prompt::Declare => 0,
        Prompt::Move => 1,
        Prompt::Magic => 2,
        Prompt::Melee => 3,
        Prompt::Activate => 4,
        Prompt::Volley { .. } => 6,
        Prompt::PartingBlow(_) => 7,
        Prompt::Attack(_) | Prompt::React(_) => 8,
        Prompt::Followed => 9,
        Prompt::Interrupt(_) => 10,
        Prompt::Parry(_) => 11,
        Prompt::Leap(_) => 12,
        Prompt::Shove(_) => 13,
        Prompt::Advance(_) => 14,
        Prompt::GiveGround(_) => 15,
        Prompt::Halt(..) => 16,
        Prompt::Follow(_) => 17,
        Prompt::Slip(_) => 18,
        _ => 5,
    }
}
