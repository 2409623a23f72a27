//! A row for each action on offer.

use beleaguer_state::{
    Action, Aim, Blow, Consequence, Decision, Gait, Guard, Landing, Maneuver, Plan, Prompt, Square, State, Strike,
    Style, UnitId,
};

use super::MOST_UNITS;
use super::columns::columns;
use super::declaration::Declaration;
use super::effects::{Effects, Sums};
use super::scale::{YES, count, flag, length, share, soft};
use super::squares::{Outlook, Spot};
use super::tables::Tables;
use super::units::in_question;
use crate::arrays::Offered;

columns! {
    struct ActionRow {
        kind: Kind,
        declared: Declaration,
        square: Spot,
        target: Target,
        chance: i8,
        spends: i8,
        allies_caught: i8,
        foes_caught: i8,
        own: Effects,
        foes: Effects,
    }
}

columns! {
    struct Kind {
        done: i8,
        activate: i8,
        declare: i8,
        walk: i8,
        run: i8,
        break_off: i8,
        pass: i8,
        strike: i8,
        shoot: i8,
        power: i8,
        ability: i8,
        guard: i8,
        push: i8,
        step: i8,
        other: i8,
    }
}

columns! {
    struct Target {
        unit: i8,
        column: i8,
        row: i8,
        ally: i8,
        foe: i8,
        distance: i8,
        health: i8,
        menace: i8,
        engagers: i8,
        helpless: i8,
        casts: i8,
    }
}

/// For the deciding unit's side, and for the others.
type Camps = [Sums; 2];

/// What one effect of a power does to each unit that has been asked about. Its areas mostly catch the same few.
struct Foreseen {
    effect: (u8, u8),
    by_unit: [Option<Camps>; MOST_UNITS],
}

struct Describer<'a, 'e> {
    tables: &'a Tables,
    state: &'a State<'e>,
    decision: Decision,
    unit: UnitId,
    outlook: Outlook<'a, 'e>,
    here: Spot,
    foreseen: Option<Box<Foreseen>>,
}

pub(super) fn write(tables: &Tables, state: &State, offered: &Offered, rows: &mut [ActionRow]) {
    let Some(decision) = state.decision().filter(|_| !offered.is_empty()) else {
        return rows.fill(ActionRow { kind: Kind { done: YES, ..Kind::default() }, ..ActionRow::default() });
    };
    let unit = decision.unit;
    let outlook = Outlook::new(tables, state, unit);
    let here = if state.present().contains(unit) { outlook.spot(state.footprint(unit).at) } else { Spot::default() };
    let mut describer = Describer { tables, state, decision, unit, outlook, here, foreseen: None };
    for (&(_, action), row) in offered.iter().zip(rows) {
        *row = ActionRow::default();
        match action {
            Action::Move { gait, to } => describer.moving(gait, to, row),
            _ => describer.describe(action, row),
        }
    }
}

impl<'e> Describer<'_, 'e> {
    #[inline(always)]
    fn moving(&self, gait: Gait, to: Square, row: &mut ActionRow) {
        row.square = self.outlook.spot(to);
        match gait {
            Gait::Run => row.kind.run = YES,
            Gait::Withdraw => row.kind.break_off = YES / 2,
            Gait::Misstep | Gait::Retreat => row.kind.break_off = YES,
            Gait::Pass => row.kind.pass = YES,
            Gait::Onward => row.kind.pass = YES / 2,
            _ => row.kind.walk = YES,
        }
    }

    fn describe(&mut self, action: Action, row: &mut ActionRow) {
        let (state, mut camps) = (self.state, Camps::default());
        row.square = self.here;
        row.kind = kind(action, self.decision.prompt);
        match action {
            Action::Done => return,
            Action::Activate(unit) => {
                row.square = Outlook::new(self.tables, state, unit).spot(state.footprint(unit).at);
            }
            Action::Declare { stance, plan } => self.declaring(stance, plan, row, &mut camps),
            Action::Rally(target) => self.rallying(target, row, &mut camps),
            Action::Use { power, effect, aim, .. } => self.using(power, effect, aim, row, &mut camps),
            Action::Parry(guard) => self.parrying(guard, row),
            Action::KickTable(table) => self.aim_at_square(table, row),
            Action::TurnUndead => row.foes_caught = count(state.turnable(self.unit, 7).len()),
            Action::Perform { .. } | Action::React(_) => self.foresee(action, row, &mut camps),
            _ => self.stepping(action, row, &mut camps),
        }
        if let Some(blow) = state.blow_of(action) {
            self.attacking(blow, 0, row, &mut camps);
        }
        if let Some(target) = action.target().or_else(|| in_question(self.decision.prompt, self.unit)) {
            self.aim_at(target, row);
        }
        [row.own, row.foes] = camps.each_ref().map(Sums::columns);
    }

    fn camp(&self, unit: UnitId) -> usize {
        usize::from(self.state.encounter().side_of(unit) != self.decision.side)
    }

    fn add(&self, camps: &mut Camps, unit: UnitId, consequence: Consequence<'e>, chance: f32) {
        camps[self.camp(unit)].add(self.state, unit, consequence, chance);
    }

    fn foresee(&self, action: Action, row: &mut ActionRow, camps: &mut Camps) {
        self.state.foresee(action, &mut |unit, consequence, chance| match consequence {
            Consequence::Spend(left) => row.spends = share(1.0 / f32::from(left.max(1))),
            _ => self.add(camps, unit, consequence, chance),
        });
    }

    fn attacking(&self, blow: Blow, bonus: i16, row: &mut ActionRow, camps: &mut Camps) {
        let rider = |unit, consequence, chance| self.add(camps, unit, consequence, chance);
        let forecast = self.state.forecast_with(blow, bonus, rider);
        row.chance = share(forecast.hit);
        camps[self.camp(blow.target)].add_blow(self.state, blow.target, forecast);
    }

    /// A plan that names no target is foreseen on the nearest that it could have.
    fn declaring(&mut self, stance: Option<Maneuver>, plan: Option<Plan>, row: &mut ActionRow, camps: &mut Camps) {
        let (state, unit) = (self.state, self.unit);
        row.declared = Declaration::new(self.tables, unit, stance, plan);
        let shape = |maneuver| self.tables.shapes.get(unit, maneuver);
        let planned = if let Some(Plan::Ability(maneuver)) = plan { shape(maneuver) } else { None };
        for opener in stance.and_then(shape).into_iter().chain(planned).filter(|it| it.opens) {
            self.foresee(opener.action(), row, camps);
        }
        let nearest = || state.nearest(unit, state.encounter().foes(unit) & state.all_standing());
        let blow = |weapon| Some(Blow::new(unit, weapon, nearest()?, Style::Plain));
        let blow = match plan {
            Some(Plan::Ability(maneuver)) if planned.is_some_and(|it| it.changes_blows || it.usage.is_attack()) => {
                state.routine(unit).next().and_then(blow).map(|blow| blow.under(maneuver))
            }
            Some(Plan::SwitchWeapon(weapon)) => blow(weapon),
            _ => None,
        };
        match (plan, blow) {
            (_, Some(blow)) => self.attacking(blow, stance.and_then(shape).map_or(0, |it| it.to_hit), row, camps),
            (Some(Plan::Dodge(_)), _) => row.chance = share(state.dodge_chance(unit)),
            (Some(Plan::Cast(power)), _) => self.casting(power, row, camps),
            _ => {}
        }
    }

    fn casting(&mut self, power: u8, row: &mut ActionRow, camps: &mut Camps) {
        let (state, unit) = (self.state, self.unit);
        self.spending(power, row);
        let Some(effect) = state.encounter().creature(unit).powers[usize::from(power)].effects.first() else { return };
        let foes = state.encounter().foes(unit);
        let helps = effect.targets == beleaguer_rules::Targets::Allies;
        let meant = if helps { state.present() - foes } else { foes & state.all_standing() };
        let targets =
            state.affected_by(unit, power, 0) & meant & state.units_to_aim_at(unit, power, 0).unwrap_or(meant);
        row.allies_caught = count((targets - foes).len());
        row.foes_caught = count((targets & foes).len());
        if let Some(target) = state.nearest(unit, targets) {
            self.affect(power, 0, target, camps);
            self.aim_at(target, row);
        }
    }

    fn rallying(&self, target: UnitId, row: &mut ActionRow, camps: &mut Camps) {
        let band = self.state.rallied(self.unit, target);
        row.declared.group = YES;
        row.allies_caught = count(band.len());
        if let Some((group, strongest)) = self.state.form_group(band, target) {
            self.attacking(Blow::group(strongest, group.len() as u8, target), 0, row, camps);
        }
    }

    fn using(&mut self, power: u8, effect: u8, aim: Aim, row: &mut ActionRow, camps: &mut Camps) {
        let caught = self.state.caught(self.unit, power, effect, aim);
        let foes = self.state.encounter().foes(self.unit);
        self.spending(power, row);
        row.allies_caught = count((caught - foes).len());
        row.foes_caught = count((caught & foes).len());
        caught.iter().for_each(|target| self.affect(power, effect, target, camps));
        if let Aim::Square(square) = aim {
            self.aim_at_square(square, row);
        }
    }

    fn spending(&self, power: u8, row: &mut ActionRow) {
        row.chance = share(self.state.casting_chance(self.unit, power));
        row.spends = share(1.0 / f32::from(self.state.uses_left(self.unit, power).max(1)));
    }

    fn affect(&mut self, power: u8, effect: u8, target: UnitId, camps: &mut Camps) {
        let known = self.foreseen.take().filter(|it| it.effect == (power, effect));
        let fresh = || Box::new(Foreseen { effect: (power, effect), by_unit: [None; MOST_UNITS] });
        let mut foreseen = known.unwrap_or_else(fresh);
        let on_it = foreseen.by_unit[target.index()].get_or_insert_with(|| {
            let mut on_it = Camps::default();
            let visit = &mut |unit, consequence, chance| self.add(&mut on_it, unit, consequence, chance);
            self.state.foresee_power(self.unit, power, effect, target, visit);
            on_it
        });
        camps.iter_mut().zip(on_it).for_each(|(camp, more)| camp.join(more));
        self.foreseen = Some(foreseen);
    }

    fn parrying(&self, guard: Guard, row: &mut ActionRow) {
        let Prompt::Parry(blow) = self.decision.prompt else { return };
        row.spends = flag(guard == Guard::Sacrifice);
        self.state
            .for_each_guard(blow, |way, chance| row.chance = if way == guard { share(chance) } else { row.chance });
    }

    /// A push, or a step of its own.
    fn stepping(&self, action: Action, row: &mut ActionRow, camps: &mut Camps) {
        let state = self.state;
        let (moved, way) = match (action, self.decision.prompt) {
            (Action::Advance(way), Prompt::Advance(blow)) => (blow.target, way),
            (Action::Step(way), Prompt::Shove(foe)) => (foe, way),
            (Action::Step(way) | Action::Slip(way), _) => (self.unit, way),
            _ => return,
        };
        let (moved, map) = (state.encounter().rider_of(moved), state.encounter().map());
        let (from, hp) = (state.footprint(moved), f32::from(state.hp(moved).max(1)));
        let fall = match state.landing(moved, way) {
            Landing::Chasm => Some(Consequence::Slain),
            Landing::Drop(dice) => {
                let damage = 3.5 * f32::from(dice);
                Some(Consequence::Harm { damage, kill: (0.5 * damage / hp).min(1.0) })
            }
            Landing::Blocked => return,
            _ => None,
        };
        fall.into_iter().for_each(|fall| self.add(camps, moved, fall, 1.0));
        row.chance = YES;
        let to = from.at.step(way);
        match map.fits(to, from.size, true) {
            true if moved == self.unit => row.square = self.outlook.spot(to),
            true => self.aim_at_square(to, row),
            false => {}
        }
    }

    fn aim_at_square(&self, at: Square, row: &mut ActionRow) {
        row.target.column = length(at.column);
        row.target.row = length(at.row);
        row.target.distance = length(self.state.footprint(self.unit).distance(at.into()));
    }

    /// It keeps a square that is aimed at already, such as where a foe is pushed to.
    fn aim_at(&self, target: UnitId, row: &mut ActionRow) {
        let state = self.state;
        if !state.present().contains(target) {
            return;
        }
        if row.target.distance == 0 {
            self.aim_at_square(state.footprint(target).at, row);
            row.target.distance = length(state.distance(self.unit, target));
        }
        row.target = Target {
            unit: target.index() as i8 + 1,
            ally: flag(self.camp(target) == 0),
            foe: flag(self.camp(target) == 1),
            health: share(f32::from(state.hp(target)) / f32::from(state.max_hp(target).max(1))),
            menace: soft(self.tables.matchups.offence(target), 4.0),
            engagers: count(state.engagers(target).len()),
            helpless: flag(state.is_down(target)),
            casts: flag(matches!(state.plan(target), Some(Plan::Cast(_)))),
            ..row.target
        };
    }
}

fn kind(action: Action, prompt: Prompt) -> Kind {
    let mut kind = Kind::default();
    *match action {
        Action::Done => &mut kind.done,
        Action::Activate(_) => &mut kind.activate,
        Action::Declare { .. } | Action::Rally(_) => &mut kind.declare,
        Action::Strike { .. } | Action::Beleaguer(_) => &mut kind.strike,
        Action::Throw { .. } | Action::Fire { .. } | Action::Shoot { .. } => &mut kind.shoot,
        Action::Use { .. } | Action::TurnUndead => &mut kind.power,
        Action::Perform { .. } | Action::React(_) => &mut kind.ability,
        Action::Parry(_) | Action::Halt | Action::Interrupt => &mut kind.guard,
        Action::Advance(_) => &mut kind.push,
        Action::Step(_) if matches!(prompt, Prompt::Shove(_)) => &mut kind.push,
        Action::Step(_) | Action::Slip(_) => &mut kind.step,
        _ => &mut kind.other,
    } = YES;
    if let Action::Strike { kind: Strike::As(_), .. } | Action::Shoot { kind: Strike::As(_), .. } = action {
        kind.ability = YES;
    }
    kind
}
