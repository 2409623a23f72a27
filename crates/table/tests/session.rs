//! The game at a table, through the requests that its page makes.

use beleaguer_scenario::Scenario;
use beleaguer_table::{Session, Wishes};
use serde_json::{Value, json};

const MAGE: &str = r#"
rules = "bx"
initiative = "party"
map = ["............", "............", "............"]
[options]
morale = false
[[side]]
name = "party"
unit = [
    { name = "mage", class = "magic-user", level = 5, hp = 30, at = [0, 1], spells = ["fire ball", "hold person"] },
    { name = "guard", class = "fighter", level = 5, hp = 40, at = [1, 1] },
]
[[side]]
name = "foes"
unit = [{ like = "skeleton", hp = 8, at = [[10, 0], [10, 2]] }]
"#;

struct Table {
    session: Session<'static>,
    view: Value,
}

impl Table {
    fn with(scenario: Scenario, wishes: Wishes) -> Self {
        let mut session = Session::new(Box::leak(Box::new(scenario)), wishes, 7 << 20).unwrap();
        session.begin().unwrap();
        Self { view: session.view(), session }
    }

    fn against_brute(scenario: Scenario) -> Self {
        Self::with(scenario, Wishes { opponent: "brute".parse().ok(), ..Wishes::default() })
    }

    fn of(text: &str) -> Self {
        Self::against_brute(Scenario::parse(text, "test").unwrap())
    }

    fn reopened(&self, at_table: Option<bool>) -> Self {
        let saved = Scenario::parse(&self.session.saved().unwrap(), "saved").unwrap();
        Self::with(saved, Wishes { at_table, ..Wishes::default() })
    }

    fn ask(&mut self, request: Value) -> Result<Value, String> {
        let answer = self.session.handle(request.to_string().as_bytes())?;
        if answer.get("serial").is_some() {
            self.view = answer.clone();
        }
        Ok(answer)
    }

    fn answer(&mut self, mut request: Value) {
        request["serial"] = self.view["serial"].clone();
        self.ask(request).unwrap();
    }

    fn edit(&mut self, edit: Value) -> Result<Value, String> {
        self.ask(json!({ "do": "edit", "edit": edit }))
    }

    fn actions(&self) -> impl Iterator<Item = &Value> {
        items(&self.view["menu"]["groups"]).flat_map(|group| items(&group["actions"]))
    }

    fn action(&self, text: &str) -> Value {
        let found = self.actions().find(|it| it["text"].as_str().unwrap().contains(text));
        found.unwrap_or_else(|| panic!("no `{text}` in {}", self.view["menu"])).clone()
    }

    fn choose(&mut self, text: &str) {
        self.answer(json!({ "do": "act", "id": self.action(text)["id"] }));
    }

    fn pass(&mut self) {
        self.answer(json!({ "do": "act", "id": 0 }));
    }

    fn unit(&self, unit: usize) -> &Value {
        &self.view["position"]["units"][unit]
    }

    fn log(&self) -> String {
        let lines = items(&self.view["frames"]).flat_map(|frame| items(&frame["lines"]));
        lines.map(|line| format!("{}\n", line["text"].as_str().unwrap())).collect()
    }

    /// Goes for the first foe that it can, as a hasty user would, and otherwise takes the first choice.
    fn click(&mut self) {
        match self.view["menu"]["foes"].get(0) {
            Some(foe) => self.answer(json!({ "do": "attack", "foe": foe["target"] })),
            None => self.answer(json!({ "do": "act", "id": self.actions().next().unwrap()["id"] })),
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[test]
fn advice_at_the_table_is_for_the_board_as_shown() {
    let mut table = Table::of(MAGE);
    table.ask(json!({ "do": "table" })).unwrap();
    table.edit(json!({ "set": "at", "unit": 2, "at": [0, 0] })).unwrap();
    table.edit(json!({ "set": "at", "unit": 1, "at": [5, 0] })).unwrap();
    // If the party had its turn first, it would be rid of this one.
    table.edit(json!({ "set": "hp", "unit": 2, "hp": 1 })).unwrap();
    table.edit(json!({ "set": "hp", "unit": 0, "hp": 1 })).unwrap();
    let advice = table.ask(json!({ "do": "advise", "side": 1, "in_character": false })).unwrap()["advice"].take();
    assert_eq!(advice["assumed"], json!(["It is the turn of foes, on the board as it stands."]));
    let first = items(&advice["round"]).find(|it| it["unit"] == "skeleton 1").unwrap();
    assert!(items(&first["actions"]).any(|it| it["target"] == 0), "{first}");

    let moves: Vec<_> = items(&advice["round"]).filter(|it| !it["to"].is_null()).cloned().collect();
    table.answer(json!({ "do": "follow" }));
    assert!(!moves.is_empty());
    for errand in moves {
        assert_eq!(table.unit(if errand["unit"] == "skeleton 1" { 2 } else { 3 })["at"], errand["to"]);
    }
}

#[test]
fn a_declared_spell_outlasts_saving_and_table_mode() {
    let mut table = Table::of(MAGE);
    table.choose("fire ball");
    assert_eq!(table.unit(0)["declared"], "cast fire ball");
    assert_eq!(table.reopened(Some(true)).unit(0)["declared"], "cast fire ball");
    table.ask(json!({ "do": "table" })).unwrap();
    table.edit(json!({ "set": "hp", "unit": 1, "hp": 3 })).unwrap();
    assert_eq!(table.reopened(None).unit(0)["declared"], "cast fire ball");
}

#[test]
fn a_saved_game_keeps_its_mode_side_opponent_and_dice() {
    let mut table = Table::of(MAGE);
    table.ask(json!({ "do": "play", "side": 1, "agent": "greedy", "skill": 0.75, "restart": false })).unwrap();
    let mut again = table.reopened(None);
    for key in ["side", "agent", "skill", "at_table", "position", "menu"] {
        assert_eq!(again.view[key], table.view[key], "{key}");
    }
    assert_eq!(
        [&again.view["side"], &again.view["agent"], &again.view["skill"]],
        [&json!(1), &json!("greedy"), &json!(0.75)]
    );
    again.ask(json!({ "do": "table" })).unwrap();
    let at_table = again.reopened(None);
    assert_eq!([&at_table.view["at_table"], &at_table.view["position"]], [&json!(true), &again.view["position"]]);

    let mut table = Table::of(MAGE);
    table.answer(json!({ "do": "end-turn" }));
    let mut again = table.reopened(None);
    for _ in 0..2 {
        [&mut table, &mut again].into_iter().for_each(|it| it.answer(json!({ "do": "end-turn" })));
    }
    assert!(table.log().contains("Attack"));
    assert_eq!(again.view["position"], table.view["position"]);
}

#[test]
fn a_saved_game_cannot_start_a_program() {
    let scenario = Scenario::parse(&format!("{MAGE}\n[play]\nopponent = 'x=exec:true'"), "test").unwrap();
    assert!(Session::new(&scenario, Wishes::default(), 0).err().unwrap().contains("would run a program"));
}

#[test]
fn an_area_can_be_seen_before_it_is_chosen() {
    let mut table = Table::of(MAGE);
    table.choose("fire ball");
    while !table.actions().any(|it| it["has_area"] == true) {
        table.pass();
    }
    let aim = table.actions().find(|it| it["has_area"] == true).unwrap().clone();
    let preview = table.ask(json!({ "do": "preview", "id": aim["id"] })).unwrap();
    let is_inside = |&unit: &usize| items(&preview["area"]).any(|at| *at == table.unit(unit)["at"]);
    let inside: Vec<_> = (0..4).filter(is_inside).collect();
    assert!(!inside.is_empty());
    assert_eq!(preview["caught"], json!(inside));
    let before = table.view["position"]["units"].clone();
    table.answer(json!({ "do": "act", "id": aim["id"] }));
    assert!(inside.iter().all(|&unit| table.unit(unit)["hp"] != before[unit]["hp"]));
}

#[test]
fn a_spell_that_finds_no_target_says_so() {
    let far = MAGE.replace("............", &".".repeat(60)).replace("[10, ", "[59, ").replace("skeleton", "orc");
    let mut table = Table::of(&far);
    table.choose("hold person");
    table.answer(json!({ "do": "end-turn" }));
    assert!(table.log().contains("Mage finds no target for hold person, and keeps it"), "{}", table.log());
    assert_eq!(table.unit(0)["uses"], json!([1, 1]));
}

#[test]
fn hit_points_stay_within_the_maximum() {
    let mut table = Table::of(MAGE);
    table.ask(json!({ "do": "table" })).unwrap();
    assert!(table.edit(json!({ "set": "hp", "unit": 0, "hp": 99 })).unwrap_err().contains("at most 30"));
    assert_eq!(table.session.view()["position"]["units"][0]["max_hp"], 30);
}

#[test]
fn going_to_the_table_and_back_changes_nothing() {
    for name in ["bx-cave", "shadowdark-cave", "goblin-mob"] {
        let mut table = Table::against_brute(Scenario::bundled(name).unwrap());
        for _ in 0..12 {
            if table.view["menu"].is_null() {
                break;
            }
            let (before, log) = (table.view.clone(), table.log());
            table.ask(json!({ "do": "table" })).unwrap();
            table.ask(json!({ "do": "play", "side": 0, "agent": "brute", "skill": 1, "restart": false })).unwrap();
            assert_eq!(
                [&table.view["position"], &table.view["menu"]],
                [&before["position"], &before["menu"]],
                "{name}"
            );
            assert_eq!(table.log(), log);
            table.click();
        }
    }
}

#[test]
fn a_character_can_be_marked_as_dying_or_stable() {
    let mut table = Table::against_brute(Scenario::bundled("shadowdark-cave").unwrap());
    table.ask(json!({ "do": "table" })).unwrap();
    table.edit(json!({ "set": "hp", "unit": 0, "hp": 0 })).unwrap();
    table.edit(json!({ "set": "dying", "unit": 0, "rounds": 2 })).unwrap();
    assert!(items(&table.unit(0)["conditions"]).any(|it| it == "dying"), "{}", table.unit(0));
    assert_eq!(table.reopened(None).view["switches"][0]["dying"], 2);
    table.edit(json!({ "set": "dying", "unit": 0, "rounds": null })).unwrap();
    assert!(items(&table.unit(0)["conditions"]).any(|it| it == "stable"));
    table.edit(json!({ "set": "hp", "unit": 0, "hp": 1 })).unwrap();
    assert!(items(&table.unit(0)["conditions"]).all(|it| it != "stable" && it != "dying"));
}

#[test]
fn a_push_shows_its_squares_and_the_log_tells_of_the_fall_and_the_end() {
    let text = "rules = 'combined'\ninitiative = 'a'\nmap = ['..X']\nmaneuvers = ['attack', 'advance']\n\
        side = [{ name = 'a', unit = [{ class = 'fighter', level = 9, str = 18, hp = 99, at = [0, 0] }] }, \
        { name = 'b', unit = [{ like = 'goblin', hp = 200, morale = false, at = [1, 0] }] }]\n[play]\nask = true";
    let mut table = Table::of(text);
    while !table.view["menu"].is_null() {
        let push = items(&table.view["menu"]["groups"]).find(|it| it["label"] == "Push").cloned();
        match push {
            Some(push) => {
                assert_eq!(push["actions"][0]["to"], json!([2, 0]));
                table.answer(json!({ "do": "act", "id": push["actions"][0]["id"] }));
            }
            None => table.click(),
        }
    }
    assert!(
        table.log().ends_with("Goblin falls into the chasm\nGoblin dies\nWon by a: no foe is left in the fight\n"),
        "{}",
        table.log()
    );
}

#[test]
fn a_unit_takes_under_two_clicks_a_round() {
    for name in ["bx-cave", "shadowdark-cave", "goblin-mob", "orc-doorway"] {
        for side in 0..2 {
            let scenario = Scenario::bundled(name).unwrap();
            let own =
                Vec::from_iter(scenario.encounter().units().map(|it| scenario.encounter().side_of(it).index() == side));
            let mut table = Table::against_brute(scenario);
            table.ask(json!({ "do": "play", "side": side, "agent": "brute", "skill": 1, "restart": true })).unwrap();
            let (mut clicks, mut turns, mut round) = (0, 0, Value::Null);
            while !table.view["menu"].is_null() {
                if round != table.view["position"]["round"] {
                    round = table.view["position"]["round"].clone();
                    turns += (0..own.len()).filter(|&unit| own[unit] && table.unit(unit)["fate"].is_null()).count();
                }
                table.click();
                clicks += 1;
            }
            assert!(clicks > 0 && clicks < 2 * turns, "{name}, side {side}: {clicks} clicks for {turns} turns");
        }
    }
}

#[test]
fn the_advice_is_played_to_the_end_of_the_round() {
    let mut table = Table::of(MAGE);
    let advice = table.ask(json!({ "do": "hint" })).unwrap()["advice"].take();
    table.answer(json!({ "do": "follow" }));
    assert!(table.view["position"]["round"] == 2 || !table.view["outcome"].is_null());
    for errand in items(&advice["round"]).filter(|it| !it["to"].is_null()) {
        assert_eq!(table.unit(usize::from(errand["unit"] == "guard"))["at"], errand["to"]);
    }
    assert!(table.ask(json!({ "do": "follow", "serial": table.view["serial"] })).unwrap_err().contains("no advice"));
}

#[test]
fn a_hydra_has_its_reach_before_its_heads_are_counted() {
    let table = Table::against_brute(Scenario::bundled("hydra-fen").unwrap());
    assert_eq!(table.unit(4)["reach"], 2);
}

#[test]
fn every_bundled_fight_can_be_clicked_through_from_either_side() {
    for (number, name) in beleaguer_scenario::bundled().enumerate() {
        let mut table = Table::against_brute(Scenario::bundled(name).unwrap());
        table.ask(json!({ "do": "play", "side": number % 2, "agent": "brute", "skill": 1, "restart": true })).unwrap();
        for step in 0..12 {
            match step % 4 {
                _ if table.view["menu"].is_null() => break,
                3 => table.answer(json!({ "do": "end-turn" })),
                _ => table.click(),
            }
        }
        assert_eq!(table.reopened(Some(true)).view["position"]["units"], table.view["position"]["units"], "{name}");
    }
}
