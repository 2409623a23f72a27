//! The sheet as text.

use beleaguer_state::setup::{Attribute, Save};

use super::sheet::{Sheet, Side};
use super::unit::{Unit, Weapon};
use super::wording::{Reading, given, when};

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 11;

pub(super) fn rules(rules: &[Reading]) -> String {
    let mut page = Page { lines: Vec::new() };
    page.rules(rules);
    page.lines.join("\n").trim_start().to_owned()
}

pub(super) fn render(sheet: &Sheet) -> String {
    let mut page = Page { lines: vec![sheet.name.clone()] };
    page.lines.extend(sheet.description.clone());
    page.lines.push(String::new());
    page.settings(sheet);
    page.rules(&sheet.own_rules);
    page.lines.push(String::new());
    page.lines.extend(board(sheet).into_iter().map(|row| format!("  {row}")));
    for (side, letter) in sheet.sides.iter().zip('a'..) {
        page.side(side, letter, sheet);
    }
    page.lines.extend(
        sheet.now.iter().map(|now| format!("\nThat is how it started. It goes on from:\n\n{}", now.trim_end())),
    );
    page.lines
        .push("\n* marks a default, or part of the class's usual kit. [12] is an ascending armour class.".to_owned());
    page.lines.join("\n")
}

/// The map, with each side's letter on the squares that its units cover.
fn board(sheet: &Sheet) -> Vec<String> {
    let mut rows: Vec<Vec<char>> = sheet.map.iter().map(|row| row.chars().collect()).collect();
    for (side, letter) in sheet.sides.iter().zip('a'..) {
        for unit in side.units.iter().filter(|unit| unit.arrives.is_none()) {
            let [column, row] = unit.at.unwrap_or_default().map(usize::from);
            let size = usize::from(unit.mount.as_deref().unwrap_or(unit).squares);
            for row in &mut rows[row..row + size] {
                row[column..column + size].fill(letter);
            }
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}

fn star(defaults: &[&str], key: &str) -> &'static str {
    if defaults.contains(&key) { "*" } else { "" }
}

/// The unit without what tells it from its fellows.
fn kind_of(unit: &Unit) -> Unit {
    let name = unit.name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    Unit { name, at: None, mount: unit.mount.as_deref().map(kind_of).map(Box::new), ..unit.clone() }
}

struct Page {
    lines: Vec<String>,
}

impl Page {
    /// Adds a labelled list, wrapped between its items. An empty one is left out.
    fn list(&mut self, indent: usize, label: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut items = items.into_iter();
        let Some(first) = items.next() else { return };
        let mut line = format!("{:indent$}{label:LABEL_WIDTH$} {}", "", first.as_ref());
        for item in items {
            line.push(',');
            if line.len() + item.as_ref().len() >= WIDTH {
                self.lines.push(std::mem::replace(&mut line, " ".repeat(indent + LABEL_WIDTH)));
            }
            line = format!("{line} {}", item.as_ref());
        }
        self.lines.push(line);
    }

    fn paragraph(&mut self, indent: usize, label: &str, text: &str) {
        let lead = if label.is_empty() { " ".repeat(indent) } else { format!("{:indent$}{label:LABEL_WIDTH$} ", "") };
        let hanging = " ".repeat(lead.chars().count() + 2);
        self.lines.push(textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent(&lead).subsequent_indent(&hanging),
        ));
    }

    fn rules(&mut self, rules: &[Reading]) {
        for rule in rules {
            self.lines.push(format!("\n{}", rule.name));
            rule.words.iter().for_each(|sentence| self.paragraph(2, "", sentence));
        }
    }

    fn settings(&mut self, sheet: &Sheet) {
        let star = |key| star(&sheet.defaults, key);
        let house = if sheet.house_rules { "with" } else { "without" };
        self.list(0, "rules", [format!("{}, {house} its house rules{}", sheet.rules, star("house_rules"))]);
        self.list(0, "rounds", [format!("at most {}{}", sheet.max_rounds, star("max_rounds"))]);
        self.list(0, "light", [format!("{}{}", sheet.light, star("light"))]);
        let odds = sheet.sides.iter().map(|side| Some(format!("{} first with odds {}", side.name, side.initiative?)));
        let rolled =
            when(sheet.sides.iter().all(|side| side.initiative.is_none()), format!("rolled{}", star("initiative")));
        self.list(0, "initiative", given(odds.chain([rolled])));
        for (label, state) in [("options on", true), ("options off", false)] {
            let options = sheet.options.iter().filter(|&(_, &on)| on == state);
            self.list(0, label, options.map(|(key, _)| format!("{key}{}", star(key))));
        }
        self.list(
            0,
            "tuning",
            sheet.tuning.iter().map(|(key, value)| format!("{key} = {}", value.to_string().trim_matches('"'))),
        );
        self.list(0, "maneuvers", &sheet.maneuvers);
        self.list(0, "map", [format!("{} x {} squares{}", sheet.map[0].len(), sheet.map.len(), star("map"))]);
    }

    fn side(&mut self, side: &Side, letter: char, sheet: &Sheet) {
        let survival = when(side.survival > 0.0, format_args!(", survival {}", side.survival)).unwrap_or_default();
        let surprised = if side.surprised { ", surprised" } else { "" };
        self.lines.push(format!("\n{} ({letter} on the map): goal {}{survival}{surprised}", side.name, side.goal));
        let is_alike = |one: &Unit, other: &Unit| kind_of(one) == kind_of(other);
        for fellows in side.units.chunk_by(is_alike).chain(side.summoned.chunk_by(is_alike)) {
            let names = |name: fn(&Unit) -> &str| match fellows {
                [first, .., last] => format!("{} to {}", name(first), name(last)),
                _ => name(&fellows[0]).to_owned(),
            };
            self.lines.push(format!("\n  {}", names(|unit| &unit.name)));
            self.list(4, "at", fellows.iter().filter_map(|unit| unit.at).map(|at| format!("{at:?}")));
            self.list(4, "arrives", fellows[0].arrives.map(|round| format!("in round {round}")));
            self.unit(&fellows[0], sheet);
            if let Some(mount) = &fellows[0].mount {
                self.lines
                    .push(format!("  riding {}", names(|unit| unit.mount.as_ref().map_or("", |mount| &mount.name))));
                self.unit(mount, sheet);
            }
        }
    }

    fn unit(&mut self, unit: &Unit, sheet: &Sheet) {
        let star = |key| star(&unit.defaults, key);
        let phased = sheet.is_phased;
        let descending = when(phased, format_args!("{} ", 19 - unit.aac)).unwrap_or_default();
        let level = if unit.class == "monster" && phased { "HD" } else { "level" };
        let figures = [
            Some(format!("{}, {level} {}{}", unit.class, unit.level, star("level"))),
            Some(format!("hp {}{}", unit.hp, star("hp"))),
            unit.max_hp.map(|most| format!("at most {most}")),
            Some(format!("AC {descending}[{}]{}", unit.aac, star("aac"))),
            unit.shield.map(|size| format!("{size} shield{}", star("shield"))),
            when(unit.bracers, "bracers"),
            Some(format!("attack bonus {:+}{}", unit.attack_bonus, star("attack_bonus"))),
            unit.casting.map(|bonus| format!("casting {bonus:+}")),
            Some(format!("speed {}{}", unit.speeds(), star("speed"))),
        ];
        self.list(4, "figures", given(figures));
        let nature = [
            Some(format!("{0} x {0} squares{1}", unit.squares, star("squares"))),
            Some(format!("{} lb{}", unit.weight, star("weight"))),
            Some(format!("{}{}", unit.mind, star("mind"))),
            Some(format!("{}{}", unit.temperament, star("temperament"))),
            unit.morale.map(|score| format!("morale {score}")),
            when(unit.fearless, "fearless"),
        ];
        self.list(4, "nature", given(nature).iter().chain(&unit.traits));
        self.list(4, "conditions", &unit.conditions);
        let scores = Attribute::ALL.iter().map(|score| score.name());
        self.list(
            4,
            "scores",
            scores.map(|key| format!("{} {}{}", key.to_uppercase(), unit.abilities[key], star(key))),
        );
        let saves = Save::ALL.iter().filter(|_| phased).map(|save| format!("{save} {}", unit.saves[save.name()]));
        self.list(4, &format!("saves{}", star("saves")), saves);
        for (key, weapons) in [("attacks", &unit.attacks), ("missiles", &unit.missiles), ("spare", &unit.spare)] {
            for (index, weapon) in weapons.iter().enumerate() {
                self.weapon(&when(index == 0, format_args!("{key}{}", star(key))).unwrap_or_default(), weapon);
            }
        }
        for power in &unit.powers {
            let uses = when(power.uses > 1, format_args!(" x{}", power.uses)).unwrap_or_default();
            let label = format!("{}{}", power.source, if power.source == "spell" { star("spells") } else { "" });
            let mut effects = power.effects.iter().map(String::as_str);
            self.paragraph(
                4,
                &label,
                &format!("{}{uses}: {}", power.name, effects.next().unwrap_or("no effect on a fight")),
            );
            effects.for_each(|other| self.paragraph(4, " ", &format!("or {other}")));
        }
        for Reading { name, words } in &unit.trait_rules {
            self.paragraph(4, "trait", &format!("{name}: {}", words.join(" ")));
        }
        self.maneuvers(unit, sheet);
        self.list(4, "not played", &unit.ignored);
        self.list(4, "estimated", &unit.estimated);
    }

    fn weapon(&mut self, label: &str, weapon: &Weapon) {
        let bands: Vec<_> = weapon.range.iter().map(u16::to_string).collect();
        let parts = given([
            Some(weapon.brief()),
            when(!bands.is_empty(), format_args!("{} ft", bands.join("/"))),
            weapon.thrown.map(|count| format!("{count} to throw")),
        ]);
        self.list(4, label, parts.iter().chain(&weapon.notes).flat_map(|part| part.split(", ")));
    }

    /// Lists what the unit has or what it lacks, whichever is shorter.
    fn maneuvers(&mut self, unit: &Unit, sheet: &Sheet) {
        let lacking: Vec<_> = sheet.maneuvers.iter().filter(|maneuver| !unit.maneuvers.contains(maneuver)).collect();
        match unit.maneuvers.len() {
            0 => self.list(4, "maneuvers", ["none"]),
            allowed if allowed < lacking.len() => self.list(4, "may only", &unit.maneuvers),
            _ => self.list(4, "may not", lacking),
        }
    }
}
