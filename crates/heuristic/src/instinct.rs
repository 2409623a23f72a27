use beleaguer_agent::Agent;
use beleaguer_state::setup::{Goal, Temperament, Use};
use beleaguer_state::{Action, Blow, Decision, Encounter, Maneuver, Plan, Prompt, State, Style, UnitId, UnitSet};

use crate::chooser::Chooser;
use crate::reflex::Pace;
use beleaguer_eval::tables::{Shape, Shapes};

/// A foe that is hit less often than this is hard to hit.
const HARD_TO_HIT: f32 = 0.36;
/// A foe that is hit this often is open to a declared attack.
const EASY_TO_HIT: f32 = 0.55;

/// Declares by its creatures' habits: packs beleaguer, the timid dodge and flee, harriers take turns to dodge,
/// the outnumbered fight cautiously, and those that outnumber a hard-to-hit foe press.
///
/// Where to stand, whom to strike, where to aim a spell and how to react are no matter of habit,
/// and it judges those as [`Greedy`](crate::Greedy) does.
#[derive(Clone, Debug)]
pub struct Instinct(Chooser);

impl Instinct {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        Self(Chooser::new(encounter))
    }

    fn declare(&mut self, state: &State, decision: Decision) -> Action {
        // Spells, recovering a weapon and making for the exit come before any habit.
        let urgent = [Maneuver::Cast, Maneuver::SwitchWeapon, Maneuver::RetrieveWeapon];
        let escapes = state.encounter().side(decision.side).goal == Goal::Escape;
        if escapes || urgent.iter().any(|&maneuver| decision.offered.contains(maneuver)) {
            let best = self.0.best(state, Pace::Careful);
            if escapes || urgent.iter().any(|&maneuver| best.maneuvers().contains(maneuver)) {
                return best;
            }
        }
        let Some(sight) = Sight::new(state, decision) else { return Action::Done };
        let shoots = !sight.engaged && self.0.prefers_to_shoot(state, decision.unit, sight.foe);
        let habits = sight.habits(self.0.shapes()).into_iter().flatten().filter(|_| !shoots);
        let offered =
            |habit: &Action| habit.maneuvers().iter().all(|it| decision.offered.contains(it)) && state.allows(*habit);
        habits.into_iter().find(offered).unwrap_or(Action::Done)
    }
}

impl Agent for Instinct {
    fn choose(&mut self, state: &State) -> Action {
        match state.decision() {
            Some(decision) if decision.prompt == Prompt::Declare => self.declare(state, decision),
            _ => self.0.best(state, Pace::Careful),
        }
    }
}

/// What a creature notices as it declares.
struct Sight<'a, 'e> {
    state: &'a State<'e>,
    unit: UnitId,
    /// The weakest foe in reach, or else the nearest.
    foe: UnitId,
    engaged: bool,
    engagers: UnitSet,
    allies: usize,
    foes: usize,
}

impl<'a, 'e> Sight<'a, 'e> {
    fn new(state: &'a State<'e>, Decision { unit, side, .. }: Decision) -> Option<Self> {
        let foes = state.encounter().foes(unit) & state.all_standing();
        let foe = foes.iter().min_by_key(|&foe| (state.distance(unit, foe).max(state.reach(unit)), state.hp(foe)))?;
        let engagers = state.engagers(unit);
        Some(Self {
            state,
            unit,
            foe,
            engaged: !engagers.is_empty(),
            engagers,
            allies: state.standing(side).len(),
            foes: foes.len(),
        })
    }

    /// What it would like to declare, first choice first.
    fn habits(&self, shapes: &Shapes) -> [Option<Action>; 9] {
        use Temperament::*;
        let (state, unit, foe) = (self.state, self.unit, self.foe);
        let temperament = state.encounter().creature(unit).temperament;
        let first = |test: fn(Shape) -> bool| shapes.those(unit, test).iter().next();
        let plan = |test| first(test).map(|maneuver| Action::plan(Plan::Ability(maneuver)));
        let stance = |test| first(test).map(|maneuver| Action::Declare { stance: Some(maneuver), plan: None });
        let wounded = state.hp(unit) * 3 <= state.max_hp(unit);
        let hit = state.forecast(Blow::new(unit, 0, foe, Style::Plain), 0).hit;
        let crowd = state.foes_in_reach(foe).len();
        let weakest_beside = || state.foes_in_reach(foe).iter().min_by_key(|&it| state.hp(it)) == Some(unit);
        let threatened =
            self.engagers.contains(foe) && self.allies > 1 && (crowd == 1 || crowd > 2 && weakest_beside());
        let swarms = temperament == Pack || self.allies >= 2 * self.foes && hit < HARD_TO_HIT;
        let beset = self.engagers.len() >= 3 && self.allies > 1;
        let charged = state.distance(unit, foe) as u16 > state.encounter().charge_squares() && self.foe_comes_first();
        let blows = state.routine(unit).count();
        let is_hard_pressed =
            temperament != Fierce && self.engagers.len() >= 2 && self.foes > self.allies && hit > EASY_TO_HIT;
        let has_the_numbers = self.allies > self.foes && hit < HARD_TO_HIT;
        [
            (temperament == Timid && wounded && self.allies > 1).then_some(Action::plan(Plan::Retreat)),
            (matches!(temperament, Timid | Harrier) && threatened).then_some(Action::plan(Plan::Dodge(foe))),
            plan(|it| it.usage == Use::Declared && it.bars_melee && it.changes_guard).filter(|_| beset && wounded),
            plan(|it| it.usage == Use::Declared && it.meets_steps).filter(|_| charged),
            swarms.then_some(Action::Rally(foe)),
            plan(|it| it.usage.is_attack()).filter(|_| hit >= EASY_TO_HIT && blows == 1 && state.hp(foe) >= 12),
            (wounded && blows > 2 && self.engaged).then_some(Action::plan(Plan::Parry(1))),
            stance(|it| it.usage == Use::Stance && it.is_defensive())
                .filter(|_| temperament == Wary || is_hard_pressed),
            stance(|it| it.usage == Use::Stance && it.is_reckless())
                .filter(|_| temperament == Fierce || has_the_numbers),
        ]
    }

    fn foe_comes_first(&self) -> bool {
        let (state, encounter) = (self.state, self.state.encounter());
        let place =
            |unit| state.order().and_then(|order| order.iter().position(|&side| side == encounter.side_of(unit)));
        let range = state.speed(self.foe) + u16::from(state.reach(self.foe));
        place(self.foe) < place(self.unit) && u16::from(state.distance(self.unit, self.foe)) <= range
    }
}
