//! Small changes to a card.

use beleaguer_cards::{Card, MOST_RULES, Rule};
use beleaguer_generate::Lots;

use crate::lessons::Suggestion;
use crate::vocabulary::{Kind, Vocabulary};

/// More are too many to keep in mind at the table.
const MOST_TESTS: usize = 2;

pub(crate) struct Editor<'a> {
    vocabulary: &'a Vocabulary,
    lots: Lots,
}

impl<'a> Editor<'a> {
    pub fn new(vocabulary: &'a Vocabulary, seed: u64) -> Self {
        Self { vocabulary, lots: Lots(seed) }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.lots.below(bound)
    }

    fn pick<'t, T>(&mut self, all: &'t [T]) -> Option<&'t T> {
        all.get(self.below(all.len()))
    }

    pub fn adopt(&mut self, card: &Card, suggestion: &Suggestion) -> Card {
        let mut card = card.clone();
        let (kind, rules) = (&self.vocabulary.kinds[suggestion.kind], &mut card.creatures[suggestion.kind].rules);
        self.insert(kind, rules, suggestion.rule.clone(), if suggestion.comes_first { 0 } else { MOST_RULES });
        card
    }

    /// Adds random edits of a card to a field, up to so many different cards.
    pub fn fill(&mut self, card: &Card, field: &mut Vec<Card>, size: usize) {
        for _ in 0..20 * size {
            let mut edited = card.clone();
            // Some rules pay only together.
            for _ in 0..1 + usize::from(self.below(5) == 0) {
                self.edit(&mut edited);
            }
            if field.len() < size && edited != *card && !field.contains(&edited) {
                field.push(edited);
            }
        }
    }

    fn edit(&mut self, card: &mut Card) -> Option<()> {
        let (kinds, which) = (&self.vocabulary.kinds, self.below(card.creatures.len()));
        let (kind, rules) = (&kinds[which], &mut card.creatures[which].rules);
        let own = kind.habits.len()..rules.len();
        let (at, place) = (own.start + self.below(own.len()), self.below(own.len() + 1));
        match if own.is_empty() { self.below(6) } else { self.below(13) } {
            0..4 => {
                let rule = self.new_rule(kind)?;
                self.insert(kind, rules, rule, place);
            }
            // A side that waits or gangs up must do so as one.
            4..6 => {
                let rule = self.new_rule(kind)?;
                for (kind, orders) in kinds.iter().zip(&mut card.creatures).filter(|(kind, _)| kind.can_have(&rule)) {
                    self.insert(kind, &mut orders.rules, rule.clone(), place);
                }
            }
            6 => _ = rules.remove(at),
            7 => {
                let rule = rules.remove(at);
                self.insert(kind, rules, rule, place);
            }
            8 => {
                let alike: Vec<_> = kind.deeds.iter().filter(|it| it.deed == rules[at].deed).collect();
                let other = if alike.len() > 1 { *self.pick(&alike)? } else { self.pick(&kind.deeds)? };
                let tests = std::mem::replace(&mut rules[at], other.clone()).tests;
                rules[at].tests = tests;
            }
            9 if !rules[at].tests.is_empty() => {
                let dropped = self.below(rules[at].tests.len());
                rules[at].tests.remove(dropped);
            }
            _ => {
                let (test, tests) = (*self.pick(&kind.tests)?, &mut rules[at].tests);
                tests.retain(|other| other.see != test.see);
                if tests.len() == MOST_TESTS || !tests.is_empty() && self.below(2) == 0 {
                    tests.remove(self.below(tests.len()));
                }
                tests.push(test);
            }
        }
        Some(())
    }

    /// Each deed is as likely as another, however many targets it has.
    fn new_rule(&mut self, kind: &Kind) -> Option<Rule> {
        let alike: Vec<_> =
            kind.deeds.chunk_by(|one, next| (&one.deed, &one.power) == (&next.deed, &next.power)).collect();
        let alike = self.pick(&alike)?;
        let mut rule = self.pick(alike)?.clone();
        if self.below(2) == 0 {
            rule.tests.extend(self.pick(&kind.tests));
        }
        Some(rule)
    }

    /// `place` counts from the first rule that is no habit. A full list loses one of its rules.
    fn insert(&mut self, kind: &Kind, rules: &mut Vec<Rule>, rule: Rule, place: usize) {
        let habits = kind.habits.len();
        if rules.contains(&rule) {
            return;
        }
        if rules.len() == MOST_RULES {
            rules.remove(habits + self.below(MOST_RULES - habits));
        }
        rules.insert((habits + place).min(rules.len()), rule);
    }

    /// The card without each one of its rules, and then without each one of its tests.
    pub fn simplifications(&self, card: &Card) -> Vec<Card> {
        let (mut shorter, mut plainer) = (Vec::new(), Vec::new());
        for (which, kind) in self.vocabulary.kinds.iter().enumerate() {
            for (at, rule) in card.creatures[which].rules.iter().enumerate().skip(kind.habits.len()) {
                let with = |change: &dyn Fn(&mut Vec<Rule>)| {
                    let mut card = card.clone();
                    change(&mut card.creatures[which].rules);
                    card
                };
                shorter.push(with(&|rules| _ = rules.remove(at)));
                plainer.extend((0..rule.tests.len()).map(|test| with(&|rules| _ = rules[at].tests.remove(test))));
            }
        }
        [shorter, plainer].concat()
    }
}

impl Kind {
    fn can_have(&self, rule: &Rule) -> bool {
        let mut bare = rule.clone();
        bare.tests.clear();
        self.deeds.contains(&bare) && rule.tests.iter().all(|test| self.tests.contains(test))
    }
}
