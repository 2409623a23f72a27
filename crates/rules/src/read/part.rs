//! One part of an ability, and the proof that it cannot run for ever.

use beleaguer_input::{Node, Result};

use super::lasting::refuse_circle;
use super::numbers::Figure;
use super::setting::Setting;
use super::{Reader, keys, refuse_idle};
use crate::library::Layers;
use crate::{Choice, Part, Period, StatGroup, Step, Trigger, Uses};

pub(super) const CHOICES: &[(&str, Choice)] = &[
    ("always", Choice::Automatic),
    ("automatic", Choice::Automatic),
    ("option", Choice::Option),
    ("reaction", Choice::Reaction),
];
/// The keys that make a `bonus` part of an effect that lasts.
pub(super) const DURATIONS: &[&str] = &["rounds", "until", "escape", "break_free", "grip"];

impl Reader<'_> {
    /// One for each moment that its `when` lists.
    pub(super) fn part(&mut self, layers: &Layers, is_in_effect: bool) -> Result<Vec<Part>> {
        let choice = layers.read("use", |node| node.choice("way to use a part", CHOICES))?.unwrap_or_default();
        if is_in_effect && choice != Choice::Automatic {
            return Err(layers.place().invalid("the parts of an effect that lasts work by themselves, with no `use`"));
        }
        let triggers = layers.list("when", Node::named)?;
        if triggers.is_empty() {
            return self.standing_bonus(layers, choice, is_in_effect).map(|part| vec![part]);
        }
        let mut parts = Vec::new();
        let numbers = self.numbers.clone();
        for trigger in triggers {
            if trigger == Trigger::RunsOut && !is_in_effect {
                return Err(layers.place().invalid("only an effect with `rounds` runs out: make this a `part` of one"));
            }
            // Each reading finds the same figures, which must keep their keys.
            self.numbers = numbers.clone();
            let part = self.triggered(layers, trigger, choice, is_in_effect)?;
            refuse_endless(&part, trigger, layers)?;
            parts.push(part);
        }
        Ok(parts)
    }

    /// A part with no `when`.
    pub(super) fn standing_bonus(&mut self, layers: &Layers, choice: Choice, is_in_effect: bool) -> Result<Part> {
        let idle = [keys::RESULT, keys::DETAIL, keys::FILTER, &["uses", "per"]].concat();
        refuse_idle(&layers.without(&["bonus"]), &idle, "a `when`")?;
        let given = layers.get("bonus").filter(|_| choice == Choice::Automatic);
        let given =
            given.ok_or_else(|| layers.place().invalid("this needs a `when`, or else a `bonus` and no choice"))?;
        let setting = Setting { is_in_effect, ..Setting::ATTACK };
        let bonus = self.bonus(&given, setting)?;
        let has = |groups: &[StatGroup]| bonus.iter().any(|(stat, _)| groups.contains(&stat.group()));
        let setting = match () {
            _ if has(&[StatGroup::Body]) => Setting { is_in_effect, ..Setting::ALONE },
            _ if has(&[StatGroup::Save]) => Setting { is_in_effect, ..Setting::SAVING },
            _ if has(&[StatGroup::Aim, StatGroup::Guard]) => Setting { trigger: Some(Trigger::Attacks), ..setting },
            _ => setting,
        };
        let test = self.test(layers, setting)?;
        if let Some(test) = &test {
            bonus.iter().try_for_each(|(stat, _)| refuse_circle(*stat, test, &given))?;
        }
        Ok(Part { test, bonus, ..Part::default() })
    }

    pub(super) fn triggered(
        &mut self,
        layers: &Layers,
        trigger: Trigger,
        choice: Choice,
        is_in_effect: bool,
    ) -> Result<Part> {
        let setting = Setting::at(trigger, is_in_effect);
        // Beside `each` a test is of each unit, and beside `else` it picks a branch.
        let (test, mut rest) = match layers.any(&["each", "nearest", "else"]) {
            Some(_) => (None, layers.clone()),
            None => (self.test(layers, setting)?, layers.without(keys::TEST)),
        };
        let mut steps = Vec::new();
        if let Some(bonus) = layers.get("bonus").filter(|_| layers.any(DURATIONS).is_none()) {
            if let Some(roll) = layers.any(&["save", "check", "roll", "each", "nearest", "attack"]) {
                let cause =
                    format!("beside `{}`, write `this_attack` for `bonus`, or give it `rounds` or `until`", roll.key);
                return Err(bonus.place.invalid(cause));
            }
            steps.push(self.modify(&bonus, setting)?);
            rest = rest.without(&["bonus"]);
        }
        steps.extend(self.step(&rest, setting)?);
        if steps.is_empty() && layers.any(keys::RESULT).is_none() {
            return Err(layers.place().invalid(format!("nothing happens {}: give a `do`", trigger.meaning())));
        }
        // A fall is set off once, or two that burst would set each other off.
        let once = (trigger == Trigger::Falls).then_some(Uses { count: 1, per: Period::Fight });
        Ok(Part { trigger: Some(trigger), choice, test, uses: self.uses(layers)?.or(once), bonus: Vec::new(), steps })
    }

    pub(super) fn uses(&mut self, layers: &Layers) -> Result<Option<Uses>> {
        let per = layers.read("per", Node::named)?.unwrap_or(Period::Fight);
        let Some(given) = layers.get("uses").filter(|uses| !uses.is_none()) else {
            return refuse_idle(layers, &["per"], "`uses`").map(|()| None);
        };
        let count = self.fixed(&given, &Figure::new("uses", 0..=u8::MAX.into(), format!("Its uses in a {per}")))?;
        if count.is_some_and(|count| count.count() > 0) {
            return Err(given.expected("a whole number"));
        }
        Ok(Some(Uses { count: count.map_or(0, |count| count.plus() as u8), per }))
    }
}

/// Only attacks and damage set off further parts. So all ends if each part that can follow from those, and that
/// makes more of them, spends something.
fn refuse_endless(part: &Part, trigger: Trigger, layers: &Layers) -> Result<()> {
    if trigger.is_timed() || trigger.is_step() || part.uses.is_some() || part.choice == Choice::Reaction {
        return Ok(());
    }
    let attacks = part.has_step(|step| matches!(step, Step::Attack(attack) if !attack.spends));
    let harms = part.has_step(|step| matches!(step, Step::Harm { .. } | Step::Kill { .. } | Step::Push { .. }));
    let deed = match () {
        _ if attacks => "its attack",
        _ if trigger == Trigger::Fails => "another failure",
        _ if harms && trigger.is_harm() => "the harm that it does",
        _ => return Ok(()),
    };
    let place = layers.get("when").map_or(layers.place(), |when| &when.node.place);
    Err(place.invalid(format!(
        "this could run for ever, since {deed} can set it off again. Limit it, as with uses = 1 and per = \"round\""
    )))
}
