//! Turns one unit's abilities into hooks, modifiers and openings.

mod steps;
mod terms;

use beleaguer_rules::{
    Ability, Bonus, Choice, Effect, Formula, Happening, Operator, Part, Period, Power, Stat, StatGroup, Step, Trigger,
    Use, Uses, Weapons, Who,
};

use super::Nature;
use super::program::{Abilities, Counter, Deed, Gate, Hook, Modifier, Op, Opening, Program, Source, Term};
use crate::numbering::{self, DiceKey, Field, Keying};
use crate::setup::{Light, limits};
use crate::state::Bans;
use crate::{Encounter, Label, Maneuver, Purpose, UnitId};

/// The frames that one more attack or wound, set off by another, can need.
const FRAMES_A_LEVEL: usize = 6;
/// Deeper than this a state makes more room as it goes.
const MOST_FRAMES: usize = 512;

pub(crate) struct Compiler<'a> {
    encounter: &'a Encounter,
    program: &'a mut Program,
    counters: &'a mut Vec<u8>,
    unit: UnitId,
    out: Abilities,
    /// The unit's notes so far, each with its ability.
    notes: Vec<(Label, String)>,
    at: Site,
}

/// Where in an ability the compiler is.
struct Site {
    source: Source,
    trigger: Option<Trigger>,
    /// Whether `weapon` is the unit's own.
    is_own_attack: bool,
    /// The DC to keep up a power, if it is one.
    power_dc: Option<i16>,
    /// What the steps at hand are made of.
    nature: Nature,
    /// The keys for the next amount that is rolled, and for the next tests.
    amount_key: Option<(Purpose, DiceKey)>,
    test_keys: Vec<(Purpose, DiceKey)>,
    /// The amount of the next harm or healing, if it has been rolled already.
    prepared: Option<Term>,
}

impl Site {
    fn new(label: Label, gate: Gate) -> Self {
        Self {
            source: Source { label, gate, weapon: None, twins: 0, test: None },
            trigger: None,
            is_own_attack: false,
            power_dc: None,
            nature: Nature::PLAIN,
            amount_key: None,
            test_keys: Vec::new(),
            prepared: None,
        }
    }

    /// The first amount and the first save of a power or a rider follow from its deed.
    fn key_by_deed(&mut self) {
        self.amount_key = Some((Purpose::Amount, DiceKey::of(Purpose::Amount, Keying::Deed)));
        self.test_keys = vec![(Purpose::Save, DiceKey::of(Purpose::Save, Keying::Cause))];
    }
}

impl<'a> Compiler<'a> {
    pub fn new(encounter: &'a Encounter, program: &'a mut Program, counters: &'a mut Vec<u8>, unit: UnitId) -> Self {
        let at = Site::new(Label::NONE, Gate::default());
        Self { encounter, program, counters, unit, out: Abilities::default(), notes: Vec::new(), at }
    }

    /// Adds an ability, with the maneuver that it counts for and the weapon that it goes with. Says whether the unit
    /// could ever use it.
    pub fn ability(&mut self, ability: &Ability, maneuver: Option<Maneuver>, weapon: Option<u8>) -> bool {
        let is_opened = !matches!(ability.usage, Use::Always);
        self.at = Site::new(self.program.label(&ability.name), Gate::of(maneuver.filter(|_| is_opened)));
        self.at.source.weapon = weapon;
        self.at.source.twins = weapon.map_or(0, |weapon| self.twins(ability, weapon));
        if let Some(maneuver) = maneuver.filter(|_| is_opened)
            && !self.opening(ability, maneuver)
        {
            return false;
        }
        let mut is_usable = is_opened;
        for part in &ability.parts {
            let deed = self.key_rolls(ability, part);
            is_usable |= self.part(part, maneuver, deed) && (part.choice != Choice::Automatic || !ability.is_chosen());
        }
        is_usable
    }

    fn twins(&self, ability: &Ability, weapon: u8) -> u16 {
        let is_alike =
            |other: &Ability| other.name == ability.name && (other.parts == ability.parts || other.counts_hits());
        let earlier = (0..weapon).filter(|&other| self.encounter.weapon(self.unit, other).traits.iter().any(is_alike));
        earlier.map(|other| 1 << other).sum()
    }

    fn key_rolls(&mut self, ability: &Ability, part: &Part) -> Deed {
        let is_rider = ability.rides && self.at.source.weapon.is_some() && part.trigger == Some(Trigger::Wounds);
        if is_rider && ability.name == DiceKey::HUG.0 && ability.counts_hits() {
            self.at.amount_key = Some((Purpose::Ability, DiceKey::HUG.1));
            return Deed::Blow;
        }
        if is_rider {
            self.at.key_by_deed();
            self.out.has_riders = true;
            return Deed::Rider;
        }
        let has_fixed_keys = ability.usage.is_attack() && !self.at.test_keys.is_empty();
        if has_fixed_keys && part.has_step(|step| matches!(step, Step::Test(_))) { Deed::Blow } else { Deed::Serial }
    }

    fn opening(&mut self, ability: &Ability, maneuver: Maneuver) -> bool {
        let usage = ability.usage;
        self.at.is_own_attack = usage.is_attack();
        let test = ability.opening.test.as_ref().map(|test| self.term(test));
        let strikes = self.encounter.has_attacks(self.unit) && !matches!(usage, Use::Attack(Weapons::Missiles));
        let shoots = matches!(usage, Use::Attack(Weapons::Missiles | Weapons::Any))
            && self.encounter.profile(self.unit).missiles != 0;
        let is_spent = ability.opening.uses.is_some_and(|uses| uses.count == 0);
        if test == Some(Term::Number(0)) || is_spent || usage.is_attack() && !strikes && !shoots {
            return false;
        }
        let keys = match usage {
            Use::Attack(_) => numbering::roll_keys(maneuver, Field::Strike),
            Use::Action { .. } => numbering::roll_keys(maneuver, Field::Action),
            _ => &[],
        };
        self.at.test_keys = keys.iter().rev().map(|&key| (Purpose::Ability, key)).collect();
        let counter = ability.opening.uses.map(|uses| self.counter(uses));
        let start = if ability.opening.steps.is_empty() { 0 } else { self.block(&ability.opening.steps) };
        let mut vows = Bans::of(&ability.forbids);
        if let Use::DeclaredAttack { late } = usage {
            vows |= Bans::SECOND_BLOW | Bans::MISSILES;
            vows.set(Bans::EARLY_BLOW, late && self.encounter.is_phased());
        }
        let opening = || Opening {
            maneuver,
            usage,
            rank: numbering::rank(maneuver),
            vows,
            is_harmless: ability.is_harmless(),
            lingers: usage.is_declared() && (!ability.parts.is_empty() || vows.contains(Bans::REACTIONS)),
            test: test.clone().filter(|test| *test != Term::Number(1)),
            counter,
            start,
        };
        match usage {
            Use::Stance => self.out.stances.push(opening()),
            Use::Declared | Use::DeclaredAttack { .. } => self.out.plans.push(opening()),
            Use::Action { .. } => self.out.actions.push(opening()),
            _ => {
                self.out.strikes.extend(strikes.then(opening));
                self.out.shots.extend(shoots.then(opening));
            }
        }
        true
    }

    /// Says whether it could ever apply.
    fn part(&mut self, part: &Part, maneuver: Option<Maneuver>, deed: Deed) -> bool {
        self.at.trigger = part.trigger;
        self.at.is_own_attack = part.trigger.is_some_and(Trigger::is_own_attack);
        let mut test = part.test.as_ref().map(|test| self.term(test)).filter(|test| *test != Term::Number(1));
        if test == Some(Term::Number(0)) || part.uses.is_some_and(|uses| uses.count == 0) {
            return false;
        }
        let Some(trigger) = part.trigger else {
            self.modifiers(&part.bonus, test);
            return true;
        };
        if trigger == Trigger::RunsOut {
            test = Some(test.map_or(Term::HasRunOut, |test| terms::both(Operator::And, Term::HasRunOut, test)));
        }
        let counter = part.uses.map(|uses| self.counter(uses));
        let start = self.program.ops.len() as u32;
        if deed == Deed::Rider {
            self.skip_if_charmed(part);
        }
        self.block(&part.steps);
        let ops = &self.program.ops[start as usize..];
        let undoes = ops.iter().any(|op| matches!(op, Op::Cancel));
        let steers = undoes || ops.iter().any(|op| matches!(op, Op::Note(_) | Op::Amount(_)));
        let mut counts_hits = false;
        part.visit_formulas(&mut |formula| counts_hits |= reads_second_hit(formula));
        let is_plain = matches!(ops[0], Op::Heal { .. } | Op::Note(_)) || self.at.source.gate != Gate::of(None);
        let hook = Hook {
            source: Source { test: test.take(), ..self.at.source.clone() },
            choice: part.choice,
            maneuver,
            counter,
            start,
            deed,
            counts_hits,
            steers,
            is_announced: part.choice == Choice::Automatic && deed == Deed::Serial && !is_plain,
        };
        self.out.can_undo_hits |= undoes && matches!(trigger, Trigger::IsHit | Trigger::WouldBeHurt);
        self.out.reads.the_round |=
            trigger.is_timed() && self.at.source.gate.maneuvers > 1 || part.choice == Choice::Reaction;
        self.program.renews |= deed == Deed::Serial;
        if trigger.is_timed() && self.at.source.gate == Gate::of(None) {
            self.out.mending += mending(part);
        }
        self.make_room(part);
        self.add_hook(trigger, hook);
        true
    }

    fn add_hook(&mut self, trigger: Trigger, hook: Hook) {
        use Trigger::*;
        let side = match trigger {
            Attacks | Hits | Misses | DealsDamage | Wounds => Some(0),
            IsAttacked | IsHit | IsMissed | WouldBeHurt | WouldFall | IsHurt => Some(1),
            _ => None,
        };
        if let Some(side) = side.filter(|_| hook.choice == Choice::Automatic) {
            self.out.attack_gates[side].widen(hook.source.gate);
        }
        self.program.listeners[trigger as usize] |= self.unit;
        self.program.heard |= 1 << trigger as u32;
        self.program.hears_harm |= trigger.is_harm() || trigger == DealsDamage;
        self.out.hook_gates[trigger as usize].widen(hook.source.gate);
        self.out.hooks[trigger as usize].push(hook);
    }

    /// A part that attacks or harms can stand on the stack once for each time that it can be set off.
    fn make_room(&mut self, part: &Part) {
        if part.has_step(|step| {
            matches!(
                step,
                Step::Attack(_) | Step::Harm { .. } | Step::Kill { .. } | Step::Push { .. } | Step::Summon { .. }
            )
        }) || part.trigger == Some(Trigger::Fails)
        {
            let spends_blows = part.has_step(|step| matches!(step, Step::Attack(attack) if attack.spends));
            let blows = if spends_blows { 2 * self.encounter.profile(self.unit).routine.len() } else { 1 };
            let times = part.uses.map_or(blows, |uses| uses.count.into());
            self.program.depth = (self.program.depth + FRAMES_A_LEVEL * times).min(MOST_FRAMES);
        }
    }

    /// A rider that only leaves an effect is not rolled for on a target that has it already.
    fn skip_if_charmed(&mut self, part: &Part) {
        let mut charms = Vec::new();
        let mut does_more = false;
        beleaguer_rules::visit_steps(&part.steps, &mut |step| match step {
            // A grip is each holder's own.
            Step::Give { on: Who::Other, lasting } if lasting.grip.is_none() => {
                charms.extend(self.encounter.charms.find(lasting))
            }
            Step::Test(_) | Step::Only { .. } | Step::Heal { .. } | Step::Cure { .. } => {}
            _ => does_more = true,
        });
        if let ([charm], false) = (&charms[..], does_more) {
            let has_it =
                self.keep(Term::Is { who: Who::Other, units: Default::default(), declared: None, charms: 1 << charm });
            let body = self.program.ops.len() as u32 + 2;
            self.program.ops.extend([Op::Unless(has_it, body), Op::End]);
        }
    }

    fn modifiers(&mut self, bonus: &Bonus, test: Option<Term>) {
        for (stat, value) in bonus {
            let value = self.term(value);
            self.modifier(*stat, value, &test);
        }
    }

    fn modifier(&mut self, stat: Stat, value: Term, test: &Option<Term>) {
        let needs_darkness = matches!(stat, Stat::Light | Stat::Infravision | Stat::Doused);
        if value == Term::Number(stat.neutral()) || needs_darkness && self.encounter.setup().light != Light::Dark {
            return;
        }
        let counts_powers = matches!(stat, Stat::Powers | Stat::PowersWithAttacks);
        self.program.stats |= 1 << stat as u32;
        self.program.renews |= counts_powers;
        self.out.reads.the_round |= counts_powers
            || matches!(stat, Stat::Attacks | Stat::Fly)
            || matches!(stat.group(), StatGroup::Body | StatGroup::Save) && self.at.source.gate.maneuvers > 1;
        let mut source = Source { test: test.clone(), ..self.at.source.clone() };
        // Which weapons are in hand rests on the number of blows.
        source.weapon = source.weapon.filter(|_| stat != Stat::Attacks);
        // Mastery gives both a bonus to hit and its own dice.
        for group in [Some(stat.group()), (stat == Stat::NoMastery).then_some(StatGroup::Force)].into_iter().flatten() {
            let modifier = Modifier { source: source.clone(), stat, value: value.clone() };
            // These two are read by themselves, and never with an attack.
            if !matches!(stat, Stat::Unaffected | Stat::SpellDc) || source.gate.charms != 0 {
                self.program.modified[group as usize] = true;
                self.out.modifier_gates[group as usize].widen(source.gate);
                self.out.folded.add(group, &modifier);
            }
            self.out.modifiers[group as usize].push(modifier);
        }
    }

    fn counter(&mut self, uses: Uses) -> usize {
        let title = &self.program.labels[usize::from(self.at.source.label.0)];
        let is_free = |name: &String| self.out.counters.iter().all(|counter| counter.name != *name);
        let name = std::iter::once(title.clone()).chain((2..).map(|count| format!("{title} ({count})"))).find(is_free);
        self.out.counters.push(Counter {
            name: name.unwrap_or_default(),
            at: self.counters.len(),
            most: uses.count,
            per: uses.per,
        });
        self.counters.push(0);
        self.program.renews |= uses.per == Period::Round;
        self.out.counters.len() - 1
    }

    /// The bit for a note of the ability at hand. With no name it is a new one.
    fn note(&mut self, name: Option<&str>) -> u16 {
        let note = (self.at.source.label, name.map_or(format!("#{}", self.notes.len()), beleaguer_input::names::fold));
        let at = self.notes.iter().position(|known| *known == note).unwrap_or_else(|| {
            self.notes.push(note);
            self.notes.len() - 1
        });
        1 << (at % limits::NOTES)
    }

    /// Adds one way to use a power, and gives its first operation.
    pub fn effect(&mut self, effect: &Effect, power: &Power) -> u32 {
        self.at = Site::new(self.program.label(&effect.name), Gate::default());
        self.at.power_dc = Some(10 + i16::from(power.tier));
        self.at.nature = Nature::of(power, effect);
        self.at.key_by_deed();
        let start = self.program.ops.len() as u32;
        self.share_amount(effect.steps.first());
        self.program.ops.push(Op::Spread);
        self.block(&effect.steps);
        start
    }

    /// Adds what each charm does to the unit while it is under it, and gives all that has been compiled.
    pub fn finish(mut self) -> Result<Abilities, String> {
        for (charm, entry) in self.encounter.charms.iter() {
            self.at = Site::new(entry.label, Gate::of_charm(charm));
            self.modifiers(&entry.lasting.bonus, None);
            entry.lasting.parts.iter().for_each(|part| _ = self.part(part, None, Deed::Serial));
        }
        self.at = Site::new(self.program.label("drained"), Gate::of(None));
        for stat in
            [Stat::ToHit, Stat::Damage, Stat::AcBonus].into_iter().filter(|_| self.program.drains).collect::<Vec<_>>()
        {
            self.modifier(stat, Term::Weakening(stat), &None);
        }
        if self.notes.len() > limits::NOTES {
            return Err(format!(
                "its abilities have more notes and bonuses for one attack than the limit of {}",
                limits::NOTES
            ));
        }
        let out = &mut self.out;
        for openings in [&mut out.stances, &mut out.plans, &mut out.strikes, &mut out.shots, &mut out.actions] {
            openings.sort_by_key(|opening| (opening.rank, opening.maneuver));
        }
        // A second hit follows the riders, and what a weapon does comes before what its wielder does.
        out.hooks[Trigger::Wounds as usize]
            .sort_by_key(|hook| (hook.deed != Deed::Rider, hook.source.weapon.is_none()));
        Ok(self.out)
    }
}

fn reads_second_hit(formula: &Formula) -> bool {
    formula.has(|it| *it == Formula::Happening(Happening::SecondHit))
}

/// Roughly what a part heals its own unit by: the first figure in each amount.
fn mending(part: &Part) -> f32 {
    let mut all = 0.0;
    beleaguer_rules::visit_steps(&part.steps, &mut |step| {
        let Step::Heal { on: Who::Me, amount } = step else { return };
        let mut first = None;
        amount.visit(&mut |value| match value {
            Formula::Number(number) => _ = first.get_or_insert(*number as f32),
            Formula::Dice(dice) => _ = first.get_or_insert(dice.mean() as f32),
            _ => {}
        });
        all += first.unwrap_or(1.0);
    });
    all
}
