//! Actions and decisions in plain sentences.

use beleaguer_state::{Action, Aim, Encounter, Gait, Guard, Maneuver, Plan, Prompt, State, Strike, UnitId, Way};

pub(crate) const BEGINS_TO_CAST: &str = "begins to cast";

/// With a capital first letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "a, b and c".
pub fn series(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

/// What a unit does, such as "attacks goblin 2 with sword".
pub fn deed(encounter: &Encounter, unit: UnitId, action: Action) -> String {
    let name = |unit| &encounter.creature(unit).name;
    let arm = |weapon| &encounter.weapon(unit, weapon).name;
    let does = |maneuver| encounter.about(maneuver).does;
    match action {
        Action::Done => "does nothing".into(),
        Action::Activate(_) => "goes next".into(),
        Action::Declare { stance, plan } => {
            let stance = stance.map(does);
            series(&Vec::from_iter(stance.into_iter().chain(plan.map(|plan| intention(encounter, unit, plan)))))
        }
        Action::Rally(foe) => format!("calls all who can to beleaguer {}", name(foe)),
        Action::Move { gait, to } => match gait {
            Gait::Run => format!("runs to {to}"),
            Gait::Misstep => format!("pushes through to {to}"),
            Gait::Withdraw => format!("backs off to {to}"),
            Gait::Retreat => format!("flees to {to}"),
            Gait::Pass => format!("makes a pass by {to}"),
            Gait::Onward => format!("goes on to {to}"),
            _ => format!("moves to {to}"),
        },
        Action::Strike { kind, weapon, target, .. } | Action::Shoot { kind, weapon, target } => {
            let verb = match kind {
                Strike::As(maneuver) => does(maneuver),
                Strike::Declared(maneuver) => format!("makes the {} at", encounter.name_of(maneuver)),
                Strike::Parting => does(Maneuver::PartingBlow),
                _ => does(Maneuver::Attack),
            };
            format!("{verb} {} with {}", name(target), arm(weapon))
        }
        Action::Throw { weapon, target, .. } => format!("throws {} at {}", arm(weapon), name(target)),
        Action::Fire { weapon, target } if encounter.weapon(unit, weapon).natural => {
            format!("{} {} with {}", does(Maneuver::Attack), name(target), arm(weapon))
        }
        Action::Fire { weapon, target } => format!("shoots {} at {}", arm(weapon), name(target)),
        Action::Beleaguer(foe) => format!("rolls for the group against {}", name(foe)),
        Action::Use { way, power, aim, .. } => {
            let verb = if matches!(way, Way::Item | Way::Breath) { "uses" } else { "casts" };
            let power = &encounter.creature(unit).powers[usize::from(power)].name;
            match aim {
                Aim::Unit(target) if target == unit => format!("{verb} {power}"),
                Aim::Unit(target) => format!("{verb} {power} on {}", name(target)),
                Aim::Square(square) => format!("{verb} {power} at {square}"),
            }
        }
        Action::Stabilize(ally) => format!("{} {}", does(Maneuver::Stabilize), name(ally)),
        Action::KickTable(table) => format!("kicks over the table at {table}"),
        Action::Perform { maneuver, target } if target != unit => format!("{} {}", does(maneuver), name(target)),
        Action::Perform { maneuver, .. } | Action::React(maneuver) => does(maneuver),
        Action::Parry(Guard::Weapon(weapon)) => format!("parries with {}", arm(weapon)),
        Action::Parry(Guard::Sacrifice) => "sacrifices the shield".into(),
        Action::Parry(Guard::Shield) => "parries on the shield".into(),
        Action::Parry(_) => "parries on the bracers".into(),
        Action::Advance(way) => format!("pushes the foe {way}"),
        Action::Slip(way) => format!("slips {way}"),
        Action::Step(way) => format!("picks the step {way}"),
        other => other.maneuvers().iter().map(does).collect(),
    }
}

fn intention(encounter: &Encounter, unit: UnitId, plan: Plan) -> String {
    match plan {
        Plan::Beleaguer => "joins a group to beleaguer".into(),
        Plan::Parry(1) => "gives up an attack to parry".into(),
        Plan::Parry(count) => format!("gives up {count} attacks to parry"),
        Plan::Dodge(foe) => format!("gets ready to dodge {}", encounter.creature(foe).name),
        Plan::Cast(power) => format!("{BEGINS_TO_CAST} {}", encounter.creature(unit).powers[usize::from(power)].name),
        Plan::SwitchWeapon(weapon) => match encounter.weapon(unit, weapon) {
            plain if plain.magic == 0 => format!("draws {}", plain.name),
            magic => format!("draws {} {:+}", magic.name, magic.magic),
        },
        other => encounter.about(other.maneuver()).does,
    }
}

/// The unit that an action of this decision is the deed of, and that deed. A move says whom it ends beside.
pub fn deed_at(state: &State, action: Action) -> Option<(UnitId, String)> {
    let (encounter, unit) = (state.encounter(), state.decision()?.unit);
    let plain = deed(encounter, unit, action);
    Some(match action {
        Action::Activate(next) => (next, plain),
        Action::Done => (unit, third_person(&state.explain(action))),
        Action::Move { to, .. } => {
            let (me, foes) = (state.footprint(unit).moved_to(to), encounter.foes(unit) & state.all_standing());
            let gap = |foe| me.distance(state.footprint(foe));
            let name = |foe| encounter.creature(foe).name.clone();
            let foes = foes.filter(|foe| !encounter.is_mount(foe));
            let bearing = foes.iter().min_by_key(|&foe| gap(foe)).map(|nearest| match gap(nearest) {
                1 => {
                    format!(" (beside {})", series(&Vec::from_iter(foes.filter(|foe| gap(foe) == 1).iter().map(name))))
                }
                gap => format!(" ({} feet from {})", 5 * u32::from(gap), name(nearest)),
            });
            (unit, plain + &bearing.unwrap_or_default())
        }
        _ => (unit, plain),
    })
}

/// An action of this decision as a whole sentence.
pub fn sentence(state: &State, action: Action) -> String {
    let whole = |(unit, deed)| format!("{} {deed}.", capital(&state.encounter().creature(unit).name));
    deed_at(state, action).map(whole).unwrap_or_default()
}

fn third_person(command: &str) -> String {
    let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
    format!("{verb}{} {rest}", if verb == "do" { "es" } else { "s" })
}

/// What a decision asks.
pub fn question(state: &State) -> String {
    let Some(decision) = state.decision() else { return String::new() };
    let name = |unit| &state.encounter().creature(unit).name;
    let unit = name(decision.unit);
    match decision.prompt {
        Prompt::Declare => format!("What does {unit} declare for this round?"),
        Prompt::Move if state.missiles(decision.unit).next().is_none() => format!("Where does {unit} move?"),
        Prompt::Move => format!("Does {unit} move or shoot?"),
        Prompt::Magic => format!("What magic does {unit} use?"),
        Prompt::Melee => format!("Whom does {unit} strike, and how?"),
        Prompt::Activate => "Who goes next?".into(),
        Prompt::Volley { .. } => format!("Where does {unit} send the next missile?"),
        Prompt::PartingBlow(foe) => format!("Does {unit} strike {} as it steps away?", name(foe)),
        Prompt::Attack(ability) => format!("Whom does {unit} attack by {}, and how?", state.encounter().text(ability)),
        Prompt::React(maneuver) => format!("Does {unit} use {}?", state.encounter().name_of(maneuver)),
        Prompt::Followed => format!("Does {unit} strike a foe that has followed?"),
        Prompt::Interrupt(foe) => format!("Does {unit} try to stop {} from moving on?", name(foe)),
        Prompt::Parry(blow) => format!("Does {unit} parry the blow of {}?", name(blow.attacker)),
        Prompt::Leap(foe) => format!("Which way does {unit} leap from {}?", name(foe)),
        Prompt::Shove(foe) => format!("Which way does {unit} shove {}?", name(foe)),
        Prompt::Advance(blow) => format!("Does {unit} push {} back?", name(blow.target)),
        Prompt::GiveGround(_) => format!("Which way does {unit} give ground?"),
        Prompt::Halt(blow, _) => format!("Does {unit} stand firm against the push of {}?", name(blow.attacker)),
        Prompt::Follow(foe) => format!("Which way does {unit} follow {}?", name(foe)),
        Prompt::Slip(blow) => format!("Does {unit} slip aside from {}?", name(blow.attacker)),
        _ => format!("What does {unit} do?"),
    }
}
