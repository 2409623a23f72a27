//! The legal actions of a decision.

use super::StepError;
use crate::{Action, Aim, Offer, State};

impl State<'_> {
    /// Visits the legal actions in batches. There are none unless the position is a decision.
    #[inline]
    pub fn for_each_offer(&self, visit: impl FnMut(Offer)) {
        self.offers().iter().copied().for_each(visit);
    }

    /// The same as a list.
    #[inline]
    pub fn offers(&self) -> &[Offer] {
        self.offers.as_ref().map_or(&[], |offers| offers.list())
    }

    /// Visits the actions of one of this decision's offers.
    #[inline]
    pub fn for_each_action_of(&self, offer: Offer, mut visit: impl FnMut(Action)) {
        let Some(decision) = self.decision() else { return };
        match offer {
            Offer::One(action) => visit(action),
            Offer::Targets(action, units) => units.iter().for_each(|unit| visit(action.on(unit))),
            Offer::Moves(gait) => self.for_each_destination(decision.unit, gait, |to| visit(Action::Move { gait, to })),
            Offer::Aims(action) => self.aims(decision.unit, action).for_each(|square| visit(action.at(square))),
        }
    }

    /// Replaces `out` with every legal action.
    pub fn actions(&self, out: &mut Vec<Action>) {
        out.clear();
        self.for_each_offer(|offer| self.for_each_action_of(offer, |action| out.push(action)));
    }

    /// Whether an action is legal.
    pub fn allows(&self, action: Action) -> bool {
        let Some(decision) = self.decision() else { return false };
        let mut found = false;
        self.for_each_offer(|offer| {
            found |= match (offer, action) {
                (Offer::One(offered), _) => offered == action,
                (Offer::Targets(offered, units), _) => units.iter().any(|unit| offered.on(unit) == action),
                (Offer::Moves(offered), Action::Move { gait, to }) => {
                    offered == gait && self.can_go_to(decision.unit, gait, to)
                }
                (Offer::Aims(offered), Action::Use { aim: Aim::Square(square), .. }) => {
                    offered.at(square) == action && self.can_aim(action, square)
                }
                _ => false,
            }
        });
        found
    }

    /// The legal action with this [id](Action::id).
    pub fn action_with_id(&self, id: u32) -> Option<Action> {
        let mut found = None;
        self.for_each_offer(|offer| match offer {
            // A move's id holds its square, which saves listing them all.
            Offer::Moves(gait) => {
                let action = Action::Move { gait, to: crate::Square::new(id as u8 & 127, (id >> 7) as u8 & 127) };
                found = found.or_else(|| Some(action).filter(|&it| it.id() == id && self.allows(it)));
            }
            _ if found.is_some() => {}
            _ => self.for_each_action_of(offer, |action| found = found.or((action.id() == id).then_some(action))),
        });
        found
    }

    /// The legal action that [reads](crate::Encounter::describe) like this text, whatever its letter case and spacing.
    pub fn parse_action(&self, text: &str) -> Result<Action, StepError> {
        let unit = self.decision().ok_or(StepError::NoDecision)?.unit;
        let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let mut actions = Vec::new();
        self.actions(&mut actions);
        let texts: Vec<_> = actions.iter().map(|&action| self.encounter.describe(unit, action)).collect();
        let found =
            texts.iter().position(|it| it == text).or_else(|| texts.iter().position(|it| plain(it) == plain(text)));
        found.map(|at| actions[at]).ok_or_else(|| StepError::NotOffered(text.to_owned()))
    }
}
