//! One creature in every format, and the ways in which each goes wrong.

use beleaguer_import::Import;
use beleaguer_scenario::{ErrorKind, Scenario};
use serde_json::Value;

use crate::{creature, damage, figures, import};

const CRAG_BEAST: &str = "crag beast: AAC 15, +3, 3d8+1 hp, 40 ft, 1d4/1d4/2d4";
const MUD_HOUND: &str = "mud hound: AAC 12, +2, 9 hp, 60 ft, 1d6/1d6";
const ACTOR: &str = r#"{"name": "Crag Beast", "type": "monster", "system": {"hp": {"hd": "3d8 + 1", "max": 14}, "ac": {"value": 4}, "aac": {"value": 15}, "thac0": {"value": 16, "bba": 3}, "movement": {"base": 120}, "details": {"morale": "9"}}, "items": [{"name": "Claw", "type": "weapon", "system": {"damage": "1d4", "pattern": "green", "counter": {"max": 2}}}, {"name": "Horn", "type": "weapon", "system": {"damage": "2d4", "pattern": "green"}}, {"name": "Trample", "type": "weapon", "system": {"damage": "3d6", "pattern": "red"}}]}"#;

pub const SAMPLES: &[(&str, &str)] = &[
    (
        CRAG_BEAST,
        "## Crag Beast\n\nIt lives on crags.\n\n| Armour Class | 4 [15] |\n|---|---|\n| Hit Dice | 3+1* (14hp) |\n| Attacks | [2 × claw (1d4), 1 × horn (2d4)] or 1 × trample (3d6) |\n| THAC0 | 16 [+3] |\n| Movement | 120’ (40’) |\n| Morale | 9 |\n",
    ),
    (
        CRAG_BEAST,
        "Crag Beast\nIt lives on crags, and eats\nwhat it finds there.\nAC 4 [15], HD 3+1* (14hp), Att 2 ×\nclaw (1d4), 1 × horn (2d4), THAC0 16\n[+3], MV 120’ (40’), SV D12 W13 P14 B15\nS16 (3), ML 9, AL Neutral, XP 75\n▶ Surprise: On a 1–4.",
    ),
    (
        CRAG_BEAST,
        "Crag Beast\nArmor Class\t4 [15]\nHit Dice\t3+1 (14hp)\nAttacks\t2 x claw (1d4), 1 x horn (2d4)\nTHAC0\t16 [+3]\nMovement\t120' (40')",
    ),
    (
        CRAG_BEAST,
        "<h2>Crag Beast</h2><table><tr><th>Armour Class</th><td>4 [15]</td></tr><tr><th>Hit Dice</th><td>3+1 (14hp)</td></tr><tr><th>Attacks</th><td>2 &times; claw (1d4), 1 &times; horn (2d4)</td></tr><tr><th>Movement</th><td>120&rsquo; (40&rsquo;)</td></tr></table>",
    ),
    (
        CRAG_BEAST,
        "Crag Beast*\nArmor Class: 15\nHit Dice: 3+1\nNo. of Attacks: 2 claws, 1 horn\nDamage: 2d4 horn, 1d4 claw\nMovement: 40' (10')\nSave As: Fighter: 3\nMorale: 9\nXP: 145\n\nIt lives on crags.",
    ),
    (
        CRAG_BEAST,
        "Crag Beast\nArmor Class: 4\nHit Dice: 3+1\nMove: 120' (40')\nAttacks: 2 claws/1 horn\nDamage: 1-4/2-8\nMorale: 9",
    ),
    (
        CRAG_BEAST,
        "Crag Beast\nArmor Class: 4\nHit Dice: 3+1\nMove: 120' (40')\nAttacks: 2 claws/1 horn\nDamage: 1-4/1-4/2-8\nMorale: 9",
    ),
    (CRAG_BEAST, "Crag Beast (2): AC 4; HD 3+1; MV 120' (40'); #AT 3; D 1-4/1-4/2-8; Save F3; ML 9."),
    (
        CRAG_BEAST,
        "The cave is dark. In it sleeps a crag beast (AC4, HD 3 + 1, MV 12\", #AT 3, Dmg 1–4/1–4/2–8, ML 9). It wakes at a noise.",
    ),
    (CRAG_BEAST, "crag beast: ac 4, hd 3+1, mv 120' (40'), #at 3, d 1d4/1d4/2d4, ml 9"),
    (
        CRAG_BEAST,
        "Notes\n\n```statblock\nname: Crag Beast\nac: 4 [15]\nhit_dice: 3+1*\nthac0: 16\nspeed: \"120' (40')\"\nattack: 2 x claw (1d4), 1 x horn (2d4)\ntraits:\n  - name: Surprise\n    desc: On a 1-4.\n```\n",
    ),
    (
        CRAG_BEAST,
        "My monsters;;;\n\nNAME;Armor Class;HD;Move;Attacks;Damage;Morale\n;;;;;;\nCrag Beast;4;3+1;120' (40');3;1-4/1-4/2-8;9\n",
    ),
    (
        CRAG_BEAST,
        "Monster,AAC,Hit Dice,Attack Bonus,Speed,Attacks\r\nCrag Beast,15,3+1,3,40,\"2 x claw (1d4),\n1 x horn (2d4)\"\r\n",
    ),
    (
        CRAG_BEAST,
        "| Name | AC | HD | MV | #AT | Dmg |\n|--|--|--|--|--|--|\n| Crag Beast | 4 | 3+1 | 120' (40') | 3 | 1d4/1d4/2d4 |",
    ),
    (CRAG_BEAST, ACTOR),
    (
        MUD_HOUND,
        "## MUD HOUND\n\n_A wet dog._\n\n**AC** 12, **HP** 9, **ATK** 2 bite +2 (1d6), **MV** double near, **S** +1 **D** +2 **C** +0 **I** -3 **W** +1 **Ch** -2, **AL** N, **LV** 2\n",
    ),
    (
        MUD_HOUND,
        "<h3>Mud Hound</h3>\n<p><em>A wet dog.</em></p>\n<p><strong>AC</strong> 12, <strong>HP</strong> 9, <b>ATK</b> 2 bite +2 (1d6), <b>MV</b> double&nbsp;near, <b>S</b> +1, <b>D</b> +2, <b>C</b> +0, <b>I</b> &minus;3, <b>W</b> +1, <b>Ch</b> -2, <b>AL</b> N, <b>LV</b> 2</p>",
    ),
    (
        MUD_HOUND,
        "```statblock\nlayout: shadowdark\nname: \"Mud Hound\"\nlevel: 2\nac: 12\nhp: 9\nmovement: double near\nattack: 2 bite +2 (1d6)\nstats: [\"+1\", \"+2\", \"+0\", \"-3\", \"+1\", \"-2\"]\n```",
    ),
    (
        MUD_HOUND,
        "Name\tAC\tHP\tATK\tMV\tS\tD\tC\tI\tW\tCh\tLV\nMud Hound\t12\t9\t2 bite +2 (1d6)\tdouble near\t1\t2\t0\t-3\t1\t-2\t2",
    ),
];

#[test]
fn every_format_gives_the_same_figures() {
    let wrong: Vec<_> = SAMPLES
        .iter()
        .map(|(expected, text)| (figures(&creature(text)), expected, text))
        .filter(|(got, expected, _)| got != *expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    for actor in [ACTOR.replace("system", "data"), ACTOR.replace("2}", "2.0}"), format!("```json\n{ACTOR}\n```")] {
        assert_eq!(figures(&creature(&actor)), CRAG_BEAST);
    }
    let it = creature("name,ac,hd,damage,morale\norc,6.0,1.0,1d6,1.0E+01");
    assert_eq!((it.aac, it.morale, it.ignored), (13, Some(10), vec![]));
}

#[test]
fn the_awkward_blocks_give_their_results() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("stat-blocks.json")).unwrap() {
        let it = creature(case["text"].as_str().unwrap());
        let got = serde_json::json!({
            "name": it.name, "aac": it.aac, "attack_bonus": it.attack_bonus, "speed": it.speed,
            "damage": Vec::from_iter(damage(&it).into_iter().filter(|dice| dice != "0")),
            "mean_hp": it.hp.mean() as i64, "rider": it.attacks[0].traits.first().map(|it| &it.name),
        });
        case["expect"]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&got[key], value, "{}", case["kind"]));
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for (expected, text) in SAMPLES {
        let utf16: Vec<_> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let (windows, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(text);
        let mut forms =
            vec![utf16, format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n")).into_bytes()];
        forms.extend((!is_lossy).then(|| windows.into_owned()));
        for bytes in forms {
            let mut import = Import::default();
            import.add_bytes(&bytes, "test").unwrap();
            assert_eq!(figures(&import.creatures()[0].creature), *expected);
        }
    }
}

#[test]
fn a_block_that_cannot_be_read_is_named_and_the_rest_import() {
    let line = |name: &str, armour: &str| format!("{name}: AC {armour}, HD 1, MV 90' (30'), #AT 1, D 1-6\n");
    let text =
        [line("Orc", "6"), line("Imp", "5 [11]"), "Ghost: HD 2, MV 90' (30'), #AT 1, D 1-6\n".into(), line("Orc", "7")]
            .concat();
    let read = import(&text);
    assert_eq!(Vec::from_iter(read.creatures().iter().map(|it| &*it.creature.name)), ["orc", "orc 2"]);
    assert_eq!(
        read.skipped()[0].to_string(),
        "test, line 2: `imp` is skipped: the two figures of its armour class, `5 [11]`, do not agree"
    );
    assert_eq!(read.skipped()[1].reason, "it has no armour class");

    let sheet = import("name,ac,hd,damage\n\norc,6,1,1-6\ngoblin,6,01-Jan,1-6\nogre,5,4,8-Feb\nbear,6,4,1d4,1d8\n");
    let skipped: Vec<_> = sheet.skipped().iter().map(|it| (it.line, it.reason.contains("date"))).collect();
    assert_eq!((sheet.creatures().len(), skipped), (1, vec![(4, true), (5, true), (6, false)]));

    let actors = import(&format!("{ACTOR}\n{{\"name\": \"cut sho\n{}\n", ACTOR.replace("Crag", "Cliff")));
    assert_eq!((actors.creatures().len(), actors.skipped()[0].line), (2, 2));
}

#[test]
fn signs_keep_their_meaning_wherever_they_stand() {
    for (attacks, blows) in [
        ("Att 1 × club (1d10\n+ 2)", "1d10+2"),
        ("Att 1 x sword (+3, 1d8+1)", "1d8+1"),
        ("#AT 3/2, D 1-8", "1d8"),
        ("#AT 1, D 1-6+2", "1d6+2"),
        ("#AT 1, D 2-7 (1d6+1)", "1d6+1"),
        ("#AT 1, D 1-4 + poison (save at +2 or take 1d6)", "1d4"),
        ("#AT 2 claws/2 heads, D 1-3/1-3/2-8/3-12", "1d3/1d3/2d4/3d4"),
    ] {
        let it = creature(&format!("Orc\nAC 6, HD 4\n+ 1, {attacks}, MV 6\"/15\""));
        assert_eq!(
            (damage(&it).join("/"), &it.ignored, it.level.plus, it.fly),
            (blows.into(), &vec![], 1, Some(50)),
            "{attacks}"
        );
    }
    let it = creature("Orc: AC 6 [13], HD 1, Att 1 x sword +1 (1d8+1), THAC0 15 [+4]");
    assert_eq!((it.attack_bonus, it.attacks[0].magic, it.attacks[0].to_hit), (4, 1, None));
}

#[test]
fn kinds_may_stand_side_by_side_and_columns_be_numbered() {
    let all = |text| Vec::from_iter(import(text).creatures().iter().map(|it| figures(&it.creature)));
    assert_eq!(
        all(
            "Wolf\n\tNormal\tDire\nArmor Class:\t13\t14\nHit Dice:\t2\t4\nNo. of Attacks:\t– 1 bite –\nDamage:\t1d6\t2d4\nMovement:\t60'\t50'"
        ),
        ["wolf, normal: AAC 13, +2, 2d8 hp, 60 ft, 1d6", "wolf, dire: AAC 14, +4, 4d8 hp, 50 ft, 2d4"]
    );
    assert_eq!(
        all("Name,AC,HD,Attack,Attack 1,Damage 1,Attack 2,Damage 2,Move (ft)\nCat,13,2,+3,claw,1d4,bite,1d6,50"),
        ["cat: AAC 13, +3, 2d8 hp, 50 ft, 1d4/1d6"]
    );
}

#[test]
fn hit_dice_may_be_a_half_or_a_range() {
    let all = |dice: &str| {
        let read = import(&format!("Hound: AC 4 [15], HD {dice}, Att 1 × bite (1d6), MV 120' (40')"));
        Vec::from_iter(
            read.creatures()
                .iter()
                .map(|it| format!("{} {} {:+}", it.creature.name, it.creature.hp, it.creature.attack_bonus)),
        )
    };
    assert_eq!(
        [all("½ (2hp)"), all("1/2"), all("1-1"), all("1hp")].concat(),
        ["hound 1d4 +0", "hound 1d4 +0", "hound 1d8-1 +0", "hound 1 +0"]
    );
    assert_eq!(all("3 to 5* (13 / 18 / 22hp)"), ["hound (3) 3d8 +2", "hound (4) 4d8 +3", "hound (5) 5d8 +4"]);
    assert_eq!(all("5 to 6 (8hp per HD)"), ["hound (5) 40 +4", "hound (6) 48 +5"]);
}

#[test]
fn a_files_other_blocks_settle_a_figure_with_two_readings() {
    let line = |name, armour, speed| format!("{name}: AC {armour}, HD 1, MV {speed}, #AT 1, D 1-6\n");
    let last = |others: &[(&'static str, i32, &'static str)]| {
        let read =
            import(&String::from_iter(others.iter().chain(&[("Yeoman", 10, "60'")]).map(|it| line(it.0, it.1, it.2))));
        let it = &read.creatures()[others.len()].creature;
        (it.aac, it.speed, read.notes().len())
    };
    assert_eq!(last(&[("Ostler", 13, "40'"), ("Carter", 15, "20'")]), (10, 60, 0));
    assert_eq!(last(&[("Ostler", 6, "120'"), ("Carter", 4, "90'")]), (9, 20, 0));
    assert_eq!(last(&[]), (9, 20, 2));
}

#[test]
fn a_warning_for_every_block_is_given_once() {
    let read = import(&String::from_iter((1..=9).map(|at| format!("Wisp{at}: HD 1, MV 90' (30'), #AT 1, D 1-6\n"))));
    assert_eq!((read.skipped().len(), read.warnings().len()), (9, 1));
}

#[test]
fn files_past_the_limits_are_refused() {
    let refusal = |bytes: &[u8]| Import::default().add_bytes(bytes, "test").unwrap_err().kind();
    assert_eq!(refusal(format!("{}1{}", r#"{"a":"#.repeat(200), "}".repeat(200)).as_bytes()), ErrorKind::PastLimit);
    assert_eq!(Import::default().add_stream(std::io::repeat(b'a'), "test").unwrap_err().kind(), ErrorKind::PastLimit);
    assert_eq!([&b""[..], b"%PDF-1.7", b"a shopping list"].map(refusal), [ErrorKind::Syntax; 3]);
}

#[test]
fn a_scenario_reads_the_same_files_directly() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let both = format!("{}\n\n{}", SAMPLES[0].1, SAMPLES[15].1);
    write("book.md", &both);
    write("book.toml", &import(&both).to_toml());
    write("room.dd2vtt", r#"{"resolution": {"map_size": {"x": 6, "y": 3}}}"#);
    let fingerprints = ["book.md", "book.toml"].map(|book| {
        let sides = "side = [{ unit = ['crag beast'] }, { unit = ['mud hound'] }]";
        write("fight.toml", &format!("rules = 'combined'\nbestiary = '{book}'\nmap = 'room.dd2vtt'\n{sides}"));
        let scenario = Scenario::load(folder.path().join("fight.toml").to_str().unwrap()).unwrap();
        let setup = scenario.encounter().setup();
        assert_eq!((setup.map.width(), &*setup.sides[0].units[0].spare[0].name), (6, "trample"));
        scenario.fingerprint()
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
}
