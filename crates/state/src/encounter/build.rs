use beleaguer_rules::{Camp, Ending, MoraleRoll, Trigger, Use};

use super::profile::squares;
use super::{Arm, Casts, Encounter, Profile};
use crate::ability::{Abilities, CharmTable, Program};
use crate::board::{Body, Grid, Ground, Mobility};
use crate::maneuvers::descriptor_of;
use crate::setup::{Class, Creature, Entrance, Mind, Setup, SetupError, Stat, Weapon, limits};
use crate::state::Bans;
use crate::{Dice, Maneuver as M, ManeuverSet, PerUnit, SideId, Terrain, UnitId, UnitSet};

const TOUCHING_A_FOE: Use = Use::Action { camp: Some(Camp::Foes), range: 5, is_free: false };
const ZONE_MANEUVERS: ManeuverSet = ManeuverSet::of(&[M::Misstep, M::PartingBlow, M::Pass]);

pub(super) fn build(setup: Setup) -> Result<Encounter, SetupError> {
    let map = &setup.map;
    let tables: Vec<_> = map.squares().filter(|&square| map.terrain(square) == Terrain::Table).collect();
    let mut encounter = Encounter {
        grid: Grid::new(map),
        grounds: Vec::new(),
        profiles: Box::new(PerUnit::new(0, Profile::default)),
        is_phased: setup.rule_set().is_phased(),
        effects: Vec::new(),
        charms: CharmTable::default(),
        program: Program::default(),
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
                encounter.enlist(
                    side,
                    Creature { at: creature.at, entrance: creature.entrance.clone(), ..mount.clone() },
                    true,
                );
            }
        }
    }
    let everyone: UnitSet = encounter.units().collect();
    for unit in everyone {
        encounter.profiles[unit].foes = everyone - encounter.sides[encounter.side_of(unit).index()];
    }
    for unit in everyone {
        let percent = encounter.tuning().dodge.weight_percent as u64;
        let weight = |unit| u64::from(encounter.creature(unit).weight);
        encounter.profiles[unit].heavier =
            encounter.foes(unit).filter(|foe| weight(foe) * 100 >= weight(unit) * percent);
    }
    encounter.add_abilities()?;
    for unit in everyone.iter().filter(|_| encounter.program.has(Stat::Fly)).collect::<UnitSet>() {
        encounter.profiles[unit].ground_in_flight = encounter.ground_for(&encounter.creature(unit).clone(), true);
    }
    encounter.casts = encounter.casts();
    let watches_steps = [Trigger::FoeStepsIn, Trigger::FoeStepsOut].into_iter().any(|it| encounter.program.hears(it));
    encounter.paths_matter = encounter.allows_moves_in_melee()
        || encounter.in_use.intersects(ZONE_MANEUVERS.with(M::Interrupt))
        || watches_steps
        || encounter.profiles.iter().any(|profile| profile.abilities.reads.charging);
    let shots = ManeuverSet::of(&[M::Throw, M::Fire]);
    encounter.tracks_standing = setup.options.standing_target && encounter.in_use.intersects(shots);
    Ok(encounter)
}

impl Encounter {
    fn enlist(&mut self, side: SideId, creature: Creature, is_mount: bool) {
        self.sides[side.index()] |= UnitId(self.profiles.len() as u8);
        self.lives.push(if is_mount || matches!(creature.entrance, Entrance::Summoned(_)) {
            0.0
        } else {
            self.side(side).survival as f32
        });
        let ground = self.ground_for(&creature, creature.fly.is_some());
        let called = matches!(creature.entrance, Entrance::Summoned(_));
        self.casts.summoned.set(UnitId(self.profiles.len() as u8), called);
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
        let those_spare = |is_alternative: bool| {
            (held..arms.len() - 1)
                .filter(|&at| arms[at].weapon.is_alternative == is_alternative)
                .map(|at| 1 << at)
                .sum()
        };
        self.profiles.push(Profile {
            side,
            foes: UnitSet::NONE,
            is_mount,
            is_person: creature.counts_as("person"),
            maneuvers: ManeuverSet::NONE,
            modifiers: creature.scores.map(|score| setup.rule_set().modifier(score)),
            ground,
            ground_in_flight: ground,
            speed: squares(setup, creature.speed.max(creature.fly.unwrap_or(0))),
            has_one_speed: false,
            swim: creature.swim.map(|feet| squares(setup, feet.max(creature.fly.unwrap_or(0)))),
            missiles: (0..held).filter(|&at| arms[at].weapon.range.is_some()).map(|at| 1 << at).sum(),
            spares: those_spare(false),
            alternatives: those_spare(true),
            main_weapon: creature.attacks.iter().position(|weapon| !weapon.natural).unwrap_or(0) as u8,
            guards: arms.iter().any(|arm| arm.guard.1 > 0),
            abilities: Abilities::default(),
            arms,
            slots: (1 << routine.len()) - 1,
            routine: routine.into_iter().collect(),
            heavier: UnitSet::NONE,
            weakest_first,
            powers: Vec::new(),
            weaker_powers: Vec::new(),
            tallies: 0..0,
            wait: None,
            counters: 0..0,
            uses: 0,
            timers: 0,
            givers: 0,
            marks: 0..0,
            focus: None,
            creature,
        });
    }

    fn ground_for(&mut self, creature: &Creature, flies: bool) -> usize {
        let mobility = match (creature.swim, creature.speed) {
            _ if flies => Mobility::Flies,
            (Some(_), 0) => Mobility::OnlySwims,
            (Some(_), _) => Mobility::Amphibious,
            (None, _) => Mobility::Walks,
        };
        let body = Body { size: creature.squares, mobility, climbs: creature.climbs || flies };
        self.grounds.iter().position(|ground| ground.body == body).unwrap_or_else(|| {
            self.grounds.push(Ground::new(&self.setup.map, body));
            self.grounds.len() - 1
        })
    }

    fn casts(&self) -> Casts {
        let those =
            |test: &dyn Fn(&Profile) -> bool| UnitSet::from_iter(self.units().filter(|&unit| test(self.profile(unit))));
        let having = |maneuvers: &[M]| those(&|it| it.maneuvers.intersects(ManeuverSet::of(maneuvers)));
        let charms_tick = self.charms.iter().any(|(_, it)| it.timer.is_some() || it.lasting.break_free.is_some());
        let turns_end_charms = self.charms.twins_of(self.charms.ended_by(Ending::NextTurn)) != 0;
        let needs_upkeep = charms_tick || turns_end_charms || self.rule_set().casting_checks;
        let has_nerves = |creature: &Creature| match self.rule_set().morale {
            MoraleRoll::Check => {
                creature.class == Class::Monster && !creature.counts_as("undead") && creature.mind != Mind::Mindless
            }
            MoraleRoll::Score => creature.morale.is_some(),
        };
        let declares = |it: &Profile| {
            let is_declared = |maneuver| descriptor_of(maneuver).is_some_and(|descriptor| descriptor.is_declared);
            it.maneuvers.iter().any(is_declared) || it.abilities.openings().any(|opening| opening.usage.is_declared())
        };
        let strikes_late = |it: &Profile| {
            it.arms.iter().any(|arm| arm.slow)
                || it.abilities.plans.iter().any(|plan| plan.vows.contains(Bans::EARLY_BLOW))
        };
        let needs_no_foe = |it: &Profile| {
            let shoots_late = it.arms.iter().any(|arm| arm.slow && arm.range() > 0);
            shoots_late || it.abilities.actions.iter().any(|action| action.usage != TOUCHING_A_FOE)
        };
        let kickers = if self.tables.is_empty() { UnitSet::NONE } else { having(&[M::KickTable]) };
        let act_apart = those(&needs_no_foe) | kickers;
        Casts {
            mounts: those(&|it| it.is_mount),
            summoned: self.casts.summoned,
            reinforcements: those(&|it| it.wait.is_some()),
            declare: those(&declares),
            upkeep: those(&|_| needs_upkeep) | self.program.listeners(Trigger::TurnStarts),
            morale: those(&|it| {
                self.setup.options.morale && !it.is_mount && !it.creature.fearless && has_nerves(&it.creature)
            }),
            withdraw: having(&[M::Withdraw]),
            run: having(&[M::Run, M::Beleaguer]),
            beleaguer: having(&[M::Beleaguer]),
            magic: having(&[M::Cast, M::UseItem, M::TurnUndead]),
            melee: those(&|it| !it.routine.is_empty() || it.alternatives != 0 || !it.abilities.actions.is_empty())
                | having(&[M::KickTable]),
            act_apart,
            may_strike_apart: act_apart | those(&|it| it.arms.iter().any(|arm| arm.reach > 1)),
            late: those(&strikes_late) | having(&[M::SwitchWeapon]),
            long_reach: those(&|it| !it.is_mount && it.arms.iter().any(|arm| arm.reach > 1)),
            undead: those(&|it| it.creature.counts_as("undead")),
        }
    }
}
