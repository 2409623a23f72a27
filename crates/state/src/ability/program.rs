//! What abilities are compiled to.

use beleaguer_rules::{
    Camp, Choice, Condition, Gear, Going, Happening, Operator, Period, Property, Quality, Quarry, Stat, StatGroup,
    Trigger, Use, Who,
};

use super::Nature;
use super::folded::Folded;
use crate::encounter::Damage;
use crate::numbering::DiceKey;
use crate::setup::{Attribute, Save};
use crate::state::Bans;
use crate::{Fate, Maneuver, Purpose, Terrain, UnitSet};

/// The name of an ability, an effect or a roll. [`Encounter::text`](crate::Encounter::text) spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(super) u16);

impl Label {
    pub(crate) const NONE: Self = Self(0);
}

/// The operations of all an encounter's abilities and powers, and what they refer to.
#[derive(Debug)]
pub(crate) struct Program {
    /// The first is an end, so that 0 can stand for no operation.
    pub(super) ops: Vec<Op>,
    pub(super) terms: Vec<Term>,
    pub(super) dice: Vec<Damage>,
    pub(super) labels: Vec<String>,
    /// For each trigger, the units that can ever have a hook for it.
    pub(super) listeners: [UnitSet; Trigger::ALL.len()],
    /// A bit for each trigger that has a listener.
    pub(super) heard: u32,
    pub hears_harm: bool,
    /// A bit for each bonus that any unit can ever have.
    pub(super) stats: u64,
    pub drains: bool,
    /// Darkness or invisibility can keep one unit from seeing another.
    pub hides: bool,
    pub tallies: Vec<String>,
    /// The units that each step which summons can call on.
    pub(super) pools: Vec<UnitSet>,
    pub reads_moves: bool,
    pub(super) reads_faces: bool,
    /// Whether any unit can ever have a modifier of each group.
    pub(super) modified: [bool; StatGroup::COUNT],
    /// A round's end has uses to give back, or serial numbers to start again.
    pub(super) renews: bool,
    /// The frames that a state keeps room for.
    pub depth: usize,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            ops: vec![Op::End],
            terms: Vec::new(),
            dice: Vec::new(),
            labels: vec![String::new()],
            listeners: Default::default(),
            heard: 0,
            hears_harm: false,
            stats: 0,
            drains: false,
            hides: false,
            tallies: Vec::new(),
            pools: Vec::new(),
            reads_moves: false,
            reads_faces: false,
            modified: Default::default(),
            renews: false,
            depth: 16,
        }
    }
}

impl Program {
    #[inline]
    pub fn hears(&self, trigger: Trigger) -> bool {
        self.heard >> trigger as u32 & 1 != 0
    }

    #[inline]
    pub fn has(&self, stat: Stat) -> bool {
        self.stats >> stat as u32 & 1 != 0
    }

    #[inline]
    pub fn listeners(&self, trigger: Trigger) -> UnitSet {
        self.listeners[trigger as usize]
    }

    #[inline]
    pub(super) fn op(&self, at: u32) -> Op {
        self.ops[at as usize]
    }

    #[inline]
    pub(super) fn term(&self, term: TermId) -> &Term {
        &self.terms[term.0 as usize]
    }

    pub fn text(&self, label: Label) -> &str {
        self.labels.get(usize::from(label.0)).map_or("?", String::as_str)
    }

    pub(super) fn tally(&mut self, name: &str) -> u8 {
        let known = self.tallies.iter().position(|known| beleaguer_input::names::same(known, name));
        known.unwrap_or_else(|| {
            self.tallies.push(name.into());
            self.tallies.len() - 1
        }) as u8
    }

    pub(super) fn label(&mut self, text: &str) -> Label {
        let known = self.labels.iter().position(|known| known == text);
        Label(known.unwrap_or_else(|| {
            self.labels.push(text.into());
            self.labels.len() - 1
        }) as u16)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TermId(pub u32);

/// One operation. A plain `u32` is the place of another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    End,
    Jump(u32),
    /// Jumps if the term is false.
    Unless(TermId, u32),
    /// Rolls one of the program's dice, or else the weapon's, into a register.
    Roll {
        dice: Option<u32>,
        into: Register,
        how: Rolling,
    },
    /// Keeps a value in [`Register::Value`].
    Keep(TermId),
    /// The rest is for each of a power's targets.
    Spread,
    /// Jumps if the roll falls short. Failing may spoil a spell.
    Test {
        by: Who,
        dice: u32,
        needs: TermId,
        how: Rolling,
        disrupts: bool,
        /// For a save or a check: what it is against, and whether it is hindered.
        against: Option<(Nature, TermId)>,
        fail: u32,
    },
    Harm {
        on: Who,
        amount: TermId,
        nature: Nature,
    },
    Kill(Who),
    Leave(Who, Fate),
    MaxHp {
        on: Who,
        hp: TermId,
    },
    Drain {
        on: Who,
        score: Option<Attribute>,
        amount: TermId,
    },
    Tally {
        on: Who,
        tally: u8,
        value: TermId,
    },
    Go {
        on: Who,
        feet: TermId,
        way: Going,
    },
    Restore(u8),
    /// Asks a unit whether it would rather have what follows, and jumps if not.
    Offer {
        by: Who,
        maneuver: Maneuver,
        otherwise: u32,
    },
    /// Keeps in [`Register::Rolled`] how many are to be summoned.
    Call(TermId),
    /// Brings the next of those in as the other, or else jumps past the loop.
    Summon {
        pool: u16,
        end: u32,
    },
    Heal {
        on: Who,
        amount: TermId,
    },
    SetHp {
        on: Who,
        hp: TermId,
    },
    Cure(Who, Condition),
    Dispel(Who, u64),
    /// Its rounds are in [`Register::Value`] if they are rolled.
    Give {
        on: Who,
        charm: u8,
        focus_dc: i16,
    },
    Lose(Who, Gear),
    Push {
        on: Who,
        feet: TermId,
    },
    Attack {
        quarry: Quarry,
        using: Option<TermId>,
        spends: bool,
        mark: u16,
    },
    /// Makes the next such unit the other, or else jumps past the loop.
    Each {
        camp: Camp,
        squares: u16,
        test: TermId,
        only_nearest: bool,
        end: u32,
    },
    Amount(TermId),
    /// Sets these of the unit's notes on the attack.
    Note(u16),
    Intercept,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Register {
    /// What formulas read as `rolled`.
    Rolled,
    /// The dice of the formula at hand.
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rolling {
    pub purpose: Purpose,
    pub label: Label,
    pub key: DiceKey,
}

/// A formula for one unit. What is the same all through the fight has been worked out.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Number(i32),
    Register(Register),
    Property(Who, Property),
    Score(Who, Attribute),
    Modifier(Who, Attribute),
    Condition(Who, Condition),
    Wields(Who, Quality),
    Beside(Who, Terrain),
    /// It is among these units, has declared this, or is under one of these charms.
    Is {
        who: Who,
        units: UnitSet,
        declared: Option<Maneuver>,
        charms: u64,
    },
    /// The number of its saving throw.
    Save(Who, Save, Nature),
    /// What abilities add to its saves and checks.
    SaveBonus(Who, Nature),
    Unaffected(Who, Nature),
    Tally(Who, u8),
    /// What drains have done to one of its figures.
    Weakening(Stat),
    /// The effect whose part this is has no rounds left.
    HasRunOut,
    Happening(Happening),
    Weapon(Quality),
    /// The damage is of one of these kinds.
    Kind(u32),
    /// The attack has this note of the unit's.
    Note(u16),
    Not(Box<Self>),
    Both(Operator, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
    Count {
        who: Who,
        camp: Camp,
        squares: u16,
        test: Box<Self>,
    },
}

/// The declarations, ways to attack and charms under which something is in force; or those that a unit has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gate {
    /// The lowest bit is every unit's, always.
    pub maneuvers: u64,
    pub charms: u64,
}

impl Gate {
    pub const fn of(maneuver: Option<Maneuver>) -> Self {
        Self { maneuvers: Maneuver::bit(maneuver), charms: 0 }
    }

    pub const fn of_charm(charm: u8) -> Self {
        Self { maneuvers: 0, charms: 1 << charm }
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.maneuvers & other.maneuvers | self.charms & other.charms != 0
    }

    pub fn widen(&mut self, other: Self) {
        self.maneuvers |= other.maneuvers;
        self.charms |= other.charms;
    }
}

/// When a hook or a modifier is in force, and where it comes from.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub label: Label,
    pub gate: Gate,
    /// The weapon that it goes with.
    pub weapon: Option<u8>,
    /// Earlier weapons that have it too, since a group's roll takes it only once.
    pub twins: u16,
    pub test: Option<Term>,
}

impl Source {
    pub fn charm(&self) -> Option<u8> {
        crate::ids::ones(self.gate.charms).next()
    }
}

#[derive(Debug)]
pub(super) struct Modifier {
    pub source: Source,
    pub stat: Stat,
    pub value: Term,
}

/// Uses that are counted as they are spent.
#[derive(Clone, Debug)]
pub(crate) struct Counter {
    /// What positions call it.
    pub name: String,
    pub at: usize,
    pub most: u8,
    pub per: Period,
}

/// A part of an ability that a moment sets off.
#[derive(Debug)]
pub(super) struct Hook {
    pub source: Source,
    pub choice: Choice,
    /// What choosing it counts for.
    pub maneuver: Option<Maneuver>,
    /// An index into the unit's counters.
    pub counter: Option<usize>,
    pub start: u32,
    pub deed: Deed,
    /// It reads `second_hit`.
    pub counts_hits: bool,
    /// It can change what becomes of the attack or the damage that set it off.
    pub steers: bool,
    /// Nothing else would tell a reader of the log why its steps happen.
    pub is_announced: bool,
}

/// What keeps the keys of a hook's rolls apart from those of its other firings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Serial,
    /// The attack's index.
    Blow,
    /// That, and which of the weapon's riders it is.
    Rider,
}

/// How a unit chooses an ability.
#[derive(Debug)]
pub(crate) struct Opening {
    pub maneuver: Maneuver,
    pub usage: Use,
    /// Its place among the offers.
    pub rank: i8,
    pub vows: Bans,
    pub is_harmless: bool,
    /// Under faction turns its declaration holds until the unit's next turn.
    pub lingers: bool,
    pub(super) test: Option<Term>,
    pub(super) counter: Option<usize>,
    /// What happens at once; 0 for nothing.
    pub(super) start: u32,
}

/// What a unit's abilities look at, or can change.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reads {
    pub charging: bool,
    pub max_hp: bool,
    pub max_hp_of_others: bool,
    /// What has been declared or done this round, or who stands where after a push.
    pub the_round: bool,
}

/// One unit's abilities, and those of every charm that can come on it.
#[derive(Debug, Default)]
pub(crate) struct Abilities {
    pub stances: Vec<Opening>,
    pub plans: Vec<Opening>,
    pub strikes: Vec<Opening>,
    pub shots: Vec<Opening>,
    pub actions: Vec<Opening>,
    pub counters: Vec<Counter>,
    pub reads: Reads,
    /// A weapon of its does more on a hit than damage.
    pub has_riders: bool,
    /// The mean of what its own parts heal it by as the clock turns.
    pub mending: f32,
    /// A step of its can make an attack that repeats a shot.
    pub repeats_shots: bool,
    pub(super) hooks: [Vec<Hook>; Trigger::ALL.len()],
    pub(super) hook_gates: [Gate; Trigger::ALL.len()],
    /// Of all its hooks for its own attacks, and of all for attacks on it, that foresight follows.
    pub(super) attack_gates: [Gate; 2],
    pub(super) modifiers: [Vec<Modifier>; StatGroup::COUNT],
    pub(super) modifier_gates: [Gate; StatGroup::COUNT],
    pub(super) folded: Folded,
    /// The faces of an attack roll from which `natural` reads differently.
    pub(super) faces: u32,
    pub(super) faces_gate: Gate,
    pub(super) can_undo_hits: bool,
}

impl Abilities {
    pub fn openings(&self) -> impl Iterator<Item = &Opening> {
        [&self.stances, &self.plans, &self.strikes, &self.shots, &self.actions].into_iter().flatten()
    }

    #[inline]
    pub fn opening(&self, maneuver: Maneuver) -> Option<&Opening> {
        let is_it = |opening: &&Opening| opening.maneuver == maneuver;
        let find = |openings| <[Opening]>::iter(openings).find(is_it);
        find(&self.stances).or_else(|| find(&self.plans)).or_else(|| self.openings().find(is_it))
    }

    /// The most offers that these add to one decision.
    pub fn most_offers(&self) -> usize {
        use crate::setup::limits::{BLOWS, WEAPONS};
        let declarations = (self.stances.len() + 1) * (self.plans.len() + 1) + self.stances.len() * 2 * BLOWS;
        declarations + 2 * self.strikes.len() + WEAPONS * self.shots.len() + self.actions.len()
    }
}
