use crate::{Action, Encounter, ManeuverSet, Offer, UnitId, UnitSet};

/// No decision has more offers than this, beside those of a unit's powers and abilities. Declarations have the most.
const MOST_PLAIN_OFFERS: usize = 128;

/// What the pending decision has on offer. The engine must list it to know whether there is a choice,
/// so it keeps the list for the agent.
#[derive(Debug)]
pub(crate) struct Offers {
    list: Vec<Offer>,
    maneuvers: ManeuverSet,
}

impl Offers {
    /// With room for any decision of the encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let effects = encounter.profiles.iter().map(|profile| profile.powers.iter().map(|it| it.len()).sum::<usize>());
        let chosen = encounter.profiles.iter().map(|profile| profile.abilities.most_offers());
        let room = MOST_PLAIN_OFFERS + effects.max().unwrap_or(0) + chosen.max().unwrap_or(0);
        Self { list: Vec::with_capacity(room), maneuvers: ManeuverSet::NONE }
    }

    #[inline]
    pub fn list(&self) -> &[Offer] {
        &self.list
    }

    #[inline]
    pub fn maneuvers(&self) -> ManeuverSet {
        self.maneuvers
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.maneuvers = ManeuverSet::NONE;
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        self.list.clone_from(&source.list);
        self.maneuvers = source.maneuvers;
    }

    /// The action to take without asking, unless there is a choice. With nothing on offer it is [`Action::Done`].
    #[inline]
    pub fn forced(&self) -> Option<Action> {
        // Moves and aims come in batches only beside another option, so their sizes do not matter.
        match self.list[..] {
            [] => Some(Action::Done),
            [Offer::One(action)] => Some(action),
            [Offer::Targets(action, units)] if !units.has_several() => Some(action),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, offer: Offer) {
        self.maneuvers |= offer.maneuvers();
        self.list.push(offer);
    }

    #[inline(always)]
    pub fn one(&mut self, action: Action) {
        self.offer(Offer::One(action));
    }

    #[inline(always)]
    pub fn each(&mut self, targets: UnitSet, action: impl FnOnce(UnitId) -> Action) {
        if let Some(first) = targets.first() {
            self.offer(Offer::Targets(action(first), targets));
        }
    }
}

impl Clone for Offers {
    fn clone(&self) -> Self {
        let mut list = Vec::with_capacity(self.list.capacity());
        list.extend_from_slice(&self.list);
        Self { list, maneuvers: self.maneuvers }
    }
}
