use crate::setup::{Attribute, Condition};
use crate::{Action, Encounter, Fate, Label, Outcome, Purpose, Roll, SideId, Square, UnitId};

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// This round began.
    Round(u16),
    /// This side began its part of the round.
    Turn(SideId),
    /// A unit did something; `asked` unless it was the only option.
    Acted { unit: UnitId, action: Action, asked: bool },
    /// Dice showed a value.
    Rolled { roll: Roll, value: i16 },
    /// A unit went, or was forced, to a square.
    Moved { unit: UnitId, to: Square },
    /// A unit took damage, and has `hp` left.
    Hurt { unit: UnitId, amount: i16, hp: i16 },
    /// A hit did a unit no harm, for it is immune.
    Unharmed(UnitId),
    /// A unit regained hit points, and now has `hp`.
    Healed { unit: UnitId, amount: i16, hp: i16 },
    /// A unit came into a condition, or else out of it.
    Condition { unit: UnitId, condition: Condition, gained: bool },
    /// A unit's ability, of this name, was set off with no choice.
    Triggered { unit: UnitId, ability: Label },
    /// A unit came under an effect of this name that is no condition, or else out of it.
    Effect { unit: UnitId, effect: Label, gained: bool },
    /// A unit's shield broke.
    ShieldBroke(UnitId),
    /// A unit lost the spell that it was casting.
    SpellLost(UnitId),
    /// A unit let its magic phase go by, and so keeps the spell that it had declared.
    SpellHeld { unit: UnitId, power: u8 },
    /// A unit went over a drop of so many feet, or with none into a chasm.
    Fell { unit: UnitId, feet: Option<u16> },
    /// A unit lost points of a score, or else levels, and has so many left.
    Drained { unit: UnitId, score: Option<Attribute>, left: u8 },
    /// A unit came on the board.
    Arrived(UnitId),
    /// A unit left the board.
    Left { unit: UnitId, fate: Fate },
    /// The fight ended.
    Over(Outcome),
}

/// Takes events. `()` drops them, and then they are not even made.
pub trait Sink {
    /// Takes the next event.
    fn event(&mut self, event: Event);

    /// Whether it wants any.
    #[inline]
    fn listens(&self) -> bool {
        true
    }
}

impl Sink for () {
    #[inline]
    fn event(&mut self, _: Event) {}

    #[inline]
    fn listens(&self) -> bool {
        false
    }
}

impl Sink for Vec<Event> {
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}

/// Where the rules send their events. Were they generic over the sink, each crate that plays would compile them anew.
pub(crate) struct Log<'a>(Option<&'a mut dyn Sink>);

impl<'a> Log<'a> {
    #[inline]
    pub fn to(sink: &'a mut impl Sink) -> Self {
        Self(if sink.listens() { Some(sink) } else { None })
    }

    #[inline]
    pub fn none() -> Self {
        Self(None)
    }

    #[inline]
    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn event(&mut self, event: Event) {
        if let Some(sink) = &mut self.0 {
            std::hint::cold_path();
            sink.event(event);
        }
    }
}

impl Sink for Log<'_> {
    fn event(&mut self, event: Event) {
        Log::event(self, event);
    }
}

impl Encounter {
    /// An event of this encounter, as a line of a log.
    pub fn narrate(&self, event: Event) -> String {
        let name = |unit| &self.creature(unit).name;
        match event {
            Event::Round(round) => format!("Round {round}"),
            Event::Turn(side) => format!("Turn of {}", self.side(side).name),
            Event::Acted { unit, action: Action::Activate(next), .. } => {
                format!("{}: {} goes next", self.side(self.side_of(unit)).name, name(next))
            }
            Event::Acted { unit, action, .. } => format!("{}: {}", name(unit), self.describe(unit, action)),
            Event::Rolled { roll, value } => match roll.purpose() {
                Purpose::Initiative => format!("initiative ({roll}): {value}"),
                Purpose::Surprise => {
                    format!("{} rolls surprise ({roll}): {value}", self.side(self.side_of(roll.unit())).name)
                }
                Purpose::Ability => {
                    format!("{} rolls {} ({roll}): {value}", name(roll.unit()), self.text(roll.label()))
                }
                purpose => format!("{} rolls {purpose} ({roll}): {value}", name(roll.unit())),
            },
            Event::Moved { unit, to } => format!("{} is at {to}", name(unit)),
            Event::Hurt { unit, amount, hp } => format!("{} takes {amount}, and has {hp}", name(unit)),
            Event::Healed { unit, amount, hp } => format!("{} regains {amount}, and has {hp}", name(unit)),
            Event::Condition { unit, condition, gained: true } => format!("{} is {condition}", name(unit)),
            Event::Condition { unit, condition, gained: false } => format!("{} is no longer {condition}", name(unit)),
            Event::Triggered { unit, ability } => format!("{}: {}", name(unit), self.text(ability)),
            Event::Effect { unit, effect, gained: true } => format!("{} gets `{}`", name(unit), self.text(effect)),
            Event::Effect { unit, effect, gained: false } => {
                format!("{} is rid of `{}`", name(unit), self.text(effect))
            }
            Event::Drained { unit, score, left } => {
                format!("{} is drained to {} {left}", name(unit), score.map_or("level", |score| score.meaning()))
            }
            Event::Unharmed(unit) => format!("{} is immune to that", name(unit)),
            Event::Arrived(unit) => format!("{} arrives", name(unit)),
            Event::ShieldBroke(unit) => format!("The shield of {} breaks", name(unit)),
            Event::SpellLost(unit) => format!("{} loses the spell", name(unit)),
            Event::SpellHeld { unit, power } => {
                let spell = &self.creature(unit).powers[usize::from(power)].name;
                format!("{} finds no target for {spell}, and keeps it", name(unit))
            }
            Event::Fell { unit, feet: Some(feet) } => format!("{} falls {feet} feet", name(unit)),
            Event::Fell { unit, feet: None } => format!("{} falls into the chasm", name(unit)),
            Event::Left { unit, fate: Fate::Dead } => format!("{} dies", name(unit)),
            Event::Left { unit, fate } => format!("{} has {fate}", name(unit)),
            Event::Over(outcome) => match outcome.winner() {
                Some(side) => format!("Won by {} ({})", self.side(side).name, outcome.end()),
                None => format!("A draw ({})", outcome.end()),
            },
        }
    }
}
