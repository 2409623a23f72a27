//! Bonuses, and the effects that stay on a unit.

use beleaguer_input::names::Named;
use beleaguer_input::{Node, Result};

use super::numbers::Figure;
use super::setting::Setting;
use super::{Reader, keys, refuse_idle};
use crate::library::{Given, Layers};
use crate::{
    Attribute, Ban, Bonus, Condition, Ending, Feature, Formula, Grip, Happening, Lasting, Part, Property, Stat,
    StatGroup, Step, Test, TestRoll, Trigger, Who,
};

const IN_EFFECT: Setting = Setting { is_in_effect: true, ..Setting::ATTACK };
/// What stands for `focus` under rules that have no casting checks.
const CONCENTRATION: [Ending; 3] = [Ending::GiverMoves, Ending::GiverAttacks, Ending::GiverFalls];

impl Reader<'_> {
    pub(super) fn bonus(&mut self, node: &Node, setting: Setting) -> Result<Bonus> {
        let table = node.table_of(&Vec::from_iter(Stat::ALL.iter().map(|stat| stat.name())))?;
        let mut bonus = Bonus::new();
        for (stat, field) in table.fields.iter().filter_map(|field| Some((Stat::find(&field.key)?, field))) {
            let setting = match stat.group() {
                StatGroup::Body => Setting { is_in_effect: setting.is_in_effect, ..Setting::ALONE },
                StatGroup::Save => Setting { is_in_effect: setting.is_in_effect, ..Setting::SAVING },
                // The roll is still to come, so it cannot be read.
                StatGroup::Aim | StatGroup::Guard => Setting { trigger: Some(Trigger::Attacks), ..setting },
                StatGroup::Force | StatGroup::Hide => Setting { trigger: None, ..setting },
            };
            let value = if stat.is_switch() {
                Some(self.truth(field, setting)?)
            } else {
                let (lowest, highest) = stat.range();
                let meaning = stat.meaning().replace('#', "N");
                self.figure(field, &Figure::new(stat.name(), lowest..=highest, meaning), setting)?
            };
            value.iter().try_for_each(|value| refuse_circle(stat, value, field))?;
            bonus.extend(value.map(|value| (stat, value)));
        }
        Ok(bonus)
    }

    pub(super) fn lasting(&mut self, layers: &Layers, setting: Setting) -> Result<Option<Lasting>> {
        let Some(given) = layers.any(&["condition", "bonus", "forbids", "part", "until", "escape", "grip"]) else {
            refuse_idle(
                layers,
                &["rounds", "focus", "break_free", "delayed"],
                "a `condition` or a `bonus`, or a `part` with it under `do`",
            )?;
            return Ok(None);
        };
        let rounds = layers.get("rounds").filter(|rounds| !rounds.is_none());
        let figure = Figure::new("rounds", 1..=u8::MAX.into(), "The rounds that it lasts");
        let mut lasting = Lasting {
            name: layers.read("name", Node::label)?.unwrap_or_else(|| self.title.clone()),
            condition: layers.optional("condition", Node::named)?,
            rounds: rounds.map_or(Ok(None), |rounds| self.fixed(&rounds, &figure))?,
            until: layers.list("until", Node::named)?,
            delayed: layers.flag("delayed")?,
            focus: layers.flag("focus")?,
            break_free: layers.optional("break_free", check)?,
            bonus: layers.read("bonus", |node| self.bonus(node, IN_EFFECT))?.unwrap_or_default(),
            forbids: bans(layers)?,
            parts: self.parts(layers, true)?,
            grip: layers.optional("grip", Node::named)?,
            is_magic: self.is_spell,
        };
        add_grip(&mut lasting);
        if let Some(escape) = layers.get("escape") {
            lasting.parts.push(self.escape(escape, &lasting.name)?);
        }
        check_ending(&lasting, &given, setting)?;
        if lasting.focus && self.library.rules.is_classic() {
            lasting.focus = false;
            lasting.until.retain(|ending| !CONCENTRATION.contains(ending));
            lasting.until.extend(CONCENTRATION);
        }
        let is_called_off =
            lasting.condition.is_none() && layers.any(&["bonus", "forbids", "part", "until", "grip"]).is_none();
        Ok(Some(lasting).filter(|_| !is_called_off))
    }

    /// A roll that ends the effect, tried as each of the bearer's later turns ends.
    fn escape(&mut self, given: Given, name: &str) -> Result<Part> {
        let layers = Layers::of(given.node.table_of(&["save", "check", "dc", "save_bonus"])?, given.book);
        let roll = match self.step(&layers, Setting::at(Trigger::TurnEnds, true))?.pop() {
            Some(Step::Test(test @ Test { roll: TestRoll::Save(_) | TestRoll::Check(..), .. })) => test,
            _ => return Err(given.expected("a `save`, or a `check` and a `dc`")),
        };
        let pass = vec![Step::End { on: Who::Me, name: name.into() }];
        Ok(Part {
            trigger: Some(Trigger::TurnEnds),
            test: Some(Formula::Not(Box::new(Formula::Happening(Happening::New)))),
            steps: vec![Step::Test(Test { name: Some("breaking free".into()), pass, ..roll })],
            ..Part::default()
        })
    }

    /// What is under `part`.
    pub(super) fn parts(&mut self, layers: &Layers, is_in_effect: bool) -> Result<Vec<Part>> {
        let Some(list) = layers.get("part") else { return Ok(Vec::new()) };
        let parts = list.node.each(|node| {
            let layers = Layers::of(node.table()?, list.book);
            layers.allow(&[&[&["name"], keys::PART][..], &keys::STEP].concat())?;
            self.part(&layers, is_in_effect)
        });
        Ok(parts?.concat())
    }
}

fn add_grip(lasting: &mut Lasting) {
    let Some(grip) = lasting.grip else { return };
    let endings = [Some(Ending::GiverFalls), (grip == Grip::Holds).then_some(Ending::GiverMoves)];
    for ending in endings.into_iter().flatten() {
        lasting.until.retain(|&known| known != ending);
        lasting.until.push(ending);
    }
    for (ban, applies) in [(Ban::Move, grip != Grip::Clings), (Ban::Reactions, grip == Grip::Swallows)] {
        if applies && !lasting.forbids.contains(&ban) {
            lasting.forbids.push(ban);
        }
    }
}

/// `attack` stands for both kinds.
pub(super) fn bans(layers: &Layers) -> Result<Vec<Ban>> {
    let one = |node: &Node| match node {
        _ if node.is("attack") || node.is("attacks") => Ok(vec![Ban::Melee, Ban::Missiles]),
        _ if node.is("all") => Ok(Ban::ALL.to_vec()),
        _ => node.named().map(|ban| vec![ban]),
    };
    Ok(layers.list("forbids", one)?.concat())
}

/// A speed that hangs on whether a foe is within that speed has no value. So no figure of a unit's body may read a
/// fact that rests on such figures.
pub(super) fn refuse_circle(stat: Stat, value: &Formula, node: &Node) -> Result<()> {
    use Property::*;
    let mut found = None;
    value.visit(&mut |part| match part {
        Formula::Unit(_, Feature::Plain(fact @ (FoeInRange | Armed | Flies | Seen | Sees))) => {
            found = Some(fact.name())
        }
        Formula::Unit(_, Feature::Wields(_)) => found = Some("wields"),
        _ => {}
    });
    let is_read_by_facts = stat.group() == StatGroup::Body && !matches!(stat, Stat::Morale | Stat::PicksGround);
    match found.filter(|_| is_read_by_facts) {
        Some(fact) => Err(node.place.invalid(format!("`{stat}` cannot depend on `{fact}`, which may depend on it"))),
        None => Ok(()),
    }
}

fn check_ending(lasting: &Lasting, given: &Node, setting: Setting) -> Result<()> {
    let timed = lasting.until.iter().filter(|ending| ending.is_timed()).count();
    let ends_with_a_round = lasting.until.contains(&Ending::EndOfNextRound);
    let fault = match lasting.condition {
        Some(condition) if !condition.can_be_given() => {
            format!("`{condition}` comes only from play, not from an effect")
        }
        _ if timed + usize::from(lasting.rounds.is_some()) > 1 => "give one time at which the effect ends".into(),
        _ if lasting.rounds.is_none() && lasting.parts.iter().any(|it| it.trigger == Some(Trigger::RunsOut)) => {
            "an effect that `runs out` needs its `rounds`".into()
        }
        _ if lasting.delayed && !ends_with_a_round => "`delayed` needs until = \"end of next round\"".into(),
        _ if lasting.focus && !setting.is_in_power => "only a spell or another power can need `focus`".into(),
        _ if lasting.rounds.is_some_and(|rounds| rounds.max() > u8::MAX.into()) => {
            format!("`rounds` is past the limit of {}", u8::MAX)
        }
        Some(Condition::Prone) if !lasting.parts.is_empty() || !lasting.forbids.is_empty() => {
            "`prone` lasts until the unit stands, so give the rest of this effect its own step".into()
        }
        _ => return Ok(()),
    };
    Err(given.place.invalid(fault))
}

fn check(node: &Node) -> Result<(Attribute, i16)> {
    let table = node.table_of(&["check", "dc"])?;
    Ok((table.require("check")?.named()?, table.require("dc")?.bonus()?))
}
