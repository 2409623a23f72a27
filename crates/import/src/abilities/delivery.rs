//! How an ability reaches its target: on a hit, as a breath, in place of attacks, or as an aura.

use beleaguer_blocks::words::{are_akin, take_dice};
use beleaguer_blocks::{Game, Standing, re};
use beleaguer_input::{Keys, names, quoted};

use super::outcome::{self, Outcome};
use super::passage::Scan;
use super::reach::{self, AT_WILL};
use super::{Abilities, Slot};
use crate::creature::Harm;

fn is_at_death(scan: &Scan) -> bool {
    scan.takes(re!(r"\b(up)?on death|(when|if) (it is )?(killed|slain|destroyed)|(when|as) it dies"))
}

impl Abilities {
    /// The ability that follows the plus of an attack's damage, if it can be played.
    pub fn take_rider(&mut self, rider: &str) -> Option<usize> {
        // A gaze does not stand for a touch.
        let own = self.called(rider, Some(Slot::Own)).filter(|_| !rider.starts_with("petrif"));
        let is_steady = rider.contains("per round");
        let grip = || self.called("attach constrict swallow", Some(Slot::Hit)).filter(|_| is_steady);
        if let Some(known) = self.called(rider, Some(Slot::Hit)).or(own).or_else(grip) {
            return Some(known);
        }
        let name = re!(r"[a-z]{3}[a-z -]*").find(rider).map_or("further damage", |name| name.as_str().trim());
        let mut notes = self.notes_on(rider);
        notes.retain(|it| {
            self.passages[it.passage].standing != Standing::Prose
                || rider.split(' ').count() <= 2 && !it.has(re!("breath"))
        });
        if let Some(found) = notes.iter().find_map(|scan| self.add_rider(name, scan)) {
            return Some(found);
        }
        // A poison that is said to do something else is not the book's.
        let is_described = notes.iter().any(|scan| scan.has(re!(r"\bsav(e|ing)\b|\bdc \d")));
        let is_titled = notes.iter().any(|scan| self.passages[scan.passage].standing == Standing::Rule);
        if is_described && is_titled {
            return None;
        }
        // `+ 1d6 fire`, or `+ 1-6 fire`
        let with_dice =
            take_dice(rider).filter(|(_, rest)| re!(r"^ *(fire|cold|acid|lightning)( damage)?$").is_match(rest));
        let rider = &with_dice.map_or(rider.to_owned(), |(dice, rest)| format!("{dice} {}", rest.trim()));
        let is_damage =
            re!(r"^\d*d\d+(\+\d+)?( [a-z]+){0,2}$").is_match(rider) && !re!(r"hug|grab|hold|per round").is_match(rider);
        let own = self.add_passage(&if is_damage {
            rider.replacen(' ', " damage, ", 1) + if rider.contains(' ') { "" } else { " damage" }
        } else {
            rider.into()
        });
        let bare = if is_steady { self.read_bare_trait(&own) } else { None };
        let found = bare.or_else(|| self.add_rider(name, &own));
        let found = found.or_else(|| if is_described { None } else { self.read_bare_trait(&own) });
        match found {
            Some(found) => notes.iter().filter(|it| it.text.len() < 40).for_each(|it| self.keep_whole(it, found)),
            None => _ = self.passages.pop(),
        }
        found
    }

    pub(super) fn read_auras(&mut self) {
        for scan in self.unread() {
            let title = names::excerpt(&self.passages[scan.passage].title);
            let opening = re!(r"^([a-z][a-z ]{2,23}[a-z]) \(").captures(&scan.text).map(|found| found[1].to_owned());
            if !title.contains("spell") {
                self.add_aura(Some(title).filter(|it| !it.is_empty()).or(opening), &scan);
            }
        }
    }

    /// Says whether an attack that needs no roll is played as a power.
    pub fn take_power(&mut self, name: &str, printed: &Harm, is_beside_blows: bool) -> bool {
        let known = self.found.iter().any(|it| it.slot != Slot::Hit && are_akin(&it.cues, name));
        if known {
            return true;
        }
        let notes = self.notes_on(name);
        if notes.iter().any(|scan| self.add_power(name, scan, Some(printed), is_beside_blows).is_some()) {
            return true;
        }
        let is_titled = notes.iter().any(|scan| self.passages[scan.passage].standing == Standing::Rule);
        let own = self.add_passage(&format!("{name} {}", printed.riders.join(" ")));
        let found = match is_titled {
            true => None,
            false => self.add_power(name, &own, Some(printed), is_beside_blows).or_else(|| self.read_bare_word(&own)),
        };
        match found {
            Some(found) => self.keep_whole(&own, found),
            None => _ = self.passages.pop(),
        }
        found.is_some()
    }

    /// A note that no attack names tells by its own words how it is used.
    pub(super) fn read_by_its_words(&mut self, scan: &Scan) -> Option<usize> {
        let passage = &self.passages[scan.passage];
        let is_prose = passage.standing == Standing::Prose;
        let topic =
            re!(r"poison|venom|paraly[a-z]*|petrif[a-z]*|breath|disease|stench|aura|spray|song").find(&scan.text);
        let opening = re!(r"^[a-z][a-z ]{2,23}[a-z](?: \(|$)").find(&scan.text).filter(|_| !is_prose);
        let name = match &*passage.title {
            "" => opening.or(topic).map_or("", |name| name.as_str().trim_end_matches([' ', '('])),
            title => title,
        };
        let name = &if name.is_empty() { format!("ability {}", self.found.len() + 1) } else { names::excerpt(name) };
        let is_on_a_hit = re!(
            r"(\ba|successful|each|those|anyone|creatures?|victims?) hit|\bhits? (by|causes)|\b(bit|bites?|bitten|stung|sting(er)?|touch(ed|es)?)\b"
        );
        if self.found.iter().any(|found| found.name == *name) {
            None
        } else if is_prose {
            let is_sure = scan.has(is_on_a_hit)
                && scan.has(re!(r"\bsave"))
                && !scan.has(re!(r"\b(if|when) [a-z ]*(is hit|struck)"));
            is_sure.then(|| self.add_rider(name, scan))?
        } else if scan.has(re!(
            r"breath|in place of attack|\b(one|1) (target|creature|humanoid)|\b(cone|line|cube)\b|/day|per day"
        )) || reach::crowd(scan).is_some()
        {
            self.add_power(name, scan, None, false)
        } else {
            let is_a_rider = re!(r"poison|venom|toxin|paraly|petrif|disease|drain|unconscious|\bram\b").is_match(name);
            (is_a_rider || scan.has(is_on_a_hit) && scan.has(re!(r"\bsave|\bdc \d")))
                .then(|| self.add_rider(name, scan))?
        }
    }

    /// The unread note with such a title; or else the sentences that have the word, each alone and then with the next.
    fn notes_on(&self, word: &str) -> Vec<Scan> {
        let title = |scan: &Scan| match &*self.passages[scan.passage].title {
            "" if self.passages[scan.passage].standing == Standing::Rule => {
                scan.text.split(['(', ',']).next().unwrap_or_default().to_owned()
            }
            title => title.to_owned(),
        };
        let is_it = |scan: &Scan| {
            let title = title(scan);
            // `Immune to poison` does not tell what its own poison does.
            let is_a_defence = re!(r"immun|resist|vulnerab|unharmed|unaffected|damage from").is_match(&title);
            !is_a_defence
                && are_akin(&title, word)
                && title.contains("breath") == word.contains("breath")
                && !title.contains("spell")
        };
        let mut titled = Vec::from_iter(self.unread().into_iter().filter(is_it));
        titled.sort_by_key(|scan| title(scan) != word);
        if !titled.is_empty() {
            return titled;
        }
        let mut scans = Vec::new();
        for (at, passage) in self.passages.iter().enumerate().filter(|(_, it)| it.standing == Standing::Prose) {
            let sentences = passage.stretches();
            for (place, words) in sentences.iter().enumerate() {
                if passage.is_unread(words) && are_akin(&passage.plain[words.clone()], word) {
                    let has_a_save = passage.plain[words.clone()].contains("save");
                    let end = sentences.get(place + 1).filter(|_| !has_a_save).unwrap_or(words).end;
                    scans.push(passage.scan(at, words.start..end));
                }
            }
        }
        // The one with a saving throw is the rule, and the others are colour.
        scans.sort_by_key(|scan| !scan.text.contains("sav"));
        scans
    }

    fn add_rider(&mut self, name: &str, scan: &Scan) -> Option<usize> {
        let mut outcome = Some(Outcome::of_harm(scan)).filter(|it| !it.is_empty())?;
        if outcome.lasting.has("part") && scan.takes(re!(r"\b(is|are) (held|grabbed|seized|pinned)")) {
            outcome.lasting.text("grip", "holds");
        }
        let resistance = outcome::resistance(scan);
        let is_decisive = outcome.now.has("kills") || outcome.now.has("leaves") || outcome.lasting.has("condition");
        let is_stated = scan.has(re!(r"no sav")) || self.game == Game::Shadowdark;
        if is_decisive && resistance.is_none() && !is_stated {
            return None;
        }
        let mut keys = Keys::default();
        keys.text("name", name)
            .maybe("kind", outcome::kind(&format!("{name} {}", scan.text)).filter(|kind| *kind != "gas").map(quoted));
        if scan.takes(re!(r"\bif [a-z ]*both [a-z ]*")) {
            keys.text("when", "wounds").text("if", "second_hit");
        }
        keys.extend(resistance.unwrap_or_default()).extend(reach::limits(scan)).extend(outcome.keys(name));
        self.add(name, name, Slot::Hit, keys.to_string(), &[scan])
    }

    fn add_power(&mut self, name: &str, scan: &Scan, printed: Option<&Harm>, is_beside_blows: bool) -> Option<usize> {
        let is_breath = name.contains("breath") && !scan.has(re!(r"hold (its|their) breath|water.breathing"))
            || scan.has(re!(r"(vs|versus) +(dragon )?breath"));
        if is_at_death(scan) {
            return None;
        }
        let area = reach::area(scan);
        let mut outcome = Outcome::of_harm(scan);
        if let Some(Harm { dice: Some(dice), per_level, .. }) = printed {
            outcome.now.text("damage", format!("{dice}{}", if *per_level { " per level" } else { "" }));
        }
        // Where the block says only that it breathes, it breathes as its game's dragons do.
        let is_usual = is_breath
            && self.game != Game::Shadowdark
            && (printed.is_some() || area.is_some() || name.contains("weapon"));
        if outcome.is_empty() && is_usual && !scan.has(re!(r"petrif|sleep|paraly|\bspecial")) {
            outcome.now.text("damage", if self.game == Game::BasicFantasy { "1d8 per level" } else { "own hp" });
        }
        if outcome.is_empty() {
            return self.add_boon(name, scan);
        }
        let usual = || {
            Keys::default().text("save", "breath").maybe("halves", outcome.now.has("damage").then_some(true)).clone()
        };
        let resistance = outcome::resistance(scan).or_else(|| is_usual.then(usual));
        let mut keys = Keys::default();
        keys.text("name", name);
        let crowd = reach::crowd(scan).filter(|_| area.is_none());
        let range = || reach::range(scan).or(scan.takes(re!(r"one target")).then_some(10));
        let uses = reach::uses(scan);
        if area.is_some() || is_breath {
            let around = crowd.map(|(_, feet)| Keys::default().put("burst", feet).clone());
            let aimed = || range().map(|feet| Keys::default().put("range", feet).clone());
            let cone = || Keys::default().put("cone", "[60, 30]").clone();
            keys.text("source", "breath").put("uses", uses.unwrap_or(if is_usual { 3 } else { AT_WILL }));
            keys.extend(area.or(around).or_else(aimed).unwrap_or_else(cone));
        } else {
            resistance.as_ref().map(drop).or(range().map(drop)).or(crowd.map(drop))?;
            keys.text("use", if is_beside_blows { "free action" } else { "action" }).maybe("uses", uses);
            match crowd {
                Some((camp, feet)) => keys.text("target", "self").text("each", camp).put("within", feet),
                None => keys.text("target", "foe").put("range", range().unwrap_or(5)),
            };
        }
        scan.takes(re!(r"in place of attacks?"));
        keys.maybe("kind", outcome::kind(&format!("{name} {}", scan.text)).map(quoted));
        keys.extend(resistance.unwrap_or_default()).extend(reach::limits(scan)).extend(outcome.keys(name));
        let cues = format!("{name} {}", if is_breath { "breath" } else { "" });
        let found = self.add(name, &cues, Slot::Own, keys.to_string(), &[scan])?;
        if is_beside_blows && keys.has("source") {
            self.add_bundled(if self.book.is_classic() { "breathes and attacks" } else { "casts and attacks" }, &[]);
        }
        Some(found)
    }

    fn add_boon(&mut self, name: &str, scan: &Scan) -> Option<usize> {
        let outcome = Some(Outcome::of_boon(scan)).filter(|it| !it.is_empty())?;
        let mut keys = Keys::default();
        keys.text("name", name).text("use", "action").maybe("uses", reach::uses(scan));
        keys.text("target", if outcome.now.has("healing") { "ally" } else { "self" }).extend(outcome.keys(name));
        self.add(name, name, Slot::Own, keys.to_string(), &[scan])
    }

    /// What happens to those around it each round, or as it dies.
    fn add_aura(&mut self, name: Option<String>, scan: &Scan) -> Option<usize> {
        let is_last = is_at_death(scan);
        let name = name.as_deref().unwrap_or(if is_last { "death burst" } else { "aura" });
        let is_steady = re!(r"aura|(per|each|every) round|\b(on|of) (their )?turn or|start of (their )?turn|automatic");
        if !is_last && !scan.has(is_steady) || scan.has(re!(r"in place of|swallow|breathe|^[^(]*breath|choose")) {
            return None;
        }
        let (camp, feet) = reach::crowd(scan)?;
        let mut outcome = Outcome::of_harm(scan);
        if let Some(dice) = outcome::dice(scan, re!(r"(\d*d\d+)(?:[a-z ]* damage| ?(?:/|per|each|every|a) ?round)")) {
            outcome = Outcome::default();
            outcome.now.text("damage", dice);
        }
        if outcome.is_empty() {
            return None;
        }
        scan.takes(is_steady);
        let mut keys = Keys::default();
        let when = if is_last { "falls" } else { "turn starts" };
        keys.text("name", name).text("when", when).text("each", camp).put("within", feet);
        keys.maybe("kind", outcome::kind(&scan.text).map(quoted));
        keys.extend(outcome::resistance(scan).unwrap_or_default()).extend(outcome.keys(name));
        let cues = format!("{name} {}", if keys.has("kind") { "heat cold lightning aura" } else { "" });
        self.add(name, &cues, Slot::Own, keys.to_string(), &[scan])
    }

    /// Adds a trait of the book's as it is.
    pub(super) fn add_bundled(&mut self, name: &str, scans: &[&Scan]) -> Option<usize> {
        self.add(name, "", Slot::Own, quoted(name), scans)
    }

    fn keep_whole(&mut self, scan: &Scan, found: usize) {
        scan.count_as_read(0..scan.text.len());
        self.keep(scan, found);
    }
}
