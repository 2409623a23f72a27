//! A declaration, whether a unit has made it or may.

use beleaguer_rules::Use;
use beleaguer_state::{Maneuver, Plan, UnitId};

use super::columns::columns;
use super::scale::{YES, flag, points};
use super::tables::Tables;

columns! {
    struct Declaration {
        to_hit: i8,
        armour: i8,
        attack: i8,
        late: i8,
        changes_blows: i8,
        changes_guard: i8,
        meets_steps: i8,
        bars_move: i8,
        bars_melee: i8,
        group: i8,
        parry: i8,
        dodge: i8,
        leave: i8,
        cast: i8,
        rearm: i8,
    }
}

impl Declaration {
    #[inline]
    pub fn new(tables: &Tables, unit: UnitId, stance: Option<Maneuver>, plan: Option<Plan>) -> Self {
        let mut it = Self::default();
        stance.into_iter().for_each(|stance| it.add(tables, unit, stance));
        match plan {
            Some(Plan::Ability(maneuver)) => it.add(tables, unit, maneuver),
            Some(Plan::Beleaguer) => it.group = YES,
            Some(Plan::Parry(count)) => it.parry = (25 * count.min(5)) as i8,
            Some(Plan::Dodge(_)) => it.dodge = YES,
            Some(Plan::Disengage) => it.leave = YES / 4,
            Some(Plan::Withdraw) => it.leave = YES / 2,
            Some(Plan::Retreat) => it.leave = YES,
            Some(Plan::Cast(_)) => it.cast = YES,
            Some(Plan::SwitchWeapon(_)) => it.rearm = YES / 2,
            Some(Plan::RetrieveWeapon) => it.rearm = YES,
            _ => {}
        }
        it
    }

    fn add(&mut self, tables: &Tables, unit: UnitId, maneuver: Maneuver) {
        let Some(shape) = tables.shapes.get(unit, maneuver) else { return };
        self.to_hit = self.to_hit.saturating_add(points(shape.to_hit.into()));
        self.armour = self.armour.saturating_add(points(shape.armour.into()));
        self.attack |= flag(shape.usage.is_attack());
        self.late |= flag(shape.usage == Use::DeclaredAttack { late: true });
        self.changes_blows |= flag(shape.changes_blows);
        self.changes_guard |= flag(shape.changes_guard);
        self.meets_steps |= flag(shape.meets_steps);
        self.bars_move |= flag(shape.bars_move);
        self.bars_melee |= flag(shape.bars_melee);
    }
}
