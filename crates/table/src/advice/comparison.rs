//! The few options of a fight that is too large to solve: found, thinned out, and scored.

use beleaguer_agent::Agent;
use beleaguer_eval::Formula;
use beleaguer_state::{Action, Prompt, State, mix};

use super::adviser::Adviser;
use super::playouts::{ENOUGH_HEATS, Heats, Trial};
use super::survey::Survey;
use super::{OPTIONS, TRIFLE, Weighed};
use beleaguer_mcts::internals::{Strategy, is_own_turn};
use beleaguer_stats::Estimate;

/// The shares of what is left of the budget: for finding openings, thinning strategies out, and scoring the rest.
const FINDING: f64 = 0.15;
const THINNING: f64 = 0.35;
const SCORING: f64 = 0.8;
/// In a larger side, one unit's choice matters too little to be told from another.
const MOST_UNITS_FOR_OPENINGS: usize = 3;
/// A strategy must change a choice for this share of the side's units, and one at least, to be worth naming.
const DISTINCT_SHARE: f64 = 0.3;

impl Adviser<'_, '_> {
    /// Best first. Other dice choose the options than score them, so that the winner's score is not its luck.
    pub(super) fn compare(&mut self, state: &State, survey: &Survey) -> Vec<Weighed> {
        let (side, seed) = (self.request.side, self.request.seed);
        let is_planned = self.request.whole_side && state.decision().is_some_and(|it| is_own_turn(it.prompt));
        // Who goes first seldom matters.
        let picks_a_unit = state.decision().is_some_and(|it| it.prompt == Prompt::Activate);
        let has_openings = !is_planned || (state.standing(side).len() <= MOST_UNITS_FOR_OPENINGS && !picks_a_unit);
        let natural = self.strategist.natural(state);
        let openings = if has_openings { self.openings(state, natural, survey) } else { vec![natural] };
        let mut strategies = Vec::from_iter(openings.into_iter().map(Strategy::Opening));
        if is_planned {
            strategies.extend(survey.strategies(state, side));
        }
        let first_action = |&strategy: &Strategy| match strategy {
            Strategy::Opening(action) => (strategy, action),
            _ => (strategy, self.strategist.overrule(strategy, state, natural)),
        };
        let mut options: Vec<_> = strategies.iter().map(first_action).collect();

        let formula = Formula::new(state.encounter());
        let trial = Trial {
            start: state,
            side,
            survey,
            strategist: &self.strategist,
            formula: &formula,
            threads: &self.threads,
        };
        if is_planned {
            let thinning = self.allowance.take(THINNING);
            let affordable = trial.affordable_rounds(thinning) / f64::from(survey.length) / ENOUGH_HEATS;
            strategies.truncate(OPTIONS.max(affordable as usize));
            options.truncate(strategies.len());
            options = finalists(&options, &trial.run(&strategies, mix(seed, 1), thinning), state.standing(side).len());
            strategies = options.iter().map(|&(strategy, _)| strategy).collect();
        }
        let heats = trial.run(&strategies, mix(seed, 2), self.allowance.take(SCORING));

        let order = ranked(&heats, options.len());
        let weighed = |&at: &usize| {
            let (strategy, action) = options[at];
            let unplayed = f64::from(formula.scores(state)[side.index()]);
            let is_played = heats.len() > 0;
            Weighed {
                action,
                strategy,
                is_for_the_side: !has_openings || !matches!(strategy, Strategy::Opening(_)),
                worth: if is_played { heats.worth(at) } else { Estimate { value: unplayed, interval: [0.0, 1.0] } },
                behind: heats.gap(order[0], at),
                wins: if is_played { heats.mean(at, |it| it.score) } else { unplayed },
                deaths: heats.are_whole().then(|| heats.mean(at, |it| it.deaths)),
            }
        };
        order.iter().map(weighed).collect()
    }

    /// The natural action, and then the search's favourites, no two alike.
    fn openings(&mut self, state: &State, natural: Action, survey: &Survey) -> Vec<Action> {
        let threads = self.threads.count();
        let simulations = self.allowance.take(FINDING).simulations(survey.round);
        let mut search = self.search(state, simulations, threads);
        search.choose(state);
        let mut openings = vec![natural];
        for action in search.ranking().map(|action| self.strategist.in_character(state, action)) {
            if openings.len() < OPTIONS && !openings.iter().any(|&other| is_alike(state, action, other)) {
                openings.push(action);
            }
        }
        openings
    }
}

/// Two moves are alike if they end on one square, or side by side and away from all foes.
fn is_alike(state: &State, one: Action, other: Action) -> bool {
    let (Action::Move { to: here, .. }, Action::Move { to: there, .. }, Some(decision)) =
        (one, other, state.decision())
    else {
        return one == other;
    };
    let reached = |at| state.foes_in_reach_from(decision.unit, at);
    here == there || here.distance(there) == 1 && reached(here).is_empty() && reached(there).is_empty()
}

/// Places, best first. The first option is the natural one, and neither a few playouts nor a trifle overturns it.
fn ranked(heats: &Heats, options: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..options);
    order.sort_by(|&one, &other| heats.mean(other, |it| it.worth).total_cmp(&heats.mean(one, |it| it.worth)));
    let lead = heats.gap(order[0], 0);
    if lead.interval[0] <= 0.0 && ((heats.len() as f64) < 2.0 * ENOUGH_HEATS || lead.value < TRIFLE) {
        order.sort_by_key(|&at| at != 0);
    }
    order
}

/// The natural option, the best few that really differ from it and from each other, and the worst that might tempt.
fn finalists(options: &[(Strategy, Action)], heats: &Heats, units: usize) -> Vec<(Strategy, Action)> {
    let is_opening = |at: usize| matches!(options[at].0, Strategy::Opening(_));
    let departs = |&at: &usize| {
        let enough = (DISTINCT_SHARE * units as f64).max(0.9);
        let is_one_deed = matches!(options[at].0, Strategy::Never(_));
        heats.len() == 0
            || is_opening(at)
            || heats.mean(at, |it| it.departures) >= if is_one_deed { 0.9 } else { enough }
    };
    let are_twins = |one: usize, other: usize| {
        let starts_alike = options[one].1 == options[other].1 && options[one].1 != options[0].1;
        let plays_alike = heats.len() > 0 && heats.is_level(one, other);
        (is_opening(one) != is_opening(other) && starts_alike)
            || (plays_alike && !(is_opening(one) && is_opening(other)))
    };
    let mut distinct = vec![0];
    for at in ranked(heats, options.len()).into_iter().filter(|&at| at != 0).filter(departs) {
        if !distinct.iter().any(|&other| are_twins(at, other)) {
            distinct.push(at);
        }
    }
    let might_tempt = |&at: &usize| !matches!(options[at].0, Strategy::Always(_) | Strategy::FallBack);
    let worst = distinct.iter().copied().skip(OPTIONS - 1).rfind(might_tempt);
    distinct.truncate(OPTIONS - usize::from(worst.is_some()));
    distinct.into_iter().chain(worst).map(|at| options[at]).collect()
}
