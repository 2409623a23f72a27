//! Setting the clock of a fight under way.

use super::Phase;
use crate::{Now, Prompt, State, UnitSet};

impl State<'_> {
    pub(crate) fn restore_clock(&mut self, now: &Now) -> Result<(), String> {
        let encounter = self.encounter;
        self.core.clock.round = now.round;
        self.core.clock.surprised = now.surprised.iter().fold(0, |all, side| all | 1 << side.0);
        self.core.clock.morale = match &now.morale_checked {
            Some(checks) => checks.iter().fold(0, |all, &(side, shock)| all | shock.bit(side)),
            None => encounter.sides().fold(0, |all, side| all | self.shocks(side)),
        };
        let mut order = now.order.clone();
        if let (true, Some(first)) = (order.is_empty(), now.turn) {
            order.extend(std::iter::once(first).chain(encounter.sides().filter(|&side| side != first)));
        }
        if order.is_empty() {
            self.enter(Phase::Initiative, UnitSet::NONE);
            self.roll_initiative(0);
            return Ok(());
        }
        let phase = now.phase.unwrap_or(match now.turn {
            _ if !encounter.is_phased() => Phase::Turns,
            Some(_) => Phase::Move,
            None => Phase::Declare,
        });
        // The side that acts last declares first.
        let opening = if phase == Phase::Declare { order.len() - 1 } else { 0 };
        self.core.clock.order[..order.len()].copy_from_slice(&order);
        self.core.clock.place = order.iter().position(|&side| Some(side) == now.turn).unwrap_or(opening) as u8;
        self.enter(phase, self.cast_of(phase) - now.acted - now.acting);
        let Some(unit) = now.acting else { return Ok(()) };
        if !self.cast_of(phase).contains(unit) || now.acted.contains(unit) {
            let (name, side) = (&encounter.creature(unit).name, &encounter.side(self.active_side()).name);
            return Err(format!("`{name}` cannot be acting: it has no part left in the {phase} of {side}"));
        }
        if matches!(phase, Phase::Move | Phase::Turns) {
            self.activate(unit);
        }
        self.ask(unit, prompt_of(phase));
        Ok(())
    }

    /// The units that have a part in one of the active side's phases.
    #[inline(always)]
    pub(crate) fn cast_of(&self, phase: Phase) -> UnitSet {
        let casts = &self.encounter.casts;
        match phase {
            Phase::Declare => self.active(casts.declare),
            Phase::Move => self.active(self.present() - casts.mounts),
            Phase::Followed => self.withdrawn_from_active_side(),
            Phase::Magic => self.active(casts.magic),
            Phase::Melee => self.active(casts.melee),
            Phase::Late => self.active(casts.late),
            _ => self.active(self.present()),
        }
    }

    /// Two bits for each side: the morale checks that it has made.
    pub(crate) fn morale_checked(&self) -> u8 {
        self.core.clock.morale
    }
}

fn prompt_of(phase: Phase) -> Prompt {
    match phase {
        Phase::Declare => Prompt::Declare,
        Phase::Move => Prompt::Move,
        Phase::Followed => Prompt::Followed,
        Phase::Magic => Prompt::Magic,
        Phase::Turns => Prompt::Turn,
        _ => Prompt::Melee,
    }
}
