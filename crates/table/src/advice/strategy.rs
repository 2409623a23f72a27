//! Ways for a whole side to fight for a few rounds. Each is `greedy`, overruled where the strategy has a say.

use beleaguer_agent::Agent;
use beleaguer_heuristic::{Brute, Character, Greedy};
use beleaguer_state::{Action, Decision, Encounter, Gait, Maneuver, Paths, Plan, Prompt, Square, State, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strategy {
    /// This action first, and then whatever seems best.
    Opening(Action),
    /// As `brute` fights.
    Charge,
    /// Nobody moves, unless it is in melee.
    Hold,
    FallBack,
    /// All go for this foe.
    Focus(UnitId),
    /// The maneuver is taken whenever it is on offer.
    Always(Maneuver),
    Never(Maneuver),
}

impl Strategy {
    /// As an order, such as "all go for the ogre". An opening is worded as its action.
    pub fn words(self, encounter: &Encounter) -> String {
        match self {
            Self::Opening(_) => "let each pick its own best action".into(),
            Self::Charge => "close with the nearest foes, and just attack".into(),
            Self::Hold => "hold your ground, and let them come".into(),
            Self::FallBack => "fall back, shooting if you can".into(),
            Self::Focus(foe) => format!("send everyone after {}", encounter.creature(foe).name),
            Self::Always(maneuver) => format!("use `{}` at every chance", encounter.name_of(maneuver)),
            Self::Never(Maneuver::Cast) => "save your spells".into(),
            Self::Never(Maneuver::UseItem) => "save your potions and wands".into(),
            Self::Never(Maneuver::Fire) => "put the missiles away".into(),
            Self::Never(maneuver) => format!("go without `{}`", encounter.name_of(maneuver)),
        }
    }
}

/// Plays any strategy.
#[derive(Clone)]
pub(super) struct Strategist {
    pub greedy: Greedy,
    brute: Brute,
    character: Option<Character>,
    paths: Paths,
    actions: Vec<Action>,
}

impl Strategist {
    pub fn new(encounter: &Encounter, in_character: bool) -> Self {
        Self {
            greedy: Greedy::new(encounter),
            brute: Brute::new(encounter),
            character: in_character.then(|| Character::new(encounter)),
            paths: Paths::new(encounter),
            actions: Vec::new(),
        }
    }

    pub fn in_character(&mut self, state: &State, action: Action) -> Action {
        self.character.as_mut().map_or(action, |character| character.amend(state, action))
    }

    /// The advised side's choice where no strategy has a say.
    pub fn natural(&mut self, state: &State) -> Action {
        let action = self.greedy.choose(state);
        self.in_character(state, action)
    }

    /// What a strategy takes in place of the natural action, which may be the same.
    pub fn overrule(&mut self, strategy: Strategy, state: &State, natural: Action) -> Action {
        let Some(decision) = state.decision() else { return natural };
        let is_free = || state.engagers(decision.unit).is_empty();
        let preferred = match strategy {
            Strategy::Charge if is_own_turn(decision.prompt) => Some(self.brute.choose(state)),
            Strategy::Hold if is_move(natural) && is_free() => self.greedy.best_of(state, |action| !is_move(action)),
            Strategy::FallBack => self.fall_back(state, decision, natural),
            Strategy::Focus(foe) if state.all_standing().contains(foe) => self.go_for(foe, state, decision, natural),
            Strategy::Always(maneuver)
                if decision.offered.contains(maneuver) && !natural.maneuvers().contains(maneuver) =>
            {
                self.greedy.best_of(state, |action| action.maneuvers().contains(maneuver))
            }
            Strategy::Never(maneuver) if natural.maneuvers().contains(maneuver) => {
                self.greedy.best_of(state, |action| !action.maneuvers().contains(maneuver))
            }
            _ => None,
        };
        preferred.map_or(natural, |action| self.in_character(state, action))
    }

    fn fall_back(&mut self, state: &State, decision: Decision, natural: Action) -> Option<Action> {
        let is_attack = state.blow_of(natural).is_some() || matches!(natural, Action::Use { .. });
        match decision.prompt {
            Prompt::Declare => Some(Action::plan(Plan::Withdraw)).filter(|&withdrawal| state.allows(withdrawal)),
            Prompt::Move | Prompt::Turn if !is_attack => {
                self.step_away(state, decision.unit).or_else(|| self.greedy.best_of(state, |action| !is_move(action)))
            }
            _ => None,
        }
    }

    fn step_away(&mut self, state: &State, unit: UnitId) -> Option<Action> {
        let me = state.footprint(unit);
        let foes = state.encounter().foes(unit) & state.all_standing();
        let room = |at: Square| foes.iter().map(|foe| me.moved_to(at).distance(state.footprint(foe))).min();
        state.actions(&mut self.actions);
        let moves = self.actions.iter().filter_map(|&action| match action {
            Action::Move { gait: Gait::Walk | Gait::Withdraw, to } => Some((room(to), action)),
            _ => None,
        });
        let (most_room, action) = moves.max_by_key(|&(room, _)| room)?;
        (most_room > room(me.at)).then_some(action)
    }

    fn go_for(&mut self, foe: UnitId, state: &State, decision: Decision, natural: Action) -> Option<Action> {
        let unit = decision.unit;
        if natural.target().is_some_and(|target| state.encounter().foes(unit).contains(target)) {
            return Some(natural.on(foe)).filter(|&action| state.allows(action));
        }
        let shoots = state.missiles(unit).next().is_some();
        if shoots || !is_move(natural) || !decision.offered.contains(Maneuver::Move) || !state.engagers(unit).is_empty()
        {
            return None;
        }
        let to = state.approach(Gait::Walk, foe.into(), &mut self.paths)?;
        Some(Action::Move { gait: Gait::Walk, to }).filter(|&action| state.allows(action))
    }
}

fn is_move(action: Action) -> bool {
    matches!(action, Action::Move { .. })
}

/// Whether a prompt is no reaction, nor the middle of a deed.
pub(super) fn is_own_turn(prompt: Prompt) -> bool {
    matches!(prompt, Prompt::Declare | Prompt::Move | Prompt::Magic | Prompt::Melee | Prompt::Activate | Prompt::Turn)
}
