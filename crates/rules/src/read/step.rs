//! One table of steps. Whatever order its keys have, it tests, then rolls, and then does what it says.

use beleaguer_input::{Dice, ErrorKind, Node, Result, limits};

use super::aim::{self, MAX_FEET, TOUCH};
use super::numbers::{ANY, Figure};
use super::setting::Setting;
use super::{MOST_STEPS, Reader, keys, needs, refuse_idle};
use crate::library::{Given, Layers};
use crate::{
    Attack, Attribute, Filter, Formula, Operator, Quarry, Stat, StatGroup, Step, Test, TestRoll, Trigger, Who,
};

const BONUS: std::ops::RangeInclusive<i16> = -limits::BONUS..=limits::BONUS;

impl Reader<'_> {
    /// The steps under a key such as `do`.
    pub(super) fn steps(&mut self, layers: &Layers, key: &str, mut setting: Setting) -> Result<Vec<Step>> {
        let Some(list) = layers.get(key) else { return Ok(Vec::new()) };
        let mut steps = Vec::new();
        for node in list.node.each(Ok)? {
            let layers = Layers::of(node.table()?, list.book);
            layers.allow(&[&[&["name"][..]][..], &keys::STEP].concat())?;
            if layers.any(keys::RESULT).is_none() {
                return Err(node
                    .place
                    .invalid("this step does nothing: give it `damage`, `condition`, `do` or the like"));
            }
            steps.extend(self.step(&layers, setting)?);
            setting.has_roll |= steps.iter().any(|step| matches!(step, Step::Roll(_)));
        }
        Ok(steps)
    }

    pub(super) fn step(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            let cause = format!("`{}` is past the limit of {MOST_STEPS} steps", self.title);
            return Err(layers.place().error(ErrorKind::PastLimit, cause));
        }
        if let Some((_, each)) = layers.one_of(&["each", "nearest"])? {
            return self.each(layers, each, setting).map(|step| vec![step]);
        }
        refuse_idle(layers, &["within"], "an `each`")?;
        let setting = Setting { subject: unit(layers, "on", setting)?, ..setting };
        let Some(test) = self.test(layers, setting)? else {
            refuse_idle(layers, &["else"], "an `if`")?;
            return self.filtered(layers, setting);
        };
        let then = self.filtered(layers, setting)?;
        Ok(vec![Step::If { test, then, otherwise: self.steps(layers, "else", setting)? }])
    }

    fn each(&mut self, layers: &Layers, each: Given, outside: Setting) -> Result<Step> {
        if outside.is_in_loop {
            return Err(each.place.invalid("one `each` cannot stand inside another"));
        }
        let setting = Setting { subject: Who::Other, has_other: true, is_in_loop: true, ..outside };
        refuse_idle(layers, &["else"], "an `if` of its own, under `do`")?;
        let only_nearest = layers.get("nearest").is_some();
        Ok(Step::Each {
            camp: each.named()?,
            within: layers.read("within", |node| node.feet(MAX_FEET))?.unwrap_or(if only_nearest {
                MAX_FEET
            } else {
                TOUCH
            }),
            only_nearest,
            test: self.test(layers, setting)?,
            steps: self.step(&layers.without(&["each", "nearest", "within"]).without(keys::TEST), setting)?,
        })
    }

    fn filtered(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let filter = aim::filter(layers)?;
        let then = self.chosen(layers, setting)?;
        Ok(if filter == Filter::default() { then } else { vec![Step::Only { on: setting.subject, filter, then }] })
    }

    /// The step, unless whoever it is on would rather have what is under `instead`.
    fn chosen(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let otherwise = self.rolled(layers, setting)?;
        let Some(instead) = layers.get("instead") else { return Ok(otherwise) };
        let name = instead.table()?.require("name")?.label()?;
        Ok(vec![Step::Instead {
            by: setting.subject,
            name,
            chosen: self.steps(layers, "instead", setting)?,
            otherwise,
        }])
    }

    fn rolled(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let roll = match layers.one_of(&["save", "check", "roll"])? {
            Some((_, roll)) if roll.is_none() => return self.results(layers, setting),
            Some(("roll", roll)) if layers.get("needs").is_none() => {
                refuse_idle(layers, &["pass", "fail", "dc", "by"], "`needs`, the total that the roll must reach")?;
                let roll = Step::Roll(self.dice(&roll)?);
                return Ok([vec![roll], self.results(layers, Setting { has_roll: true, ..setting })?].concat());
            }
            Some((key, roll)) => self.test_roll(layers, key, roll, setting)?,
            None => {
                refuse_idle(
                    layers,
                    &["dc", "save_bonus", "halves", "by", "pass", "fail", "hindered"],
                    "a `save` or a `check`",
                )?;
                refuse_idle(layers, &["needs"], "a `roll`")?;
                return self.results(layers, setting);
            }
        };
        let bonus = self.read_figure(layers, &Figure::new("save_bonus", BONUS, "Added to the roll"), setting)?;
        let results = self.results(layers, setting)?;
        if matches!(roll, TestRoll::Dice(..)) && !results.is_empty() {
            return Err(layers.place().invalid("with `roll` and `needs`, put what happens under `pass` or `fail`"));
        }
        Ok(vec![Step::Test(Test {
            name: layers.read("name", Node::label)?,
            by: unit(layers, "by", setting)?,
            roll,
            bonus: bonus.unwrap_or(Formula::Number(0)),
            hindered: layers.read("hindered", |node| self.truth(node, setting))?,
            halves: layers.flag("halves")?,
            fail: [results, self.steps(layers, "fail", setting)?].concat(),
            pass: self.steps(layers, "pass", setting)?,
        })])
    }

    fn test_roll(&mut self, layers: &Layers, key: &str, roll: Given, setting: Setting) -> Result<TestRoll> {
        if key != "roll" {
            refuse_idle(layers, &["needs"], "a `roll`")?;
        }
        if let Some(dc) = layers.get("dc").filter(|dc| key != "check" && dc.depth <= roll.depth) {
            return Err(needs(&dc, "a `check`"));
        }
        Ok(match key {
            "save" if roll.named::<Attribute>().is_ok() => {
                return Err(roll
                    .place
                    .invalid(format!("a roll on a score is check = \"{}\", with a `dc`", roll.text()?)));
            }
            "save" => TestRoll::Save(roll.named()?),
            "check" => {
                let dc = self.read_figure(layers, &Figure::new("dc", BONUS, "The check's DC"), setting)?;
                let scores = Some(roll.each(Node::named)?).filter(|scores| !scores.is_empty());
                let scores = scores.ok_or_else(|| roll.expected("a score such as \"str\", or a list of them"))?;
                TestRoll::Check(scores, dc.ok_or_else(|| needs(&roll, "a `dc`"))?)
            }
            _ => {
                let dice = self.dice(&roll)?;
                let total = self.read_figure(layers, &Figure::new("needs", ANY, "The total that passes"), setting)?;
                TestRoll::Dice(dice, total.ok_or_else(|| needs(&roll, "`needs` at this level"))?)
            }
        })
    }

    fn dice(&mut self, node: &Node) -> Result<Dice> {
        let dice = self.fixed(node, &Figure::new("roll", ANY, "The dice"))?;
        dice.ok_or_else(|| node.expected("dice at every level"))
    }

    fn read_figure(&mut self, layers: &Layers, figure: &Figure, setting: Setting) -> Result<Option<Formula>> {
        let given = layers.get(figure.key).filter(|given| !given.is_none());
        given.map_or(Ok(None), |given| self.figure(&given, figure, setting))
    }

    pub(super) fn read_amount(
        &mut self,
        layers: &Layers,
        key: &'static str,
        meaning: &str,
        setting: Setting,
    ) -> Result<Option<Formula>> {
        let given = layers.get(key).filter(|given| !given.is_none());
        given.map_or(Ok(None), |given| self.amount(&given, &Figure::new(key, 0..=*ANY.end(), meaning), setting))
    }

    pub(super) fn results(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        if let Some(creature) = layers.get("summon") {
            return self.summon(layers, creature, setting).map(|step| vec![step]);
        }
        refuse_idle(layers, &["number", "most"], "a `summon`")?;
        let on = setting.subject;
        let most = self.read_amount(layers, "max_hp", "The hit points when unhurt", setting)?;
        let mut steps = Vec::from_iter(most.map(|hp| Step::MaxHp { on, hp }));
        steps.extend(self.hit_points(layers, setting)?);
        steps.extend(self.drains(layers, setting)?);
        steps.extend(
            self.read_amount(layers, "set_hp", "The hit points left", setting)?.map(|hp| Step::SetHp { on, hp }),
        );
        steps.extend(layers.optional("cures", Node::named)?.map(|condition| Step::Cure { on, condition }));
        steps.extend(layers.optional("ends", |node| self.effect_name(node))?.map(|name| Step::End { on, name }));
        steps.extend(self.lasting(layers, setting)?.map(|lasting| Step::Give { on, lasting: Box::new(lasting) }));
        steps.extend(layers.list("lose", Node::named)?.into_iter().map(|gear| Step::Lose { on, gear }));
        steps.extend(self.tallies(layers, setting)?);
        steps.extend(layers.read("restores", |node| self.effect_name(node))?.map(Step::Restore));
        steps.extend(self.push(layers, setting)?);
        steps.extend(self.go(layers, setting)?);
        match layers.get("attack") {
            Some(quarry) => steps.push(self.attack(layers, &quarry, setting)?),
            None => {
                refuse_idle(layers, &["using", "spends", "whole_routine"], "an `attack`")?;
                steps.extend(layers.read("this_attack", |node| self.modify(node, setting))?);
            }
        }
        steps.extend(self.steering(layers, setting)?);
        steps.extend(self.steps(layers, "do", setting)?);
        let fates = [("dead", true), ("fled", false)];
        steps.extend(
            layers
                .optional("leaves", |node| node.choice("way to leave", &fates))?
                .map(|is_dead| Step::Leave { on, is_dead }),
        );
        steps.extend(layers.flag("cancel")?.then_some(Step::Cancel));
        Ok(steps)
    }

    fn hit_points(&mut self, layers: &Layers, setting: Setting) -> Result<Option<Step>> {
        let on = setting.subject;
        let damage = self.read_amount(layers, "damage", "The damage", setting)?;
        let healing = self.read_amount(layers, "healing", "The hit points regained", setting)?;
        Ok(match (damage, healing) {
            (Some(_), Some(_)) => return Err(layers.place().invalid("one effect cannot both harm and heal")),
            _ if layers.flag("kills")? => Some(Step::Kill { on }),
            (Some(amount), _) => Some(Step::Harm { on, amount, kinds: layers.list("kind", Node::named)? }),
            (_, healing) => healing.map(|amount| Step::Heal { on, amount }),
        })
    }

    fn effect_name(&self, node: &Node) -> Result<String> {
        let known = self.library.all_names();
        if node.is(Step::SPELLS) {
            return Ok(Step::SPELLS.into());
        }
        if known.iter().any(|name| node.is(name)) { node.label() } else { Err(node.unknown("effect", known)) }
    }

    fn push(&mut self, layers: &Layers, setting: Setting) -> Result<Option<Step>> {
        let Some((key, given)) = layers.one_of(&["push", "pull"])? else { return Ok(None) };
        if let Some(why) = setting.lacks_unit(Who::Other) {
            return Err(given.place.invalid(format!("`{key}` moves one unit from or toward another, but {why}")));
        }
        let feet = self.distance(key, &given, setting)?;
        let signed = |feet| if key == "push" { feet } else { Formula::both(Operator::Minus, Formula::Number(0), feet) };
        Ok(feet.map(|feet| Step::Push { on: setting.subject, feet: signed(feet) }))
    }

    fn attack(&mut self, layers: &Layers, given: &Node, setting: Setting) -> Result<Step> {
        let quarry = given.named()?;
        let has_a_subject = |key: &&str| !["attack", "this_attack"].contains(key) && layers.get(key).is_some();
        let is_idle = !keys::RESULT.iter().chain(&["save", "check"]).any(has_a_subject);
        if let Some(on) = layers.get("on").filter(|on| is_idle && !on.is("self")) {
            let cause = "`on` does not change who attacks: that is always the unit with the rule. \
                         To have another attack, leave an effect on it with a `part` that does";
            return Err(on.place.invalid(cause));
        }
        if let Some(why) = setting.lacks_unit(Who::Other).filter(|_| quarry != Quarry::Any) {
            return Err(given.place.invalid(format!("{why}; or write attack = \"any\"")));
        }
        let coming = Setting { trigger: None, has_attack: true, has_other: true, has_roll: false, ..setting };
        let bonus = layers.read("this_attack", |node| {
            refuse_in_effect(node, setting)?;
            self.bonus_of(node, coming, &[StatGroup::Aim, StatGroup::Force])
        })?;
        Ok(Step::Attack(Attack {
            quarry,
            using: layers.read("using", |node| self.truth(node, coming))?,
            spends: layers.flag("spends")? || layers.flag("whole_routine")?,
            is_whole_routine: layers.flag("whole_routine")?,
            bonus: bonus.unwrap_or_default(),
        }))
    }

    pub(super) fn modify(&mut self, node: &Node, setting: Setting) -> Result<Step> {
        refuse_in_effect(node, setting)?;
        let groups: &[_] = match setting.trigger {
            Some(Trigger::Attacks) => &[StatGroup::Aim, StatGroup::Force],
            Some(Trigger::Hits) => &[StatGroup::Force],
            Some(Trigger::IsAttacked) => &[StatGroup::Guard, StatGroup::Hide],
            Some(Trigger::IsHit) => &[StatGroup::Hide],
            _ => {
                let cause = "a bonus for one attack needs `when` to be attacks, hits, is attacked or is hit. \
                             For one that lasts, give `rounds` or `until`";
                return Err(node.place.invalid(cause));
            }
        };
        self.bonus_of(node, Setting { has_roll: false, ..setting }, groups).map(Step::Modify)
    }

    fn bonus_of(&mut self, node: &Node, setting: Setting, groups: &[StatGroup]) -> Result<crate::Bonus> {
        let bonus = self.bonus(node, setting)?;
        match bonus.iter().find(|(stat, _)| !groups.contains(&stat.group())) {
            None => Ok(bonus),
            Some((stat, _)) => {
                let useful = Stat::ALL.iter().filter(|it| groups.contains(&it.group())).map(|it| it.name());
                let useful = Vec::from_iter(useful).join(", ");
                Err(node.place.invalid(format!("`{stat}` can no longer change this attack. These can: {useful}")))
            }
        }
    }

    /// The steps that change what is under way.
    fn steering(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let allow = |key, is_allowed: fn(Trigger) -> bool| match layers.get(key) {
            Some(given) if !setting.trigger.is_some_and(is_allowed) => {
                let moments = Vec::from_iter(Trigger::ALL.iter().filter(|&&it| is_allowed(it)).map(|it| it.name()));
                Err(given.place.invalid(format!("`{key}` needs `when` to be one of: {}", moments.join(", "))))
            }
            _ => Ok(()),
        };
        allow("amount", Trigger::precedes_damage)?;
        allow("intercept", |it| it == Trigger::AllyIsAttacked)?;
        allow("cancel", |it| {
            it.precedes_roll() || it.precedes_damage() || matches!(it, Trigger::Hits | Trigger::IsHit | Trigger::Fails)
        })?;
        allow("note", |it| it.precedes_roll() || matches!(it, Trigger::Hits | Trigger::IsHit | Trigger::DealsDamage))?;
        layers.read("note", |node| refuse_in_effect(node, setting))?;

        let mut steps = Vec::from_iter(self.read_amount(layers, "amount", "The damage", setting)?.map(Step::Amount));
        if let Some(note) = layers.get("note") {
            let name = note.label()?;
            if super::formula::is_taken(&name.to_lowercase()) {
                return Err(note.place.invalid(format!("`{name}` cannot name a note: it must be a new word")));
            }
            steps.push(Step::Note(name));
        }
        steps.extend(layers.flag("intercept")?.then_some(Step::Intercept));
        Ok(steps)
    }
}

/// The unit that a key names, or else the usual one.
fn unit(layers: &Layers, key: &str, setting: Setting) -> Result<Who> {
    let Some(given) = layers.get(key) else { return Ok(setting.subject) };
    let who = given.named()?;
    setting.lacks_unit(who).map_or(Ok(who), |why| Err(given.place.invalid(why)))
}

fn refuse_in_effect(node: &Node, setting: Setting) -> Result<()> {
    if setting.is_in_effect {
        return Err(node.place.invalid(format!("an effect that lasts cannot have `{}`: give it a `bonus`", node.key)));
    }
    Ok(())
}
