use std::collections::BTreeMap;
use std::fmt::Display;

use beleaguer_state::{Action, EffectNow, Encounter, Now, NowError, SideId, State, Step, UnitId, UnitNow, UnitSet};

use super::weapon_names;
use beleaguer_input::{Keys, quoted};

/// The `[now]` table that reads back as this.
pub fn write(encounter: &Encounter, now: &Now) -> Result<String, NowError> {
    State::at(encounter, now)?;
    let writer = Writer(encounter);
    let mut keys = writer.clock(now);
    keys.list("steps", &writer.steps(now)?);
    let line = |(&unit, it): (&UnitId, &UnitNow)| format!("{} = {}\n", writer.unit(unit), writer.unit_now(unit, it));
    let units: String = now.units.iter().filter(|(_, it)| **it != UnitNow::default()).map(line).collect();
    Ok(format!("[now]\n{}\n[now.unit]\n{units}", keys.lines()))
}

struct Writer<'a>(&'a Encounter);

impl Writer<'_> {
    fn clock(&self, now: &Now) -> Keys {
        let side = |side: &SideId| quoted(&self.0.side(*side).name);
        let mut keys = Keys::default();
        keys.put("round", now.round).list("order", &Vec::from_iter(now.order.iter().map(side)));
        keys.maybe("turn", now.turn.as_ref().map(side)).maybe("phase", now.phase.map(quoted));
        keys.maybe("acting", now.acting.map(|unit| self.unit(unit))).list("acted", &self.units(now.acted));
        keys.list("surprised", &Vec::from_iter(now.surprised.iter().map(side)));
        let checked = now.morale_checked.as_ref().map(|checks| {
            let made = |it| checks.iter().filter(move |&&(side, _)| side == it).map(|(_, shock)| shock);
            table(self.0.sides().filter(|&it| made(it).next().is_some()).map(|it| (side(&it), list(made(it)))))
        });
        keys.maybe("morale_checked", checked).list("overturned", &now.overturned);
        keys
    }

    fn steps(&self, now: &Now) -> Result<Vec<String>, NowError> {
        let mut before = now.clone();
        before.steps.clear();
        let mut state = State::at(self.0, &before)?;
        let word = |&step: &Step| {
            let word = match step {
                Step::Act(action) => {
                    quoted(self.0.describe(state.decision().map_or(UnitId::default(), |it| it.unit), action))
                }
                Step::Roll(value) => value.to_string(),
            };
            state.step(step, &mut ()).expect("the steps have been checked");
            word
        };
        Ok(now.steps.iter().map(word).collect())
    }

    fn unit_now(&self, unit: UnitId, it: &UnitNow) -> Keys {
        let weapons = weapon_names(self.0, unit);
        let weapon = |weapon: u8| quoted(&weapons[usize::from(weapon)]);
        let power = |power: u8| quoted(&self.0.creature(unit).powers[usize::from(power)].name);
        let counts = |counts: &BTreeMap<u8, u8>, name: &dyn Fn(u8) -> String| {
            (!counts.is_empty()).then(|| table(counts.iter().map(|(&at, count)| (name(at), count))))
        };
        let effect = |effect: &EffectNow| {
            let mut keys = Keys::default();
            keys.text("name", &effect.name).maybe("rounds", effect.rounds).list("from", &self.units(effect.givers));
            if effect.rounds.is_none() && effect.givers.is_empty() { quoted(&effect.name) } else { keys.to_string() }
        };
        let powers = it.used.iter().map(|(&at, count)| (power(at), count));
        let used = Vec::from_iter(powers.chain(it.spent.iter().map(|(name, count)| (quoted(name), count))));
        let focus = |(name, on, dc): &(String, UnitId, u8)| {
            table([("name", quoted(name)), ("on", self.unit(*on)), ("dc", dc.to_string())])
        };
        let declared = self.0.describe(unit, Action::Declare { stance: it.stance, plan: it.plan });
        let mut keys = Keys::default();
        keys.maybe("fate", it.fate.map(quoted)).maybe("at", it.at).maybe("hp", it.hp).maybe("max_hp", it.max_hp);
        keys.maybe("conditions", it.conditions.as_ref().map(list)).maybe("dying", it.dying);
        keys.maybe("dangling", it.dangling.map(quoted)).list("effects", &Vec::from_iter(it.effects.iter().map(effect)));
        keys.maybe("focus", it.focus.as_ref().map(focus));
        keys.maybe("declared", (!declared.is_empty()).then(|| quoted(declared)));
        keys.maybe("used", (!used.is_empty()).then(|| table(used))).maybe("thrown", counts(&it.thrown, &weapon));
        keys.list("dropped", &Vec::from_iter(it.dropped.iter().copied().map(weapon)))
            .maybe("drawn", it.drawn.map(weapon));
        let tallies = it.tallies.iter().map(|(name, count)| (quoted(name), count));
        keys.maybe("tallies", (!it.tallies.is_empty()).then(|| table(tallies)));
        keys.maybe("attacks_made", Some(it.attacks_made).filter(|&made| made > 0));
        keys.maybe("marks", it.marks.as_ref().map(list)).list("marked_foes", &self.units(it.marked_foes));
        keys
    }

    fn unit(&self, unit: UnitId) -> String {
        quoted(&self.0.creature(unit).name)
    }

    fn units(&self, units: UnitSet) -> Vec<String> {
        units.iter().map(|unit| self.unit(unit)).collect()
    }
}

fn list(names: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", names.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}

fn table(entries: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|(key, value)| format!("{key} = {value}")).collect();
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}
