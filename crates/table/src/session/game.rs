//! Playing: the dice, the opponent, and what the user has ordered.

use beleaguer_state::{Action, KeyedDice, Purpose, Roller, State, Step, mix};
use serde_json::Value;

use super::opponent::Opponents;
use super::standing::Standing;
use super::{Moment, Session, menu};

/// A seed that the table makes leaves out so many bits, so that files and pages keep it whole.
pub(super) const SPARE_BITS: u32 = 11;

impl<'e> Session<'e> {
    pub(super) fn seat(&mut self, opponents: Opponents) -> Result<(), String> {
        let encounter = self.scenario.encounter();
        let player = opponents.playing().prepare(encounter).map_err(|cause| cause.to_string())?;
        self.agents = encounter.sides().map(|_| player.agent()).collect();
        self.agents.iter_mut().for_each(|agent| agent.begin(mix(self.present.seed, self.serial)));
        self.opponents = opponents;
        Ok(())
    }

    pub(super) fn restart(&mut self, seed: u64) {
        let encounter = self.scenario.encounter();
        let state = self.chronicle.start(encounter);
        let now = state.now().or(encounter.now().cloned());
        self.present = Moment { state, now, seed, standing: Standing::default(), frames: Vec::new(), ..self.present };
        self.file_frames();
    }

    pub(super) fn roll_hit_points(&mut self) {
        while let Some(roll) = self.present.state.roll().filter(|it| it.purpose() == Purpose::HitPoints) {
            KeyedDice::new(self.present.seed).roll(&roll).into_iter().for_each(|value| self.take(Step::Roll(value)));
        }
    }

    fn take(&mut self, step: Step) {
        let Moment { state, now, .. } = &mut self.present;
        self.chronicle.take(state, step);
        now.iter_mut().for_each(|now| now.steps.push(step));
        *now = state.now().or(now.take());
        self.file_frames();
    }

    /// To the next decision that the user must make.
    pub(super) fn play_on(&mut self) -> Result<(), String> {
        let mut play = || {
            while let Some(step) = self.next_step()? {
                self.take(step);
            }
            Ok(())
        };
        let played = play();
        self.activity.set(None);
        played
    }

    /// The dice are keyed, so undoing a choice does not buy another roll.
    fn next_step(&mut self) -> Result<Option<Step>, String> {
        let Moment { state, side, seed, standing, .. } = &mut self.present;
        let Some(decision) = state.decision() else {
            return Ok(state.roll().and_then(|roll| KeyedDice::new(*seed).roll(&roll)).map(Step::Roll));
        };
        if decision.side == *side {
            return Ok(standing.answer(state, &mut self.aide, self.asks_always).map(Step::Act));
        }
        let (name, unit) = (self.opponents.playing().name(), &state.encounter().creature(decision.unit).name);
        self.activity.set(Some(format!("Round {}: {name} is choosing for {unit}", state.round())));
        let agent = &mut self.agents[decision.side.index()];
        let action = agent.choose(state);
        if let Some(fault) = agent.fault().map(String::from) {
            agent.begin(*seed);
            return Err(format!("{name} failed: {fault}"));
        }
        Ok(Some(Step::Act(action)))
    }

    /// Where the user is asked who goes next, the first unit is taken to. This gives that choice, and what follows it.
    pub(super) fn ahead(&self) -> Option<(Action, State<'e>)> {
        let state = &self.present.state;
        let next = menu::ready(state).first().filter(|_| !self.asks_always)?;
        let mut ahead = state.clone();
        ahead.act_unchecked(Action::Activate(next), &mut ());
        let is_its_turn = ahead.decision().is_some_and(|it| it.unit == next) && menu::ready(&ahead).is_empty();
        is_its_turn.then_some((Action::Activate(next), ahead))
    }

    fn catch_up(&mut self) -> Result<(), String> {
        if self.present.is_at_table || self.present.state.decision().is_none() {
            return Err("there is no choice to make".into());
        }
        self.ahead().into_iter().for_each(|(activation, _)| self.take(Step::Act(activation)));
        Ok(())
    }

    pub(super) fn act(&mut self, id: u32) -> Result<(), String> {
        if self.present.is_at_table || self.present.state.action_with_id(id).is_none() {
            self.catch_up()?;
        }
        let Moment { state, standing, .. } = &mut self.present;
        let action = state.action_with_id(id).ok_or("that action is not on offer")?;
        if !self.asks_always {
            standing.note(state, action);
        }
        self.take(Step::Act(action));
        self.play_on()
    }

    pub(super) fn attack(&mut self, foe: usize) -> Result<(), String> {
        let foe = self.unit_numbered(foe)?;
        self.catch_up()?;
        let Moment { state, standing, .. } = &mut self.present;
        self.aide.going_for(state, foe).ok_or("that foe cannot be gone for now")?;
        standing.attack(state, foe);
        self.play_on()
    }

    pub(super) fn end_turn(&mut self) -> Result<(), String> {
        self.catch_up()?;
        self.present.standing.end_turn(&self.present.state);
        self.play_on()
    }

    pub(super) fn preview(&self, id: u32) -> Result<Value, String> {
        let ahead = self.ahead().map(|(_, state)| state);
        let state = ahead.as_ref().unwrap_or(&self.present.state);
        Ok(menu::preview(state, state.action_with_id(id).ok_or("that action is not on offer")?))
    }

    pub(super) fn play(&mut self, side: usize, agent: &str, skill: f64, restart: bool) -> Result<(), String> {
        self.present.side = self.side_numbered(side)?;
        self.present.is_at_table = false;
        self.seat(self.opponents.with(agent, skill)?)?;
        if restart {
            self.restart(mix(self.present.seed, self.serial) >> SPARE_BITS);
        }
        self.play_on()
    }
}
