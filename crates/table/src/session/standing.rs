//! Orders that last for a round, so that one click does for a unit's declaration, move and blows.

use std::collections::BTreeMap;
use std::mem::discriminant;

use beleaguer_agent::Agent;
use beleaguer_eval::Matchups;
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::{Action, Decision, Encounter, Gait, Offer, Paths, Plan, Prompt, State, UnitId, UnitSet};

/// What the user has ordered in one round.
#[derive(Clone, Default)]
pub(super) struct Standing {
    round: u16,
    /// By unit: the foe that it goes for.
    quarries: BTreeMap<UnitId, UnitId>,
    /// Those that have made their move.
    moved: UnitSet,
    rest: Rest,
}

/// What becomes of the decisions that no order settles.
#[derive(Clone, Default)]
enum Rest {
    #[default]
    Asked,
    /// The turn has been ended.
    Idle,
    /// What is left of the advice.
    Advised(Vec<(Decision, Action)>),
}

/// Carries orders out.
pub(super) struct Aide {
    learned: Learned,
    matchups: Matchups,
    paths: Paths,
}

impl Standing {
    fn renew(&mut self, state: &State) {
        if self.round != state.round() {
            *self = Self { round: state.round(), ..Self::default() };
        }
    }

    /// A plain blow orders the unit's other blows, and a walk is its move.
    pub fn note(&mut self, state: &State, action: Action) {
        self.renew(state);
        let Some(Decision { unit, .. }) = state.decision().filter(|it| is_in_turn(it.prompt)) else { return };
        match (action, action.target()) {
            (Action::Move { gait: Gait::Walk | Gait::Run, .. }, _) => self.moved |= unit,
            (_, Some(foe)) if is_blow(state, action) || matches!(action, Action::Fire { .. }) => {
                self.quarries.insert(unit, foe);
                self.moved |= unit;
            }
            _ => {}
        }
    }

    pub fn attack(&mut self, state: &State, foe: UnitId) {
        self.renew(state);
        let Some(Decision { unit, .. }) = state.decision() else { return };
        self.quarries.insert(unit, foe);
        self.moved -= unit;
    }

    pub fn end_turn(&mut self, state: &State) {
        self.renew(state);
        self.rest = Rest::Idle;
    }

    pub fn follow(&mut self, state: &State, steps: Vec<(Decision, Action)>) {
        *self = Self { round: state.round(), rest: Rest::Advised(steps), ..Self::default() };
    }

    /// The user's choice, unless it must be asked for.
    pub fn answer(&mut self, state: &State, aide: &mut Aide, asks_always: bool) -> Option<Action> {
        self.renew(state);
        let decision @ Decision { unit, prompt, .. } = state.decision()?;
        if let Rest::Advised(steps) = &mut self.rest {
            let is_alike = |it: &Decision| it.unit == unit && discriminant(&it.prompt) == discriminant(&prompt);
            let advised = steps.iter().position(|(it, _)| is_alike(it)).map(|at| steps.remove(at).1);
            // The dice may have fallen otherwise than the advice took them to.
            return Some(advised.filter(|&it| state.allows(it)).unwrap_or_else(|| aide.learned.choose(state)));
        }
        if is_a_trifle(prompt) {
            return (!asks_always).then(|| aide.learned.choose(state));
        }
        let ordered = self.quarries.get(&unit).and_then(|&foe| aide.pursue(state, foe, self.moved.contains(unit)));
        let only_moves = |offer: &Offer| matches!(offer, Offer::Moves(_) | Offer::One(Action::Done));
        let is_spent = !asks_always && self.moved.contains(unit) && state.offers().iter().all(only_moves);
        let action = ordered.or(done(state).filter(|_| is_spent));
        let action = action.or_else(|| matches!(self.rest, Rest::Idle).then(|| aide.idle(state, decision))?)?;
        if matches!(action, Action::Move { .. }) || state.blow_of(action).is_some() {
            self.moved |= unit;
        }
        Some(action)
    }
}

impl Aide {
    pub fn new(encounter: &Encounter) -> Self {
        let learned = Learned::new(encounter, Policy::embedded());
        Self { learned, matchups: Matchups::new(encounter), paths: Paths::new(encounter) }
    }

    /// The first thing that the deciding unit would do to go for a foe, if it is free to.
    pub fn going_for(&mut self, state: &State, foe: UnitId) -> Option<Action> {
        let decision = state.decision()?;
        let is_a_foe = (state.encounter().foes(decision.unit) & state.all_standing()).contains(foe);
        let action = self.pursue(state, foe, false).filter(|_| is_a_foe)?;
        (action != Action::Done || decision.prompt == Prompt::Declare).then_some(action)
    }

    /// `None` if the user should think again.
    fn pursue(&mut self, state: &State, foe: UnitId, has_moved: bool) -> Option<Action> {
        let Decision { unit, prompt, .. } = state.decision().filter(|it| is_in_turn(it.prompt))?;
        let is_shot = |action| matches!(action, Action::Fire { .. });
        let has_others = offered(state, state.all_standing(), |it| is_blow(state, it) || is_shot(it)).is_some();
        match prompt {
            Prompt::Magic if matches!(state.plan(unit), Some(Plan::Cast(_))) => return None,
            Prompt::Declare | Prompt::Magic => return done(state),
            _ if !state.all_standing().contains(foe) => return done(state).filter(|_| has_moved && !has_others),
            _ => {}
        }
        let (blow, shot) = (offered(state, foe.into(), |it| is_blow(state, it)), offered(state, foe.into(), is_shot));
        let is_in_reach = state.foes_in_reach(unit).contains(foe);
        let may_walk = !has_moved && !is_in_reach && state.offers().contains(&Offer::Moves(Gait::Walk));
        let square = may_walk.then(|| state.approach(Gait::Walk, foe.into(), &mut self.paths)).flatten();
        let would_strike = square.is_some_and(|to| state.reaches_from(unit, to, foe))
            && self.matchups.melee(unit, foe) > self.matchups.ranged(unit, foe);
        let walk = square.map(|to| Action::Move { gait: Gait::Walk, to }).filter(|&it| state.allows(it));
        // In a phased round the blows come after all have moved.
        let waits = is_in_reach && prompt == Prompt::Move || has_moved && !has_others;
        blow.or(shot.filter(|_| !would_strike)).or(walk).or(done(state).filter(|_| waits))
    }

    /// It stays where it is, but strikes a foe in reach and finishes a spell. Only the user spends what a rule asks for.
    fn idle(&mut self, state: &State, Decision { unit, prompt, .. }: Decision) -> Option<Action> {
        let finishes = prompt == Prompt::Magic && matches!(state.plan(unit), Some(Plan::Cast(_)));
        if finishes || !is_in_turn(prompt) && prompt != Prompt::Activate {
            return None;
        }
        let targets = state.foes_in_reach(unit) & state.all_standing();
        let weakest = targets.iter().min_by_key(|&foe| state.hp(foe));
        let blow = offered(state, weakest.into(), |it| is_blow(state, it));
        Some(blow.or(done(state)).unwrap_or_else(|| self.learned.choose(state)))
    }
}

fn done(state: &State) -> Option<Action> {
    state.allows(Action::Done).then_some(Action::Done)
}

/// The first action of a kind that is on offer against any of these.
fn offered(state: &State, foes: UnitSet, is_wanted: impl Fn(Action) -> bool) -> Option<Action> {
    state.offers().iter().find_map(|offer| match *offer {
        Offer::Targets(action, targets) if is_wanted(action) => Some(action.on((targets & foes).first()?)),
        _ => None,
    })
}

fn is_blow(state: &State, action: Action) -> bool {
    match (action, state.decision()) {
        (Action::Strike { kind, .. }, Some(decision)) => state.encounter().is_ordinary(decision.unit, kind),
        _ => matches!(action, Action::Beleaguer(_)),
    }
}

fn is_in_turn(prompt: Prompt) -> bool {
    matches!(prompt, Prompt::Declare | Prompt::Move | Prompt::Magic | Prompt::Melee | Prompt::Turn)
}

/// A reaction that uses up nothing beyond the round. A parry may cost a shield, and a rule of data anything.
fn is_a_trifle(prompt: Prompt) -> bool {
    use Prompt::*;
    matches!(
        prompt,
        PartingBlow(_)
            | Attack(_)
            | Followed
            | Interrupt(_)
            | Leap(_)
            | Shove(_)
            | Advance(_)
            | GiveGround(_)
            | Halt(..)
            | Follow(_)
            | Slip(_)
    )
}
