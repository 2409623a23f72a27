//! The step that pushes or pulls.

use super::Scope;
use crate::state::Cause;
use crate::{Direction, Landing, Log, State, UnitId};

impl State<'_> {
    /// The way in which a unit is forced, away from the other of the two or toward it, and for how many squares.
    pub(super) fn shove_way(&self, unit: UnitId, scope: &Scope, feet: i16) -> Option<(Direction, u8)> {
        let anchor = if unit == scope.me { scope.other? } else { scope.me };
        if !self.present().contains(anchor) {
            return None;
        }
        let away = self.footprint(anchor).direction_to(self.footprint(unit))?;
        let squares = (feet.abs() / 5).min(u8::MAX.into()) as u8;
        Some(if feet > 0 { (away, squares) } else { (away.turned(4), squares.min(self.distance(unit, anchor) - 1)) })
    }

    /// It stops at whatever is in the way, and falls over any edge.
    pub(super) fn shove(&mut self, unit: UnitId, scope: &Scope, feet: i16, cause: Cause, log: &mut Log) {
        let unit = self.encounter.rider_of(unit);
        let Some((_, squares)) = self.shove_way(unit, scope, feet) else { return };
        for _ in 0..squares {
            let Some((way, 1..)) = self.present().contains(unit).then(|| self.shove_way(unit, scope, feet)).flatten()
            else {
                return;
            };
            match self.landing(unit, way) {
                Landing::Blocked => return,
                _ if self.is_kept_for_a_move(unit, self.unit(unit).at.step(way)) => return,
                Landing::Open => {
                    self.set_dangling(unit, None, log);
                    self.force_step(unit, way, log);
                    self.cut_move_short(unit);
                }
                edge => {
                    self.fall(unit, way, edge, cause, log);
                    return self.cut_move_short(unit);
                }
            }
        }
    }
}
