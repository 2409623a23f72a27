//! `turn-undead`, under the phased rules.

use beleaguer_rules::Round;

use super::descriptor::{AID, Descriptor};
use crate::action::Offers;
use crate::setup::Class;
use crate::state::Bans;
use crate::state::{Flags, Then};
use crate::{Action, Dice, Encounter, Fate, Log, Maneuver, Purpose, State, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "turn-undead",
    summary: "Drive off or destroy nearby undead",
    family: AID,
    does: "tries to turn the undead",
    round: Some(Round::Phased),
    may_use,
    ..Descriptor::USUAL
};

const RANGE_SQUARES: u8 = 6;
const TWO_D6: Dice = Dice::new(2, 6, 0);
/// The 2d6 that turns undead of the cleric's level, and of one and two ranks more.
const NEEDS: [i16; 3] = [7, 9, 11];
const DESTROYED_FROM_BELOW: i16 = 3;

fn may_use(encounter: &Encounter, unit: UnitId) -> bool {
    let meets_undead = encounter.foes(unit).iter().any(|foe| encounter.creature(foe).counts_as("undead"));
    encounter.creature(unit).class.classic() == Class::Cleric && meets_undead
}

impl State<'_> {
    /// The undead near a cleric that a roll of 2d6 with this total would turn, if the second roll allows.
    pub fn turnable(&self, cleric: UnitId, total: i16) -> UnitSet {
        self.turnable_anywhere(cleric, total).filter(|foe| {
            self.distance(cleric, foe) <= RANGE_SQUARES
                && self.encounter.grid.walls.in_sight(self.footprint(cleric), self.footprint(foe))
        })
    }

    /// How far a unit's turning reaches, in squares, and the foes that it could turn from there. `None` if it may not.
    pub fn turning_range(&self, unit: UnitId) -> Option<(u16, UnitSet)> {
        self.may_turn_undead(unit).then(|| (RANGE_SQUARES.into(), self.turnable_anywhere(unit, 12)))
    }

    fn turnable_anywhere(&self, cleric: UnitId, total: i16) -> UnitSet {
        let undead = self.encounter.casts.undead & self.encounter.foes(cleric) & self.present();
        undead.filter(|foe| {
            let above = self.ranks_above(foe, cleric);
            above < 0 || NEEDS.get(above as usize).is_some_and(|&needs| total >= needs)
        })
    }

    fn ranks_above(&self, undead: UnitId, cleric: UnitId) -> i16 {
        let profile = self.encounter.profile(undead);
        let has_power = !profile.powers.is_empty() || profile.abilities.has_riders;
        let rank = match profile.creature.level.dice {
            0 | 1 => 1,
            2 => 2 + i16::from(has_power),
            dice @ 3..=6 => i16::from(dice) + 1,
            7..=9 => 8,
            _ => return i16::MAX,
        };
        rank - i16::from(self.level(cleric))
    }

    /// Whether a unit has `turn-undead`, and has not failed at it in this fight.
    pub fn may_turn_undead(&self, unit: UnitId) -> bool {
        self.encounter.has(unit, Maneuver::TurnUndead) && !self.unit(unit).is(Flags::FAILED_TO_TURN)
    }

    pub(crate) fn offer_turning(&self, unit: UnitId, out: &mut Offers) {
        if self.may_turn_undead(unit)
            && self.is_fresh(unit)
            && !self.unit(unit).may_not(Bans::MAGIC)
            && !self.turnable(unit, 12).is_empty()
        {
            out.one(Action::TurnUndead);
        }
    }

    pub(crate) fn turn_undead(&mut self, unit: UnitId) {
        self.unit_mut(unit).flags |= Flags::BUSY;
        let matters = |&total: &i16| self.turnable(unit, total) != self.turnable(unit, total - 1);
        let roll = self.dice(unit, Purpose::Turning, 0, TWO_D6).merged();
        self.request(NEEDS.into_iter().filter(matters).fold(roll, crate::Roll::cut_at), Then::Turning);
    }

    pub(crate) fn turning_rolled(&mut self, unit: UnitId, rolled: i16) {
        if self.turnable(unit, rolled).is_empty() {
            self.unit_mut(unit).flags |= Flags::FAILED_TO_TURN;
        } else {
            // The lowest total that turns the same, so that equal outcomes make equal positions.
            let rolled =
                (2..rolled).find(|&it| self.turnable(unit, it) == self.turnable(unit, rolled)).unwrap_or(rolled);
            self.request(self.dice(unit, Purpose::Limit, 0, TWO_D6), Then::TurnedDice { rolled });
        }
    }

    pub(crate) fn turned_dice_rolled(&mut self, unit: UnitId, rolled: i16, hit_dice: i16, log: &mut Log) {
        let turnable = self.turnable(unit, rolled);
        let turned = self.weakest_within(turnable, hit_dice, true) | self.weakest_within(turnable, 1, false);
        for foe in turned {
            let destroyed = self.ranks_above(foe, unit) <= -DESTROYED_FROM_BELOW;
            // A mount may have left with its rider.
            if self.present().contains(foe) {
                self.remove(foe, if destroyed { Fate::Dead } else { Fate::Fled }, log);
            }
        }
    }
}
