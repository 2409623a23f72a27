mod counters;
mod dispatch;
mod frame;
mod offers;
mod queries;
mod standard;
mod unit;
mod words;

use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use frame::{Casting, Cause, Frame, Stage, Then, Walk};
pub use frame::{Decision, Prompt};
pub use standard::Standardiser;
pub use unit::Fate;
pub(crate) use unit::{Bans, Flags, Health, Serial, Unit};

use crate::action::Offers;
use crate::board::Extents;
use crate::movement::Activation;
use crate::round::Clock;
use crate::setup::Entrance;
use crate::{
    Action, Dice, Encounter, Event, KeyedDice, Log, Outcome, PerUnit, Purpose, Roll, Roller, Sink, UnitId, UnitSet,
};

/// A position in a fight: a decision, a roll, or the end.
///
/// Stepping, listing actions and [`Clone::clone_from`] allocate nothing. Equal positions of one encounter
/// compare and hash equal, whatever led to them. A position takes about 8 kB, of which `clone_from` copies only what
/// its units use, so a search should reuse a few and remember the rest by their hashes.
pub struct State<'e> {
    pub(crate) encounter: &'e Encounter,
    pub(crate) core: Core,
    /// It has room for the deepest that the encounter's abilities can go.
    pub(crate) stack: Vec<Frame>,
    pub(crate) units: PerUnit<Unit>,
    /// For each unit, the foes on the board that a blow of reach 1 gets to. Nearly every choice asks, and few moves change it.
    pub(crate) contacts: PerUnit<UnitSet>,
    /// The units that have any.
    pub(crate) in_contact: UnitSet,
    /// A hash of every change so far to anyone's hit points or standing.
    wounds: u64,
    /// Ammunition, uses, timers and the like, laid out by the encounter.
    pub(crate) counters: Vec<u8>,
    /// A board for each side. Footprints are toggled, so a unit that passes through an ally does it no harm.
    pub(crate) occupancy: Vec<u64>,
    pub(crate) extents: Extents,
    /// Empty unless the position is a decision. It is taken out while it is filled.
    offers: Option<Box<Offers>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Core {
    pub clock: Clock,
    pub activation: Activation,
    /// The units that have yet to act in this phase.
    pub waiting: UnitSet,
    /// The units that the top frames have yet to deal with, or a beleaguering group.
    pub pending: UnitSet,
    /// The foes that a group has beleaguered in this phase, or that a pass has struck.
    pub struck: UnitSet,
    /// The foes whose reach the moving unit may not leave.
    pub holders: UnitSet,
    pub rolls: Rolls,
    /// Someone has gone down since the fight was last judged.
    pub shaken: bool,
    /// A dodger has stumbled, and its attacker has yet to shove it.
    pub stumble: bool,
    pub outcome: Option<Outcome>,
}

/// Who is still in the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rolls {
    /// On the board, mounts included.
    pub present: UnitSet,
    /// Not helpless, and no mount: they keep their side in.
    pub standing: UnitSet,
    /// Standing, and neither dangling nor restrained: they engage foes.
    pub able: UnitSet,
}

impl Hash for Rolls {
    /// They follow from the units.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// What takes a fight from one position to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A decision's action.
    Act(Action),
    /// A roll's value.
    Roll(i16),
}

/// A step that the position does not allow. The position is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The position is a roll, or the fight is over.
    #[error("there is no decision to make")]
    NoDecision,
    /// The position is a decision, or the fight is over.
    #[error("there is nothing to roll")]
    NoRoll,
    /// The action, given in words, is not on offer.
    #[error("`{0}` is not on offer")]
    NotOffered(String),
    /// The dice cannot show the value.
    #[error("the dice cannot show {0}")]
    Impossible(i16),
}

impl<'e> State<'e> {
    /// The start of a fight: as it is set up, or else the encounter's [`now`](Encounter::now).
    pub fn new(encounter: &'e Encounter) -> Self {
        Self::new_logged(encounter, &mut ())
    }

    /// The start of a fight, telling the sink what happens before the first roll or decision.
    pub fn new_logged(encounter: &'e Encounter, sink: &mut impl Sink) -> Self {
        let log = &mut Log::to(sink);
        if let Some(now) = encounter.now() {
            return Self::at_logged(encounter, now, log).expect("the encounter has checked it");
        }
        let mut state = Self::deployed(encounter);
        state.settle(log);
        state
    }

    /// The start of a fight as it is set up, with every unit on the board, even if the encounter starts later. It is
    /// for working out tables: units that come later may stand on others, so it cannot be played on from.
    pub fn as_set_up(encounter: &'e Encounter) -> Self {
        let mut state = Self::deployed(encounter);
        // Those that come later are wanted for their figures, so it does not matter whose squares they are on.
        for unit in encounter.units().filter(|&unit| encounter.creature(unit).entrance != Entrance::Start) {
            let counters = encounter.profile(unit).counters.clone();
            state.counters[counters.clone()].copy_from_slice(&encounter.counters[counters]);
            state.deploy_unit(unit, encounter.creature(unit).at);
            state.core.waiting |= unit;
        }
        state.core.shaken = false;
        state.settle(&mut Log::none());
        state
    }

    pub(crate) fn deployed(encounter: &'e Encounter) -> Self {
        let mut state = Self {
            encounter,
            core: Core::default(),
            stack: Vec::with_capacity(encounter.program.depth),
            units: PerUnit::new(encounter.profiles.len(), Unit::default),
            contacts: PerUnit::new(encounter.profiles.len(), UnitSet::default),
            in_contact: UnitSet::NONE,
            wounds: 0,
            counters: encounter.counters.clone(),
            occupancy: vec![0; encounter.grid.layout.words() * encounter.sides().len()],
            extents: Extents::new(encounter.profiles.len(), encounter.map().width(), encounter.map().height()),
            offers: Some(Box::new(Offers::new(encounter))),
        };
        state.deploy();
        state
    }

    /// Becomes a copy of a position of the same encounter, however briefly that one borrows it.
    ///
    /// # Panics
    /// If the position is of another encounter.
    #[inline]
    pub fn copy_from(&mut self, source: &State) {
        assert!(std::ptr::eq(self.encounter, source.encounter), "the position is of another encounter");
        self.core = source.core;
        self.stack.clear();
        self.stack.extend_from_slice(&source.stack);
        self.units.copy_from_slice(&source.units);
        self.contacts.copy_from_slice(&source.contacts);
        self.in_contact = source.in_contact;
        self.wounds = source.wounds;
        self.counters.copy_from_slice(&source.counters);
        self.occupancy.copy_from_slice(&source.occupancy);
        self.extents.copy_from(&source.extents);
        if let (Some(offers), Some(source)) = (&mut self.offers, &source.offers) {
            offers.copy_from(source);
        }
    }

    /// A copy that borrows its encounter from here, and so can outlive this position's own borrow.
    ///
    /// # Panics
    /// If that encounter has another setup.
    pub fn copy_within<'a>(&self, encounter: &'a Encounter) -> State<'a> {
        assert!(self.encounter.is_same_as(encounter), "the position is of another encounter");
        let mut stack = Vec::with_capacity(self.stack.capacity());
        stack.extend_from_slice(&self.stack);
        State {
            encounter,
            core: self.core,
            stack,
            units: self.units.clone(),
            contacts: self.contacts.clone(),
            in_contact: self.in_contact,
            wounds: self.wounds,
            counters: self.counters.clone(),
            occupancy: self.occupancy.clone(),
            extents: self.extents.clone(),
            offers: self.offers.clone(),
        }
    }

    /// The fight that this is a position of.
    #[inline]
    pub fn encounter(&self) -> &'e Encounter {
        self.encounter
    }

    /// How the fight ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.core.outcome
    }

    /// The choice to be made, if the position is one. It always has two actions or more.
    #[inline(always)]
    pub fn decision(&self) -> Option<Decision> {
        let &Frame::Ask(unit, prompt) = self.stack.last()? else { return None };
        Some(Decision { side: self.encounter.side_of(unit), unit, prompt, offered: self.offers.as_ref()?.maneuvers() })
    }

    /// The roll to be made, if the position is one. It always has two outcomes or more.
    #[inline]
    pub fn roll(&self) -> Option<Roll> {
        let &Frame::Roll(roll, _) = self.stack.last()? else { return None };
        Some(roll)
    }

    /// Takes an action, and stops at the next roll or decision.
    pub fn act(&mut self, action: Action, sink: &mut impl Sink) -> Result<(), StepError> {
        let decision = self.decision().ok_or(StepError::NoDecision)?;
        if !self.allows(action) {
            return Err(StepError::NotOffered(self.encounter.describe(decision.unit, action)));
        }
        self.act_unchecked(action, sink);
        Ok(())
    }

    /// Like [`State::act`], for an action that is known to be on offer. Any other may panic, or spoil the position.
    #[inline]
    pub fn act_unchecked(&mut self, action: Action, sink: &mut impl Sink) {
        self.answer(action, &mut Log::to(sink), None);
    }

    /// Like [`State::act_unchecked`], but it makes the rolls that follow too, which is quicker than being asked for each.
    /// It leaves any roll of a round after `last_round`.
    #[inline]
    pub fn act_and_roll(&mut self, action: Action, dice: KeyedDice, last_round: u16) {
        self.answer(action, &mut Log::none(), Some((dice, last_round)));
    }

    fn answer(&mut self, action: Action, log: &mut Log, dice: Option<(KeyedDice, u16)>) {
        let Some(&Frame::Ask(unit, ref prompt)) = self.stack.last() else { panic!("{}", StepError::NoDecision) };
        log.event(Event::Acted { unit, action, asked: true });
        if prompt.is_asked_again(action) {
            self.perform(unit, action, log);
        } else {
            let prompt = *prompt;
            self.stack.pop();
            self.apply(unit, prompt, action, log);
        }
        self.settle_rolling(log, dice);
    }

    /// Gives the pending roll a value, and stops at the next roll or decision.
    pub fn resolve(&mut self, value: i16, sink: &mut impl Sink) -> Result<(), StepError> {
        if !self.roll().ok_or(StepError::NoRoll)?.allows(value) {
            return Err(StepError::Impossible(value));
        }
        self.resolve_unchecked(value, sink);
        Ok(())
    }

    /// Like [`State::resolve`], for a value that the roll is known to allow. Any other may panic, or spoil the position.
    #[inline]
    pub fn resolve_unchecked(&mut self, value: i16, sink: &mut impl Sink) {
        self.show(value, &mut Log::to(sink));
    }

    fn show(&mut self, value: i16, log: &mut Log) {
        let Some(Frame::Roll(roll, then)) = self.stack.pop() else { panic!("{}", StepError::NoRoll) };
        log.event(Event::Rolled { roll, value });
        self.continue_with(roll, then, value, log);
        self.settle(log);
    }

    /// Takes an action, or gives a roll its value.
    pub fn step(&mut self, step: Step, sink: &mut impl Sink) -> Result<(), StepError> {
        match step {
            Step::Act(action) => self.act(action, sink),
            Step::Roll(value) => self.resolve(value, sink),
        }
    }

    /// Wounds or heals a unit that is up, as a game master might, to at least 1 hit point and at most its maximum.
    /// It is no hit, and has none of a hit's other effects.
    pub fn set_hp(&mut self, unit: UnitId, hp: i16) {
        let it = self.unit_mut(unit);
        if it.health == Health::Up && it.max_hp > 0 {
            it.hp = hp.clamp(1, it.max_hp);
            self.note_wounds(unit);
            self.settle(&mut Log::none());
        }
    }

    /// Gives a unit any hit points, with no other effect. It is for working out tables, and not for playing on.
    pub fn suppose_hp(&mut self, unit: UnitId, hp: i16) {
        let it = self.unit_mut(unit);
        (it.hp, it.max_hp) = (hp, it.max_hp.max(hp));
        self.note_wounds(unit);
    }

    /// A key for tables that rest on who is standing, and with how many hit points. Positions of one encounter that
    /// have the same key agree in those.
    #[inline]
    pub fn wounds_key(&self) -> u64 {
        self.wounds
    }

    #[inline]
    pub(crate) fn note_wounds(&mut self, unit: UnitId) {
        let is_standing = self.all_standing().contains(unit);
        let change = u64::from(unit.0) << 17 | u64::from(is_standing) << 16 | u64::from(self.hp(unit) as u16);
        self.wounds = (self.wounds.rotate_left(29) ^ change ^ 1 << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    /// Rolls until the next decision or the end, or until the roller has no more.
    #[inline]
    pub fn roll_dice(&mut self, dice: &mut impl Roller, sink: &mut impl Sink) {
        while let Some(Frame::Roll(roll, _)) = self.stack.last()
            && let Some(value) = dice.roll(roll)
        {
            self.resolve_unchecked(value, sink);
        }
    }

    #[inline]
    pub(crate) fn unit(&self, unit: UnitId) -> &Unit {
        &self.units[unit]
    }

    #[inline]
    pub(crate) fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit]
    }

    #[inline(always)]
    pub(crate) fn ask(&mut self, unit: UnitId, prompt: Prompt) {
        self.stack.push(Frame::Ask(unit, prompt));
    }

    #[inline(always)]
    pub(crate) fn request(&mut self, roll: Roll, then: Then) {
        self.stack.push(Frame::Roll(roll, then));
    }

    #[inline]
    pub(crate) fn dice(&self, unit: UnitId, purpose: Purpose, index: u32, dice: Dice) -> Roll {
        Roll::new(self.core.clock.time(self.encounter), unit, purpose, index, dice)
    }

    #[inline]
    pub(crate) fn d20(&self, unit: UnitId, purpose: Purpose, index: u32, needs: i16) -> Roll {
        self.dice(unit, purpose, index, Dice::new(1, 20, 0)).needing(needs)
    }
}

impl Clone for State<'_> {
    fn clone(&self) -> Self {
        self.copy_within(self.encounter)
    }

    fn clone_from(&mut self, source: &Self) {
        if std::ptr::eq(self.encounter, source.encounter) { self.copy_from(source) } else { *self = source.clone() }
    }
}

impl PartialEq for State<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.encounter, other.encounter)
            && (&self.core, &self.stack, &*self.units, &self.counters)
                == (&other.core, &other.stack, &*other.units, &other.counters)
    }
}

impl Eq for State<'_> {}

impl Hash for State<'_> {
    /// Feeds the hasher all that tells this position from another of its encounter, so that a hasher
    /// which keeps what it is fed makes an exact key.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Unit::hash_slice(&self.units, hasher);
        hasher.write(&self.counters);
        (&self.core, &self.stack).hash(hasher);
    }
}

impl fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")?;
        f.debug_struct("State")
            .field("core", &self.core)
            .field("stack", &self.stack)
            .field("units", &self.units)
            .finish()
    }
}

impl fmt::Display for State<'_> {
    /// The map, with `a` to `d` for the units of each side.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let map = self.encounter.map();
        for square in map.squares() {
            let side = self.unit_at(square).map(|unit| self.encounter.side_of(unit));
            let symbol = side.map_or(map.terrain(square).symbol(), |side| char::from(b'a' + side.0));
            write!(f, "{symbol}{}", if square.column + 1 == map.width() { "\n" } else { "" })?;
        }
        Ok(())
    }
}
