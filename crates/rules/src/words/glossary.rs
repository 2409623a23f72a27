//! Every word of the language, for `beleaguer list language`.

use crate::{Attribute, Ban, Class, Condition, DamageKind, Ending, Happening, Mind, Property, Quality, Stat, Trigger};

const FUNCTIONS: [(&str, &str); 10] = [
    ("min(A, B)", "the lesser"),
    ("max(A, B)", "the greater"),
    ("if(TEST, A, B)", "A if the test holds, and else B"),
    ("is('NAME')", "it is such a creature, has that trait or tag, has declared that, or is under that effect"),
    ("tally('NAME')", "the count that steps keep for it under that name"),
    ("wields('QUALITY')", "it has an attack left with such a weapon"),
    ("beside('GROUND')", "it is on or beside sand, water, rough, wall, table or chasm"),
    ("allies(FEET, TEST)", "how many able allies are that near, and pass the test as `other`"),
    ("foes(FEET, TEST)", "the same of foes"),
    ("weapon.dice", "a roll of the weapon's dice"),
];

/// Each word's kind, the word, and what it means.
pub fn glossary() -> Vec<(&'static str, String, String)> {
    let mut words = Vec::new();
    macro_rules! add {
        ($kind:literal, $type:ty, $word:literal, $meaning:literal) => {
            words.extend(
                <$type>::ALL.iter().map(|it| ($kind, format!($word, it.name()), format!($meaning, it.meaning()))),
            )
        };
    }
    add!("when", Trigger, "{}", "{}");
    add!("bonus", Stat, "{}", "{}");
    add!("until", Ending, "{}", "until {}");
    add!("forbids", Ban, "{}", "it may not {}");
    add!("of a unit", Property, "{}", "{}");
    add!("of a unit", Attribute, "{}", "{} score");
    add!("of a unit", Attribute, "{}_mod", "{} modifier");
    add!("of a unit", Class, "{}", "is of the class {}");
    add!("of a unit", Mind, "{}", "its mind is {}");
    add!("of a unit", Condition, "{}", "is {}");
    words.extend(["undead", "person"].map(|tag| ("of a unit", tag.into(), format!("counts as {tag}"))));
    add!("of the moment", Happening, "{}", "{}");
    add!("of the moment", Quality, "weapon.{}", "the weapon {}");
    add!("of the moment", DamageKind, "{}", "the damage or the effect is {}");
    words.extend(FUNCTIONS.map(|(word, meaning)| ("function", word.into(), meaning.into())));
    words.into_iter().map(|(kind, word, meaning)| (kind, word, meaning.replace('#', "N"))).collect()
}
