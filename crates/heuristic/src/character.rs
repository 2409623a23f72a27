//! Keeping an agent's creatures in character.

use beleaguer_agent::Agent;
use beleaguer_state::setup::{Mind, Temperament};
use beleaguer_state::{Action, Encounter, Maneuver, ManeuverSet, Plan, Prompt, Square, State, UnitId};

use crate::{Brute, Greedy};
use beleaguer_eval::tables::{Shape, Shapes};

/// What a creature's mind and temperament let it do, of all that the rules do.
///
/// - The mindless move and strike as [`Brute`] does.
/// - The fierce never guard themselves or fall back. The wary and the timid never give up armour class,
///   or stake the round on one blow.
/// - The timid dodge a foe that they face alone or, at half their hit points, flee.
#[derive(Clone, Debug)]
pub struct Character {
    brute: Brute,
    greedy: Greedy,
    shapes: Shapes,
    actions: Vec<Action>,
}

impl Character {
    /// For one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            brute: Brute::new(encounter),
            greedy: Greedy::new(encounter),
            shapes: Shapes::new(encounter),
            actions: Vec::new(),
        }
    }

    /// The maneuvers that a unit's temperament never takes.
    pub fn scorned_by(&self, encounter: &Encounter, unit: UnitId) -> ManeuverSet {
        use Maneuver as M;
        const GIVING_GROUND: ManeuverSet =
            ManeuverSet::of(&[M::Parry, M::Dodge, M::Withdraw, M::Retreat, M::Disengage]);
        match encounter.creature(unit).temperament {
            Temperament::Fierce => self.shapes.those(unit, Shape::is_defensive) | GIVING_GROUND,
            Temperament::Wary | Temperament::Timid => self.shapes.those(unit, Shape::is_reckless),
            _ => ManeuverSet::NONE,
        }
    }

    /// The action if it is in character, and else the most promising one that is.
    pub fn amend(&mut self, state: &State, action: Action) -> Action {
        let Some(decision) = state.decision() else { return action };
        let creature = state.encounter().creature(decision.unit);
        let is_plain = matches!(action, Action::Move { .. } | Action::Strike { .. } | Action::Done);
        match decision.prompt {
            Prompt::Move | Prompt::Melee | Prompt::Turn if creature.mind == Mind::Mindless && is_plain => {
                return if creature.missiles.is_empty() { self.brute.choose(state) } else { action };
            }
            _ if creature.temperament == Temperament::Timid && creature.mind != Mind::Mindless => {
                if let Some(urge) = self.fright(state, decision.unit, decision.prompt) {
                    return urge;
                }
            }
            _ => {}
        }
        let scorned = self.scorned_by(state.encounter(), decision.unit);
        let suits = |action: Action| !action.maneuvers().intersects(scorned);
        if suits(action) {
            return action;
        }
        let mut best = (f32::MIN, action);
        self.greedy.appraise(state, &mut |other, gain| {
            best = if suits(other) && gain > best.0 { (gain, other) } else { best }
        });
        best.1
    }

    fn fright(&mut self, state: &State, unit: UnitId, prompt: Prompt) -> Option<Action> {
        let allowed = |action: Action| state.allows(action).then_some(action);
        let is_routed = 2 * state.hp(unit) <= state.max_hp(unit);
        match prompt {
            Prompt::Declare if is_routed => allowed(Action::plan(Plan::Retreat)).or(Some(Action::Done)),
            Prompt::Declare => {
                let faced_alone = state.engagers(unit).filter(|foe| state.foes_in_reach(foe).len() == 1);
                faced_alone.iter().find_map(|foe| allowed(Action::plan(Plan::Dodge(foe))))
            }
            Prompt::Move | Prompt::Turn if is_routed => {
                let (me, foes) = (state.footprint(unit), state.encounter().foes(unit) & state.all_standing());
                let room = |at: Square| foes.iter().map(|foe| me.moved_to(at).distance(state.footprint(foe))).min();
                state.actions(&mut self.actions);
                let flights = self.actions.iter().filter_map(|&action| match action {
                    Action::Move { to, .. } if room(to) > room(me.at) => Some((room(to), action)),
                    _ => None,
                });
                let farthest = flights.min_by_key(|&(room, _)| std::cmp::Reverse(room)).map(|(_, action)| action);
                // Cornered, it fights.
                farthest.or_else(|| allowed(Action::Done).filter(|_| state.engagers(unit).is_empty()))
            }
            _ => None,
        }
    }
}

/// An agent whose choices are kept in [`Character`].
pub struct InCharacter<'e> {
    agent: Box<dyn Agent + 'e>,
    character: Character,
}

impl<'e> InCharacter<'e> {
    /// For one encounter.
    pub fn new(encounter: &Encounter, agent: Box<dyn Agent + 'e>) -> Self {
        Self { agent, character: Character::new(encounter) }
    }
}

impl Agent for InCharacter<'_> {
    fn begin(&mut self, seed: u64) {
        self.agent.begin(seed);
    }

    fn choose(&mut self, state: &State) -> Action {
        self.character.amend(state, self.agent.choose(state))
    }

    fn end(&mut self, state: &State) {
        self.agent.end(state);
    }

    fn fault(&self) -> Option<&str> {
        self.agent.fault()
    }
}
