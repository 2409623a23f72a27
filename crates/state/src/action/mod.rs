mod id;
mod offers;
mod text;

pub(crate) use offers::Offers;

use crate::{Direction, Maneuver, ManeuverSet, Square, UnitId, UnitSet};
use beleaguer_input::named_enum;

/// One choice at a decision. The unit that does it is the [decision's](crate::Decision::unit).
///
/// Weapons are numbered as in [`Encounter::weapons`](crate::Encounter::weapons), and powers as in
/// [`Creature::powers`](crate::setup::Creature::powers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
#[repr(u8)]
pub enum Action {
    /// Nothing, or nothing more.
    Done,
    /// Faction turns: this unit goes next.
    Activate(UnitId),
    /// A stance, a plan, or both.
    Declare { stance: Option<Maneuver>, plan: Option<Plan> },
    /// Declares `beleaguer` for this unit and for the undeclared allies that can get at this foe.
    Rally(UnitId),
    /// Goes to a square, by the least provoking path.
    Move { gait: Gait, to: Square },
    /// Gets up from prone.
    Stand,
    /// Tries to get up from dangling.
    Climb,
    /// A melee blow; `extra` if it is one that `multi-attack` gives.
    Strike { kind: Strike, weapon: u8, target: UnitId, extra: bool },
    /// Throws a weapon; `extra` if `multi-attack` gives the throw.
    Throw { weapon: u8, target: UnitId, extra: bool },
    /// Fires a missile.
    Fire { weapon: u8, target: UnitId },
    /// The declared group around this foe makes its roll.
    Beleaguer(UnitId),
    /// Uses one effect of a power.
    Use { way: Way, power: u8, effect: u8, aim: Aim },
    /// Tries to turn the undead nearby.
    TurnUndead,
    /// Tries to stop this ally from dying.
    Stabilize(UnitId),
    /// Overturns the table on this square.
    KickTable(Square),
    /// Takes an action that is data, on this unit or else on itself.
    Perform { maneuver: Maneuver, target: UnitId },
    /// A shot or a throw that an ability makes, or changes.
    Shoot { kind: Strike, weapon: u8, target: UnitId },
    /// Takes the option that an ability gives at this moment.
    React(Maneuver),
    /// Spends a declared parry.
    Parry(Guard),
    /// Tries to hold the foe that has just stepped.
    Interrupt,
    /// Pushes the foe that was just hit.
    Advance(Direction),
    /// Tries to stop an advance.
    Halt,
    /// Steps aside after a miss.
    Slip(Direction),
    /// Picks the direction of a forced move: a leap, a shove, giving ground or following.
    Step(Direction),
}

/// What a unit declares for a round, besides a stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plan {
    /// It will join a group's attack.
    Beleaguer,
    /// It gives up so many attacks for parries.
    Parry(u8),
    /// It will dodge this foe.
    Dodge(UnitId),

    /// It will back out of melee.
    Withdraw,
    /// It will flee melee.
    Retreat,
    /// It will cast this power.
    Cast(u8),

    /// It moves without being interrupted.
    Disengage,
    /// It draws this weapon.
    SwitchWeapon(u8),
    /// It gets its weapon back.
    RetrieveWeapon,
    /// It uses a maneuver that is data.
    Ability(Maneuver),
}

impl Plan {
    /// Its maneuver.
    #[inline]
    pub const fn maneuver(self) -> Maneuver {
        match self {
            Self::Beleaguer => Maneuver::Beleaguer,
            Self::Parry(_) => Maneuver::Parry,
            Self::Dodge(_) => Maneuver::Dodge,

            Self::Withdraw => Maneuver::Withdraw,
            Self::Retreat => Maneuver::Retreat,
            Self::Cast(_) => Maneuver::Cast,

            Self::Disengage => Maneuver::Disengage,
            Self::SwitchWeapon(_) => Maneuver::SwitchWeapon,
            Self::RetrieveWeapon => Maneuver::RetrieveWeapon,
            Self::Ability(maneuver) => maneuver,
        }
    }
}

named_enum! {
    /// A way to move.
    #[non_exhaustive]
    Gait {
        Walk = "move",
        Run = "run",
        /// To a square that takes more than the free step within foes' reach.
        Misstep = "misstep",
        /// The move of a declared withdrawal.
        Withdraw = "withdraw",
        /// The move of a declared retreat, or of retrieving a weapon.
        Retreat = "retreat",
        /// To a square from which a pass strikes; it may be the unit's own.
        Pass = "pass",
        /// The rest of a pass, after its blows.
        Onward = "go on",
    }
}

/// A kind of blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strike {
    /// A plain one.
    Attack,
    /// One at a foe that steps away.
    Parting,
    /// One that is part of something else, such as a withdrawal or a pass.
    Included,
    /// One that is made by choosing this maneuver.
    As(Maneuver),
    /// The one that this maneuver was declared for.
    Declared(Maneuver),
}

named_enum! {
    /// The maneuver by which a power is used.
    #[non_exhaustive]
    Way {
        Cast = "cast",
        Item = "use",
        Breath = "breathe",
        /// Aiming a spell that was declared, or the next missile of a volley.
        Release = "release",
    }
}

/// Where a power is aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// At a unit.
    Unit(UnitId),
    /// At a square.
    Square(Square),
}

/// What a unit parries with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Guard {
    /// This weapon.
    Weapon(u8),
    /// Its bracers.
    Bracers,
    /// Its shield.
    Shield,
    /// Its shield, which breaks if the parry succeeds.
    Sacrifice,
}

impl Action {
    /// The maneuvers that choosing it counts for. An action that only carries out an earlier choice has none.
    #[inline(always)]
    pub fn maneuvers(self) -> ManeuverSet {
        use Maneuver as M;
        let set = |maneuver: Option<M>| maneuver.map_or(ManeuverSet::NONE, ManeuverSet::from);
        match self {
            Self::Declare { stance, plan } => set(stance) | set(plan.map(Plan::maneuver)),
            Self::Rally(_) => M::Beleaguer.into(),
            Self::Move { gait: Gait::Walk, .. } => M::Move.into(),
            Self::Move { gait: Gait::Run, .. } => M::Run.into(),
            Self::Move { gait: Gait::Misstep, .. } => M::Misstep.into(),
            Self::Move { gait: Gait::Pass, .. } => M::Pass.into(),
            Self::Stand => M::Stand.into(),
            Self::Climb => M::Climb.into(),
            Self::Strike { kind, extra, .. } => {
                set(extra.then_some(M::MultiAttack))
                    | set(match kind {
                        Strike::Attack => (!extra).then_some(M::Attack),
                        Strike::As(maneuver) => Some(maneuver),
                        Strike::Parting => Some(M::PartingBlow),
                        Strike::Declared(_) | Strike::Included => None,
                    })
            }
            Self::Throw { extra, .. } => set(extra.then_some(M::MultiAttack)).with(M::Throw),
            Self::Fire { .. } => M::Fire.into(),
            Self::Use { way: Way::Cast, .. } => M::Cast.into(),
            Self::Use { way: Way::Item, .. } => M::UseItem.into(),
            Self::Use { way: Way::Breath, .. } => M::Breathe.into(),
            Self::TurnUndead => M::TurnUndead.into(),
            Self::Stabilize(_) => M::Stabilize.into(),
            Self::KickTable(_) => M::KickTable.into(),
            Self::Perform { maneuver, .. } | Self::React(maneuver) => maneuver.into(),
            Self::Shoot { kind: Strike::As(maneuver), .. } => maneuver.into(),
            Self::Interrupt => M::Interrupt.into(),
            Self::Advance(_) => M::Advance.into(),
            Self::Halt => M::Halt.into(),
            Self::Slip(_) => M::Slip.into(),
            Self::Done | Self::Activate(_) | Self::Move { .. } | Self::Beleaguer(_) => ManeuverSet::NONE,
            Self::Use { .. } | Self::Shoot { .. } | Self::Parry(_) | Self::Step(_) => ManeuverSet::NONE,
        }
    }

    /// Declares a plan, with no stance.
    #[inline]
    pub const fn plan(plan: Plan) -> Self {
        Self::Declare { stance: None, plan: Some(plan) }
    }

    /// The unit that it names, if any.
    #[inline]
    pub fn target(mut self) -> Option<UnitId> {
        self.target_mut().copied()
    }

    /// The same action on another unit. One that names no unit stays as it is.
    #[inline]
    pub fn on(mut self, unit: UnitId) -> Self {
        if let Some(target) = self.target_mut() {
            *target = unit;
        }
        self
    }

    /// The same use of a power, aimed at a square. Any other action stays as it is.
    #[inline]
    pub fn at(mut self, square: Square) -> Self {
        if let Self::Use { aim, .. } = &mut self {
            *aim = Aim::Square(square);
        }
        self
    }

    #[inline]
    fn target_mut(&mut self) -> Option<&mut UnitId> {
        match self {
            Self::Activate(unit) | Self::Rally(unit) | Self::Beleaguer(unit) => Some(unit),
            Self::Stabilize(target) | Self::Perform { target, .. } | Self::Shoot { target, .. } => Some(target),
            Self::Declare { plan: Some(Plan::Dodge(unit)), .. } | Self::Use { aim: Aim::Unit(unit), .. } => Some(unit),
            Self::Strike { target, .. } | Self::Throw { target, .. } | Self::Fire { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// A batch of legal actions, never empty. A policy can pick from one without listing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Offer {
    /// This action.
    One(Action),
    /// This action, [on](Action::on) each of these units.
    Targets(Action, UnitSet),
    /// A move to each of the gait's [destinations](crate::State::destinations).
    Moves(Gait),
    /// This use of a power, [at](Action::at) each square that the state [allows](crate::State::allows).
    Aims(Action),
}

impl Offer {
    /// The maneuvers that its actions count for.
    #[inline(always)]
    pub fn maneuvers(self) -> ManeuverSet {
        match self {
            Self::One(action) | Self::Targets(action, _) | Self::Aims(action) => action.maneuvers(),
            Self::Moves(gait) => Action::Move { gait, to: Square::default() }.maneuvers(),
        }
    }
}
