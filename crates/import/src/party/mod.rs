//! Players' characters, from the programs that keep them.

mod foundry_shadowdark;
mod gear;
mod ose;
mod shadowdarklings;

use beleaguer_blocks::json::{list, system, text};
use beleaguer_blocks::{CharacterSheet, Program, re};
use beleaguer_input::{Keys, names, quoted};
use beleaguer_rules::library::Section;
use beleaguer_state::setup::{Attribute, Rules};
use serde_json::Value;

use self::gear::Arm;
use crate::piece::PieceKind;
use crate::table::{Table, bundled_name};

/// Classes that the books lack, each under the one that it is most like.
const KINDRED: [(&str, &[&str]); 6] = [
    ("thief", &["acrobat", "assassin", "bard", "ras-godai", "rogue"]),
    ("cleric", &["druid", "seer", "priest"]),
    ("magic-user", &["illusionist", "necromancer", "witch", "mage", "wizard", "mu"]),
    ("dwarf", &["duergar"]),
    ("elf", &["drow", "half-elf"]),
    ("halfling", &["gnome", "svirfneblin"]),
];

pub struct Character {
    pub name: String,
    pub book: Rules,
    table: Table,
    class: &'static str,
    level: i32,
    has_shield: bool,
    arms: Vec<Arm>,
    /// The weapons that it has mastered, in lower case.
    masteries: Vec<String>,
    spells: Vec<String>,
    items: Vec<String>,
    talents: Vec<String>,
}

pub fn read(sheet: &CharacterSheet) -> Character {
    let record = &sheet.record;
    let mut character = match sheet.program {
        Program::FoundryOse => ose::read(record),
        Program::FoundryShadowdark => foundry_shadowdark::read(record),
        Program::Shadowdarklings => shadowdarklings::read(record),
    };
    list(&record["items"]).iter().for_each(|item| character.account_for(item));
    character
}

impl Character {
    fn new(record: &Value, book: Rules) -> Self {
        Self {
            name: text(&record["name"]),
            book,
            table: Table::default(),
            class: "fighter",
            level: 1,
            has_shield: false,
            arms: Vec::new(),
            masteries: Vec::new(),
            spells: Vec::new(),
            items: Vec::new(),
            talents: Vec::new(),
        }
    }

    /// Its keys, and the account of them.
    pub fn finish(mut self) -> Table {
        self.arm();
        let keys = &mut self.table.keys;
        keys.put("shield", if self.has_shield { r#""medium""# } else { "false" });
        keys.put("spells", "[]").list("spells", &self.spells).list("items", &self.items).list("talents", &self.talents);
        self.table
    }

    /// An actor's item that no reader has taken is shown all the same.
    fn account_for(&mut self, item: &Value) {
        let name = text(&item["name"]);
        let is_taken =
            self.table.pieces.iter().any(|piece| piece.text == name) || self.arms.iter().any(|it| it.name == name);
        let is_idle =
            re!(r"^(container|Gem|Language|Background|Deity|Patron|Class|Ancestry)$").is_match(&text(&item["type"]));
        match system(item)["stashed"] == true {
            _ if is_taken => {}
            true => self.table.account(name, PieceKind::Prose, "stashed"),
            false if is_idle => self.table.account(name, PieceKind::Prose, ""),
            false => self.table.give_up(&name),
        }
    }

    fn set_class(&mut self, name: &str, level: Option<i32>) {
        if level.is_none() {
            self.table.guess("level");
        }
        let level = level.unwrap_or(1);
        let printed = name;
        let name = name.trim_start_matches("seemingly ");
        let own = ["fighter", "cleric", "thief", "magic-user", "dwarf", "elf", "halfling", "mystic"];
        let kindred = KINDRED.iter().find(|(_, kinds)| kinds.iter().any(|kind| names::same(kind, name)));
        let exact = own.into_iter().find(|class| names::same(class, name));
        self.class = exact.or(kindred.map(|&(class, _)| class)).unwrap_or("fighter");
        self.level = level;
        let class = if level == 0 { "normal human" } else { self.class };
        self.table.keys.text("class", class).maybe("level", (level > 0).then_some(level));
        self.table.account(format!("{name} {level}"), PieceKind::Figure, format!("{class} {level}"));
        let is_other_name = ["priest", "wizard", "mu"].iter().any(|other| names::same(other, name));
        if (exact.is_none() && !is_other_name || printed != name) && level > 0 {
            self.table.guess("class");
            let why = match name.is_empty() || printed != name {
                true => "its export does not name its class".into(),
                false => format!("its class, {name}, is not in the book"),
            };
            self.table.doubts.push(format!("{why}, so it is played as a {class}; `class` changes that"));
        }
    }

    /// A score of 0 has not been filled in.
    fn set_scores(&mut self, score: impl Fn(&str) -> Option<i32>) {
        for name in Attribute::ALL.iter().map(|attribute| attribute.name()) {
            match score(name).filter(|&score| score > 0) {
                Some(score) => self.set_figure(name, score),
                None => self.table.guess(name),
            }
        }
    }

    fn set_hit_points(&mut self, hp: Option<i32>) {
        match hp.filter(|&hp| hp > 0) {
            Some(hp) => self.set_figure("hp", hp),
            None => self.table.guess("hp"),
        }
    }

    fn set_figure(&mut self, key: &'static str, figure: impl std::fmt::Display) {
        self.table.account(format!("{key} {figure}"), PieceKind::Figure, format!("{key} = {figure}"));
        self.table.keys.put(key, figure);
    }

    /// An elf's farsight is a choice, and so comes as a talent.
    fn set_ancestry(&mut self, name: &str, has_chosen_farsight: bool) {
        let known =
            ["dwarf", "elf", "goblin", "half-orc", "halfling", "human"].into_iter().find(|it| names::same(it, name));
        match known {
            Some("elf") if has_chosen_farsight => self.table.account(name, PieceKind::Figure, "see its farsight"),
            Some(known) => self.set_figure("ancestry", quoted(known)),
            None if name.is_empty() => {}
            None => self.table.give_up(&format!("ancestry: {name}")),
        }
    }

    fn add_spell(&mut self, name: &str, uses: i32, has_advantage: bool) {
        let plain = re!(r"\s*\(.*|\*").replace_all(name, "");
        let Some(known) = bundled_name(Section::Spell, &plain, self.book) else { return self.table.give_up(name) };
        let mut spell = Keys::default();
        spell.text("like", known).maybe("uses", (uses > 1).then_some(uses.min(99)));
        spell.maybe("advantage", has_advantage.then_some(true));
        let spell = if uses > 1 || has_advantage { spell.to_string() } else { quoted(known) };
        if self.book.is_classic() || !self.spells.iter().any(|own| own.contains(&quoted(known))) {
            self.spells.push(spell);
        }
        self.table.account(name, PieceKind::Ability, known);
    }

    /// A bonus that always holds, or holds if the attack passes a test.
    fn add_talent(&mut self, name: &str, test: Option<&str>, bonus: &Keys) {
        // Two traits of one name would not add up.
        let mut talent = Keys::default();
        talent.text("name", format!("{} ({})", names::excerpt(&name.to_lowercase()), self.talents.len() + 1));
        talent.text("use", "always").maybe("if", test.map(quoted)).put("bonus", bonus);
        self.talents.push(talent.to_string());
        let when = test.map_or(String::new(), |test| format!(" if {test}"));
        self.table.account(name, PieceKind::Ability, format!("{bonus}{when}"));
    }
}

/// Shadowdark's modifier for a score.
fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2).clamp(-4, 4)
}

/// The test that a backstab passes.
const UNSEEN: &str = "other.surprised or other.seen and not other.sees";

fn bonus(key: &'static str, points: i32) -> Keys {
    Keys::default().put(key, points).clone()
}
