//! Weight, size, mind and temperament, which stat blocks lack. docs/importing.md states these rules.

use beleaguer_blocks::re;
use beleaguer_blocks::words::{is_a_weapon, number_in};
use beleaguer_input::{Keys, quoted};

use super::Sheet;
use crate::abilities::Slot;

const PERSON: i32 = 170;
const SMALL_PERSON: i32 = 60;
/// A beast or a giant weighs this times the square of its hit dice.
const POUNDS: i32 = 30;
/// The weights from which it covers 2 and 3 squares a side.
const LARGE: [i32; 2] = [700, 6000];

impl Sheet<'_> {
    pub(super) fn estimate(&mut self) {
        let name = self.name;
        if re!(r"\b(skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spectre|specter|ghost|lich)s?\b|^vampire")
            .is_match(name)
            && !re!(r"\bbat\b").is_match(name)
        {
            self.abilities.add("undead", "", Slot::Own, quoted("undead"), &[]);
        }
        let is_armed = self.blows.iter().any(|blow| is_a_weapon(&blow.name));
        let casts =
            self.abilities.found.iter().any(|found| found.slot == Slot::Spell || found.reading.contains("charmed"));
        let is_mindless =
            re!(r"\b(skeleton|zombie|ooze|slime|jelly|pudding|cube|mou?ld|fungus|golem|statue|swarm|animated)s?\b")
                .is_match(name);
        let is_undead = self.abilities.found.iter().any(|found| found.name == "undead");
        let is_clever = is_armed
            || casts
            || self.wits.map_or(is_undead || re!(r"dragon|demon|devil|troll|ogre|goblin|\borcs?\b|kobold|gnoll|bugbear|giant$|^giant,|\b(wo)?m[ae]n\b|hag\b|harpy|medusa|sphinx").is_match(name), |wits| wits > -2);
        let mind = match () {
            () if is_mindless && !casts => "mindless",
            () if is_clever => "intelligent",
            () => "animal",
        };
        let is_huge = re!(r"giant|ogre|troll|minotaur|cyclops|titan|ettin|golem|dragon|centaur").is_match(name);
        let is_small = re!(r"\b(goblin|kobold|halfling|gnome|pixie|sprite|fairy|imp)s?\b").is_match(name);
        let is_man_like = (is_armed || is_undead || is_clever && self.level <= 3) && !is_huge;
        let prose = self.abilities.prose().replace(',', "");
        let printed =
            number_in(re!(r"weigh[^.\d]{0,30}(\d+)(?: to \d+)? (?:pounds|lb)"), &prose).filter(|&pounds| pounds > 0);
        let weight = printed.unwrap_or(match self.level {
            _ if is_small => SMALL_PERSON,
            _ if is_man_like => PERSON,
            0 => 10,
            level => (POUNDS * level.min(100).pow(2)).max(50),
        });
        let temperament = match self.morale {
            _ if mind == "mindless" => "steady",
            Some(11..) => "fierce",
            Some(..=5) => "timid",
            _ if self.level <= 2 && weight < PERSON || re!(r"wol(f|ves)|dog|hound|ghoul").is_match(name) => "pack",
            _ => "steady",
        };
        if is_man_like && !is_undead && !is_mindless && self.level <= 4 {
            self.abilities.add("person", "", Slot::Own, quoted("person"), &[]);
        }
        let mut keys = Keys::default();
        keys.put("weight", weight).put("squares", 1 + LARGE.iter().filter(|&&least| weight >= least).count());
        keys.text("mind", mind).text("temperament", temperament);
        // What a bundled creature of its name has is better than these.
        let known = self.table.keys.clone();
        self.table.keys.extend(keys).extend(known);
        ["weight", "squares", "mind", "temperament"].into_iter().for_each(|key| self.table.guess(key));
    }
}
