//! One game of a card that is being fitted. Waiting for the clock, or for a foe to lose patience, is no way to fight.

use beleaguer_agent::{Agent, Observer};
use beleaguer_state::setup::Goal;
use beleaguer_state::{Action, End, KeyedDice, SideId, State, mix};

/// A side that is out to win may let so many rounds on end go by, in which nobody attacks or stands beside a foe,
/// and the sides come no nearer.
const MOST_IDLE_ROUNDS: u16 = 4;

/// The side's score, or `None` if it has stalled or let time run out.
pub(crate) fn play(
    state: &mut State,
    agents: &mut [Box<dyn Agent + '_>],
    side: SideId,
    seed: u64,
    observer: &mut dyn Observer,
) -> Option<f64> {
    let mut dice = KeyedDice::new(seed);
    let must_fight = state.encounter().side(side).goal == Goal::Defeat;
    agents.iter_mut().for_each(|agent| agent.begin(mix(seed, 0)));
    state.roll_dice(&mut dice, &mut ());
    let mut stall = Stall { round: state.round(), last_busy: state.round(), least_gap: u8::MAX };
    while let Some(decision) = state.decision() {
        let action = agents[decision.side.index()].choose(state);
        if must_fight && stall.is_too_long(state, side, action) {
            return None;
        }
        observer.decided(state, decision, action);
        state.act_and_roll(action, dice, u16::MAX);
    }
    state.outcome().filter(|outcome| outcome.end() != End::Time).map(|outcome| outcome.score(side))
}

struct Stall {
    round: u16,
    last_busy: u16,
    /// The nearest that the sides have been since the last attack.
    least_gap: u8,
}

impl Stall {
    fn is_too_long(&mut self, state: &State, side: SideId, action: Action) -> bool {
        if std::mem::replace(&mut self.round, state.round()) < state.round() {
            let (own, foes) = (state.standing(side), state.all_standing() - state.standing(side));
            let gap_of = |unit| state.nearest(unit, foes).map_or(0, |foe| state.distance(unit, foe));
            let gap = own.iter().map(gap_of).min().unwrap_or(0);
            if gap < self.least_gap || gap <= 1 {
                (self.least_gap, self.last_busy) = (gap, self.round - 1);
            }
        }
        if self.last_busy < self.round && (matches!(action, Action::Use { .. }) || state.blow_of(action).is_some()) {
            (self.least_gap, self.last_busy) = (u8::MAX, self.round);
        }
        self.round > self.last_busy + MOST_IDLE_ROUNDS + 1
    }
}

#[cfg(test)]
mod tests {
    use beleaguer_cards::{Card, Follower};
    use beleaguer_scenario::Scenario;

    use super::*;

    /// The second side's score and the last round, if it follows one rule against a foe that waits until round 20.
    fn against_a_patient_foe(rule: &str, goal: &str) -> (Option<f64>, u16) {
        let text = format!(
            "rules = 'bx'\nmax_rounds = 60\nmap = 'a{}b'\n[[side]]\nunit = [{{ like = 'kobold', at = 'a', missiles = [] }}]\n\
             [[side]]\ngoal = '{goal}'\nunit = [{{ like = 'bugbear', hp = 60, at = 'b', speed = 20 }}]",
            ".".repeat(40)
        );
        let scenario = Scenario::parse(&text, "field").unwrap();
        let follower = |rule: &str| {
            let card: Card = format!("format = 1\n[[creature]]\nname = '*'\nrule = [{rule}]").parse().unwrap();
            Box::new(Follower::new(scenario.encounter(), &card)) as Box<dyn Agent>
        };
        let mut agents = ["{ do = 'hold', if = [{ see = 'round', at_most = 20 }] }", rule].map(follower);
        let mut state = State::new(scenario.encounter());
        (play(&mut state, &mut agents, SideId::SECOND, 1, &mut ()), state.round())
    }

    #[test]
    fn outwaiting_a_foe_is_no_win_but_a_long_march_is() {
        assert_eq!(against_a_patient_foe("{ do = 'hold' }", "defeat"), (None, 7));
        assert_eq!(against_a_patient_foe("{ do = 'hold' }", "survive").0, Some(1.0));
        let (score, rounds) = against_a_patient_foe("", "defeat");
        assert!(score == Some(1.0) && rounds > 7, "{score:?} in {rounds}");
    }
}
