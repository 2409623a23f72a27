//! What an ability does to its target, and the roll that resists it, as far as its words say.

use beleaguer_blocks::{re, words};
use beleaguer_input::{Keys, quoted};
use beleaguer_state::Dice;
use regex::Regex;

use super::passage::Scan;

/// A step in the making.
#[derive(Default)]
pub struct Outcome {
    /// What happens at once.
    pub now: Keys,
    /// The effect that it leaves.
    pub lasting: Keys,
    bonus: Keys,
}

impl Outcome {
    /// The harm that some words tell of.
    pub fn of_harm(scan: &Scan) -> Self {
        let mut outcome = Self::default();
        outcome.read_loss(scan);
        outcome.read_damage(scan);
        outcome.read_shove(scan);
        if !outcome.now.has("kills") && !outcome.now.has("leaves") {
            outcome.read_condition(scan);
            outcome.read_penalties(scan);
        }
        outcome.read_end(scan);
        outcome
    }

    /// The same for help.
    pub fn of_boon(scan: &Scan) -> Self {
        let mut outcome = Self::default();
        outcome.now.maybe(
            "healing",
            dice(scan, re!(r"\bheals?\b[^.]*?(\d*d\d+(?: ?\+ ?\d+)?) (?:hp|hit points)")).map(quoted),
        );
        let bonus = &mut outcome.bonus;
        bonus.maybe("aac", scan.group(re!(r"\bac (?:becomes |is )?(\d\d)\b")));
        bonus.maybe("invisible", scan.takes(re!(r"(becomes?|turns?) invisible")).then_some(true));
        bonus.maybe("fly", scan.group(re!(r"\bfly ((?:double )?near)")).and_then(words::distance));
        bonus.maybe(
            "spell_dc",
            scan.group(re!(r"hostile spells targeting[^.]* dc (\d+)"))
                .map(|dc| quoted(format!("if(other.hostile, {dc}, 0)"))),
        );
        if scan.takes(re!(r"\badv on all")) {
            bonus.put("advantage", true).put("check_advantage", true);
        }
        if let Some(plus) = scan.group(re!(r"becomes a (?:magic )?\+(\d)")) {
            bonus.put("to_hit", plus).put("damage", plus).put("magic_weapons", true);
        }
        if let Some(more) = dice(scan, re!(r"(?:additional|extra|\+) ?(\d*d\d+) damage")) {
            outcome.lasting.put("part", format!(r#"{{ when = "deals damage", amount = "amount + {more}" }}"#));
        }
        outcome.read_end(scan);
        if scan.takes(re!(r"ends if[^.]* attacks")) {
            outcome.lasting.text("until", "attacks");
        }
        outcome
    }

    pub fn is_empty(&self) -> bool {
        self.now == Keys::default() && !self.leaves_an_effect()
    }

    pub fn leaves_an_effect(&self) -> bool {
        self.lasting != Keys::default()
    }

    /// As the keys of a step. An effect stands in a step of its own, so that its bonus is not taken for the user's.
    pub fn keys(mut self, name: &str) -> Keys {
        if self.leaves_an_effect() {
            let mut effect = Keys::default();
            self.now.put("do", effect.text("name", name).extend(self.lasting));
        }
        self.now
    }

    fn read_loss(&mut self, scan: &Scan) {
        let score = re!(
            r"(\d*d\d+|\b\d) (?:points? (?:of )?)?(str|dex|con|int|wis|cha)(?:ength|terity|stitution)? (?:damage|loss)|(?:loses?|drains?) (\d*d\d+|\d) (?:points? (?:of )?)?(str|dex|con|int|wis|cha)(?:ength|terity|stitution)?\b"
        );
        if let Some([amount, score]) = scan.take(score).map(|found| found.extract().1) {
            self.now.put("drain", format!("{{ {score} = {} }}", quoted(amount)));
            scan.takes(re!(r"(at|reduced to) 0 [^.]*"));
        }
        if scan.takes(re!(r"petrified|(turn(ed|s)?( [a-z]+){0,2}|be turned) (in)?to stone|petrif(y|ies) (any|living)")) {
            self.now.text("leaves", "dead");
        } else if scan.takes(re!(r"\bor (else )?(die|be (killed|slain))\b|causes? death|(^|: )death\b|(go|drop)s? to 0 ?(hp|hit points)|will kill|\bis (deadly|fatal)")) {
            match scan.group(re!(r"(?:die|death|hp|points) (?:with)?in (\d*d\d+|\d+) rounds")) {
                Some(rounds) => self.lasting.text("rounds", rounds).put("part", r#"{ when = "runs out", kills = true }"#),
                None => self.now.put("kills", true),
            };
        }
    }

    fn read_damage(&mut self, scan: &Scan) {
        let each_round = re!(
            r"(\d*d\d+)(?: points)?(?: of)?(?: automatic)?(?: damage| hp)? ?(?:/|per|each|every|a) ?(?:round|turn)"
        );
        let at_once = re!(
            r"\b(\d*d\d+(?: ?\+ ?\d+)?|\d+-\d+)(?: points?| hp)?(?: of)?(?: [a-z]+)? (?:damage|dmg)|(?:\bor|takes?|suffers?|deals?|does|for) (\d*d\d+(?:\+\d+)?)(?:$|[.,;)]| fire| cold| acid| or half)|^[a-z ]*(?:: | \()(\d*d\d+)[,)]"
        );
        if scan.takes(re!(r"current (hit point|hp)( total)?|as much as [^.,]* hp left|equal to (its )?hp")) {
            self.now.text("damage", "own hp");
        } else if let Some(dice) = dice(scan, each_round) {
            self.lasting.put("part", format!(r#"{{ when = "turn starts", damage = "{dice}" }}"#));
        } else if let Some(dice) = dice(scan, at_once).filter(|_| !self.now.has("drain")) {
            let per_level = if scan.takes(re!(r"(per|/) ?(each )?(hd|hit di)")) { " per level" } else { "" };
            self.now.text("damage", format!("{dice}{per_level}"));
        }
    }

    fn read_shove(&mut self, scan: &Scan) {
        let feet = re!(
            r"(?:thrown|flung|pushed|knocked back) (?:an? )?(?:(\d*d\d+|\d+) ?(?:feet|ft|')|((?:double )?near|close))"
        );
        self.now.maybe("push", scan.group(feet).map(quoted));
        self.now.maybe("pull", scan.takes(re!(r"pulled (to close|close|into)")).then_some(30));
    }

    fn read_condition(&mut self, scan: &Scan) {
        let conditions = [
            (re!(r"paraly[sz]ed|causes? paralysis|^paraly[a-z]*:|paraly[sz]es"), "paralysed"),
            (re!(r"\b(or|into|causes)( [a-z]+,?){0,3} (a?sleep)\b"), "asleep"),
            (re!(r"unconscious"), "unconscious"),
            (re!(r"blinded|blindness|rendered blind|\bblinds\b"), "blinded"),
            (re!(r"\bor (flee|run|cower)"), "fleeing"),
            (
                re!(
                    r"stupefied|stunned|\bstuns\b|frozen|entombed|bound and|befuddled|unable to (act|do anything)|vomiting"
                ),
                "restrained",
            ),
            (re!(r"falls? (down|prone)|knock(s|ed)?( [a-z]+)? (down|prone)"), "prone"),
        ];
        if scan.takes(re!(r"controls? (it )?for|under [^.]*control|turns on its allies")) {
            self.lasting.text("condition", "charmed").text("until", "giver falls").put("part", TURNS_ON_ALLIES);
        } else if scan.takes(re!(r"\b(or|be|become) (charmed|bewitched|friendship)")) {
            self.lasting.text("condition", "charmed").text("until", "giver falls");
        } else if let Some((_, name)) = conditions.iter().find(|(pattern, _)| scan.takes(pattern)) {
            self.lasting.text("condition", name);
        } else if scan.takes(re!(r"unable to move|immobil[a-z]*|stuck in place")) {
            self.lasting.text("forbids", "move");
        } else if scan.takes(re!(r"lose[s]? (its |their )?(next )?(action|turn)|no action")) {
            self.lasting.put("forbids", r#"["attack", "magic"]"#).put("rounds", 1);
        }
    }

    fn read_penalties(&mut self, scan: &Scan) {
        let penalty = re!(
            r"(-\d) (?:penalty )?(?:to|on) (?:all )?(?:hit|attack)[a-z ]*|penalty of (-\d) (?:to|on) (?:all )?(?:hit|attack)[a-z ]*"
        );
        if let Some(found) = scan.take(penalty) {
            let [points] = found.extract().1;
            self.bonus.put("to_hit", points).maybe("saves", found[0].contains("sav").then_some(points));
            self.bonus.maybe("ac_bonus", found[0].contains("and ac").then_some(points));
        }
        if let Some(rolls) =
            scan.group(re!(r"disadv(?:antage)? on ((?:next|all|attacks?|rolls?|checks?|spellcasting|and|or|[ /])+)"))
        {
            self.bonus.maybe("disadvantage", rolls.contains("attack").then_some(true));
            self.bonus.maybe("casting_disadvantage", rolls.contains("spell").then_some(true));
            self.bonus
                .maybe("check_disadvantage", (rolls.contains("check") && !rolls.contains("spell")).then_some(true));
            self.lasting.maybe("until", rolls.contains("next").then_some(r#"["attacks", "end of next turn"]"#));
        }
        self.bonus.maybe("speed_percent", scan.takes(re!(r"speed halved|half speed|\bslowed")).then_some(50));
    }

    fn read_end(&mut self, scan: &Scan) {
        if self.bonus != Keys::default() {
            self.lasting.put("bonus", &self.bonus);
        }
        if !self.leaves_an_effect() {
            return;
        }
        if let Some(rounds) = scan.group(re!(r"\b(\d*d\d+|\d+|one) (?:rounds?|rds?)\b")) {
            self.lasting.text("rounds", rounds.replace("one", "1"));
        }
        // Whatever lasts for turns outlasts a fight.
        scan.takes(re!(r"(\d*d\d+|\d+) (turns?|hours?|days?)"));
        if let Some([dc, score]) = scan
            .take(re!(r"dc (\d+) (str|dex|con|int|wis|cha)[a-z ]* on (?:its )?turn to[^.]*"))
            .map(|it| it.extract().1)
        {
            self.lasting.put("escape", format!(r#"{{ check = "{score}", dc = {dc} }}"#));
        }
    }
}

const TURNS_ON_ALLIES: &str = r#"{ when = "turn starts", nearest = "allies", if = "other.able", do = [{ on = "self", approach = "speed" }, { attack = "other", whole_routine = true }] }"#;

pub fn dice(scan: &Scan, pattern: &Regex) -> Option<Dice> {
    Some(words::take_dice(scan.group(pattern)?)?.0)
}

/// What the damage is made of, by the first word for it.
pub fn kind(text: &str) -> Option<&'static str> {
    let found = re!(r"(fire|flam|inferno|heat|burn|lava|magma)|(cold|frost|\bice\b|icy)|(lightning|electric|thunderbolt)|(acid)|(\bgas\b|chlorine)|(poison|venom|toxin)").captures(text)?;
    (1..)
        .zip(["fire", "cold", "lightning", "acid", "gas", "poison"])
        .find(|&(at, _)| found.get(at).is_some())
        .map(|(_, kind)| kind)
}

/// The roll that resists it, if the words name one.
pub fn resistance(scan: &Scan) -> Option<Keys> {
    let mut keys = Keys::default();
    let checks = re!(r"dc ?(\d{1,2}) (str|dex|con|int|wis|cha)[a-z]*( check)?( on (its )?turn to)?");
    if let Some(check) = checks.captures_iter(&scan.text).find(|check| check.get(4).is_none()) {
        scan.count_as_read(check.get_match().range());
        keys.text("check", &check[2]).put("dc", words::number(&check[1])?);
    } else if let Some(score) = scan.group(re!(r"contested (str|dex|con|int|wis|cha)")) {
        keys.text("check", score).text("dc", format!("11 + {score}_mod"));
    } else {
        keys.text("save", save(scan)?);
        let bonus = re!(
            r"([+-]\d) (?:bonus|save|to sav|on (?:the )?sav)|sav[^.]*?(?:bonus of|penalty of|\bat|with an?) ([+-]\d)\b|(?:bonus|penalty) of ([+-]\d) (?:on|to) the sav"
        );
        keys.maybe("save_bonus", scan.group(bonus).and_then(words::number));
    }
    keys.maybe("halves", scan.takes(re!(r"(for|or|to|by) (one-)?half|halves? (the )?damage")).then_some(true));
    Some(keys)
}

fn save(scan: &Scan) -> Option<&'static str> {
    if scan.has(re!(r"\bno sav")) {
        scan.takes(re!(r"\bno sav[a-z ]*"));
        return None;
    }
    let named = scan.group(re!(r"\bsav(?:e|es|ing) +(?:throw +)?(?:versus|vs|against) +(?:dragon +)?([a-z]+)"));
    let against = named.or_else(|| {
        scan.take(re!(r"\bsave\b( (or|at|for|negates|halves)\b|\)|$)|\bsaving throw")).map(|_| &*scan.text)
    })?;
    let saves = [
        (re!(r"poison|venom|death|\bdie\b"), "death"),
        (re!(r"wand|\brays?\b"), "wands"),
        (re!(r"paraly|petrif|stone|^turn$"), "paralysis"),
        (re!(r"breath"), "breath"),
    ];
    Some(saves.into_iter().find(|(words, _)| words.is_match(against)).map_or("spells", |(_, save)| save))
}
