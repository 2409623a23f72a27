//! A position in words, for people.

use crate::setup::Condition;
use crate::{Action, Prompt, State};

impl State<'_> {
    /// An action of this decision as [`describe`](crate::Encounter::describe) gives it, but saying what `done` passes up.
    pub fn explain(&self, action: Action) -> String {
        let Some(decision) = self.decision() else { return String::new() };
        let passed_up = match decision.prompt {
            _ if action != Action::Done => return self.encounter.describe(decision.unit, action),
            Prompt::Declare => "declare nothing",
            Prompt::Move if self.core.activation.moved => "hold fire",
            Prompt::Move => "stay put",
            Prompt::Magic => "use no magic",
            Prompt::Turn => "end the turn",
            Prompt::Parry(_) => "do not parry",
            Prompt::Interrupt(_) => "do not interrupt",
            Prompt::Advance(_) | Prompt::Shove(_) => "do not push",
            Prompt::Halt(..) => "give way",
            Prompt::Slip(_) => "do not slip",
            Prompt::React(maneuver) => return format!("do not use {}", self.encounter.name_of(maneuver)),
            _ => "do not strike",
        };
        passed_up.into()
    }

    /// A line for the order of play, and one for each unit on the board.
    pub fn summary(&self) -> Vec<String> {
        let encounter = self.encounter;
        let first = self.order().map(|order| format!("{} acts first", encounter.side(order[0]).name));
        let unit = |unit| {
            let (name, at) = (&encounter.creature(unit).name, self.footprint(unit).at);
            let mut parts = vec![format!("{name} at {at}"), format!("{} of {} hp", self.hp(unit), self.max_hp(unit))];
            let (stance, plan) = (self.stance(unit), self.plan(unit));
            if stance.is_some() || plan.is_some() {
                parts.push(format!("declared {}", encounter.describe(unit, Action::Declare { stance, plan })));
            }
            parts.extend(Condition::ALL.iter().filter(|&&it| self.is(unit, it)).map(Condition::to_string));
            parts.extend(self.charms_on(unit).filter(|it| it.condition.is_none()).map(|it| it.name.clone()));
            parts.extend(self.tallies(unit).map(|(name, count)| format!("{name} {count}")));
            parts.join(", ")
        };
        first.into_iter().chain(self.present().iter().map(unit)).collect()
    }
}
