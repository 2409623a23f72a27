//! Ways for a whole side to fight for a few rounds. Each is the usual play, overruled where the strategy has a say.

use beleaguer_agent::Agent;
use beleaguer_eval::Matchups;
use beleaguer_heuristic::{Brute, Character, Greedy};
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::{
    Action, Decision, Encounter, Gait, Maneuver, ManeuverSet, Offer, Paths, Plan, Prompt, SideId, Square, State, UnitId,
};

/// Falling back goes no farther than so many squares from the foes.
const FAR_ENOUGH: u16 = 32;
/// Getting about, and what a unit does as a matter of course, make no strategy.
pub const COMMONPLACE: ManeuverSet = ManeuverSet::of(&[
    Maneuver::Attack,
    Maneuver::Move,
    Maneuver::Run,
    Maneuver::Stand,
    Maneuver::Climb,
    Maneuver::Withdraw,
    Maneuver::Retreat,
    Maneuver::Misstep,
    Maneuver::Disengage,
    Maneuver::SwitchWeapon,
    Maneuver::RetrieveWeapon,
    Maneuver::MultiAttack,
]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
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
#[derive(Clone, Debug)]
pub struct Strategist {
    pub greedy: Greedy,
    /// It plays where no strategy has a say, unless `greedy` does.
    pub(crate) learned: Option<Learned>,
    brute: Brute,
    character: Option<Character>,
    paths: Paths,
}

impl Strategist {
    pub fn new(encounter: &Encounter, policy: Option<Policy>, in_character: bool) -> Self {
        Self {
            greedy: Greedy::new(encounter),
            learned: policy.map(|policy| Learned::new(encounter, policy)),
            brute: Brute::new(encounter),
            character: in_character.then(|| Character::new(encounter)),
            paths: Paths::new(encounter),
        }
    }

    pub fn in_character(&mut self, state: &State, action: Action) -> Action {
        self.character.as_mut().map_or(action, |character| character.amend(state, action))
    }

    /// Any side's choice, with no search and no strategy.
    pub fn usual(&mut self, state: &State) -> Action {
        match &mut self.learned {
            Some(learned) => learned.choose(state),
            None => self.greedy.choose(state),
        }
    }

    /// The advised side's choice where no strategy has a say.
    pub fn natural(&mut self, state: &State) -> Action {
        let action = self.usual(state);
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
        let gait =
            [Gait::Walk, Gait::Withdraw].into_iter().find(|&gait| state.offers().contains(&Offer::Moves(gait)))?;
        let to = state.refuge(gait, foes, FAR_ENOUGH, me.at)?;
        (room(to) > room(me.at)).then_some(Action::Move { gait, to })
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
pub fn is_own_turn(prompt: Prompt) -> bool {
    matches!(prompt, Prompt::Declare | Prompt::Move | Prompt::Magic | Prompt::Melee | Prompt::Activate | Prompt::Turn)
}

/// If there are several: the foe that does the most, and the one that does the most for its hit points.
pub fn marked_foes(state: &State, side: SideId, matchups: &Matchups) -> Vec<UnitId> {
    let foes = state.all_standing() - state.standing(side);
    if foes.len() < 2 {
        return Vec::new();
    }
    let menace = |foe| matchups.offence(foe) + matchups.reserve(state, foe) / 2.0;
    let ease = |foe| menace(foe) / (f32::from(state.hp(foe).max(1)) * matchups.toughness(foe));
    let most =
        |measure: &dyn Fn(UnitId) -> f32| foes.iter().max_by(|&one, &other| measure(one).total_cmp(&measure(other)));
    let mut marked = Vec::from_iter(most(&menace).into_iter().chain(most(&ease)));
    marked.dedup();
    marked
}
