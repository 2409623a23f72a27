use super::{Action, Aim, Guard, Plan, Strike};
use crate::{Encounter, Maneuver, UnitId};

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
                    plain => self.name_of(plain.maneuver()).to_owned(),
                });
                stance
                    .map(|stance| self.name_of(stance).to_owned())
                    .into_iter()
                    .chain(plan)
                    .collect::<Vec<_>>()
                    .join(" and ")
            }
            Action::Rally(target) => format!("all beleaguer {}", name(target)),
            Action::Move { gait, to } => format!("{gait} to {to}"),
            Action::Stand => "stand".to_owned(),
            Action::Climb => "climb".to_owned(),
            Action::Strike { kind, weapon, target, extra } => {
                let joint = if kind == Strike::Parting { " at" } else { "" };
                format!("{}{joint} {} with {}{}", self.name_of_strike(kind), name(target), label(weapon), again(extra))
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
            Action::Perform { maneuver, target } if target == unit => self.name_of(maneuver).to_owned(),
            Action::Perform { maneuver, target } => format!("{} at {}", self.name_of(maneuver), name(target)),
            Action::Shoot { kind, weapon, target } => {
                format!("{} {} with {} at range", self.name_of_strike(kind), name(target), label(weapon))
            }
            Action::React(maneuver) => self.name_of(maneuver).to_owned(),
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

    /// Whether a unit's blow of this kind is an ordinary one, or one that an earlier choice has made special, and no
    /// trick that is tried in its place.
    pub fn is_ordinary(&self, unit: UnitId, kind: Strike) -> bool {
        let Strike::As(maneuver) = kind else { return true };
        self.ability(unit, maneuver).is_none_or(|it| !it.usage.is_attack() || it.is_plain_blow())
    }

    /// The word with which a blow of this kind is described.
    pub fn name_of_strike(&self, kind: Strike) -> &str {
        match kind {
            Strike::Attack => self.name_of(Maneuver::Attack),
            Strike::Parting => self.name_of(Maneuver::PartingBlow),
            Strike::Included => "strike",
            Strike::As(maneuver) | Strike::Declared(maneuver) => self.name_of(maneuver),
        }
    }
}
