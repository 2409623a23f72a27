use beleaguer_state::setup::{Area, Condition, Effect, Limit, Source, Stat, Step, Targets};
use beleaguer_state::{Blow, Consequence, Encounter, Forecast, Maneuver, PerUnit, Roll, Roller, State, Style, UnitId};

/// Disabling a foe outright counts as this share of its hit points, since it has usually lost some by then.
const DISABLED_SHARE: f32 = 0.7;
/// What is left of a spare weapon's blows, once drawing it is paid for.
const SPARE_SHARE: f32 = 0.9;

/// What each unit can expect to do to each other one in a round, from the engine's own odds at the start of a fight.
///
/// Amounts are hit points of the target. Paralysis and poison count as the hit points that they save dealing.
#[derive(Clone, Debug)]
pub struct Matchups {
    units: usize,
    pairs: Vec<Pair>,
    figures: Box<PerUnit<Figures>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pair {
    melee: f32,
    /// What a point on the attack roll adds to that.
    per_point: f32,
    ranged: f32,
}

#[derive(Clone, Debug, Default)]
struct Figures {
    hp: f32,
    offence: f32,
    toughness: f32,
    powers: Vec<f32>,
}

/// Shows the middle outcome of every roll.
struct Median(Vec<(i16, f64)>);

impl Roller for Median {
    fn roll(&mut self, roll: &Roll) -> Option<i16> {
        roll.outcomes(&mut self.0);
        let mut below = 0.0;
        self.0
            .iter()
            .find(|(_, chance)| {
                below += chance;
                below >= 0.5
            })
            .map(|&(value, _)| value)
    }
}

impl Matchups {
    /// The position that they are worked out in: the start, with middling hit points.
    pub fn usual_start(encounter: &Encounter) -> State<'_> {
        let mut state = State::as_set_up(encounter);
        while state.phase() == beleaguer_state::Phase::Start
            && let Some(value) = state.roll().and_then(|roll| Median(Vec::new()).roll(&roll))
        {
            state.resolve_unchecked(value, &mut ());
        }
        state
    }

    /// Works them out for an encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let state = Self::usual_start(encounter);
        let hp = |unit| {
            encounter.creature(unit).max_hp.map_or(encounter.creature(unit).hp.mean().max(1.0) as f32, f32::from)
        };
        let units = encounter.units().len();
        let mut figures = Box::new(PerUnit::new(units, Figures::default));
        encounter.units().for_each(|unit| figures[unit].hp = hp(unit));
        let mut matchups = Self { units, pairs: vec![Pair::default(); units * units], figures };
        for unit in state.present() {
            for foe in encounter.foes(unit) & state.present() {
                matchups.pairs[unit.index() * units + foe.index()] = pair(&state, unit, foe, hp(foe));
            }
        }
        matchups.rate(&state);
        matchups
    }

    /// Splits the table into each unit's offence and toughness, such that
    /// a unit's blows on a foe are about its offence over that foe's toughness.
    fn rate(&mut self, state: &State) {
        let encounter = state.encounter();
        let foes = |unit| (encounter.foes(unit) - encounter.summoned()).filter(|foe| !encounter.is_mount(foe));
        for unit in encounter.units() {
            let total: f32 = foes(unit).iter().map(|foe| self.best(unit, foe)).sum();
            self.figures[unit].offence = total / foes(unit).len() as f32;
        }
        for unit in encounter.units() {
            let (usual, taken) = (encounter.foes(unit) - encounter.summoned())
                .iter()
                .fold((1e-3, 1e-3), |(usual, taken), foe| (usual + self.offence(foe), taken + self.best(foe, unit)));
            self.figures[unit].toughness = (usual / taken).clamp(0.2, 5.0);
        }
        for unit in encounter.units() {
            let powers = encounter.creature(unit).powers.iter().zip(0..).map(|(power, index)| {
                let worth = |(effect, way)| self.effect_worth(state, unit, index, way, effect);
                let best = power.effects.iter().zip(0..).map(worth).fold(0.0, f32::max);
                let chance = state.casting_chance(unit, index);
                // A spell that is kept until a check fails is good for several castings.
                let castings = if chance < 1.0 && power.source == Source::Spell {
                    (chance / (1.0 - chance)).min(2.0)
                } else {
                    chance
                };
                let usable = encounter.maneuvers(unit).contains(Maneuver::using(power.source));
                if usable { (best - self.offence(unit) * 0.5).max(0.0) * castings } else { 0.0 }
            });
            self.figures[unit].powers = powers.collect();
        }
    }

    /// A rough figure for one use of an effect, in hit points of a usual foe.
    fn effect_worth(&self, state: &State, user: UnitId, power: u8, way: u8, effect: &Effect) -> f32 {
        let encounter = state.encounter();
        if effect.has_step(|step| matches!(step, Step::Summon { .. })) {
            let called = encounter.summoned() - encounter.foes(user);
            return called.iter().map(|unit| self.hp(unit)).fold(0.0, f32::max);
        }
        if effect.targets == Targets::Allies {
            let mut worth: f32 = 0.0;
            state.foresee_power(user, power, way, user, &mut |_, consequence, _| match consequence {
                Consequence::Heal(amount) => worth = 0.7 * amount,
                Consequence::Gain(_) if !effect.heals() => worth = self.offence(user).max(2.0),
                _ => {}
            });
            return worth;
        }
        let foes = state.affected_by(user, power, way) & encounter.foes(user);
        let each = |foe: UnitId| {
            let mut lost = 0.0;
            state.foresee_power(user, power, way, foe, &mut |unit, consequence, chance| match consequence {
                _ if unit != foe => {}
                Consequence::Harm { damage, .. } => lost += chance * damage.min(self.hp(foe)),
                Consequence::Gain(charm) if charm.lasting.condition == Some(Condition::Fleeing) => {
                    lost += chance * self.hp(foe) * DISABLED_SHARE;
                }
                _ if consequence.disables() => lost += chance * self.hp(foe) * DISABLED_SHARE,
                _ => {}
            });
            lost.min(self.hp(foe)) * self.toughness(foe)
        };
        let caught =
            if effect.area == Area::One { 1.0 + f32::from(effect.repeats) } else { (foes.len() as f32 * 0.6).max(1.0) };
        let limit = match effect.limit {
            Some(Limit::Creatures(dice)) => dice.mean() as f32,
            Some(Limit::HitDice(dice)) => state.weakest_within(foes, dice.mean() as i16, true).len() as f32,
            _ => f32::MAX,
        };
        foes.iter().map(each).sum::<f32>() / (foes.len() as f32).max(1.0) * caught.min(limit)
    }

    /// A round of a unit's melee blows on a foe.
    #[inline]
    pub fn melee(&self, unit: UnitId, foe: UnitId) -> f32 {
        self.pair(unit, foe).melee
    }

    /// What +1 to hit adds to [`Matchups::melee`].
    #[inline]
    pub fn per_point(&self, unit: UnitId, foe: UnitId) -> f32 {
        self.pair(unit, foe).per_point
    }

    /// A round of a unit's shots at a foe, with its best missile.
    #[inline]
    pub fn ranged(&self, unit: UnitId, foe: UnitId) -> f32 {
        self.pair(unit, foe).ranged
    }

    /// A unit's mean hit points when unhurt.
    #[inline]
    pub fn hp(&self, unit: UnitId) -> f32 {
        self.figures[unit].hp
    }

    /// A round of a unit's best attacks on a usual foe.
    #[inline]
    pub fn offence(&self, unit: UnitId) -> f32 {
        self.figures[unit].offence
    }

    /// How many times as long one of a unit's hit points lasts as one of a usual member of its side.
    #[inline]
    pub fn toughness(&self, unit: UnitId) -> f32 {
        self.figures[unit].toughness
    }

    /// What the powers that a unit has left can do beyond its plain attacks, in hit points of a usual foe.
    #[inline]
    pub fn reserve(&self, state: &State, unit: UnitId) -> f32 {
        let powers = self.figures[unit].powers.iter().zip(0..);
        powers.map(|(worth, power)| worth * f32::from(state.uses_left(unit, power).min(3))).sum()
    }

    /// The part of [`Matchups::reserve`] that one use of a power is.
    #[inline]
    pub fn power(&self, unit: UnitId, power: u8) -> f32 {
        self.figures[unit].powers[usize::from(power)]
    }

    #[inline]
    fn pair(&self, unit: UnitId, foe: UnitId) -> &Pair {
        &self.pairs[unit.index() * self.units + foe.index()]
    }

    fn best(&self, unit: UnitId, foe: UnitId) -> f32 {
        // Shots stop once a foe closes, so they count for less.
        self.melee(unit, foe).max(0.5 * (self.melee(unit, foe) + self.ranged(unit, foe)))
    }
}

fn pair(state: &State, unit: UnitId, foe: UnitId, hp: f32) -> Pair {
    let encounter = state.encounter();
    let worth = |forecast: Forecast| {
        let overkill = (forecast.damage / forecast.hit.max(1e-3) / hp).max(1.0);
        let damage = forecast.damage / overkill;
        damage + forecast.scars + forecast.disable * (hp * DISABLED_SHARE - damage / forecast.hit.max(1e-3)).max(0.0)
    };
    // A rider that makes a weapon fall is no harm to the one that held it.
    let blow = |weapon, bonus| {
        let blow = Blow::new(unit, weapon, foe, Style::Plain);
        let awaits_magic = !state.bites(blow) && may_be_enchanted(encounter, unit);
        state.forecast_with(if awaits_magic { blow.enchanted() } else { blow }, bonus, |_, _, _| ())
    };
    // A unit will draw a spare that serves it much better, or pick up what it has dropped.
    let routine = |bonus| {
        let round = |weapons: &mut dyn Iterator<Item = u8>| weapons.map(|it| worth(blow(it, bonus))).sum::<f32>();
        let with_spare = |spare| SPARE_SHARE * round(&mut state.routine_with(unit, spare));
        let spares = state.spares(unit).filter(|_| encounter.tuning().switch_weapon.while_armed != 0);
        let dropped =
            state.weapon_to_retrieve(unit).filter(|_| encounter.maneuvers(unit).contains(Maneuver::RetrieveWeapon));
        let alternatives = state.alternatives(unit).map(|weapon| worth(blow(weapon, bonus)));
        spares.chain(dropped).map(with_spare).chain(alternatives).fold(round(&mut state.routine(unit)), f32::max)
    };
    let maneuvers = encounter.maneuvers(unit);
    let has_a_way = encounter.abilities(unit).any(|(_, ability)| ability.usage.is_attack() && !ability.is_harmless());
    let strikes = [Maneuver::Attack, Maneuver::Beleaguer, Maneuver::Pass];
    let mut pair = Pair::default();
    if has_a_way || strikes.iter().any(|&maneuver| maneuvers.contains(maneuver)) {
        (pair.melee, pair.per_point) = (routine(0), (routine(1) - routine(-1)) / 2.0);
    }
    if maneuvers.contains(Maneuver::MultiAttack) && blow(0, 0).hit > 0.94 {
        pair.melee = pair.melee.max(worth(blow(0, 0)) * f32::from(encounter.multi_attacks(unit)));
    }
    for (weapon, _) in state.missiles(unit) {
        let shots = f32::from(encounter.weapon(unit, weapon).count);
        pair.ranged = pair.ranged.max(shots * worth(state.forecast(state.shot(unit, weapon, foe), 0)));
    }
    pair
}

/// Whether a power on its side can make a unit's weapons magic.
fn may_be_enchanted(encounter: &Encounter, unit: UnitId) -> bool {
    let enchants = |ally: UnitId| {
        let mut effects = encounter.creature(ally).powers.iter().flat_map(|power| &power.effects);
        effects.any(|it| (it.range > 0 || ally == unit) && it.leaves(|it| it.fixed(Stat::MagicWeapons) == Some(1)))
    };
    encounter.has_bonus(Stat::MagicWeapons) && encounter.members(encounter.side_of(unit)).iter().any(enchants)
}
