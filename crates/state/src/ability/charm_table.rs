//! The lasting effects that can occur in one encounter. Each is a bit of a unit's charms.

use beleaguer_input::names;
use beleaguer_rules::{Ending, Feature, Formula, Grip, Happening, Lasting, Property, Step, Trigger, visit_steps};

use super::{Label, Program};
use crate::setup::limits;
use crate::state::Bans;

/// An effect that can stay on a unit of one encounter.
#[derive(Clone, Copy, Debug)]
pub struct Charm<'e> {
    /// What it is.
    pub lasting: &'e Lasting,
    pub(super) index: u8,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub lasting: Lasting,
    pub label: Label,
    /// The charms that it replaces, itself included.
    pub namesakes: u64,
    /// Which of a unit's timers counts its rounds.
    pub timer: Option<u8>,
    /// Which of a unit's sets of givers is its own.
    pub tie: Option<u8>,
    /// A charm that does nothing, and marks this one as given in the present round or turn.
    pub twin: Option<u8>,
    pub bans: Bans,
}

#[derive(Debug, Default)]
pub(crate) struct CharmTable {
    entries: Vec<Entry>,
    endings: [u64; Ending::ALL.len()],
    pub twins: u64,
    /// The twins, and those that give no condition and soon end.
    pub fleeting: u64,
    /// Those that give each kind of grip, and all of them.
    gripping: [u64; Grip::ALL.len()],
    pub grips: u64,
    pub timers: u8,
    pub ties: u8,
    pub end_by_moves: bool,
}

impl CharmTable {
    #[inline]
    pub fn get(&self, charm: u8) -> &Entry {
        &self.entries[usize::from(charm)]
    }

    pub fn charm(&self, index: u8) -> Charm<'_> {
        Charm { lasting: &self.get(index).lasting, index }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u8, &Entry)> {
        (0..).zip(&self.entries)
    }

    pub fn find(&self, lasting: &Lasting) -> Option<u8> {
        self.iter().find(|(_, entry)| entry.lasting == *lasting).map(|(charm, _)| charm)
    }

    /// The charms of this name, in any spelling.
    pub fn named(&self, name: &str) -> u64 {
        self.iter().filter(|(_, entry)| names::same(&entry.lasting.name, name)).map(|(charm, _)| 1 << charm).sum()
    }

    /// The charms that a step ends by this name.
    pub fn ended_as(&self, name: &str) -> u64 {
        let spells = self.iter().filter(|(_, entry)| entry.lasting.is_magic && name == Step::SPELLS);
        self.named(name) | spells.map(|(charm, _)| 1 << charm).sum::<u64>()
    }

    #[inline]
    pub fn with_grip(&self, grip: Grip) -> u64 {
        self.gripping[grip as usize]
    }

    #[inline]
    pub fn ended_by(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    /// The twins of these charms.
    pub fn twins_of(&self, charms: u64) -> u64 {
        crate::ids::ones(charms).filter_map(|charm| self.get(charm).twin).map(|twin| 1 << twin).sum()
    }

    /// Adds what these steps can leave. What a declaration leaves at once needs no twin to end with the round.
    pub fn add_steps(&mut self, steps: &[Step], is_declaration: bool, program: &mut Program) -> Result<(), String> {
        let mut found = Vec::new();
        visit_steps(steps, &mut |step| {
            found.extend(if let Step::Give { lasting, .. } = step { Some(lasting) } else { None })
        });
        for lasting in found {
            let charm = self.add(lasting, program)?;
            let outlasts_a_round = |ending: &Ending| match ending {
                Ending::EndOfNextRound | Ending::EndOfNextTurn => true,
                Ending::NextTurn => !is_declaration,
                _ => false,
            };
            let has_twin = lasting.until.iter().any(outlasts_a_round)
                || reads(lasting, |it| *it == Formula::Happening(Happening::New));
            if has_twin && self.get(charm).twin.is_none() {
                let suffix = if lasting.until.iter().any(|it| it.is_timed()) { "next-round" } else { "new" };
                let twin =
                    self.push(&Lasting { name: format!("{}-{suffix}", lasting.name), ..Lasting::default() }, program)?;
                self.entries[usize::from(charm)].twin = Some(twin);
                self.twins |= 1 << twin;
                self.fleeting |= 1 << twin;
            }
            lasting.parts.iter().try_for_each(|part| self.add_steps(&part.steps, false, program))?;
        }
        Ok(())
    }

    pub fn add(&mut self, lasting: &Lasting, program: &mut Program) -> Result<u8, String> {
        self.find(lasting).map_or_else(|| self.push(lasting, program), Ok)
    }

    fn push(&mut self, lasting: &Lasting, program: &mut Program) -> Result<u8, String> {
        if self.entries.len() == limits::LASTING {
            return Err(format!("the fight has more different lasting effects than the limit of {}", limits::LASTING));
        }
        let charm = self.entries.len() as u8;
        let next = |count: &mut u8| std::mem::replace(count, *count + 1);
        self.entries.push(Entry {
            lasting: lasting.clone(),
            label: program.label(&lasting.name),
            namesakes: 0,
            timer: lasting.rounds.map(|_| next(&mut self.timers)),
            tie: is_tied(lasting).then(|| next(&mut self.ties)),
            twin: None,
            bans: Bans::of(&lasting.forbids),
        });
        let is_namesake = |entry: &Entry| entry.lasting.name == lasting.name;
        let namesakes = self.iter().filter(|(_, entry)| is_namesake(entry)).map(|(at, _)| 1 << at).sum();
        self.entries.iter_mut().filter(|entry| is_namesake(entry)).for_each(|entry| entry.namesakes = namesakes);
        for &ending in &lasting.until {
            self.endings[ending as usize] |= 1 << charm;
            self.end_by_moves |= matches!(ending, Ending::Moves | Ending::GiverMoves);
        }
        if let Some(grip) = lasting.grip {
            self.gripping[grip as usize] |= 1 << charm;
            self.grips |= 1 << charm;
            self.end_by_moves = true;
        }
        let is_fleeting = lasting.condition.is_none() && lasting.until.iter().any(|ending| ending.is_timed());
        self.fleeting |= u64::from(is_fleeting) << charm;
        Ok(charm)
    }
}

/// Whether it matters who gave it.
fn is_tied(lasting: &Lasting) -> bool {
    lasting.until.iter().any(|ending| ending.is_givers())
        || lasting.parts.iter().any(|part| part.trigger.is_some_and(Trigger::is_timed))
        || reads(lasting, |it| matches!(it, Formula::Unit(_, Feature::Plain(Property::Giver))))
}

fn reads(lasting: &Lasting, test: impl Fn(&Formula) -> bool) -> bool {
    let mut found = false;
    lasting.visit_formulas(&mut |formula| found |= formula.has(&test));
    found
}
