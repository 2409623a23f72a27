//! Sorts the printed attacks into a melee routine, missiles and powers.

use beleaguer_state::Dice;
use beleaguer_state::setup::limits;

use super::figures::figure;
use super::routine::{Attack, routines};
use super::{Dialect, Reading, Sheet, unreadable};
use crate::block::Field;
use crate::words;
use beleaguer_input::Keys;

/// Missiles by a word in their names: the range where none is printed, and how many there are if they are thrown.
const MISSILES: [(&str, &str, Option<u8>); 9] = [
    ("crossbow", "[80, 160, 240]", None),
    ("bow", "[50, 100, 150]", None),
    ("sling", "[40, 80, 160]", None),
    ("javelin", "[30, 60, 90]", Some(2)),
    ("dart", "[15, 30, 45]", Some(6)),
    ("boulder", "200", None),
    ("rock", "200", None),
    ("spike", "180", Some(24)),
    ("thrown", "30", Some(1)),
];

impl Sheet<'_> {
    pub(super) fn read_attacks(&mut self) -> Reading {
        let [attacks, damage] =
            [Field::Attacks, Field::Damage].map(|field| self.block.get(field).map(str::to_lowercase));
        let text = attacks
            .or(damage.as_ref().map(|_| "1".into()))
            .or_else(|| self.attacks_in_notes())
            .ok_or("it has no attacks")?;
        if let Some(damage) = damage.as_ref().filter(|damage| {
            re!(r"^\d+[-/. ][a-z]{3}([-/. ]\d+)?$|^[a-z]{3}-\d+$|\d{4}[-/]|[-/.]\d{4}").is_match(damage)
                && unreadable("", damage).contains("date")
        }) {
            return Err(unreadable("damage", damage));
        }
        let (mut melee, mut missiles) = (Vec::new(), Vec::new());
        let is_unarmed = re!(r"^(none|nil|0|n/a)\b").is_match(&text);
        let mut is_settled = false;
        for routine in if is_unarmed { Vec::new() } else { routines(&text, damage.as_deref()) } {
            // In `2 claws, 1 bite or breath, 1 tail`, the breath stands in for the bite alone.
            is_settled &= !(routine.len() > 1 && routine[0].name.contains("breath"));
            let blows = melee.len();
            for mut attack in routine {
                // Where a creature has one bonus for all its attacks, `sword +1 (1d8+1)` is a magic sword.
                let is_plus =
                    |plus: &i32| attack.harm.dice.is_some_and(|dice| i32::from(dice.plus()) >= *plus) && *plus > 0;
                if self.dialect == Dialect::Classic
                    && let Some(plus) =
                        attack.to_hit.filter(is_plus).filter(|_| text.contains(&format!("{} +", attack.name)))
                {
                    (attack.magic, attack.to_hit) = (plus, None);
                }
                if attack.name.is_empty() && attack.harm.dice.is_none() && attack.harm.riders.is_empty() {
                    return Err(format!("its attacks, `{}`, have no damage", crate::input::names::excerpt(&text)));
                }
                if let Some(to_hit) = attack.to_hit.filter(|_| !self.keys.has("attack_bonus")) {
                    self.keys.put("attack_bonus", to_hit);
                }
                self.sort(attack, is_settled, &mut melee, &mut missiles);
            }
            is_settled |= melee.len() > blows;
        }
        let mut room = limits::BLOWS as i32;
        let mut attacks = Vec::new();
        for (mut keys, count) in merged(melee) {
            if count > room {
                self.ignore(format!("blows past {} a round", limits::BLOWS));
            }
            if count.min(room) > 1 {
                keys.put("count", count.min(room));
            }
            attacks.extend((room > 0).then_some(keys));
            room = (room - count).max(0);
        }
        if attacks.is_empty()
            && missiles.is_empty()
            && !is_unarmed
            && self.traits.is_empty()
            && self.dialect != Dialect::Shadowdark
        {
            self.ignore("all its attacks, so it cannot strike");
        }
        self.keys.put("attacks", "[]").list("attacks", &attacks).list("missiles", &missiles);
        Ok(())
    }

    /// Notes in the style of later editions: `Melee Weapon Attack: +4 to hit ... (1d6 + 2)`.
    fn attacks_in_notes(&mut self) -> Option<String> {
        let mut attacks = Vec::new();
        for (note, played) in self.block.notes.iter().zip(&mut self.played) {
            if let (Some(found), Some((dice, _))) =
                (re!(r"([+-]\d+)( to hit|\s*\()").captures(&note.text), words::take_dice(&note.text))
            {
                attacks.push(format!("{} {} ({dice})", note.title.to_lowercase(), &found[1]));
                *played = true;
            }
        }
        Some(attacks.join(" or ")).filter(|text| !text.is_empty())
    }

    fn sort(&mut self, attack: Attack, is_settled: bool, melee: &mut Vec<(Keys, i32)>, missiles: &mut Vec<Keys>) {
        let name = if attack.name.is_empty() { "attack" } else { &attack.name };
        if re!(r"\b(spells?|magic)$").is_match(name)
            && attack.harm.dice.is_none()
            && self.block.notes.iter().any(|note| note.title.to_lowercase().contains("spell"))
        {
            return;
        }
        let is_power = re!(r"breath|gaze|song|spray|spit|spore|cloud|lightning|blast|whirl|swallow").is_match(name)
            && attack.to_hit.is_none();
        if (is_power || attack.harm.dice.is_none() && attack.harm.riders.is_empty())
            && self.read_power(name, Some(&attack.harm))
        {
            return;
        }
        let usual = MISSILES
            .iter()
            .find(|(word, ..)| name.split([' ', '-']).any(|own| own.trim_end_matches('s').ends_with(word)));
        let is_thrown_too = attack.is_close && attack.range > Some(5);
        let is_missile = match attack.range {
            Some(feet) if self.dialect == Dialect::Shadowdark => {
                feet > 60 || usual.is_some() && feet > 5 || is_thrown_too
            }
            Some(_) => true,
            // A spike that comes with other blows, or alone, is on a tail or a fin.
            None => usual.is_some_and(|(word, ..)| *word != "spike" || is_settled),
        };
        let printed = attack.harm.dice.map_or(attack.harm.riders.join(", "), |dice| dice.to_string());
        let described = if printed.is_empty() { name.into() } else { format!("{name} ({printed})") };
        // One that cannot be read as a power is still better played as a blow than not at all.
        let is_only_harm = melee.is_empty() && attack.harm.dice.is_some();
        if is_power && !is_only_harm || is_settled && !is_missile {
            return self.ignore(described);
        }
        let Some(mut keys) = self.weapon(&attack, name) else { return self.ignore(described) };
        if is_missile {
            let mut missile = keys.clone();
            match attack.range.filter(|&feet| feet > 0) {
                Some(words::FAR) => missile.text("range", "far"),
                Some(feet) => missile.put("range", feet),
                None => {
                    self.guess(format!("the range of its {name}"));
                    missile.put("range", usual.map_or("100", |&(_, range, _)| range))
                }
            };
            if let Some(thrown) = usual.and_then(|&(.., thrown)| thrown).or(is_thrown_too.then_some(1)) {
                missile.put("thrown", thrown);
            }
            if attack.count > 1 && !is_thrown_too {
                missile.put("count", attack.count.min(limits::BLOWS as i32));
            }
            missiles.push(missile);
        } else if attack.range > Some(5) {
            self.guess(format!("the reach of its {name} (10 feet)"));
            keys.put("qualities", r#"["reach"]"#);
        }
        if !is_settled && (!is_missile || is_thrown_too) {
            melee.push((keys, attack.count));
        }
    }

    /// Its keys, unless it does nothing that can be played.
    fn weapon(&mut self, attack: &Attack, name: &str) -> Option<Keys> {
        let mut riders = attack.harm.riders.clone();
        // A poison that no attack names goes with the likely one.
        let named = |word: &str| {
            [Field::Attacks, Field::Damage]
                .iter()
                .filter_map(|&field| self.block.get(field))
                .any(|text| text.to_lowercase().contains(word))
        };
        let noted = |word: &str| {
            self.block.notes.iter().find(|note| {
                note.title.to_lowercase().starts_with(word)
                    && !re!(r"(?i)immun|breath|terror|spi").is_match(&note.title)
            })
        };
        for word in ["poison", "paraly"].into_iter().filter(|word| !named(word) && self.dialect != Dialect::Shadowdark)
        {
            let fits = word != "poison" || re!(r"bite|sting|fang|spine|^attack$").is_match(name);
            riders.extend(noted(word).filter(|_| fits).map(|note| note.title.to_lowercase()));
        }
        if attack.harm.dice.is_none() && riders.is_empty() {
            riders.push(name.into());
        }
        let mut traits: Vec<_> = riders.iter().filter_map(|rider| self.read_rider(rider)).collect();
        traits.dedup();
        if attack.harm.dice.is_none() && traits.is_empty() {
            return None;
        }
        let mut keys = Keys::default();
        keys.text("name", crate::input::names::excerpt(name))
            .put("damage", figure(attack.harm.dice.unwrap_or(Dice::flat(0))));
        match attack.to_hit {
            Some(to_hit) => _ = keys.put("to_hit", to_hit),
            None if attack.bonus != 0 => _ = keys.put("to_hit", self.attack_bonus + attack.bonus),
            None if self.dialect == Dialect::Shadowdark && !self.keys.has("attack_bonus") => self.guess("attack_bonus"),
            None => {}
        }
        if let Some(dice) = attack.harm.dice.filter(|_| attack.magic != 0) {
            // The printed damage has the plus in it, and the engine adds it again.
            keys.put("damage", figure(Dice::new(dice.count(), dice.sides(), dice.plus() - attack.magic as i16)))
                .put("magic", attack.magic);
        }
        let is_weapon = re!(r"weapon|sword|axe|mace|spear|club|dagger|staff|hammer|bow\b|sling|javelin|flail|lance|pike|glaive|halberd|scimitar|cutlass|rapier|trident|whip|knife|scept|blade|pole").is_match(name);
        self.is_armed |= is_weapon || attack.harm.is_guess && attack.name.is_empty();
        if !is_weapon && !attack.name.is_empty() {
            keys.put("natural", true);
        }
        if attack.harm.is_guess || attack.varies {
            self.guess(format!("the {} of its {name}", if attack.varies { "number" } else { "damage" }));
        }
        if attack.count > 1 {
            traits.extend(self.read_hug());
        }
        keys.list("traits", &traits);
        Some(keys)
    }
}

/// Like blows in a row, as one with their number.
fn merged(mut blows: Vec<(Keys, i32)>) -> Vec<(Keys, i32)> {
    blows.retain(|&(_, count)| count > 0);
    blows.dedup_by(|(keys, count), (earlier, total)| {
        *total += if keys == earlier { *count } else { 0 };
        keys == earlier
    });
    blows
}
