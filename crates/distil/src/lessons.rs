//! What the search makes of a card's own positions.

use beleaguer_agent::{Agent, Observer};
use beleaguer_cards::{Card, Follower, Rule, Test};
use beleaguer_mcts::{Budget, Mcts};
use beleaguer_state::{Action, Decision, Prompt, SideId, State};
use rayon::prelude::*;

use crate::sparring::Sparring;
use crate::vocabulary::Vocabulary;

/// The games from which positions are taken, and the positions that are, at the usual effort.
const GAMES: f64 = 40.0;
const POSITIONS: f64 = 200.0;
/// A decision's simulations are shared as if among so many actions.
const ACTIONS: u32 = 100;
/// A test must add this share to a rule's gain to be worth its words.
const PRICE_OF_A_TEST: f32 = 0.15;

/// A rule to be added to a card.
pub(crate) struct Suggestion {
    pub kind: usize,
    pub rule: Rule,
    /// Before the kind's other rules, or else after them.
    pub comes_first: bool,
}

/// Keeps the positions in which one side decides.
struct Collector<'e>(SideId, State<'e>, Vec<State<'e>>);

impl Observer for Collector<'_> {
    fn decided(&mut self, state: &State, decision: Decision, _: Action) {
        if decision.side == self.0 && decision.prompt != Prompt::Activate {
            self.1.copy_from(state);
            self.2.push(self.1.clone());
        }
    }
}

/// The rules that would have gained the most in the card's games, best first. Each deed comes with its best test.
pub(crate) fn suggestions(
    sparring: &mut Sparring,
    card: &Card,
    vocabulary: &Vocabulary,
    simulations: u32,
) -> Vec<Suggestion> {
    let (encounter, games) = (sparring.encounter, Vec::from_iter(sparring.fresh_games(GAMES)));
    let mut collector = Collector(sparring.side, State::new(encounter), Vec::new());
    sparring.play(card, &games, &mut collector);
    let wanted = ((POSITIONS * sparring.scale) as usize).max(20);
    let positions: Vec<_> = collector.2.iter().step_by(collector.2.len().div_ceil(wanted).max(1)).collect();

    let mut scored = Vec::new();
    for (which, kind) in vocabulary.kinds.iter().enumerate() {
        let is_own = |state: &&State| state.decision().is_some_and(|it| kind.units.contains(it.unit));
        let positions: Vec<_> = positions.iter().copied().filter(is_own).collect();
        let ends: &[bool] =
            if card.creatures[which].rules.len() > kind.habits.len() { &[true, false] } else { &[true] };
        let trials: Vec<_> = kind.deeds.iter().flat_map(|rule| ends.iter().map(move |&first| (rule, first))).collect();
        let with = |&(rule, comes_first): &(&Rule, bool)| {
            let mut card = card.clone();
            let rules = &mut card.creatures[which].rules;
            rules.insert(if comes_first { kind.habits.len() } else { rules.len() }, rule.clone());
            choices(&mut Follower::new(encounter, &card), &positions)
        };
        let (usual, tried) =
            (choices(&mut Follower::new(encounter, card), &positions), Vec::from_iter(trials.iter().map(with)));
        let lesson = |search: &mut Mcts, at: usize| {
            search.begin(games[0] ^ (at as u64) << 32);
            gains(search, positions[at], usual[at], tried.iter().map(|choices| choices[at]), simulations)
        };
        let gains: Vec<_> =
            (0..positions.len()).into_par_iter().map_init(|| Mcts::new(encounter, Budget::default()), lesson).collect();
        let holds = |test: &Test| {
            Vec::from_iter(positions.iter().map(|it| test.see.seen(it).is_some_and(|seen| test.admits(seen))))
        };
        let truths: Vec<_> = kind.tests.iter().map(|test| (*test, holds(test))).collect();
        for (at, &(rule, comes_first)) in trials.iter().enumerate() {
            let (gain, test) = best_test(&Vec::from_iter(gains.iter().map(|gains| gains[at])), &truths);
            let mut rule = rule.clone();
            rule.tests.extend(test);
            scored.extend((gain > 0.0).then_some((gain, Suggestion { kind: which, rule, comes_first })));
        }
    }
    diverse(scored)
}

fn choices(follower: &mut Follower, positions: &[&State]) -> Vec<Action> {
    positions.iter().map(|state| follower.choose(state)).collect()
}

/// What each action gains over the usual one. Many are alike, and each is weighed once.
fn gains(
    search: &mut Mcts<'_>,
    state: &State,
    usual: Action,
    tried: impl Iterator<Item = Action>,
    simulations: u32,
) -> Vec<f32> {
    let mut known = Vec::new();
    let mut worth = |action| match known.iter().find(|&&(weighed, _)| weighed == action) {
        Some(&(_, worth)) => worth,
        None => {
            let worth = search.weigh(state, action, simulations.div_ceil(ACTIONS));
            known.push((action, worth));
            worth
        }
    };
    tried.map(|action| if action == usual { 0.0 } else { worth(action) - worth(usual) }).collect()
}

/// The test, if any, under which these gains in each position add up to the most.
fn best_test(gains: &[f32], truths: &[(Test, Vec<bool>)]) -> (f32, Option<Test>) {
    let under =
        |holds: &[bool]| gains.iter().zip(holds).filter(|(_, holds)| **holds).map(|(gain, _)| gain).sum::<f32>();
    let tested = truths.iter().map(|(test, holds)| (under(holds) * (1.0 - PRICE_OF_A_TEST), Some(*test)));
    tested.fold((gains.iter().sum(), None), |best, other| if other.0 > best.0 { other } else { best })
}

/// By gain, but with a deed's second target behind other deeds' first.
fn diverse(mut scored: Vec<(f32, Suggestion)>) -> Vec<Suggestion> {
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    for at in 0..scored.len() {
        let gist = |it: &Suggestion| (it.kind, it.rule.deed.clone(), it.rule.power.clone());
        let earlier = scored[..at].iter().filter(|(_, other)| gist(other) == gist(&scored[at].1)).count();
        scored[at].0 /= 1.0 + earlier as f32;
    }
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.into_iter().map(|(_, suggestion)| suggestion).collect()
}
