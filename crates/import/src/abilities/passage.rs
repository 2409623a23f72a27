//! A note, and which of its words have been read.

use std::cell::RefCell;
use std::ops::Range;

use beleaguer_blocks::{Note, Standing, re};
use regex::{Captures, Regex};

use crate::piece::PieceKind;
use crate::table::Table;

pub struct Passage {
    /// In lower case.
    pub title: String,
    pub standing: Standing,
    /// The title and the text, as printed.
    shown: String,
    /// The same in ASCII and lower case, byte for byte, with blanks for what is not about the creature itself.
    pub plain: String,
    /// The words that have been read, each with the ability that they became.
    marks: Vec<(Range<usize>, String)>,
    /// Words that are known to bear on a fight, and are not played.
    puzzles: Vec<Range<usize>>,
    /// Words that bear on a fight, and may yet be read.
    rules: Vec<Range<usize>>,
    /// The clauses that say what it does not do.
    pub denials: String,
}

/// A try at reading part of a passage, which leaves no marks unless it is kept.
pub struct Scan {
    pub passage: usize,
    pub text: String,
    start: usize,
    taken: RefCell<Vec<Range<usize>>>,
}

impl Scan {
    pub fn has(&self, pattern: &Regex) -> bool {
        pattern.is_match(&self.text)
    }

    /// Finds a pattern, and counts its words as read.
    pub fn take(&self, pattern: &Regex) -> Option<Captures<'_>> {
        pattern.captures(&self.text).inspect(|found| self.count_as_read(found.get_match().range()))
    }

    /// The same, for its first group that has matched.
    pub fn group(&self, pattern: &Regex) -> Option<&str> {
        Some(self.take(pattern)?.iter().skip(1).flatten().next()?.as_str())
    }

    pub fn takes(&self, pattern: &Regex) -> bool {
        pattern.find_iter(&self.text).map(|found| self.count_as_read(found.range())).count() > 0
    }

    /// The sentences in which something has been read.
    pub fn gist(&self) -> String {
        let mut end = self.start;
        let is_read = |sentence: &&str| {
            let start = end;
            end += sentence.len();
            self.taken.borrow().iter().any(|words| words.start < end && start < words.end)
        };
        self.text.split_inclusive(". ").filter(is_read).collect()
    }

    pub fn count_as_read(&self, words: Range<usize>) {
        self.taken.borrow_mut().push(self.start + words.start..self.start + words.end);
    }
}

impl Passage {
    pub fn new(Note { title, text, standing }: &Note) -> Self {
        let glue = if title.is_empty() || text.is_empty() { "" } else { ": " };
        let shown = format!("{title}{glue}{text}");
        let ascii = shown.bytes().map(|byte| if byte.is_ascii() { char::from(byte.to_ascii_lowercase()) } else { ' ' });
        // These full stops end no sentence.
        let plain = String::from_iter(ascii).replace("vs.", "vs ").replace("e.g.", "e g ").replace("ft.", "ft ");
        let title = title.to_lowercase();
        let (marks, puzzles, rules, denials) = Default::default();
        let mut passage = Self { title, standing: *standing, shown, plain, marks, puzzles, rules, denials };
        passage.blank_what_is_idle();
        passage.blank_denials();
        passage
    }

    fn blank_what_is_idle(&mut self) {
        let idle_title = re!(
            r"\b(leaders?|commanders?|captains?|lieutenants?|chief(tain|tan)?s?|king|queen|master|(body)?guard(ian)?s|retainers|companions|pets|males|young|individuals|specimens|variants?|hoard|treasure|loot|lairs?|camps?|castle|villages?|ships|arms|equipment|gear|mount(s|ed)?|taming|train(ing|able)|carry(ing)?|ivory|eggs|skills|languages?$|habitat|ecology|diet|behaviou?r|tactics|tracking|pursuit|appearance|description|source|subduing|sleeping$|^age$|^size$|^weapons$|^mirrors$|^for example$|^power level$|^(lesser|intermediate|greater)$|^telepath[a-z]*)"
        );
        let of_others = re!(
            r"chieftain|\bleaders?\b|\b(king|queen|lord|shaman|sergeant)\b|one out of every|\bled by|for example|xp\b|\bvery few|\bmirror|reflection|due to [a-z ]*strength"
        );
        let is_idle = idle_title.is_match(&self.title)
            || re!(r"^hates? [^t][^+\d]*$").is_match(&self.plain)
            || re!(r"^[a-z ]*: (adv on [a-z ]*checks[^.]*|[^.]*\(included\))\.?$").is_match(&self.plain);
        if self.standing == Standing::Aside || self.standing == Standing::Rule && is_idle {
            self.standing = Standing::Aside;
            self.plain = " ".repeat(self.plain.len());
        }
        for sentence in self.sentences() {
            let words = &self.plain[sentence.clone()];
            if self.standing == Standing::Prose && of_others.is_match(words) || words.contains("for example") {
                self.plain.replace_range(sentence.start..sentence.end - 1, &" ".repeat(sentence.len() - 1));
            }
        }
    }

    /// `It does not regenerate` must not be read as regeneration.
    fn blank_denials(&mut self) {
        let denial = re!(
            r"[^.;:,(]*\b(does not|doesn't|do not|don't|no longer|lacks?|ha(s|ve) no|(is|are) not|isn't|aren't) (have )?(an? |the |its )?(regenerat|petrif|paraly|poison|venom|breath|drain|gaze|immune|undead|invisib|charm|swallow)[^.;,)]*"
        );
        for words in Vec::from_iter(denial.find_iter(&self.plain).map(|found| found.range())) {
            // `Fire damage does not regenerate` is part of an ability.
            if !re!(r"damage|wounds|\bif\b|unless|when").is_match(&self.plain[words.clone()]) {
                self.denials += &format!("{}. ", &self.plain[words.clone()]);
                self.plain.replace_range(words.clone(), &" ".repeat(words.len()));
            }
        }
    }

    /// A try at some of it. `passage` is its own place among a block's.
    pub fn scan(&self, passage: usize, words: Range<usize>) -> Scan {
        Scan { passage, start: words.start, text: self.plain[words].into(), taken: RefCell::default() }
    }

    pub fn keep(&mut self, scan: &Scan, reading: &str) {
        self.marks.extend(scan.taken.take().into_iter().map(|words| (words, reading.to_owned())));
    }

    pub fn puzzle(&mut self, words: Range<usize>) {
        self.puzzles.push(words);
    }

    pub fn expect_a_rule(&mut self, words: Range<usize>) {
        self.rules.push(words);
    }

    pub fn is_unread(&self, words: &Range<usize>) -> bool {
        self.reading_of(words).is_none()
    }

    fn reading_of(&self, words: &Range<usize>) -> Option<&str> {
        let mark = self.marks.iter().find(|(marked, _)| marked.start < words.end && words.start < marked.end);
        mark.map(|(_, reading)| reading.as_str())
    }

    fn readings_of(&self, words: &Range<usize>) -> Option<String> {
        let mut readings = Vec::new();
        for (_, reading) in self.marks.iter().filter(|(marked, _)| marked.start < words.end && words.start < marked.end)
        {
            readings.extend((!readings.contains(&reading.as_str())).then_some(reading.as_str()));
        }
        (!readings.is_empty()).then(|| readings.join(" "))
    }

    /// The conditions on its abilities that no reader has taken up, as in `unless it took acid damage`.
    fn lost_conditions(&self) -> Vec<Range<usize>> {
        let condition = re!(
            r"\b(unless|except|only (if|when|while|in|at|against)|if|when|while|in (the )?(wood|forest|water|swamp|dark|its lair)|[a-z]+-sized)[^.,;:()]*"
        );
        let mut lost = Vec::new();
        for sentence in self.sentences().into_iter().filter(|sentence| !self.is_unread(sentence)) {
            let found = condition.find_iter(&self.plain[sentence.clone()]);
            let found = found.map(|it| sentence.start + it.start()..sentence.start + it.end());
            lost.extend(found.filter(|words| self.is_unread(words) && self.shown.get(words.clone()).is_some()));
        }
        lost
    }

    /// The stretches that may each be one ability: a description's sentences, or else the whole.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        if self.standing == Standing::Prose { self.sentences() } else { Vec::from_iter(Some(0..self.plain.len())) }
    }

    fn sentences(&self) -> Vec<Range<usize>> {
        self.cut(0..self.plain.len(), re!(r"[.!]\)? +"))
    }

    /// A rule that follows a list is a clause of its own, even with no comma before it.
    fn clauses(&self, sentence: Range<usize>) -> Vec<Range<usize>> {
        let mut clauses = self.cut(sentence, re!(r"[,;:)] +| \("));
        for rule in self.rules.iter().filter(|rule| self.plain[(*rule).clone()].starts_with(' ')) {
            if let Some(at) = clauses.iter().position(|clause| clause.contains(&rule.start)) {
                clauses.insert(at + 1, rule.start..clauses[at].end);
                clauses[at].end = rule.start;
            }
        }
        clauses
    }

    fn cut(&self, words: Range<usize>, after: &Regex) -> Vec<Range<usize>> {
        let ends = after.find_iter(&self.plain[words.clone()]).map(|it| words.start + it.end()).chain([words.end]);
        let mut start = words.start;
        let parts =
            ends.map(|end| self.shown.floor_char_boundary(end)).map(|end| std::mem::replace(&mut start, end)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// Says what became of each of its clauses.
    pub fn account(&self, attacks: &str, table: &mut Table) {
        if self.marks.is_empty() && self.standing != Standing::Prose {
            return self.account_as_a_whole(table);
        }
        let mut pieces: Vec<(Range<usize>, PieceKind, String)> = Vec::new();
        for sentence in self.sentences() {
            let is_whole = self.is_unread(&sentence);
            let is_aftermath = is_aftermath(&self.plain[sentence.clone()]);
            for clause in if is_whole { vec![sentence] } else { self.clauses(sentence) } {
                let is_title = clause.end <= self.title.len() + 2;
                let reading =
                    self.readings_of(&clause).or(self.marks.first().filter(|_| is_title).map(|it| it.1.clone()));
                let is_expected = self.rules.iter().any(|rule| rule.contains(&clause.start));
                let is_a_rule = is_expected || !is_aftermath && is_rule_like(&self.plain[clause.clone()], attacks);
                let kind = match reading {
                    Some(_) => PieceKind::Ability,
                    None if is_a_rule => PieceKind::NotUnderstood,
                    None => PieceKind::Prose,
                };
                let reading = reading.unwrap_or_default();
                match pieces.last_mut() {
                    Some(last) if (last.1, &last.2) == (kind, &reading) => last.0.end = clause.end,
                    _ => pieces.push((clause, kind, reading)),
                }
            }
        }
        let conditions = self.lost_conditions();
        for (words, kind, reading) in pieces {
            let text = self.shown[words].trim().trim_end_matches([',', ';', '(', ' ']);
            let is_shown_below =
                |condition: &Range<usize>| self.shown[condition.clone()] == *text.trim_end_matches('.');
            if kind == PieceKind::Prose && conditions.iter().any(is_shown_below) {
                continue;
            }
            table.account(text, kind, reading);
            if kind == PieceKind::NotUnderstood {
                table.ignore(self.labelled(text));
            }
        }
        for words in conditions {
            let text = self.shown[words].trim();
            table.account(text, PieceKind::NotUnderstood, "(the ability is played without it)");
            table.guess(format!("{} is left out", self.labelled(&format!("`{text}`"))));
        }
        for words in &self.puzzles {
            table.give_up(&self.labelled(self.plain[words.clone()].trim()));
        }
    }

    fn account_as_a_whole(&self, table: &mut Table) {
        let is_wordy = re!(r"[a-z]{2,}").find_iter(&self.plain[self.title.len().min(self.plain.len())..]).count() > 2;
        let is_a_rule = match self.standing {
            Standing::Rule => true,
            Standing::Extra => is_wordy || speaks_of_rules(&self.plain),
            _ => false,
        };
        table.account(&self.shown, if is_a_rule { PieceKind::NotUnderstood } else { PieceKind::Prose }, "");
        if is_a_rule {
            table.ignore(if self.title.is_empty() { self.shown.trim_end_matches('.') } else { &self.title });
        }
    }

    fn labelled(&self, text: &str) -> String {
        let text = text.trim_end_matches('.');
        if self.title.is_empty() { text.into() } else { format!("{}: {text}", self.title) }
    }
}

fn is_rule_like(text: &str, attacks: &str) -> bool {
    let mut harms = re!(r"(\d*d\d+|\d+-\d+)[a-z ]* damage").captures_iter(text);
    let rule = re!(
        r"\bsav(e|es|ing throw) +(vs|versus|against|or)|\bdc \d|immun|(^|[ (])[+-]\d|(half|double|x\d) damage|regenerates|\b(dis)?adv\b|only be (hit|harmed)"
    );
    rule.is_match(text) || harms.any(|harm| !attacks.contains(&harm[1]))
}

fn speaks_of_rules(text: &str) -> bool {
    re!(r"immun|resist|vulner|weak|poison|paraly|petrif|drain|regenerat|breath|gaze|spell|special|abilit|\bdc \d")
        .is_match(text)
}

/// It tells what happens long after a fight.
fn is_aftermath(text: &str) -> bool {
    re!(r"\b(days?|weeks?|month|year|hours|night)\b|\bgp\b|\bxp\b|\bhull\b|\bships?\b").is_match(text)
        && !re!(r"(per|a|/) ?day").is_match(text)
}
