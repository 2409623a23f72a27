use beleaguer_scenario::{Error, Scenario};
use beleaguer_state::setup::{Creature, Setup};

/// A fight of the `units` against a dummy. `top` starts on line 2, and without one the units are on line 5.
pub fn fight(rules: &str, top: &str, units: &str) -> String {
    format!(
        "rules = '{rules}'\n{top}\n[[side]]\nname = 'red'\nunit = [{units}]\n\
         [[side]]\nname = 'blue'\nunit = [{{ name = 'dummy' }}]\n"
    )
}

pub fn load(text: &str) -> Scenario {
    Scenario::parse(text, "test.toml").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn setup(rules: &str, top: &str, units: &str) -> Setup {
    load(&fight(rules, top, units)).encounter().setup().clone()
}

/// The creature that these keys describe.
pub fn unit(rules: &str, keys: &str) -> Creature {
    setup(rules, "", &format!("{{ {keys} }}")).sides[0].units[0].clone()
}

pub fn refusal(text: &str) -> Error {
    Scenario::parse(text, "test.toml").expect_err(text)
}

pub fn warnings(rules: &str, top: &str, units: &str) -> String {
    load(&fight(rules, top, units)).warnings().join("\n")
}
