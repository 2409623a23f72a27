//! How often the first advice is as good as the solver's, on 200 generated positions in which the choice matters.
//! It fails below 95%. It also gives the figure for the search alone, which is what advises in larger fights.

use std::process::ExitCode;

use beleaguer_agent::{Agent, Random};
use beleaguer_arena::Estimate;
use beleaguer_generate as generate;
use beleaguer_solver::Solver;
use beleaguer_state::{KeyedDice, State, mix};
use beleaguer_table::advice::Consultation;

const POSITIONS: u64 = 200;
const FIRST_SEED: u64 = 700_000;
const MEMORY: u64 = 32 << 20;
const LEAST_SPREAD: f64 = 0.05;
const TOLERANCE: f64 = 0.01;

fn main() -> Result<ExitCode, beleaguer_arena::Error> {
    let (mut positions, mut right) = (0, [0; 2]);
    for seed in FIRST_SEED.. {
        let scenario = generate::tiny_fight(seed);
        let (mut state, mut random) = (State::new(scenario.encounter()), Random::new());
        random.begin(seed);
        state.roll_dice(&mut KeyedDice::new(seed), &mut ());
        for _ in 0..mix(seed, 0) % 8 {
            _ = state.act(random.choose(&state), &mut ());
            state.roll_dice(&mut KeyedDice::new(seed), &mut ());
        }
        let solved = Solver::new(scenario.encounter()).and_then(|solver| solver.with_cap(MEMORY).choices(&state));
        let (Some(decision), Ok([(_, best), .., (_, worst)])) = (state.decision(), solved.as_deref()) else { continue };
        if best - worst < LEAST_SPREAD {
            continue;
        }
        for (right, may_solve) in right.iter_mut().zip([true, false]) {
            let mut consultation = Consultation::new(decision.side);
            consultation.may_solve = may_solve;
            let advised = consultation.advise(&state)?.options[0].action;
            *right += u64::from(solved.iter().flatten().any(|&(it, score)| it == advised && score >= best - TOLERANCE));
        }
        positions += 1;
        if positions == POSITIONS {
            break;
        }
    }
    for (name, right) in ["advise", "the search alone"].into_iter().zip(right) {
        println!("{name}: {right} of {POSITIONS}, {:.3?}", Estimate::share(right, POSITIONS).interval);
    }
    Ok(if 100 * right[0] >= 95 * POSITIONS { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
