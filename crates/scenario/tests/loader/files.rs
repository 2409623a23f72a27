use std::fs;

use beleaguer_scenario::{Error, ErrorKind, Scenario};

use crate::support::{fight, load};

const CLEAN: &str = r#"rules = "bx"
max_rounds = 9
map = '''
a....
.....
'''

[options]
morale = false

[[side]]
name = "Café"
unit = [{ class = "magic-user", at = "a", ac = -1, attacks = [{ name = "staff", damage = "1d6+1" }] }]

[[side]]
unit = [{ like = "dire wolf", speed = 40 }]
"#;

/// Loads the first of these files, from a folder that holds them all.
fn load_files(files: &[(&str, &[u8])]) -> Result<Scenario, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Scenario::load(folder.path().join(files[0].0).to_str().unwrap())
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    for (form, bytes) in [
        ("mark and CRLF", marked.clone().into_bytes()),
        ("CR", CLEAN.replace('\n', "\r").into_bytes()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("unmarked UTF-16LE", utf16(CLEAN, u16::to_le_bytes)),
        ("unmarked UTF-16BE", utf16(CLEAN, u16::to_be_bytes)),
        ("Windows-1252", CLEAN.chars().map(|c| u8::try_from(c).unwrap()).collect()),
    ] {
        let scenario = load_files(&[("test.toml", &bytes)]).unwrap_or_else(|error| panic!("{form}: {error}"));
        assert_eq!(scenario.encounter().setup(), load(CLEAN).encounter().setup(), "{form}");
    }
}

#[test]
fn spelling_and_typography_make_no_difference() {
    let respelled = [
        ("rules = \"bx\"", "Rules = \" B/X \""),
        ("\"bx\"", "\"ｂｘ\""),
        ("max_rounds = 9", "MAX-ROUNDS = \"9\""),
        ("false", "False"),
        ("\"dire wolf\"", "\u{201c}Dire_Wolf\u{201d}"),
        ("\"magic-user\"", "\u{2018}Magic User\u{2019}"),
        ("1d6+1", "D6 + 1"),
        ("ac = -1", "ac\u{a0}= \u{2212}1"),
        ("speed = 40", "speed = \"40 ft\""),
        ("a....", "  a.\u{2026} "),
    ];
    let texts = respelled.map(|(clean, other)| CLEAN.replace(clean, other));
    for text in texts.iter().chain([&format!("```toml\n{CLEAN}```\n")]) {
        assert_ne!(text, CLEAN);
        assert_eq!(load(text).encounter().setup(), load(CLEAN).encounter().setup(), "{text}");
    }
}

#[test]
fn curly_quotes_inside_a_name_are_kept() {
    let scenario = load(&CLEAN.replace("Café", "\u{201c}Café\u{201d}"));
    assert_eq!(scenario.encounter().setup().sides[0].name, "\u{201c}Café\u{201d}");
}

fn with_files(map: &str, book: &str) -> Result<Scenario, Error> {
    let text = fight("bx", "map = 'cave.txt'\nbestiary = ['book.toml']", "{ like = 'goblin', at = 'g' }");
    load_files(&[("test.toml", text.as_bytes()), ("cave.txt", map.as_bytes()), ("book.toml", book.as_bytes())])
}

const BOOK: &str = "format = 1\n[[creature]]\nname = 'goblin'\nlike = 'goblin'\nhp = 5\nspells = ['spark']\n\
                    [[spell]]\nname = 'spark'\ndamage = 1\n";

#[test]
fn maps_and_bestiaries_are_found_beside_the_scenario() {
    let scenario = with_files(".g..\r\n", BOOK).unwrap();
    let goblin = &scenario.encounter().setup().sides[0].units[0];
    assert_eq!((goblin.at.column, goblin.hp.max(), goblin.aac, goblin.powers.len()), (1, 5, 13, 1));
}

#[test]
fn a_bestiary_can_say_which_way_its_armour_classes_run() {
    let scenario = with_files("g.", "rules = 'shadowdark'\n[[creature]]\nname = 'goblin'\nac = 15").unwrap();
    assert_eq!(scenario.encounter().setup().sides[0].units[0].aac, 15);
}

#[test]
fn a_fault_is_reported_in_the_file_that_has_it() {
    let error = with_files("g.", &BOOK.replace("hp =", "hpp =")).unwrap_err();
    assert!(error.file().ends_with("book.toml") && error.line() == Some(5), "{error}");
    let error = with_files("g.\n...", BOOK).unwrap_err();
    assert!(error.file().ends_with("cave.txt") && error.line() == Some(2), "{error}");
    assert!(with_files("g.", "").unwrap_err().to_string().contains("empty"));
}

#[test]
fn the_fingerprint_follows_what_is_played() {
    let print = |map, book: &str| with_files(map, book).unwrap().fingerprint();
    assert_eq!(print("g..", BOOK), print("g..\n", &format!("# A comment\n{BOOK}")));
    assert_ne!(print("g..", BOOK), print("g,.", BOOK));
    assert_ne!(print("g..", BOOK), print("g..", &BOOK.replace("damage = 1", "damage = 2")));
}

#[test]
fn huge_and_binary_files_are_refused() {
    let error = load_files(&[("huge.toml", &vec![b'#'; 9 << 20])]).unwrap_err();
    assert!(error.kind() == ErrorKind::PastLimit && error.to_string().contains("8 MiB"), "{error}");
    let error = load_files(&[("picture.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")]).unwrap_err();
    assert!(error.to_string().contains("not a text file"), "{error}");
}
