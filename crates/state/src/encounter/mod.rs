mod abilities;
mod arm;
mod build;
mod profile;

pub(crate) use abilities::admits;
pub(crate) use arm::{Arm, Damage, kinds_mask};
pub(crate) use profile::{EffectId, Profile, Working};

use crate::ability::{CharmTable, Program};
use crate::board::{Grid, Ground};
use crate::setup::{Ability, About, Creature, RuleSet, Rules, Setup, SetupError, Side, Tuning, Weapon, check, limits};
use crate::{Label, Maneuver, ManeuverSet, Map, PerUnit, SideId, Square, UnitId, UnitSet};

/// All of a fight that never changes: the map, the units' figures, and tables worked out from them.
///
/// Any number of [`State`](crate::State)s, on any threads, share one.
#[derive(Debug)]
pub struct Encounter {
    setup: Setup,
    pub(crate) now: Option<crate::Now>,
    /// By unit: how much its agent values its life.
    lives: Vec<f32>,
    /// The rule set's, since nearly every step asks.
    is_phased: bool,
    pub(crate) grid: Grid,
    pub(crate) grounds: Vec<Ground>,
    pub(crate) profiles: Box<PerUnit<Profile>>,
    pub(crate) effects: Vec<Working>,
    pub(crate) charms: CharmTable,
    pub(crate) program: Program,
    pub(crate) tables: Vec<Square>,
    /// The counters at the start: one for each table, then each unit's own.
    pub(crate) counters: Vec<u8>,
    /// Each side's units, mounts included.
    pub(crate) sides: [UnitSet; limits::SIDES],
    pub(crate) casts: Casts,
    /// The maneuvers that any unit has.
    pub(crate) in_use: ManeuverSet,
    /// Units may step about inside a foe's reach, at a price, where B/X stops them.
    pub(crate) melee_zones: bool,
    /// Something depends on the path of a move, so it cannot be made in one jump.
    pub(crate) paths_matter: bool,
    /// Standing still matters, since someone can shoot.
    pub(crate) tracks_standing: bool,
    /// High ground is on, and the map has some.
    pub(crate) has_heights: bool,
}

/// The units that can ever take part in each rare thing, so that the others cost nothing there.
#[derive(Debug, Default)]
pub(crate) struct Casts {
    pub mounts: UnitSet,
    pub summoned: UnitSet,
    /// They arrive in a later round. Their mounts are not among them.
    pub reinforcements: UnitSet,
    pub declare: UnitSet,
    pub upkeep: UnitSet,
    pub morale: UnitSet,
    pub withdraw: UnitSet,
    /// They need to know whether they were engaged when the round began.
    pub run: UnitSet,
    pub beleaguer: UnitSet,
    pub magic: UnitSet,
    pub melee: UnitSet,
    /// They can do something in the melee phase with no foe near.
    pub act_apart: UnitSet,
    /// Those, and those with a long weapon.
    pub may_strike_apart: UnitSet,
    pub late: UnitSet,
    pub long_reach: UnitSet,
    pub undead: UnitSet,
}

impl Encounter {
    /// Checks a setup, and works out its tables.
    pub fn new(mut setup: Setup) -> Result<Self, SetupError> {
        setup.enrol_traits()?;
        check::check(&setup)?;
        build::build(setup)
    }

    /// Whether a position of either is one of the other, as when a scenario is loaded twice.
    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.setup() == other.setup()
    }

    /// What it was made from.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The bundled rule set that it is played under, or that its own is based on.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rule_set().base
    }

    /// The rule set.
    #[inline]
    pub fn rule_set(&self) -> &RuleSet {
        self.setup.rule_set()
    }

    /// The maneuver of this name, in any spelling.
    pub fn maneuver(&self, name: &str) -> Option<Maneuver> {
        self.setup.rulebook.find(name)
    }

    /// A maneuver's name in files, flags and reports.
    pub fn name_of(&self, maneuver: Maneuver) -> &str {
        self.setup.rulebook.name(maneuver)
    }

    /// A maneuver's words and numbers.
    pub fn about(&self, maneuver: Maneuver) -> About {
        self.setup.rulebook.about(maneuver, self.tuning())
    }

    /// What a maneuver that is data is for one unit.
    pub fn ability(&self, unit: UnitId, maneuver: Maneuver) -> Option<&Ability> {
        let common = self.setup.rulebook.ability(maneuver)?;
        let is_own = |own: &&Ability| own.name == common.name && own.is_chosen() == common.is_chosen() && !own.rides;
        self.creature(unit).all_abilities().find(is_own).or(Some(common))
    }

    /// The maneuvers of a unit that are data, each with what it is.
    pub fn abilities(&self, unit: UnitId) -> impl Iterator<Item = (Maneuver, &Ability)> {
        self.maneuvers(unit).iter().filter_map(move |maneuver| Some((maneuver, self.ability(unit, maneuver)?)))
    }

    /// Whether anything of a unit's can tell a charge from another move.
    #[inline]
    pub fn heeds_charges(&self, unit: UnitId) -> bool {
        self.profile(unit).abilities.reads.charging
    }

    /// Whether any unit can ever have a bonus of this kind.
    #[inline]
    pub fn has_bonus(&self, stat: crate::setup::Stat) -> bool {
        self.program.has(stat)
    }

    /// Whether an ability can ever have a unit shoot.
    pub fn may_be_given_shots(&self, unit: UnitId) -> bool {
        self.profile(unit).abilities.repeats_shots
    }

    /// The maneuvers that any unit has.
    #[inline]
    pub fn maneuvers_in_use(&self) -> ManeuverSet {
        self.in_use
    }

    /// The names of the counts that steps keep for each unit.
    pub fn tallies(&self) -> impl Iterator<Item = &str> {
        self.program.tallies.iter().map(String::as_str)
    }

    /// What a label says.
    pub fn text(&self, label: Label) -> &str {
        self.program.text(label)
    }

    /// The numbers of the rules that the engine itself plays.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.setup.tuning
    }

    /// The ground.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.setup.map
    }

    /// Its sides.
    #[inline]
    pub fn sides(&self) -> impl ExactSizeIterator<Item = SideId> + Clone + use<> {
        (0..self.setup.sides.len() as u8).map(SideId)
    }

    /// A side's name and goal.
    #[inline]
    pub fn side(&self, side: SideId) -> &Side {
        &self.setup.sides[side.index()]
    }

    /// From 0 to 1: how much agents value a unit's life, beside its side's score. It changes no rule.
    #[inline]
    pub fn survival(&self, unit: UnitId) -> f32 {
        self.lives[unit.index()]
    }

    /// The same fight, in which these units have another [`survival`](Encounter::survival) than their side.
    pub fn with_survival(mut self, units: UnitSet, survival: f32) -> Self {
        units.iter().for_each(|unit| self.lives[unit.index()] = survival);
        self
    }

    /// Its units, mounts included.
    #[inline]
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        (0..self.profiles.len() as u8).map(UnitId)
    }

    /// A side's units, without mounts and what may be summoned.
    #[inline]
    pub fn members(&self, side: SideId) -> UnitSet {
        self.sides[side.index()] - self.casts.mounts - self.casts.summoned
    }

    /// The units of all sides that come only if they are summoned.
    #[inline]
    pub fn summoned(&self) -> UnitSet {
        self.casts.summoned
    }

    /// The units of the other sides, mounts included.
    #[inline]
    pub fn foes(&self, unit: UnitId) -> UnitSet {
        self.profile(unit).foes
    }

    /// The side that a unit is on.
    #[inline]
    pub fn side_of(&self, unit: UnitId) -> SideId {
        self.profile(unit).side
    }

    /// A unit's figures.
    #[inline]
    pub fn creature(&self, unit: UnitId) -> &Creature {
        &self.profile(unit).creature
    }

    /// The unit with exactly this name.
    pub fn unit_named(&self, name: &str) -> Option<UnitId> {
        self.units().find(|&unit| self.creature(unit).name == name)
    }

    /// Whether the unit is another's mount.
    #[inline]
    pub fn is_mount(&self, unit: UnitId) -> bool {
        self.profile(unit).is_mount
    }

    /// The unit whose squares these are: a mount's rider, or else the unit itself.
    #[inline]
    pub fn rider_of(&self, unit: UnitId) -> UnitId {
        UnitId(unit.0 - u8::from(self.is_mount(unit)))
    }

    /// The maneuvers that the rules, the scenario, and the unit's class, mind and gear all allow it.
    #[inline]
    pub fn maneuvers(&self, unit: UnitId) -> ManeuverSet {
        self.profile(unit).maneuvers
    }

    /// A unit's weapons, as actions number them: its attacks, its missiles, its spares, and last its fist.
    pub fn weapons(&self, unit: UnitId) -> impl ExactSizeIterator<Item = &Weapon> {
        self.profile(unit).arms.iter().map(|arm| &arm.weapon)
    }

    /// One of [`Encounter::weapons`].
    #[inline]
    pub fn weapon(&self, unit: UnitId, weapon: u8) -> &Weapon {
        &self.arm(unit, weapon).weapon
    }

    /// A weapon's final bonus to hit, and its final damage, in melee or else as a missile.
    pub fn weapon_totals(&self, unit: UnitId, weapon: u8, ranged: bool) -> (i16, crate::Dice) {
        let arm = self.arm(unit, weapon);
        let dice = arm.mastered.dice;
        (arm.to_hit(ranged), crate::Dice::new(dice.count(), dice.sides(), dice.plus() + arm.damage_bonus(ranged)))
    }

    /// Whether a unit may step about within a foe's reach. Under B/X it stops there, and leaves only by
    /// `withdraw` or `retreat`.
    #[inline]
    pub fn allows_moves_in_melee(&self) -> bool {
        self.melee_zones || !self.is_phased()
    }

    /// Whether a line of sight joins two squares.
    pub fn in_sight(&self, a: Square, b: Square) -> bool {
        self.map().contains(a) && self.map().contains(b) && self.grid.walls.in_sight(a.into(), b.into())
    }

    /// The length of a charge, in squares.
    #[inline]
    pub fn charge_squares(&self) -> u16 {
        self.squares(self.tuning().charge.charge_feet as u16)
    }

    /// A speed or a missile's range in squares, which outdoors are three times as many.
    #[inline]
    pub fn squares(&self, feet: u16) -> u16 {
        profile::squares(&self.setup, feet)
    }

    /// Whether a round is played in phases, and not in faction turns.
    #[inline]
    pub fn is_phased(&self) -> bool {
        self.is_phased
    }

    #[inline]
    pub(crate) fn has_attacks(&self, unit: UnitId) -> bool {
        !self.profile(unit).routine.is_empty()
    }

    /// What is left of a person's armour class without its DEX and its shield.
    pub(crate) fn worn_armour(&self, unit: UnitId) -> i16 {
        let profile = self.profile(unit);
        let shield = profile.creature.shield.map_or(0, |_| self.rule_set().shield_bonus);
        let worn = profile.creature.aac - 10 - shield - profile.modifier(crate::setup::Attribute::Dex);
        if profile.is_person { worn.max(0) } else { 0 }
    }

    /// The counters that hold a set of its units.
    #[inline]
    pub(crate) fn set_bytes(&self) -> usize {
        self.profiles.len().div_ceil(8)
    }

    #[inline]
    pub(crate) fn has(&self, unit: UnitId, maneuver: Maneuver) -> bool {
        self.profile(unit).maneuvers.contains(maneuver)
    }

    #[inline]
    pub(crate) fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit]
    }

    #[inline]
    pub(crate) fn arm(&self, unit: UnitId, weapon: u8) -> &Arm {
        &self.profile(unit).arms[usize::from(weapon)]
    }

    #[inline]
    pub(crate) fn working(&self, effect: EffectId) -> &Working {
        &self.effects[usize::from(effect.0)]
    }
}
