use super::{Action, Aim, Guard, Plan, Strike};
use crate::numbering::{Field, code};
use crate::{Maneuver, Square, UnitId};

impl Action {
    /// A number that no other action of its fight has, and that stays the same in later versions.
    #[inline]
    pub fn id(self) -> u32 {
        let unit = |unit: UnitId| u32::from(unit.0);
        let square = |square: Square| u32::from(square.row & 127) << 7 | u32::from(square.column & 127);
        let blow = |weapon: u8, target, extra| u32::from(extra) << 11 | u32::from(weapon) << 7 | unit(target);
        let (tag, detail) = match self {
            Self::Done => (0, 0),
            Self::Activate(next) => (1, unit(next)),
            Self::Declare { stance, plan } => {
                (2, stance.map_or(0, |it| coded(it, Field::Stance)) << 12 | plan.map_or(0, plan_id))
            }
            Self::Rally(target) => (3, unit(target)),
            Self::Move { gait, to } => (4, (gait as u32) << 14 | square(to)),
            Self::Stand => (5, 0),
            Self::Climb => (6, 0),
            Self::Strike { kind, weapon, target, extra } => (7, strike_id(kind) << 12 | blow(weapon, target, extra)),
            Self::Throw { weapon, target, extra } => (8, blow(weapon, target, extra)),
            Self::Fire { weapon, target } => (9, blow(weapon, target, false)),
            Self::Beleaguer(target) => (10, unit(target)),
            Self::Use { way, power, effect, aim } => {
                let aim = match aim {
                    Aim::Unit(target) => unit(target),
                    Aim::Square(at) => 1 << 14 | square(at),
                };
                (11, (way as u32) << 23 | u32::from(power) << 17 | u32::from(effect) << 15 | aim)
            }
            Self::TurnUndead => (12, 0),
            Self::Stabilize(ally) => (13, unit(ally)),
            Self::KickTable(table) => (14, square(table)),
            Self::Perform { maneuver, target } => match code(maneuver, Field::Action) {
                Some(tag) => (tag, unit(target)),
                None => (22, (maneuver.index() as u32) << 7 | unit(target)),
            },
            Self::Shoot { kind, weapon, target } => (23, strike_id(kind) << 12 | blow(weapon, target, false)),
            Self::React(maneuver) => (24, maneuver.index() as u32),
            Self::Parry(Guard::Weapon(weapon)) => (16, weapon.into()),
            Self::Parry(Guard::Bracers) => (16, 16),
            Self::Parry(Guard::Shield) => (16, 17),
            Self::Parry(Guard::Sacrifice) => (16, 18),
            Self::Interrupt => (17, 0),
            Self::Advance(direction) => (18, direction as u32),
            Self::Halt => (19, 0),
            Self::Slip(direction) => (20, direction as u32),
            Self::Step(direction) => (21, direction as u32),
        };
        tag << 26 | detail
    }
}

#[inline]
fn plan_id(plan: Plan) -> u32 {
    let (tag, detail) = match plan {
        Plan::Beleaguer => (1, 0),
        Plan::Parry(count) => (2, count),
        Plan::Dodge(foe) => (3, foe.0),

        Plan::Withdraw => (7, 0),
        Plan::Retreat => (8, 0),
        Plan::Cast(power) => (9, power),

        Plan::Disengage => (11, 0),
        Plan::SwitchWeapon(weapon) => (12, weapon),
        Plan::RetrieveWeapon => (13, 0),
        Plan::Ability(maneuver) => code(maneuver, Field::Plan).map_or((14, maneuver.index() as u8), |tag| (tag, 0)),
    };
    tag << 7 | u32::from(detail)
}

#[inline]
fn strike_id(kind: Strike) -> u32 {
    match kind {
        Strike::Attack => 0,
        Strike::Parting => 4,
        Strike::Included => 6,
        Strike::As(maneuver) | Strike::Declared(maneuver) => coded(maneuver, Field::Strike),
    }
}

/// A maneuver's fixed number, or else one above all of those.
#[inline]
fn coded(maneuver: Maneuver, field: Field) -> u32 {
    code(maneuver, field).unwrap_or(8 + maneuver.index() as u32)
}
