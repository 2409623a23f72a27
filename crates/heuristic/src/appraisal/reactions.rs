//! Choices in the middle of a blow or a move.

use beleaguer_state::setup::Condition;
use beleaguer_state::{Action, Blow, Direction, Guard, Landing, Plan, Prompt, Style, UnitId, UnitSet};

use super::NUDGE;
use super::prices::View;

impl View<'_, '_> {
    pub fn reaction(&self, action: Action) -> f32 {
        let (state, unit) = (self.state, self.unit);
        match (self.decision.prompt, action) {
            (Prompt::Parry(blow), Action::Parry(guard)) => self.parry(blow, guard),
            (Prompt::Advance(blow), Action::Advance(way)) => self.push(blow, way) - NUDGE,
            (Prompt::GiveGround(blow), Action::Step(way)) => -self.push(blow, way),
            (Prompt::Halt(blow, way), _) => {
                self.push(blow, way) + if state.halts_freely(blow) { NUDGE } else { -NUDGE }
            }
            (Prompt::Slip(blow), Action::Slip(way)) => self.sidestep(unit, way, blow.attacker.into()) - NUDGE,
            (Prompt::Shove(foe), Action::Step(way)) => -self.sidestep(foe, way, UnitSet::NONE) - NUDGE,
            (_, Action::Step(way)) => self.sidestep(unit, way, UnitSet::NONE),
            (
                _,
                Action::Declare { stance: Some(maneuver), .. }
                | Action::Declare { plan: Some(Plan::Ability(maneuver)), .. },
            ) => self.tables.shapes.get(unit, maneuver).map_or(-NUDGE, |&shape| self.declared_in_turn(shape)),
            (_, Action::Declare { plan: Some(Plan::RetrieveWeapon), .. }) => {
                self.retrieving().unwrap_or(0.3 * self.menace(unit))
            }
            (_, Action::Declare { plan: Some(Plan::SwitchWeapon(weapon)), .. }) => self.switching(weapon) - NUDGE,
            (_, Action::Declare { .. }) => -NUDGE,
            (_, Action::Stand | Action::Climb) => self.worth(unit),
            _ => NUDGE,
        }
    }

    fn parry(&self, blow: Blow, guard: Guard) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let mut chance = 0.0;
        state.for_each_guard(blow, |offered, odds| chance = if offered == guard { odds } else { chance });
        let threat = |blow| self.gain(unit, state.forecast(blow, 0));
        let now = threat(blow);
        let saved = if blow.style == Style::Group {
            now - threat(Blow::group(blow.attacker, blow.members - 1, unit))
        } else {
            now
        };
        let shield = if guard == Guard::Sacrifice { 0.08 * self.worth(unit) } else { 0.0 };
        let worse = state
            .blows_left(blow.attacker)
            .map(|weapon| Blow::new(blow.attacker, weapon, unit, Style::Plain))
            .filter(|&later| {
                let mut can_parry = false;
                state.for_each_guard(later, |_, _| can_parry = true);
                can_parry && threat(later) > 1.4 * now
            });
        let needed_later = blow.style != Style::Group
            && matches!(state.plan(unit), Some(Plan::Parry(left)) if worse.count() >= left.into());
        if needed_later { -NUDGE } else { chance * (saved - shield) + NUDGE }
    }

    /// What a push this way costs its target.
    fn push(&self, blow: Blow, way: Direction) -> f32 {
        let target = self.encounter.rider_of(blow.target);
        match self.state.landing(target, way) {
            Landing::Open => -self.sidestep(target, way, blow.attacker.into()),
            landing => self.mishap(target, landing),
        }
    }

    /// What it costs a unit to be pushed into something.
    pub fn mishap(&self, unit: UnitId, landing: Landing) -> f32 {
        let fails = 1.0 - self.state.resist_chance(unit);
        let prone = if self.state.is(unit, Condition::Prone) { 0.0 } else { 0.15 };
        self.worth(unit)
            * match landing {
                Landing::Chasm => fails + 0.5 * (1.0 - fails),
                Landing::Drop(dice) => {
                    fails * (0.25 + 3.5 * f32::from(dice) / f32::from(self.state.hp(unit).max(1))).min(1.0)
                        + 0.35 * (1.0 - fails)
                }
                Landing::Blocked => fails * prone,
                _ => 0.0,
            }
    }

    /// What a forced step gains the unit that takes it, with some foes sure to follow.
    fn sidestep(&self, unit: UnitId, way: Direction, followers: UnitSet) -> f32 {
        let (state, at) = (self.state, self.state.footprint(unit).at);
        let to = at.step(way);
        let (before, after) = (state.engagers(unit) - followers, state.engagers_at(unit, to) - followers);
        let mut gain = 0.0;
        if before != after {
            // Under faction turns a foe that has yet to go can simply step after it.
            let (due, slips_away) = (state.yet_to_strike(), if self.encounter.is_phased() { 0.8 } else { 0.1 });
            let threat = |foe| self.matchups.melee(foe, unit) * if due.contains(foe) { slips_away } else { 0.1 };
            gain += (before.iter().map(threat).sum::<f32>() - after.iter().map(threat).sum::<f32>()) * self.price(unit);
        }
        if before.len() + followers.len() > 1 && state.is_flanked(unit) && after.len() < before.len() {
            gain += 0.025 * self.worth(unit);
        }
        let edges_left = f32::from(self.tables.edges.contains(at)) - f32::from(self.tables.edges.contains(to));
        if edges_left != 0.0 {
            gain += 0.12 * self.worth(unit) * edges_left;
        }
        gain + self.homeward(unit, to)
    }
}
