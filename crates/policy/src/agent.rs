//! The agent: it lists a decision's options, describes each, and takes the one that scores best.

use arrayvec::ArrayVec;
use beleaguer_agent::Agent;
use beleaguer_eval::internals::Lanes;
use beleaguer_eval::tables::{Armies, Walks};
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, Encounter, Prompt, Squares, State};

use crate::deeds::{Deed, DeedFact};
use crate::inputs::{HERE, Input, Inputs, THERE, soften};
use crate::network::{Doubt, Scoring, fed};
use crate::options::{Lister, MOST_OPTIONS, Options};
use crate::policy::{KINDS, Policy, kind_of};
use crate::scene::{Foes, Scene};
use crate::tables::Tables;

/// It takes `greedy`'s choice unseen unless it expects to better that by so many stakes, by the kind of decision.
const WORTH_A_LOOK: [f32; KINDS.len()] = [0.035, 0.035, 0.04, 0.035];
/// Those figures are scaled by this, which keeps it within three times `greedy`'s time.
const THRIFT: f32 = 0.68;
/// The share of that which a hunch must reach, for the unit's square to be looked at.
const WORTH_A_GLANCE: f32 = 0.8;

/// A decision's options, with their scores.
#[derive(Clone, Debug, Default)]
pub struct Opinion {
    /// Which of the policy's networks scored them.
    pub kind: usize,
    /// What a score of 1 is, in shares of a side's strength.
    pub stake: f32,
    /// The first is `greedy`'s choice.
    pub options: ArrayVec<(Action, f32), MOST_OPTIONS>,
}

impl Opinion {
    /// The place of the option that scores best.
    #[inline]
    pub fn best(&self) -> usize {
        (1..self.options.len()).fold(0, |best, at| if self.options[at].1 > self.options[best].1 { at } else { best })
    }
}

/// Takes the option that a [`Policy`] scores best. It is deterministic, and allocates nothing as it plays.
#[derive(Clone, Debug)]
pub struct Learned {
    policy: Policy,
    thrift: f32,
    greedy: Greedy,
    tables: Tables,
    armies: Armies,
    walks: Walks,
    foes: Foes,
    destinations: Squares,
    options: Options,
    inputs: Inputs,
    opinion: Opinion,
}

impl Learned {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter, policy: Policy) -> Self {
        Self {
            policy,
            thrift: THRIFT,
            greedy: Greedy::new(encounter),
            tables: Tables::new(encounter),
            armies: Armies::default(),
            walks: Walks::new(encounter.map()),
            foes: Foes::new(),
            destinations: Squares::new(encounter),
            options: Options::default(),
            inputs: Inputs::new(),
            opinion: Opinion::default(),
        }
    }

    /// The same agent with another policy. That is quicker than making one.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The same agent, which looks at its options less often. A long training gains more by the speed than it loses.
    #[doc(hidden)]
    pub fn hurried(self) -> Self {
        Self { thrift: 1.0, ..self }
    }

    /// The heuristic whose choice it starts from.
    pub fn greedy(&mut self) -> &mut Greedy {
        &mut self.greedy
    }

    /// Scores all of a decision's options, however plain the choice. For training, it visits the inputs that they
    /// share, and then those of each.
    #[doc(hidden)]
    pub fn consider(&mut self, state: &State, visit: &mut dyn FnMut(&[Input])) -> &Opinion {
        self.think(state, false, visit);
        &self.opinion
    }

    /// Leaves `greedy`'s choice as the only option, if it is `in_haste` and expects to gain little on that.
    fn think(&mut self, state: &State, in_haste: bool, visit: &mut dyn FnMut(&[Input])) {
        let habit = self.greedy.choose(state);
        let Self { tables, inputs, opinion, .. } = self;
        opinion.options.clear();
        opinion.options.push((habit, 0.0));
        let Some(decision) = state.decision().filter(|it| it.prompt != Prompt::Activate) else { return };
        let armies = self.armies.of(state, &tables.matchups, tables.around.prudent, decision.side);
        let scene = Scene::new(state, tables, armies, decision);
        opinion.kind = kind_of(decision.prompt);
        opinion.stake = scene.stake;
        let matrix = self.policy.matrices()[opinion.kind].as_slice().expect("weights lie row by row");

        let least_gain = if in_haste { WORTH_A_LOOK[opinion.kind] * self.thrift } else { f32::MIN };
        inputs.clear();
        scene.context(habit, inputs);
        let (hunch, context) = (Doubt::hunch(matrix, inputs.iter()), inputs.as_slice().len());
        if hunch.gain <= WORTH_A_GLANCE * least_gain {
            return;
        }

        scene.list_foes(&mut self.walks, &mut self.foes);
        let (foes, walks) = (&self.foes[..], &self.walks);
        if scene.is_unfamiliar(foes) {
            return;
        }
        let front = scene.front(foes, walks);
        let here = scene.square(scene.me.at, foes, front, walks);
        inputs.put_all(HERE, here);
        if hunch.with_square(matrix, inputs.iter().skip(context)).gain <= least_gain {
            return;
        }
        visit(inputs.as_slice());
        let shared = fed(Lanes::default(), matrix, inputs.iter());

        let (destinations, options) = (&mut self.destinations, &mut self.options);
        Lister { scene: &scene, foes, walks, destinations, options }.list(&mut self.greedy, habit);
        let per_stake = 1.0 / scene.stake;
        opinion.options.clear();
        self.greedy.price(state, options.all(), &mut |action, gain| opinion.options.push((action, gain * per_stake)));
        let habit_gain = opinion.options[0].1;
        let habit_square = if let Action::Move { to, .. } = habit { to } else { scene.me.at };
        let best_gain = opinion.options.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        for (place, (action, gain)) in opinion.options.iter_mut().enumerate() {
            inputs.clear();
            let mut deed = Deed { scene: &scene, inputs };
            let to = deed.describe(*action);
            deed.put(DeedFact::Habit, f32::from(place == 0));
            deed.put(DeedFact::Gain, soften(*gain));
            deed.put(DeedFact::GainOverHabit, 0.125 * soften(16.0 * (*gain - habit_gain)));
            deed.put(DeedFact::IsBestGain, f32::from(*gain == best_gain && best_gain > 0.0));
            deed.put(DeedFact::FromHabit, soften(0.2 * f32::from(to.unwrap_or(scene.me.at).distance(habit_square))));
            if let Some(there) = to.map(|to| scene.square(to, foes, front, walks)) {
                inputs.put_all(THERE, std::array::from_fn(|fact| there[fact] - here[fact]));
            }
            visit(inputs.as_slice());
            *gain = Scoring::new(matrix, fed(shared, matrix, inputs.iter())).score;
        }
    }
}

impl Agent for Learned {
    fn choose(&mut self, state: &State) -> Action {
        self.think(state, true, &mut |_| ());
        self.opinion.options[self.opinion.best()].0
    }
}
