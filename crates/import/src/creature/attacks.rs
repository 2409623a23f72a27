//! Sorts the printed attacks into a melee routine, single blows in its place, missiles and powers.

use beleaguer_blocks::words::{self, are_akin, figure, is_a_weapon};
use beleaguer_blocks::{Field, Game, re};
use beleaguer_input::{Keys, names, quoted};
use beleaguer_state::Dice;
use beleaguer_state::setup::limits;

use super::damage::Harm;
use super::routine::{Attack, is_a_power, routines};
use super::{Reading, Sheet, is_a_date, unreadable};
use crate::abilities::Slot;
use crate::table::usual_damage;

/// Missiles by a word in their names: the range where none is printed, and how many there are if they are thrown.
const MISSILES: [(&str, &str, Option<u8>); 12] = [
    ("crossbow", "[80, 160, 240]", None),
    ("bow", "[50, 100, 150]", None),
    ("arrow", "[50, 100, 150]", None),
    ("sling", "[40, 80, 160]", None),
    ("javelin", "[30, 60, 90]", Some(2)),
    ("dart", "[15, 30, 45]", Some(6)),
    ("boulder", "200", None),
    ("rock", "200", None),
    ("stone", "200", None),
    ("spike", "180", Some(24)),
    ("thrown", "30", Some(1)),
    ("throw", "30", Some(1)),
];
/// A creature has room for 15 weapons.
const MOST_ALTERNATIVES: usize = 4;

/// An attack that is rolled to hit.
#[derive(Clone)]
pub struct Blow {
    pub name: String,
    /// The key that it is listed under.
    pub list: &'static str,
    count: i32,
    damage: Dice,
    keys: Keys,
    /// The places of the abilities that ride on it.
    pub riders: Vec<usize>,
}

impl Sheet<'_> {
    pub(super) fn read_attacks(&mut self) -> Reading {
        let [attacks, damage] = [Field::Attacks, Field::Damage].map(|it| self.block.get(it).map(str::to_lowercase));
        let text = attacks.or(damage.as_ref().map(|_| "1".into())).or_else(|| self.attacks_in_notes());
        let text = text.ok_or("it has no attacks")?;
        let is_date = re!(r"^\d+[-/. ][a-z]{3}([-/. ]\d+)?$|^[a-z]{3}-\d+$|\d{4}[-/]|[-/.]\d{4}");
        if let Some(damage) = damage.as_ref().filter(|damage| is_date.is_match(damage) && is_a_date(damage)) {
            return Err(unreadable("damage", damage));
        }
        if let Some(unarmed) = re!(r"^(none|nil|0|n/a)\b[,; ]*").find(&text) {
            Some(&text[unarmed.end()..])
                .filter(|rest| !rest.is_empty())
                .into_iter()
                .for_each(|it| self.table.give_up(it));
            self.abilities.read_the_rest();
            return Ok(());
        }
        let routines = routines(&text, damage.as_deref());
        let all = || routines.options.iter().flatten();
        if damage.is_none() && all().all(|it| it.name.is_empty() && it.harm.dice.is_none() && it.harm.riders.is_empty())
        {
            return Err(format!("its attacks, `{}`, have no damage", names::excerpt(&text)));
        }
        if let Some(bonus) = routines.bonus {
            self.attack_bonus = bonus;
            self.table.keys.put("attack_bonus", bonus);
        }
        routines.left_over.iter().filter(|it| !it.is_empty()).for_each(|damage| self.table.give_up(damage));
        routines.options.into_iter().for_each(|routine| self.read_routine(routine, &text));
        self.tidy_blows();
        let printed = format!("{text} {}", damage.unwrap_or_default());
        self.abilities.explain(|title, note| repeats(title, note, &printed), "it repeats an attack");
        self.abilities.read_the_rest();
        self.give_unclaimed_riders();
        Ok(())
    }

    /// Notes in the style of later editions: `Melee Weapon Attack: +4 to hit ... (1d6 + 2)`.
    fn attacks_in_notes(&self) -> Option<String> {
        let attacks = self.block.notes.iter().filter(|note| !note.title.is_empty()).filter_map(|note| {
            let to_hit = re!(r"([+-]\d+)(?: to hit|\s*\()").captures(&note.text)?;
            Some(format!("{} {} ({})", note.title.to_lowercase(), &to_hit[1], words::take_dice(&note.text)?.0))
        });
        Some(Vec::from_iter(attacks).join(" or ")).filter(|text| !text.is_empty())
    }

    fn read_routine(&mut self, routine: Vec<Attack>, text: &str) {
        // In `2 claws, 1 bite or breath, 1 tail`, the breath stands in for the bite alone.
        let goes_on = routine.len() > 1 && routine[0].name.contains("breath");
        let is_first = goes_on || !self.blows.iter().any(|blow| blow.list == "attacks");
        let is_single = routine.iter().filter(|it| !is_a_power(&it.name)).map(|it| it.count).sum::<i32>() <= 1;
        let has_room = self.blows.iter().filter(|blow| blow.list == "or_attacks").count() < MOST_ALTERNATIVES;
        let list = if is_first { Some("attacks") } else { (is_single && has_room).then_some("or_attacks") };
        let has_blows =
            !goes_on && routine.iter().any(|attack| attack.harm.dice.is_some() && !is_a_power(&attack.name));
        let mut last_dice = None;
        for mut attack in routine {
            // In `gore (1d6), bite`, the dice are printed once for both.
            let is_bare = attack.harm.dice.is_none() && attack.harm.riders.is_empty();
            if is_bare && last_dice.is_some() && re!(r"^(bite|claw|horn|kick|hoof|gore)s?$").is_match(&attack.name) {
                (attack.harm.dice, attack.harm.is_guess) = (last_dice, true);
            }
            last_dice = attack.harm.dice;
            self.settle_aim(&mut attack, text);
            std::mem::take(&mut attack.remarks).iter().for_each(|remark| self.table.give_up(remark));
            if !self.read_as_power(&attack, has_blows) {
                self.read_as_blow(attack, list);
            }
        }
    }

    fn settle_aim(&mut self, attack: &mut Attack, text: &str) {
        // Where a creature has one bonus for all its attacks, `sword +1 (1d8+1)` is a magic sword.
        let is_plus = |plus: &i32| *plus > 0 && attack.harm.dice.is_some_and(|dice| i32::from(dice.plus()) >= *plus);
        let is_classic = matches!(self.game, Game::Classic | Game::SwordsAndWizardry);
        let plus = attack.to_hit.filter(is_plus).filter(|_| is_classic && text.contains(&format!("{} +", attack.name)));
        if let Some(plus) = plus {
            (attack.magic, attack.to_hit) = (plus, None);
        }
        let is_printed = self.printed_attack_bonus().is_ok_and(|bonus| bonus.is_some());
        match attack.aim {
            Some(aim) if is_printed && aim != self.attack_bonus => {
                attack.bonus = aim;
                let doubt = "a figure \"to hit\" in an attack is added to its attack bonus; if it is the total, correct `to_hit`";
                self.table.doubts.extend(self.table.doubts.is_empty().then(|| doubt.into()));
            }
            Some(aim) => attack.to_hit = Some(aim),
            None => {}
        }
        let is_the_first = self.blows.is_empty() && !is_printed;
        if let Some(to_hit) = attack.to_hit.filter(|_| is_the_first) {
            self.attack_bonus = to_hit;
            self.table.keys.put("attack_bonus", to_hit);
        }
    }

    /// Says whether it is one that needs no roll, and is dealt with.
    fn read_as_power(&mut self, attack: &Attack, is_beside_blows: bool) -> bool {
        let name = attack.name.as_str();
        if re!(r"\b(spells?|magic)$").is_match(name) && attack.harm.dice.is_none() {
            if !self.abilities.has_spells() {
                self.table.give_up(name);
            }
            self.table.keys.maybe("casting", attack.to_hit);
            if self.game == Game::Shadowdark && (is_beside_blows || attack.count > 1) {
                let bonus = format!("{{ powers = {}, powers_with_attacks = {is_beside_blows} }}", attack.count.min(9));
                let toml = format!(r#"{{ name = "spells a round", use = "always", bonus = {bonus} }}"#);
                self.abilities.add("spells a round", "", Slot::Own, toml, &[]);
            }
            return true;
        }
        let is_harmless = attack.harm.dice.is_none() && attack.harm.riders.is_empty() && !is_a_weapon(name);
        let needs_no_roll = attack.to_hit.is_none() && (is_a_power(name) || is_harmless) && !name.is_empty();
        needs_no_roll && self.abilities.take_power(name, &attack.harm, is_beside_blows)
    }

    fn read_as_blow(&mut self, mut attack: Attack, list: Option<&'static str>) {
        if attack.harm.dice.is_none() && is_a_weapon(&attack.name) && attack.is_plausible() {
            attack.harm.dice = usual_damage(attack.name.trim_end_matches('s'), self.book).or(words::dice(1, 6, 0));
            attack.harm.is_guess = true;
        }
        let name = if attack.name.is_empty() { "attack" } else { &attack.name };
        let last_word = |word: &str| name.split([' ', '-']).any(|own| own.trim_end_matches('s').ends_with(word));
        let is_of_stone = |word: &str| {
            matches!(word, "stone" | "rock") && re!(r"(stone|rock) [a-z]").is_match(name) && !name.contains("throw")
        };
        let usual = MISSILES.iter().find(|(word, ..)| last_word(word) && !is_of_stone(word));
        let is_thrown_too = attack.is_close && attack.range > Some(5);
        let is_missile = match attack.range {
            Some(feet) if self.game == Game::Shadowdark => feet > 60 || usual.is_some() && feet > 5 || is_thrown_too,
            Some(_) => true,
            // A spike that comes with other blows, or alone, is on a tail or a fin.
            None => usual.is_some_and(|(word, ..)| *word != "spike" || list != Some("attacks")),
        };
        let harm =
            Vec::from_iter(attack.harm.dice.iter().map(Dice::to_string).chain(attack.harm.riders.clone())).join(" + ");
        let described = if harm.is_empty() { name.into() } else { format!("{name} ({harm})") };
        // One that cannot be read as a power is still better played as a blow than not at all.
        let is_lost_power =
            is_a_power(name) && attack.to_hit.is_none() && attack.range.is_none() && list == Some("attacks");
        if is_lost_power && !self.blows.is_empty() && self.abilities.called(name, Some(Slot::Hit)).is_none()
            || list.is_none() && !is_missile
        {
            return self.table.give_up(&described);
        }
        let Some(mut blow) = self.blow(&attack, name) else { return self.table.give_up(&described) };
        if is_missile {
            let mut missile = Blow { list: "missiles", ..blow.clone() };
            let noted = self.abilities.range_of(name);
            match (attack.bands, attack.range.filter(|&feet| feet > 0).or(noted)) {
                (Some(bands), _) => missile.keys.put("range", format!("{bands:?}")),
                (_, Some(words::FAR)) => missile.keys.text("range", "far"),
                (_, Some(feet)) => missile.keys.put("range", feet),
                (_, None) => {
                    self.table.guess(format!("the range of its {name}"));
                    missile.keys.put("range", usual.map_or("100", |&(_, range, _)| range))
                }
            };
            missile.keys.maybe("thrown", usual.and_then(|&(.., thrown)| thrown).or(is_thrown_too.then_some(1)));
            missile.count = if is_thrown_too { 1 } else { missile.count.min(limits::BLOWS as i32) };
            self.blows.push(missile);
        } else if attack.range > Some(5) {
            self.table.guess(format!("the reach of its {name} (10 feet)"));
            blow.keys.put("qualities", r#"["reach"]"#);
        }
        if let Some(list) = list.filter(|_| !is_missile || is_thrown_too) {
            self.blows.push(Blow { list, ..blow });
        }
    }

    /// None if it does nothing that can be played.
    fn blow(&mut self, attack: &Attack, name: &str) -> Option<Blow> {
        let mut keys = Keys::default();
        let mut called = attack.harm.riders.clone();
        let filler = re!(r"\b(each|all|per [a-z]+|points?|hp|damage|weapon|see below|of|or)\b|[()]");
        let label = filler.replace_all(&attack.harm.label, "").trim().to_owned();
        match crate::abilities::kind(&label).filter(|kind| !label.contains(' ') && !matches!(*kind, "poison" | "gas")) {
            Some(kind) => _ = keys.text("kind", kind),
            None if label.split_whitespace().count() <= 3 && are_akin(&label, name)
                || !label.contains(char::is_alphanumeric) => {}
            None => called.push(label),
        }
        // In `spit (blindness)`, a note on the attack itself says what it does.
        let is_its_own = attack.harm.dice.is_none() && (called.is_empty() || self.abilities.has_note_on(name));
        let mut riders = Vec::from_iter(is_its_own.then(|| self.abilities.take_rider(name)).flatten());
        called.retain(|rider| riders.is_empty() || rider.contains(' '));
        for rider in &called {
            let breath = || Harm { riders: Vec::new(), ..Harm::read(rider) };
            let is_played = match rider.contains("breath") {
                true => self.abilities.take_power("breath", &breath(), false),
                false => self.abilities.take_rider(rider).inspect(|&found| riders.push(found)).is_some(),
            };
            if !is_played {
                self.table.give_up(rider);
            }
        }
        riders.dedup();
        if attack.harm.dice.is_none() && riders.is_empty() {
            return None;
        }
        riders.retain(|&rider| {
            self.abilities.found[rider].slot == Slot::Hit && self.abilities.found[rider].name != "hug"
        });
        let damage = attack.harm.dice.unwrap_or(Dice::flat(0));
        // The printed damage has a magic weapon's plus in it, and the engine adds it again.
        let bare = Dice::new(damage.count(), damage.sides(), damage.plus().saturating_sub(attack.magic as i16));
        keys.put("damage", figure(bare)).maybe("magic", (attack.magic != 0).then_some(attack.magic));
        let to_hit = attack.to_hit.or((attack.bonus != 0).then_some(self.attack_bonus + attack.bonus));
        if to_hit.is_none() && self.game == Game::Shadowdark && !self.table.keys.has("attack_bonus") {
            self.table.guess("attack_bonus");
        }
        keys.maybe("to_hit", to_hit);
        keys.maybe("natural", (!is_a_weapon(name) && !attack.name.is_empty()).then_some(true));
        if attack.harm.is_guess || attack.varies {
            self.table.guess(format!("the {} of its {name}", if attack.varies { "number" } else { "damage" }));
        }
        Some(Blow { name: name.into(), list: "attacks", count: attack.count, damage, keys, riders })
    }

    /// What rides on a hit, but is named by no attack, goes with the attacks that its words name, or the likely ones.
    fn give_unclaimed_riders(&mut self) {
        for (at, found) in self.abilities.found.iter_mut().enumerate() {
            if found.slot != Slot::Hit || self.blows.iter().any(|blow| blow.riders.contains(&at)) {
                continue;
            }
            let is_of_the_mouth = re!(r"poison|venom|swallow|attach|constrict").is_match(&found.cues);
            let tests: [&dyn Fn(&Blow) -> bool; 5] = [
                &|blow| found.cues.starts_with("hug") && blow.count > 1,
                &|blow| are_akin(&blow.name, &found.name),
                &|blow| are_akin(&blow.name, &found.about),
                &|blow| is_of_the_mouth && re!(r"bite|sting|fang|spine|beak").is_match(&blow.name),
                &|blow| blow.list != "missiles",
            ];
            let Some(fits) = tests.iter().find(|test| self.blows.iter().any(test)) else {
                found.slot = Slot::Own;
                continue;
            };
            self.blows.iter_mut().filter(|blow| fits(blow)).for_each(|blow| blow.riders.push(at));
        }
    }

    /// Like blows in a row are one, with their number. The routine is one that does damage, if any does.
    fn tidy_blows(&mut self) {
        self.blows.retain(|blow| blow.count > 0);
        self.blows.dedup_by(|blow, earlier| {
            let is_like = blow.name == earlier.name && blow.keys == earlier.keys && blow.riders == earlier.riders;
            let is_one = is_like && blow.list == "attacks" && earlier.list == "attacks";
            earlier.count += if is_one { blow.count } else { 0 };
            is_one
        });
        if let [first, second, ..] = &mut self.blows[..]
            && (first.list, first.count, second.list) == ("attacks", 1, "or_attacks")
            && first.damage == Dice::flat(0)
        {
            std::mem::swap(&mut first.list, &mut second.list);
        }
    }

    pub(super) fn write_attacks(&mut self) {
        self.table.keys.put("attacks", "[]");
        let mut reading = Vec::new();
        for (list, how) in [("attacks", ""), ("or_attacks", "or "), ("missiles", "or at range ")] {
            let mut room = if list == "attacks" { limits::BLOWS as i32 } else { i32::MAX };
            let mut tables = Vec::new();
            for blow in self.blows.iter().filter(|blow| blow.list == list) {
                if blow.count > room {
                    self.table.ignore(format!("blows past {} a round", limits::BLOWS));
                }
                let count = blow.count.min(room);
                room -= count;
                let riders = || blow.riders.iter().map(|&at| &self.abilities.found[at]);
                let mut keys = Keys::default();
                keys.put("name", quoted(names::excerpt(&blow.name))).extend(blow.keys.clone());
                keys.maybe("count", (count > 1).then_some(count))
                    .list("traits", &Vec::from_iter(riders().map(|it| &it.toml)));
                tables.extend((count > 0).then_some(keys));
                let riders = String::from_iter(riders().map(|rider| format!(" + {}", rider.name)));
                reading.push(format!("{how}{count} x {} ({}{riders})", blow.name, blow.damage));
            }
            self.table.keys.list(list, &tables);
        }
        let has_a_way = !self.blows.is_empty()
            || self.abilities.found.iter().any(|it| it.slot != Slot::Hit && !it.cues.trim().is_empty());
        if !has_a_way && !self.block.get(Field::Attacks).is_some_and(|it| re!(r"(?i)^(none|nil|0|n/a)").is_match(it)) {
            self.table.ignore("all its attacks, so it cannot strike");
            self.table.doubts.push("none of its attacks has damage or an effect that was understood".into());
        }
        let field = if self.block.has(Field::Attacks) { Field::Attacks } else { Field::Damage };
        self.readings.push((Field::Damage, "with its attacks".into()));
        self.readings.push((field, format!("{}; attack bonus {:+}", reading.join(", "), self.attack_bonus)));
    }
}

/// Whether a note says only what the attacks do.
fn repeats(title: &str, note: &str, attacks: &str) -> bool {
    let filler = re!(r"^(melee|ranged|weapon|attack|hit|reach|range|one|target|damage|slashing|piercing|bludgeoning)$");
    let is_known = |word: regex::Match| attacks.contains(word.as_str()) || filler.is_match(word.as_str());
    are_akin(title, attacks) && note.len() > title.len() && re!(r"[a-z]{3,}").find_iter(note).all(is_known)
}
