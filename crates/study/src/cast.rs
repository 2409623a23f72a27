//! Who plays a trial's games. `learned` first adapts to the trial's own fight, so that its skill with a rule there does
//! not rest on how like other fights that is.
//!
//! What it learns is partly chance. So it adapts several times over, and the trial's intervals are taken across those.

use beleaguer_arena::{AgentSpec, Player};
use beleaguer_learn::{Adaptation, Knowledge};
use beleaguer_policy::Policy;
use beleaguer_runs::{Error, Stop, Threads};
use beleaguer_state::{Encounter, SideId, mix};

use crate::trial::Play;

/// More would each learn too little, and fewer would widen the intervals too much.
pub(crate) const ADAPTATIONS: u64 = 4;
/// The usual work of one adaptation, in choices for each game that is measured.
const WORK_A_GAME: u64 = 100;

/// For the side that is measured, and for the others.
pub(crate) type Cast<'e> = [Player<'e>; 2];

impl Play<'_> {
    pub(crate) fn adapts(&self) -> bool {
        self.adapt > 0 && self.agents.iter().any(|agent| agent.policy().is_some())
    }

    /// One for each adaptation, or else just one.
    pub(crate) fn casts<'e>(
        &self,
        encounter: &'e Encounter,
        side: SideId,
        threads: &Threads,
        stop: &Stop,
    ) -> Result<Vec<Cast<'e>>, Error> {
        if !self.adapts() {
            return Ok(vec![prepared(self.agents, encounter)?]);
        }
        let rehearsal = Rehearsal { play: self, encounter, stop };
        let adapted = threads.share(ADAPTATIONS, |numbers| {
            Vec::from_iter(numbers.map(|number| (number, rehearsal.adapted(side, mix(self.seed, number)))))
        });
        let mut adapted = Vec::from_iter(adapted.into_iter().flatten());
        adapted.sort_by_key(|&(number, _)| number);
        adapted.into_iter().map(|(_, agents)| prepared(&agents?, encounter)).collect()
    }
}

fn prepared<'e>([own, others]: &[AgentSpec; 2], encounter: &'e Encounter) -> Result<Cast<'e>, Error> {
    let player = own.prepare(encounter)?;
    let is_same = own.to_string() == others.to_string();
    Ok([player.clone(), if is_same { player } else { others.prepare(encounter)? }])
}

struct Rehearsal<'a> {
    play: &'a Play<'a>,
    encounter: &'a Encounter,
    stop: &'a Stop,
}

impl Rehearsal<'_> {
    /// Every side that `learned` plays adapts, or the measured one would be flattered.
    fn adapted(&self, side: SideId, seed: u64) -> Result<[AgentSpec; 2], Error> {
        let [own, others] = self.play.agents;
        let sides = Vec::from_iter(self.encounter.sides());
        if let Some(policy) = own.policy().filter(|&policy| others.policy() == Some(policy)) {
            let both = self.adapt(policy, &sides, None, seed)?;
            return Ok([both.clone(), both]);
        }
        let against = |agent: &AgentSpec, sides: &[SideId], rival: &AgentSpec| match agent.policy() {
            Some(policy) => self.adapt(policy, sides, Some(rival), seed),
            None => Ok(agent.clone()),
        };
        let foes = Vec::from_iter(sides.into_iter().filter(|&other| other != side));
        Ok([against(own, &[side], others)?, against(others, &foes, own)?])
    }

    fn adapt(
        &self,
        policy: &Policy,
        sides: &[SideId],
        rival: Option<&AgentSpec>,
        seed: u64,
    ) -> Result<AgentSpec, Error> {
        let Self { play, encounter, stop } = *self;
        let player = rival.map(|rival| rival.quick().prepare(encounter)).transpose()?;
        let make = player.as_ref().map(|player| || player.agent());
        let start = &Knowledge { policy: policy.clone(), ..Knowledge::embedded() };
        let work = WORK_A_GAME * play.games * u64::from(play.adapt);
        let adaptation = Adaptation { encounter, sides, rival: make.as_ref().map(|make| make as _), start, work, seed };
        adaptation.run(&|_| stop.check()).map(AgentSpec::learned)
    }
}
