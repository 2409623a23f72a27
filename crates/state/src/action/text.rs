use super::{Action, Aim, Guard, Plan, Strike};
use crate::{Encounter, UnitId};

impl Encounter {
    /// A unit's action in words, such as `attack goblin 2 with sword`. No two actions of one decision read alike.
    pub fn describe(&self, unit: UnitId, action: Action) -> String {
        let name = |unit: UnitId| self.profiles.get(unit.index()).map_or("?", |profile| &profile.creature.name);
        let label = |weapon: u8| self.profile(unit).arms.get(usize::from(weapon)).map_or("?", |arm| &arm.label);
        let power = |power: u8| self.creature(unit).powers.get(usize::from(power));
        let power_name = |index: u8| power(index).map_or("?", |power| &power.name);
        let again = |extra| if extra { " (multi-attack)" } else { "" };
        match action {
            Action::Done => "done".to_owned(),
            Action::Activate(next) => format!("activate {}", name(next)),
            Action::Declare { stance, plan } => {
                let plan = plan.map(|plan| match plan {
                    Plan::Parry(count) => format!("parry {count}"),
                    Plan::Dodge(foe) => format!("dodge {}", name(foe)),
                    Plan::Cast(index) => format!("cast {}", power_name(index)),
                    Plan::SwitchWeapon(weapon) => format!("switch-weapon to {}", label(weapon)),
                    plain => plain.maneuver().to_string(),
                });
                stance.map(|stance| stance.to_string()).into_iter().chain(plan).collect::<Vec<_>>().join(" and ")
            }
            Action::Rally(target) => format!("all beleaguer {}", name(target)),
            Action::Move { gait, to } => format!("{gait} to {to}"),
            Action::Stand => "stand".to_owned(),
            Action::Climb => "climb".to_owned(),
            Action::Strike { kind, weapon, target, extra } => {
                let joint = if kind == Strike::Parting { " at" } else { "" };
                format!("{kind}{joint} {} with {}{}", name(target), label(weapon), again(extra))
            }
            Action::Throw { weapon, target, extra } => {
                format!("throw {} at {}{}", label(weapon), name(target), again(extra))
            }
            Action::Fire { weapon, target } => format!("fire {} at {}", label(weapon), name(target)),
            Action::Beleaguer(target) => format!("beleaguer {}", name(target)),
            Action::Use { way, power: index, effect, aim } => {
                let ways = power(index).map_or(&[][..], |power| &power.effects);
                let chosen = ways.get(usize::from(effect)).filter(|chosen| ways.len() > 1 && !chosen.name.is_empty());
                let chosen = chosen.map_or(String::new(), |chosen| format!(" ({})", chosen.name));
                match aim {
                    Aim::Unit(target) => format!("{way} {}{chosen} on {}", power_name(index), name(target)),
                    Aim::Square(square) => format!("{way} {}{chosen} at {square}", power_name(index)),
                }
            }
            Action::TurnUndead => "turn-undead".to_owned(),
            Action::Stabilize(ally) => format!("stabilize {}", name(ally)),
            Action::KickTable(table) => format!("kick-table at {table}"),
            Action::ThrowSand(target) => format!("throw-sand at {}", name(target)),
            Action::Parry(Guard::Weapon(weapon)) => format!("parry with {}", label(weapon)),
            Action::Parry(Guard::Bracers) => "parry on the bracers".to_owned(),
            Action::Parry(Guard::Shield) => "parry on the shield".to_owned(),
            Action::Parry(Guard::Sacrifice) => "sacrifice the shield".to_owned(),
            Action::Interrupt => "interrupt".to_owned(),
            Action::Advance(direction) => format!("advance {direction}"),
            Action::Halt => "halt".to_owned(),
            Action::Slip(direction) => format!("slip {direction}"),
            Action::Step(direction) => format!("step {direction}"),
        }
    }
}
