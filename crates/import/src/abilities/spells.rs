//! A monster's spells. Shadowdark describes each, and other games name them.

use beleaguer_blocks::words;
use beleaguer_blocks::{Standing, re};
use beleaguer_input::{Keys, names, quoted};
use beleaguer_rules::library::Section;

use super::outcome::{self, Outcome};
use super::passage::Scan;
use super::{Abilities, Slot, reach};
use crate::table::bundled_name;

impl Abilities {
    pub(super) fn read_spells(&mut self) {
        for scan in self.wholes() {
            let passage = &self.passages[scan.passage];
            if let Some(found) = re!(r"^(.+?)\s*\((?:(?:int|wis|cha) )?spell\)").captures(&passage.title) {
                let name = names::excerpt(&found[1]);
                self.add_described_spell(&name, &scan);
            } else if passage.standing != Standing::Prose && scan.has(re!(r"^(spells?|can|casts?)\b[^:]{0,20}[: ]")) {
                self.add_named_spells(&scan);
            }
        }
    }

    /// Whether any are found, so that `1 spell +2` among the attacks stands for them.
    pub fn has_spells(&self) -> bool {
        self.passages.iter().any(|passage| passage.title.contains("spell"))
            || self.found.iter().any(|it| it.slot == Slot::Spell)
    }

    fn add_named_spells(&mut self, scan: &Scan) {
        if scan.has(re!(r"immun|unaffected")) {
            return;
        }
        let mut unknown = Vec::new();
        let mut is_a_list = false;
        for item in re!(r"[a-z][a-z '/-]*[a-z]( ?\([^)]*\)| x ?\d)?").find_iter(&scan.text) {
            let name = re!(r"^(st|nd|rd|th)\b[ -]*(level)?[ -]*|^(and|casts?) | ?\(.*| x$| x ?\d")
                .replace_all(item.as_str(), "");
            let uses = words::number_in(re!(r"[(x] ?(\d)"), item.as_str()).unwrap_or(1).max(1);
            if let Some(known) = bundled_name(Section::Spell, &name, self.book) {
                scan.count_as_read(item.range());
                is_a_list |= self.add_known_spell(known, uses, scan).is_some();
            } else if !re!(r"^(spells?|can|level|)$").is_match(&name) && !scan.text[..item.start()].contains(". ") {
                unknown.push(item.range());
            }
        }
        unknown.into_iter().filter(|_| is_a_list).for_each(|words| self.passages[scan.passage].puzzle(words));
    }

    pub(super) fn add_known_spell(&mut self, name: &str, uses: i32, scan: &Scan) -> Option<usize> {
        let toml = quoted(if uses > 1 { format!("{name} x{uses}") } else { name.into() });
        self.add(name, name, Slot::Spell, toml, &[scan])
    }

    fn add_described_spell(&mut self, name: &str, scan: &Scan) -> Option<usize> {
        let tier =
            scan.group(re!(r"dc (\d+)\s*(?:\.|$)")).and_then(words::number).map_or(1, |dc| (dc - 10).clamp(0, 20));
        let mut keys = Keys::default();
        keys.text("name", name).put("tier", tier);
        let is_own = scan.takes(re!(r"[.:] self\b"));
        let is_focused = scan.takes(re!(r"\bfocus\b"));
        if let Some(summoning) = self.summoning(scan) {
            keys.extend(summoning);
        } else if scan.takes(re!(r"end (one|any)[^.]*(spell|magical effects)[^.]*")) {
            keys.put("range", reach::range(scan).unwrap_or(0)).text("ends", "spells");
        } else if is_own && scan.takes(re!(r"teleport[^.]*|turn into mist[^.]*")) {
            keys.text("range", "self").text("leaves", "fled");
        } else if scan.takes(re!(r"extinguish all light[^.]*")) {
            keys.put("burst", 30).text("targets", "foes").text("if", "dark").put("bonus", "{ doused = true }");
        } else {
            keys.extend(effect(name, scan, is_own, is_focused)?);
        }
        self.add(name, name, Slot::Spell, keys.to_string(), &[scan])
    }

    /// Only a creature of the books can be summoned, since the spell must play in any fight.
    fn summoning(&self, scan: &Scan) -> Option<Keys> {
        let pattern = re!(r"(?:summon (a|\d*d\d+|\d+)|\b(a)) (?:loyal )?([a-z ]+?) (?:that )?appears?[^.]*");
        let [number, name] = pattern.captures(&scan.text)?.extract().1;
        let known = words::endings(name).flat_map(|it| [it, it.trim_end_matches('s')]);
        let creature = known.into_iter().find_map(|name| bundled_name(Section::Creature, name, self.book))?;
        scan.take(pattern);
        let mut keys = Keys::default();
        keys.text("range", "self").text("summon", creature).maybe("number", (number != "a").then(|| quoted(number)));
        if let Some(rounds) = scan.group(re!(r"(\d*d\d+|\d+) rounds")) {
            let stay = format!(
                r#"{{ name = "summoned", rounds = "{rounds}", part = {{ when = "runs out", leaves = "fled" }} }}"#
            );
            keys.put("do", stay);
        }
        Some(keys)
    }
}

fn effect(name: &str, scan: &Scan, is_own: bool, is_focused: bool) -> Option<Keys> {
    let is_kindly = is_own || scan.has(re!(r"\bheal |becomes a magic"));
    let mut outcome = if is_kindly { Outcome::of_boon(scan) } else { Outcome::of_harm(scan) };
    if outcome.is_empty() {
        return None;
    }
    let mut keys = Keys::default();
    if is_own {
        keys.text("range", "self");
    } else if let Some(area) = reach::area(scan) {
        keys.extend(area);
    } else if let Some((camp, feet)) = reach::crowd(scan) {
        keys.put("burst", feet).text("targets", camp);
    } else {
        keys.put("range", reach::range(scan).unwrap_or(5)).text("targets", if is_kindly { "allies" } else { "foes" });
    }
    keys.extend(reach::limits(scan)).maybe("kind", outcome::kind(name).map(quoted));
    let resistance = outcome::resistance(scan).unwrap_or_default();
    // In `2d4 damage and DC 12 CON or ...`, the check is only for what follows it.
    if scan.has(re!(r"damage and dc")) {
        outcome.lasting.extend(resistance);
    } else {
        keys.extend(resistance);
    }
    if is_focused && keys.has("range") && !keys.has("cube") {
        keys.put("focus", true).extend(outcome.now).extend(outcome.lasting);
    } else {
        // An area cannot be kept up by focus, which a check keeps for about this long.
        outcome.lasting.maybe("rounds", is_focused.then_some(2));
        keys.extend(outcome.keys(name));
    }
    Some(keys)
}
