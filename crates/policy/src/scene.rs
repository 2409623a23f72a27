//! One decision as its unit sees it: what a hit point is worth, and what the nearest foes threaten and offer.

use arrayvec::ArrayVec;
use beleaguer_eval::tables::{Army, RESERVE_ROUNDS, Walk, Walks, nearest_few};
use beleaguer_state::{Crossing, Decision, Footprint, Plan, Prompt, Square, State, UnitId, UnitSet};

use crate::tables::Tables;

/// The foes that are looked at one by one.
pub(crate) const MOST_FOES: usize = 10;

/// No foe in training is farther off than so many squares, by the ground.
const FARTHEST: u8 = 30;
/// After so many rounds, sides that are not in melee are taken to be waiting for each other.
const PATIENT_ROUNDS: u16 = 10;
/// No rollout of training goes past this round.
const LAST_ROUND: u16 = 24;

pub(crate) type Foes = ArrayVec<Foe, MOST_FOES>;

/// A standing foe. Amounts are in [stakes](Scene::stake).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub unit: UnitId,
    pub at: Footprint,
    pub walk: Option<Walk>,
    /// How far it has to go to the deciding unit.
    pub steps: u8,
    /// Its reach after a move, and the range of its missiles. They are 0 if it cannot act.
    pub range: u8,
    pub shot_range: u8,
    /// What a round of its blows, and of its shots, would cost the deciding unit; and what those of that unit would gain.
    pub blows: f32,
    pub shots: f32,
    pub struck: f32,
    pub shot: f32,
    /// What a point on the attack roll adds to `struck`.
    pub per_point: f32,
    /// The deciding unit's allies that have it in reach, and those that it could get at.
    pub beset: f32,
    pub choices: f32,
    /// It may still strike in this round.
    pub is_due: bool,
}

pub(crate) struct Scene<'a, 'e> {
    pub state: &'a State<'e>,
    pub tables: &'a Tables,
    pub decision: Decision,
    pub unit: UnitId,
    pub me: Footprint,
    /// Those that are standing, without the deciding unit.
    pub allies: UnitSet,
    pub foes: UnitSet,
    pub ours: Army,
    pub theirs: Army,
    /// About what a round means to the unit: the worth of its blows and of a foe's on it, in shares of a side's strength.
    /// Amounts are given in stakes, so that a rat's choice looks like a dragon's.
    pub stake: f32,
    /// The worth of a point of endurance and of offence, in stakes: the allies', and then the foes'.
    rates: [(f32, f32); 2],
    /// What one of the unit's own hit points is worth.
    pub own_price: f32,
    /// Its blows, and its shots, are still to come this round.
    pub strikes: bool,
    pub shot_range: u8,
    pub shoots: bool,
}

impl<'a, 'e> Scene<'a, 'e> {
    #[inline(always)]
    pub fn new(state: &'a State<'e>, tables: &'a Tables, [ours, theirs]: [Army; 2], decision: Decision) -> Self {
        let unit = decision.unit;
        let shot_range = range_of_shots(state, tables, unit);
        let mut scene = Self {
            state,
            tables,
            decision,
            unit,
            me: state.footprint(unit),
            allies: state.standing(decision.side) - unit,
            foes: state.encounter().foes(unit) & state.all_standing(),
            ours,
            theirs,
            stake: 1.0,
            rates: [ours.rates(1.0), theirs.rates(1.0)],
            own_price: 0.0,
            strikes: decision.prompt == Prompt::Declare
                || state.may_strike(unit) && state.blows_left(unit).next().is_some(),
            shot_range,
            shoots: shot_range > 0 && state.is_fresh(unit),
        };
        let dealt = (scene.offence(unit) * 2.0 * scene.rates[1].0).min(0.6);
        let taken = (theirs.offence / theirs.units.max(1.0) * scene.price(unit)).min(scene.worth(unit));
        scene.stake = 0.5 * (dealt + taken) + 1e-4;
        let per_stake = 1.0 / scene.stake;
        scene.rates = scene.rates.map(|(endurance, offence)| (endurance * per_stake, offence * per_stake));
        scene.own_price = scene.price(unit);
        scene
    }

    #[inline(always)]
    pub fn reserve(&self, unit: UnitId) -> f32 {
        if self.tables.around.casters.contains(unit) { self.tables.matchups.reserve(self.state, unit) } else { 0.0 }
    }

    /// What a unit does in a round, with its magic.
    #[inline(always)]
    pub fn offence(&self, unit: UnitId) -> f32 {
        self.tables.matchups.offence(unit) + self.reserve(unit) * (1.0 / RESERVE_ROUNDS)
    }

    #[inline(always)]
    pub fn is_ally(&self, unit: UnitId) -> bool {
        self.state.encounter().side_of(unit) == self.decision.side
    }

    /// What a whole unit is worth, as it is now.
    #[inline(always)]
    pub fn worth(&self, unit: UnitId) -> f32 {
        let (endurance, offence) = self.rates[usize::from(!self.is_ally(unit))];
        self.tables.matchups.toughness(unit) * endurance * self.hp(unit) + self.offence(unit) * offence
    }

    /// What one of its hit points is worth.
    #[inline(always)]
    pub fn price(&self, unit: UnitId) -> f32 {
        self.worth(unit) / self.hp(unit)
    }

    /// The last blow on a unit is partly wasted, so it lasts a little longer than its hit points say.
    #[inline(always)]
    pub fn hp(&self, unit: UnitId) -> f32 {
        f32::from(self.state.hp(unit)) + 1.5
    }

    /// Fills in the nearest foes, and after them any that shoot.
    #[inline(never)]
    pub fn list_foes(&self, walks: &mut Walks, out: &mut Foes) {
        let near =
            if self.foes.has_more_than(MOST_FOES) { nearest_few(self.state, self.unit, self.foes) } else { self.foes };
        let shooters = (self.foes & self.tables.around.shooters) - near;
        let due = self.state.yet_to_strike();
        out.clear();
        out.extend(near.iter().chain(shooters).take(MOST_FOES).map(|foe| self.size_up(foe, due, walks)));
    }

    #[inline(always)]
    fn size_up(&self, foe: UnitId, due: UnitSet, walks: &mut Walks) -> Foe {
        let (state, matchups, unit) = (self.state, &self.tables.matchups, self.unit);
        let at = state.footprint(foe);
        let acts = u8::from(state.able().contains(foe));
        let range = acts * (state.speed(foe).min(100) as u8 + state.reach(foe));
        let price = self.price(foe) * f32::from(state.open_to_attack_by(unit).contains(foe));
        let (own_hp, its_hp) = (self.hp(unit), self.hp(foe));
        let flies = self.tables.flyers.contains(foe);
        let sized = Foe {
            steps: 0,
            unit: foe,
            at,
            walk: if flies { None } else { walks.from(state.encounter().map(), at.at) },
            range,
            shot_range: acts * range_of_shots(state, self.tables, foe),
            blows: matchups.melee(foe, unit).min(own_hp) * self.own_price,
            shots: matchups.ranged(foe, unit).min(own_hp) * self.own_price,
            struck: matchups.melee(unit, foe).min(1.5 * its_hp) * price,
            shot: matchups.ranged(unit, foe).min(its_hp) * price,
            per_point: matchups.per_point(unit, foe) * price,
            beset: (state.engagers(foe) - unit).len() as f32,
            choices: state.those_within(at, range.into(), self.allies).len() as f32,
            is_due: due.contains(foe),
        };
        Foe { steps: sized.steps_to(walks, self.me), ..sized }
    }

    /// Whether the choice is better left to `greedy`, which plans how to get at a far foe, knows when to give up, and
    /// does not wait for ever. A few rounds of rollout show none of that.
    #[inline]
    pub fn is_unfamiliar(&self, foes: &[Foe]) -> bool {
        let (state, tables) = (self.state, self.tables);
        let is_out_of_touch = foes.iter().all(|foe| foe.steps > FARTHEST);
        let is_a_standoff = state.round() > PATIENT_ROUNDS && foes.iter().all(|foe| foe.steps > 1 && foe.beset == 0.0);
        is_out_of_touch
            || is_a_standoff
            || state.round() > LAST_ROUND
            || tables.hopes.are_lost(state, &tables.matchups, self.decision.side, self.foes)
    }

    /// Whether a foe has given its round to keeping blows off.
    #[inline]
    pub fn guards(&self, foe: UnitId) -> bool {
        match self.state.plan(foe) {
            Some(Plan::Ability(maneuver)) => self.tables.shapes.get(foe, maneuver).is_some_and(|it| it.bars_melee),
            Some(Plan::Dodge(dodged)) => dodged == self.unit,
            plan => matches!(plan, Some(Plan::Parry(1..))),
        }
    }

    /// Whether a foe will punish a step out of its reach.
    #[inline]
    pub fn holds(&self, foe: UnitId) -> bool {
        self.state.threatens_parting_blow(foe) || self.state.meets_step(foe, Crossing::Out)
    }
}

impl Foe {
    /// How far it has to go to a unit on these squares, by the ground.
    #[inline(always)]
    pub fn steps_to(&self, walks: &Walks, there: Footprint) -> u8 {
        let straight = self.at.distance(there);
        let Some(walk) = self.walk.filter(|_| straight > 1) else { return straight };
        straight + (walks.to(walk, there.at).saturating_sub(self.at.at.distance(there.at)))
    }

    #[inline(always)]
    pub fn square(&self) -> Square {
        self.at.at
    }
}

#[inline(always)]
fn range_of_shots(state: &State, tables: &Tables, unit: UnitId) -> u8 {
    if !tables.around.shooters.contains(unit) {
        return 0;
    }
    state.missiles(unit).map(|(_, range)| range).max().unwrap_or(0).min(200) as u8
}
