//! What the rarer parts of a lasting effect do for its bearer, as rough shares of its blows or points of its armour.

use beleaguer_rules::{Ban, Lasting, Stat, Step, Trigger};
use beleaguer_state::{Blow, Bonuses, Style, UnitId, UnitSet};

use super::consequences::EDGE;
use super::prices::View;

impl View<'_, '_> {
    fn foes_of(&self, unit: UnitId) -> UnitSet {
        self.encounter.foes(unit) & self.state.all_standing()
    }

    /// The share that it adds to its bearer's blows.
    pub fn knacks(&self, lasting: &Lasting, bonuses: &Bonuses, bearer: UnitId) -> f32 {
        let state = self.state;
        let mut share = 0.6 * f32::from(bonuses.get(Stat::ExtraDice));
        share += 0.5 * f32::from(has_part(lasting, Trigger::DealsDamage, |step| matches!(step, Step::Amount(_))));
        share += 0.15 * f32::from(has_part(lasting, Trigger::Misses, |step| matches!(step, Step::Attack(_))));
        if bonuses.is(Stat::Attacks) {
            share += f32::from(bonuses.get(Stat::Attacks)) / state.routine(bearer).count().max(1) as f32;
        }
        if bonuses.is(Stat::MagicWeapons) {
            share += 2.0 * self.share_of_foes(bearer, |foe| self.needs_magic(bearer, foe));
        }
        if bonuses.get(Stat::Light) > 0 {
            // It lights the way for its allies too.
            let allies = state.standing(self.encounter.side_of(bearer)).len() as f32;
            share += 0.3
                * allies
                * f32::from(!state.is_lit(bearer))
                * self.share_of_foes(bearer, |foe| !state.sees(bearer, foe));
        }
        if bonuses.get(Stat::Infravision) > 0 || bonuses.is(Stat::SeesInvisible) {
            let helps = |foe| {
                !state.sees(bearer, foe)
                    && bonuses.is(Stat::SeesInvisible) == (state.figure_of(foe, Stat::Invisible) != 0)
            };
            share += 0.35 * self.share_of_foes(bearer, helps);
        }
        if bonuses.is(Stat::Doused) && state.figure_of(bearer, Stat::Light) > 0 {
            share -= 0.8;
        }
        if bonuses.get(Stat::Fly) > 0 {
            let is_cut_off = |foe| !self.tables.territories.lets_strike(bearer, state.footprint(foe));
            share += 0.5 * self.share_of_foes(bearer, is_cut_off);
        }
        share
    }

    fn share_of_foes(&self, unit: UnitId, test: impl Fn(UnitId) -> bool) -> f32 {
        let foes = self.foes_of(unit);
        foes.filter(test).len() as f32 / foes.len().max(1) as f32
    }

    fn needs_magic(&self, unit: UnitId, foe: UnitId) -> bool {
        let mut blows = self.state.routine(unit).map(|weapon| Blow::new(unit, weapon, foe, Style::Plain));
        blows.any(|blow| !self.state.bites(blow) && self.state.bites(blow.enchanted()))
    }

    /// What it does against attacks and powers, as points of armour class.
    pub fn wards(&self, lasting: &Lasting, bonuses: &Bonuses, bearer: UnitId) -> f32 {
        let turns_blows = has_part(lasting, Trigger::IsAttacked, |step| *step == Step::Cancel);
        let saves = f32::from(bonuses.get(Stat::Saves))
            + EDGE * (f32::from(bonuses.is(Stat::CheckAdvantage)) - f32::from(bonuses.is(Stat::CheckDisadvantage)));
        let is_hidden = bonuses.is(Stat::Invisible) && self.state.figure_of(bearer, Stat::Invisible) == 0;
        EDGE * (f32::from(turns_blows) + f32::from(is_hidden)) + 0.2 * saves
    }

    /// What it does to the powers that its bearer has left.
    pub fn spells_under(&self, lasting: &Lasting, bonuses: &Bonuses, bearer: UnitId) -> f32 {
        if self.encounter.creature(bearer).powers.is_empty() {
            return 0.0;
        }
        let share = if bonuses.is(Stat::NoSpells) || lasting.forbids.contains(&Ban::Magic) {
            -1.0
        } else {
            0.07 * (f32::from(bonuses.get(Stat::Casting)) - EDGE * f32::from(bonuses.is(Stat::CastingDisadvantage)))
        };
        let is_short = lasting.rounds.is_some() || !lasting.until.is_empty();
        share * (self.menace(bearer) - self.blows_worth(bearer)).max(0.0) * if is_short { 0.2 } else { 0.7 }
    }
}

fn has_part(lasting: &Lasting, trigger: Trigger, test: fn(&Step) -> bool) -> bool {
    lasting.parts.iter().any(|part| part.trigger == Some(trigger) && part.has_step(test))
}
