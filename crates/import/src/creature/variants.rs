//! One block that stands for several creatures: `3 to 7*` hit dice, or `8 / 12 / 16`.

use beleaguer_blocks::words::number;
use beleaguer_blocks::{Block, Entry, Field, re};
use regex::Captures;

const MOST_VARIANTS: usize = 20;

/// A block for each, with its hit dice. There are none if the block is of one creature.
pub fn variants(block: &Block) -> Vec<(i32, Block)> {
    let hit_dice = block.get(Field::HitDice).unwrap_or_default();
    let ranged = re!(r"^(\d+)\**\s*(?:to|-)\s*(\d+)\b")
        .captures(hit_dice)
        .and_then(|it| Some(number(&it[1])?..=number(&it[2])?));
    let listed = re!(r"^\d+\**(?:\s*(?:/|,|,? or)\s*\d+\**)+")
        .find(hit_dice)
        .filter(|_| !re!(r"^1\s*/\s*[2-8]\b\**\s*($|[^/\s])|^0,").is_match(hit_dice));
    let (head, all): (_, Vec<_>) = match (ranged, listed) {
        // `1-1` is one die less one, and `1-4 hp` is no die at all.
        (Some(range), _) if !hit_dice.contains(" to ") && (*range.start() == 1 || range.end() <= range.start()) => {
            return Vec::new();
        }
        (Some(range), _) => (re!(r"^\d+\**\s*(?:to|-)\s*\d+").find(hit_dice), range.take(MOST_VARIANTS + 1).collect()),
        (None, Some(list)) => {
            (listed, re!(r"\d+").find_iter(list.as_str()).filter_map(|it| number(it.as_str())).collect())
        }
        (None, None) => return Vec::new(),
    };
    let Some(head) = head
        .filter(|_| (2..=MOST_VARIANTS).contains(&all.len()) && all.is_sorted() && !re!(r"/\d{4}").is_match(hit_dice))
    else {
        return Vec::new();
    };
    let span = format!("{} to {}", all[0], all[all.len() - 1]);
    let variant = |(at, &dice): (usize, &i32)| {
        let mut variant = block.clone();
        for Entry { field, text, .. } in
            variant.entries.iter_mut().filter(|it| !matches!(it.field, Field::Name | Field::Move))
        {
            let whole = match field {
                Field::HitDice => format!("{dice}{}", &text[head.end()..]),
                Field::Saves if text.contains(" to ") => "by HD".into(),
                _ => text.replace(&span, &dice.to_string()),
            };
            *text = pick(&whole, at, all.len());
        }
        (dice, variant)
    };
    all.iter().enumerate().map(variant).collect()
}

/// In each run of as many figures as there are variants, keeps one.
fn pick(text: &str, at: usize, count: usize) -> String {
    let runs = re!(
        r"[+-]?\d+(?:d\d+(?:[+-]\d+)?)?(?: \[[+-]?\d+\])?(?:\s*/\s*[+-]?\d+(?:d\d+(?:[+-]\d+)?)?(?: \[[+-]?\d+\])?)+"
    );
    let one = |run: &Captures| {
        let figures: Vec<_> = run[0].split('/').collect();
        if figures.len() == count { figures[at].trim() } else { &run[0] }.to_owned()
    };
    runs.replace_all(text, one).into_owned()
}
