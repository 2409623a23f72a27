use super::profile::squares;
use super::{Arm, Casts, Charm, EffectId, Encounter, Profile, Working};
use crate::board::{Grid, Ground, Mobility};
use crate::maneuvers::declare::DECLARED;
use crate::setup::rules::ZONE_MANEUVERS;
use crate::setup::{
    Class, Condition, Creature, Effect, Filter, Kind, Lasting, Mind, Rules, Setup, SetupError, Targets, Weapon, limits,
};
use crate::{Dice, Maneuver as M, ManeuverSet, SideId, Terrain, UnitId, UnitSet};

pub(super) fn build(setup: Setup) -> Result<Encounter, SetupError> {
    let map = &setup.map;
    let tables: Vec<_> = map.squares().filter(|&square| map.terrain(square) == Terrain::Table).collect();
    let mut encounter = Encounter {
        grid: Grid::new(map),
        grounds: Vec::new(),
        profiles: Vec::new(),
        effects: Vec::new(),
        charms: Vec::new(),
        counters: vec![0; tables.len()],
        tables,
        sides: [UnitSet::NONE; limits::SIDES],
        casts: Casts::default(),
        in_use: ManeuverSet::NONE,
        melee_zones: setup.maneuvers().intersects(ZONE_MANEUVERS),
        paths_matter: false,
        tracks_standing: false,
        has_heights: setup.options.high_ground && map.squares().any(|square| map.terrain(square).height() > 0),
        setup: setup.clone(),
        now: None,
        lives: Vec::new(),
    };
    for (side, units) in encounter.sides().zip(&setup.sides) {
        for creature in &units.units {
            encounter.enlist(side, creature.clone(), false);
            if let Some(mount) = creature.mount.as_deref() {
                encounter.enlist(side, Creature { at: creature.at, ..mount.clone() }, true);
            }
        }
    }
    let everyone: UnitSet = encounter.units().collect();
    for unit in everyone {
        encounter.profiles[unit.index()].foes = everyone - encounter.sides[encounter.side_of(unit).index()];
        encounter.add_effects(unit)?;
    }
    for unit in everyone {
        encounter.profiles[unit.index()].maneuvers = encounter.usable_maneuvers(unit);
        encounter.in_use |= encounter.maneuvers(unit);
        encounter.add_counters(unit);
    }
    encounter.casts = encounter.casts();
    let watched = ZONE_MANEUVERS.with(M::SetSpear).with(M::Interrupt);
    encounter.paths_matter = encounter.allows_moves_in_melee()
        || encounter.in_use.intersects(watched)
        || encounter.profiles.iter().any(|profile| profile.charges);
    let shots = ManeuverSet::of(&[M::Throw, M::Fire]);
    encounter.tracks_standing = setup.options.standing_target && encounter.in_use.intersects(shots);
    Ok(encounter)
}

impl Encounter {
    fn enlist(&mut self, side: SideId, creature: Creature, is_mount: bool) {
        self.sides[side.index()] |= UnitId(self.profiles.len() as u8);
        self.lives.push(if is_mount { 0.0 } else { self.side(side).survival as f32 });
        let ground = self.ground_for(&creature);
        let (setup, fist) = (&self.setup, Weapon { natural: true, ..Weapon::new("fist", Dice::new(1, 2, 0)) });
        let weapons = creature.attacks.iter().chain(&creature.missiles).chain(&creature.spare).chain([&fist]);
        let mut arms: Vec<_> = weapons.map(|weapon| Arm::new(setup, &creature, weapon)).collect();
        let (attacks, held) = (creature.attacks.len(), creature.attacks.len() + creature.missiles.len());
        // Missiles and melee weapons are never on offer in one action, so they may share a name.
        for at in (0..arms.len()).rev() {
            let kin = |other: &usize| {
                (attacks..held).contains(other) == (attacks..held).contains(&at) || arms[*other].range() > 0
            };
            let namesakes = (0..at).filter(kin).filter(|&other| arms[other].label == arms[at].label).count();
            if namesakes > 0 {
                arms[at].label += &format!(" ({})", namesakes + 1);
            }
        }
        let blows = |(weapon, attack): (usize, &Weapon)| std::iter::repeat_n(weapon as u8, attack.count.into());
        let routine: Vec<u8> = creature.attacks.iter().enumerate().flat_map(blows).collect();
        let mut weakest_first: Vec<u8> = (0..routine.len() as u8).rev().collect();
        let mean = |blow: &u8| arms[usize::from(routine[usize::from(*blow)])].mean();
        weakest_first.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        let rides_with_lance = creature.mount.is_some() && arms.iter().any(|arm| arm.is_lance);
        self.profiles.push(Profile {
            side,
            foes: UnitSet::NONE,
            is_mount,
            maneuvers: ManeuverSet::NONE,
            modifiers: creature.abilities.map(|score| setup.rules.modifier(score)),
            ground,
            speed: squares(setup, creature.speed.max(creature.fly.unwrap_or(0))),
            swim: creature.swim.map(|feet| squares(setup, feet.max(creature.fly.unwrap_or(0)))),
            missiles: (0..held).filter(|&at| arms[at].weapon.range.is_some()).map(|at| 1 << at).sum(),
            spares: (held..arms.len() - 1).map(|at| 1 << at).sum(),
            main_weapon: creature.attacks.iter().position(|weapon| !weapon.natural).unwrap_or(0) as u8,
            guards: arms.iter().any(|arm| arm.guard.1 > 0),
            charges: creature.traits.charge || rides_with_lance,
            arms,
            routine,
            weakest_first,
            powers: Vec::new(),
            counters: 0..0,
            uses: 0,
            timers: 0,
            marks: 0..0,
            focus: None,
            creature,
        });
    }

    fn ground_for(&mut self, creature: &Creature) -> usize {
        let mobility = match (creature.fly, creature.swim, creature.speed) {
            (Some(_), _, _) => Mobility::Flies,
            (None, Some(_), 0) => Mobility::OnlySwims,
            (None, Some(_), _) => Mobility::Amphibious,
            (None, None, _) => Mobility::Walks,
        };
        let known =
            self.grounds.iter().position(|ground| (ground.size, ground.mobility) == (creature.squares, mobility));
        known.unwrap_or_else(|| {
            self.grounds.push(Ground::new(&self.setup.map, creature.squares, mobility));
            self.grounds.len() - 1
        })
    }

    fn add_effects(&mut self, unit: UnitId) -> Result<(), SetupError> {
        let creature = self.creature(unit).clone();
        for power in &creature.powers {
            let effects = power.effects.iter().map(|effect| self.add_effect(unit, effect, power.tier));
            let effects = effects.collect::<Result<_, _>>()?;
            self.profiles[unit.index()].powers.push(effects);
        }
        for at in 0..self.profile(unit).arms.len() {
            for rider in self.profile(unit).arms[at].weapon.riders.clone() {
                let effect = self.add_effect(unit, &Effect { targets: Targets::Foes, ..rider }, 0)?;
                self.profiles[unit.index()].arms[at].riders.push(effect);
            }
        }
        for &condition in creature.conditions.iter().filter(|it| !matches!(it, Condition::Prone | Condition::Disarmed))
        {
            self.add_charm(&Lasting::of(condition))?;
        }
        Ok(())
    }

    fn add_effect(&mut self, user: UnitId, effect: &Effect, tier: u8) -> Result<EffectId, SetupError> {
        let eligible: UnitSet = self.units().filter(|&unit| admits(&effect.filter, self.creature(unit))).collect();
        let (foes, allies) = (eligible & self.foes(user), eligible - self.foes(user));
        let (affects, intended) = match effect.targets {
            Targets::Foes => (foes, foes),
            Targets::Allies => (allies, allies),
            Targets::All => (eligible, foes),
        };
        let charm = effect.lasting.as_ref().map(|lasting| self.add_charm(lasting)).transpose()?;
        self.effects.push(Working { effect: effect.clone(), affects, intended, charm, dc: 10 + i16::from(tier) });
        Ok(EffectId(self.effects.len() as u16 - 1))
    }

    fn add_charm(&mut self, lasting: &Lasting) -> Result<u8, SetupError> {
        if let Some(known) = self.charm_of(lasting) {
            return Ok(known);
        }
        let new = self.charms.len();
        if new == limits::LASTING {
            return Err(format!("the fight has more different lasting effects than the limit of {new}").into());
        }
        self.charms.push(Charm { lasting: lasting.clone(), namesakes: 0 });
        let namesakes = (0..=new).filter(|&at| self.charms[at].lasting.name == lasting.name).map(|at| 1 << at).sum();
        for charm in self.charms.iter_mut().filter(|charm| charm.lasting.name == lasting.name) {
            charm.namesakes = namesakes;
        }
        Ok(new as u8)
    }

    pub(crate) fn charm_of(&self, lasting: &Lasting) -> Option<u8> {
        self.charms.iter().position(|charm| charm.lasting == *lasting).map(|at| at as u8)
    }

    fn usable_maneuvers(&self, unit: UnitId) -> ManeuverSet {
        let profile = self.profile(unit);
        let creature = &profile.creature;
        let allowed =
            self.setup.maneuvers() & creature.maneuvers & creature.class.maneuvers() & creature.mind.maneuvers();
        let allowed = if profile.is_mount { allowed & M::Attack.into() } else { allowed };
        let body = creature.mount.as_deref().unwrap_or(creature);
        let strikes = !profile.routine.is_empty();
        let in_hand = || creature.attacks.iter().chain(&creature.spare);
        let held = || profile.arms.iter().filter(|arm| in_hand().any(|weapon| *weapon == arm.weapon));
        let shoots = |thrown| {
            creature
                .attacks
                .iter()
                .chain(&creature.missiles)
                .any(|it| it.range.is_some() && it.thrown.is_some() == thrown)
        };
        let on_map = |terrain| self.map().squares().any(|square| self.map().terrain(square) == terrain);
        let has_means = |maneuver: &M| match *maneuver {
            M::Attack | M::Cautious | M::Press | M::Beleaguer | M::Smash | M::Disarm | M::Feint => strikes,
            M::PartingBlow | M::Advance => strikes,
            M::MultiAttack => strikes && self.multi_attacks(unit) > 1,
            M::Parry => strikes && (creature.shield.is_some() || creature.bracers || held().any(|arm| arm.parries)),
            M::Throw => shoots(true),
            M::Fire => shoots(false),
            M::Cast | M::UseItem | M::Breathe => {
                creature.powers.iter().any(|power| power.source.maneuver() == *maneuver && !power.effects.is_empty())
            }
            M::TurnUndead => profile.foes.iter().any(|foe| self.creature(foe).traits.undead),
            M::Lance => creature.mount.is_some() && held().any(|arm| arm.is_lance),
            M::SetSpear => held().any(|arm| arm.braces),
            M::SwitchWeapon => strikes && profile.spares != 0,
            M::RetrieveWeapon => creature.attacks.iter().any(|weapon| !weapon.natural),
            M::Pass => strikes && (creature.mount.is_some() || body.fly.is_some() || body.swim.is_some()),
            M::KickTable => !self.tables.is_empty(),
            M::ThrowSand => on_map(Terrain::Sand),
            _ => true,
        };
        allowed.iter().filter(has_means).collect()
    }

    fn add_counters(&mut self, unit: UnitId) {
        let timers = if self.charms.iter().any(|charm| charm.lasting.rounds.is_some()) { self.charms.len() } else { 0 };
        let mark_bytes = self.profiles.len().div_ceil(8);
        let (profile, counters) = (&mut self.profiles[unit.index()], &mut self.counters);
        let start = counters.len();
        let mut add = |values: &mut dyn Iterator<Item = u8>| {
            let first = counters.len();
            counters.extend(values);
            first..counters.len()
        };
        let zeros = |count| std::iter::repeat_n(0, count);
        for arm in &mut profile.arms {
            arm.ammunition = arm.weapon.thrown.map(|count| add(&mut std::iter::once(count)).start);
        }
        let powers = &profile.creature.powers;
        profile.uses = add(&mut powers.iter().map(|power| power.uses)).start;
        profile.timers = add(&mut zeros(timers)).start;
        profile.marks =
            add(&mut zeros(if profile.charges || profile.maneuvers.contains(M::Withdraw) { mark_bytes } else { 0 }));
        let focuses =
            powers.iter().flat_map(|power| &power.effects).flat_map(|effect| &effect.lasting).any(|it| it.focus);
        profile.focus = focuses.then(|| add(&mut zeros(3)).start);
        profile.counters = start..counters.len();
    }

    fn casts(&self) -> Casts {
        let those = |test: &dyn Fn(&Profile) -> bool| self.units().filter(|&unit| test(self.profile(unit))).collect();
        let having = |maneuvers: &[M]| those(&|it| it.maneuvers.intersects(ManeuverSet::of(maneuvers)));
        let charms_tick = self.charms.iter().any(|it| it.lasting.rounds.is_some() || it.lasting.break_free.is_some());
        let has_nerves = |creature: &Creature| match self.rules() {
            Rules::Shadowdark => {
                creature.class == Class::Monster && !creature.traits.undead && creature.mind != Mind::Mindless
            }
            _ => creature.morale.is_some(),
        };
        Casts {
            mounts: those(&|it| it.is_mount),
            declare: those(&|it| it.maneuvers.intersects(DECLARED)),
            upkeep: those(&|it| charms_tick || !self.is_phased() || it.creature.traits.regeneration > 0),
            morale: those(&|it| {
                self.setup.options.morale && !it.is_mount && !it.creature.fearless && has_nerves(&it.creature)
            }),
            withdraw: having(&[M::Withdraw]),
            run: having(&[M::Run, M::Beleaguer]),
            beleaguer: having(&[M::Beleaguer]),
            magic: having(&[M::Cast, M::UseItem, M::TurnUndead]),
            melee: those(&|it| !it.routine.is_empty()) | having(&[M::KickTable, M::ThrowSand]),
            late: those(&|it| it.arms.iter().any(|arm| arm.slow)) | having(&[M::Smash, M::SwitchWeapon]),
            long_reach: those(&|it| !it.is_mount && it.arms.iter().any(|arm| arm.reach > 1)),
            undead: those(&|it| it.creature.traits.undead),
        }
    }
}

fn admits(filter: &Filter, creature: &Creature) -> bool {
    let is = |kind: &Kind| match kind {
        Kind::Undead => creature.traits.undead,
        Kind::Person => creature.traits.person || creature.class != Class::Monster,
        Kind::Elf => creature.class == Class::Elf,
        Kind::Mindless => creature.mind == Mind::Mindless,
        Kind::Large => creature.squares > 1,
    };
    filter.only.iter().all(is)
        && !filter.except.iter().any(is)
        && filter.min_level.is_none_or(|lowest| creature.level >= lowest)
        && filter.max_level.is_none_or(|highest| creature.level <= highest)
}

impl Lasting {
    /// A condition that a unit starts the fight in.
    pub(crate) fn of(condition: Condition) -> Self {
        Self { name: condition.name().to_owned(), condition: Some(condition), ..Self::default() }
    }
}
