//! What does not harm a creature, what alone does, and what harms it less or more.

use std::ops::Range;

use beleaguer_blocks::re;
use beleaguer_input::Keys;
use beleaguer_rules::library::Section;
use regex::Regex;

use super::passage::Scan;
use super::{Abilities, Slot, kind};
use crate::table::bundled_name;

/// A kind of harm, or of effect.
#[derive(Clone, Copy, PartialEq)]
struct Bane {
    name: &'static str,
    /// In the language of rules.
    test: &'static str,
}

const MORALE: Bane = Bane { name: "morale", test: "" };
/// No rule gives these in a fight, so to be proof against them changes nothing.
const IDLE: Bane = Bane { name: "", test: "" };
const EFFECTS: [&str; 6] = ["poison", "sleep", "charm", "hold", "fear", "gaze"];

fn bane(words: &str) -> Option<Bane> {
    #[rustfmt::skip]
    let banes = [
        (re!(r"non-? ?silver"), "all but silver", "attack and not (silver or magic)"),
        (re!(r"(non-? ?magic(al)?|normal|mundane|ordinary)( [a-z]+)? (weapon|attack|damage)"), "plain weapons", "attack and not magic"),
        (re!(r"(non-? ?magic(al)?|normal) (missiles|arrows)"), "plain missiles", "missile and not magic"),
        (re!(r"^all weapons$"), "weapons", "attack"),
        (re!(r"(non-? ?magic(al)?|normal) (fire|flame)"), "plain fire", "fire and not magic"),
        (re!(r"(non-? ?magic(al)?|normal) cold"), "plain cold", "cold and not magic"),
        (re!(r"(non-? ?magic(al)?|normal) lightning"), "plain lightning", "lightning and not magic"),
        (re!(r"non-? ?magic(al)?( sources)?$"), "all but magic", "not magic"),
        (re!(r"fire|flame|heat"), "fire", "fire"),
        (re!(r"cold|\bice\b|frost"), "cold", "cold"),
        (re!(r"lightning|electric"), "lightning", "lightning"),
        (re!(r"acid"), "acid", "acid"),
        (re!(r"\bgas"), "gas", "gas"),
        (re!(r"poison"), "poison", "poison"),
        (re!(r"sleep"), "sleep", "sleep"),
        (re!(r"charm|mind-affecting"), "charm", "charm"),
        (re!(r"\bhold|paraly"), "hold", "hold"),
        (re!(r"\bfear"), "fear", "fear"),
        (re!(r"silver"), "silver", "silver"),
        (re!(r"pierc|stabbing"), "stabs", "stabbing"),
        (re!(r"cutting|edged|slashing"), "cuts", "cutting"),
        (re!(r"blunt|bludgeon|crushing"), "blunt weapons", "crushing"),
        (re!(r"arrows|missiles"), "missiles", "missile"),
        (re!(r"^(all |most )?spells$"), "spells", "spell"),
        (re!(r"^(\+\d|magic(al)?|enchanted)( (weapons?|attacks?|sources|means))?$"), "magic", "magic"),
        (re!(r"morale"), MORALE.name, ""),
        (re!(r"disease|mind-reading|^weapons?$|^attacks?$|^damage$"), IDLE.name, ""),
    ];
    // What is one creature's own is not the whole kind.
    banes
        .into_iter()
        .find(|(pattern, ..)| pattern.is_match(words) && !words.contains("' "))
        .map(|(_, name, test)| Bane { name, test })
}

/// Whether an item of a list says something of its own, as `double damage from cold` does after `immune to fire`.
fn is_a_statement(item: &str) -> bool {
    re!(
        r"\b(from|to|by|against|but|except|not|only|double|half|x ?2|fears|afraid|hates|take|takes|suffers?|is|are|has|have)\b|vulnerab|weak|resist|\b(heals?|slows?|stops?|harms?|does|deals?|causes?|breathes|spits)\b"
    )
    .is_match(item)
}

impl Abilities {
    pub(super) fn read_defences(&mut self) {
        for scan in self.wholes() {
            let only = re!(
                r"only (?:be )?(?:harmed|damaged|hurt|hit|injured|affected|struck)(?: \(damaged\))? (?:by|with) |(?:harmed|damaged|hurt|hit) only (?:by|with) |(?:unharmed by|immune to) all(?: attacks)? (?:except|but) "
            );
            let immune = re!(
                r"immun(?:e|ity) to (?:(?:damage|harm) from )?|immun(?:e|ities): |un(?:harmed|affected) by |(?:cannot be|can't be|not) (?:harmed|hurt|damaged|hit) by |no damage from "
            );
            for (words, banes) in self.lists(&scan, only) {
                scan.count_as_read(words);
                self.add_only(&banes, &scan);
            }
            for (words, banes) in self.lists(&scan, immune) {
                self.add_immunities(banes, words, &scan);
            }
            for found in re!(r"((?:(?:fire|cold|acid|electricity|lightning|poison)(?:,| and)? )+)immun(?:e|ity)($|\.)")
                .captures_iter(&scan.text)
            {
                self.add_immunities(found[1].split(' ').filter_map(bane).collect(), found.get_match().range(), &scan);
            }
            let scaling = re!(
                r"([a-z]+(?: and [a-z]+)?)(?:-based)?(?: weapons?| attacks?)? (?:do|does|deals?|inflicts?) (?:it )?(?:only )?(half|double) damage"
            );
            for found in scaling.captures_iter(&scan.text).filter(|_| !scan.has(re!(r"magical [a-z]+ do"))) {
                let banes = Vec::from_iter(found[0].split(' ').filter_map(bane));
                let is_half = &found[2] == "half";
                // Its own fire or blows may do double damage too.
                if is_half || scan.has(re!(r"(any|all)( [a-z]+ of)? [a-z]+-based|double damage to (it|them)\b")) {
                    scan.count_as_read(found.get_match().range());
                    self.add_share(&banes, if is_half { 50 } else { 200 }, &scan);
                }
            }
            let shares = [
                (re!(r"(?:half|1/2) damage from |resist(?:ant|ance) to (?:all forms of )?"), 50),
                (re!(r"(?:double|x ?2) damage (?:from|when attacked (?:by|with)) "), 200),
            ];
            for (pattern, percent) in shares {
                for (words, banes) in self.lists(&scan, pattern) {
                    scan.count_as_read(words);
                    self.add_share(&banes, percent, &scan);
                }
            }
        }
    }

    /// A dragon is proof against what it breathes.
    pub(super) fn read_own_breath(&mut self, scan: &Scan) {
        let kind = self.found.iter().find(|it| it.cues.contains("breath")).and_then(|it| kind(&it.toml));
        if let Some(kind) = kind.filter(|_| {
            scan.takes(re!(r"unharmed by (their |its )?own breath[^.]*|automatically save versus similar[^.]*"))
        }) {
            self.add_bundled(&format!("{kind} dragon's hide"), &[scan]);
        }
    }

    /// A werewolf's immunity to plain weapons is often told beside the silver that harms it.
    pub fn let_silver_harm(&mut self) {
        if self.found.iter().any(|it| it.name == "only harmed by silver or magic") {
            self.found.iter_mut().filter(|it| it.name == "immune to plain weapons").for_each(|it| it.toml.clear());
        }
    }

    /// The words of each match with its list, and what is listed. Items that are not known are marked as such.
    fn lists(&mut self, scan: &Scan, opening: &Regex) -> Vec<(Range<usize>, Vec<Bane>)> {
        let ends = re!(
            r"[.;()|]|,? (and|but) (are|is|can|cannot|take|takes|suffer|suffers|has|have|do|does|only|will)\b|, (while|so|which|suffering|taking|due|including)\b|$"
        );
        let mut lists = Vec::new();
        for found in opening.find_iter(&scan.text) {
            let (before, rest) = (&scan.text[..found.start()], &scan.text[found.end()..]);
            let is_of_others = re!(r"\b(not|unless|unless they are|elves are|saves is|if it is) $").is_match(before);
            if is_of_others || !self.passages[scan.passage].is_unread(&found.range()) {
                continue;
            }
            let separator = re!(r",? (?:and|or) |, |/");
            let whole = &rest[..ends.find(rest).map_or(rest.len(), |end| end.start())];
            let mut later = separator.find_iter(whole).zip(separator.split(whole).skip(1));
            let length = later.find(|(_, item)| is_a_statement(item)).map_or(whole.len(), |(end, _)| end.start());
            let items = Vec::from_iter(separator.split(&rest[..length]).map(str::trim));
            let mut banes = Vec::new();
            for bane in items.iter().filter_map(|item| bane(item)) {
                banes.extend((!banes.contains(&bane)).then_some(bane));
            }
            if banes.is_empty() {
                continue;
            }
            for item in items.iter().filter(|item| bane(item).is_none() && !item.is_empty()) {
                let start = found.end() + rest.find(item).unwrap_or(0);
                self.passages[scan.passage].puzzle(start..start + item.len());
            }
            self.passages[scan.passage].expect_a_rule(found.end() + length..found.end() + whole.len());
            lists.push((found.start()..found.end() + length, banes));
        }
        lists
    }

    fn add_only(&mut self, banes: &[Bane], scan: &Scan) {
        let named = |name: &str| banes.iter().any(|bane| bane.name == name);
        let mut banes = Vec::from_iter(banes.iter().filter(|it| !it.test.is_empty() && !EFFECTS.contains(&it.test)));
        banes.retain(|bane| bane.name != "spells" || !named("magic"));
        banes.sort_by_key(|bane| (bane.name == "magic", bane.name == "cold"));
        banes.dedup();
        let names = Vec::from_iter(banes.iter().map(|bane| bane.name)).join(" or ");
        let tests = Vec::from_iter(banes.iter().map(|bane| bane.test)).join(" or ");
        match &*names {
            "" => {}
            // A flask of oil is no weapon.
            "magic" if self.book.is_classic() => _ = self.add_bundled("immune to plain weapons", &[scan]),
            _ => self.add_defence(&format!("only harmed by {names}"), "immune", &format!("\"not ({tests})\""), scan),
        }
    }

    fn add_immunities(&mut self, banes: Vec<Bane>, words: Range<usize>, scan: &Scan) {
        let heeds_silver = banes.iter().any(|bane| bane.name == "all but silver");
        for bane in banes.into_iter().filter(|bane| bane.name != "plain weapons" || !heeds_silver) {
            scan.count_as_read(words.clone());
            match bane.name {
                "morale" => self.set("morale", "false", scan),
                "" => self.passages[scan.passage].keep(scan, "nothing in a fight causes that"),
                "all but silver" => _ = self.add_bundled("only harmed by silver or magic", &[scan]),
                "all but magic" => _ = self.add_bundled("only harmed by magic", &[scan]),
                name => {
                    let key = if EFFECTS.contains(&name) { "unaffected" } else { "immune" };
                    self.add_defence(&format!("immune to {name}"), key, &format!("\"{}\"", bane.test), scan);
                }
            }
        }
    }

    fn add_share(&mut self, banes: &[Bane], percent: i32, scan: &Scan) {
        let banes = Vec::from_iter(banes.iter().filter(|bane| !bane.test.is_empty()));
        let names = Vec::from_iter(banes.iter().map(|bane| bane.name)).join(" or ");
        // Magic silver is magic.
        let test = |bane: &&Bane| if bane.name == "silver" { "silver and not magic" } else { bane.test };
        let tests = Vec::from_iter(banes.iter().map(test)).join(" or ");
        let name = format!("{} damage from {names}", if percent < 100 { "half" } else { "double" });
        if !banes.is_empty() {
            self.add_defence(&name, "damage_taken_percent", &format!("\"if({tests}, {percent}, 100)\""), scan);
        }
    }

    fn add_defence(&mut self, name: &str, key: &'static str, value: &str, scan: &Scan) {
        if bundled_name(Section::Trait, name, self.book).is_some() {
            self.add_bundled(name, &[scan]);
        } else {
            let mut keys = Keys::default();
            keys.text("name", name).text("use", "always").put("bonus", Keys::default().put(key, value));
            self.add(name, "", Slot::Own, keys.to_string(), &[scan]);
        }
    }
}
