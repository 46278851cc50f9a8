//! The life step of a few tiles that lie one above another.

use fearless_simd::{Simd, dispatch};

use super::{
    Vectors,
    adder::{Bits, CountSet, Pair, RuleTable, SlicedCount, exactly_one, full_add},
    circuit::{Circuit, Features},
    load,
    neighbours::{
        RowSums, Scratch, Stack, Window, count, neighbours, neighbours_among, nine_cells, sum_rows,
        tops,
    },
    store, vector_starts,
};
use crate::sim::{Counts, Neighbourhood, Rows, Rule, Settings, Tie, Unpersuaded, tile::Span};

/// What depends on neighbour counts. The common cases are constants, for the compiler to specialise.
#[derive(Clone, Copy)]
pub(super) struct Logic {
    table: RuleTable,
    persuasion: CountSet,
    /// All ones for the hexagonal neighbourhood.
    diagonal: u64,
    is_life: bool,
    born_of_three: bool,
    persuades: bool,
}

impl Logic {
    pub const LIFE: Self = Self::new(Rule::LIFE, Counts::NONE);
    const ARTICLE: Self = Self::new(Rule::ARTICLE, Counts::of(&[2, 3]));

    const fn new(rule: Rule, persuasion: Counts) -> Self {
        let born_of_three = rule.birth.0 == Rule::LIFE.birth.0;
        Self {
            table: RuleTable::new(rule.birth, rule.survival),
            persuasion: CountSet::new(persuasion),
            diagonal: all_if(matches!(rule.neighbourhood, Neighbourhood::Hexagonal)),
            is_life: born_of_three && rule.survival.0 == Rule::LIFE.survival.0,
            born_of_three,
            persuades: persuasion.0 != 0,
        }
    }

    #[inline(always)]
    fn with_eights(mut self, eights: [u64; 2]) -> Self {
        self.table.eights = eights;
        self
    }

    #[inline(always)]
    pub fn lives<B: Bits, const MOORE: bool>(&self, alive: B, neighbours: [Pair<B>; 3]) -> B {
        if self.is_life {
            // Two or three neighbours means exactly one two, among the rows' own and the carry.
            let [above, beside, below] = neighbours;
            let [ones, carry] = full_add(above[0], beside[0], below[0]);
            (ones | alive) & exactly_one([above[1], below[1], beside[1], carry])
        } else {
            self.table.lives(alive, count::<B, MOORE>(neighbours))
        }
    }
}

const ALL: u64 = u64::MAX;

const fn all_if(condition: bool) -> u64 {
    if condition { ALL } else { 0 }
}

/// The settings for ties and the unpersuaded, each as all ones or all zeros.
#[derive(Clone, Copy)]
struct Loyalty {
    tie_is_red: u64,
    tie_stays: u64,
    unpersuaded_stays: u64,
}

impl Loyalty {
    const CLASSIC: Self = Self {
        tie_is_red: 0,
        tie_stays: 0,
        unpersuaded_stays: u64::MAX,
    };
}

/// Whether a board has blue cells only, or may have red ones too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    One,
    Two,
}

/// Which compiled copy of the step runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    Life,
    OneSide,
    OneSideFewNeighbours,
    Immigration,
    Article,
    TwoSides,
    TwoSidesFewNeighbours,
    OneSideNonTotalistic,
    TwoSidesNonTotalistic,
}

/// The life step, prepared for some settings.
#[derive(Clone)]
pub struct LifeStep {
    /// Under a rule that alternates, this is the step from even generations only.
    after_odd: Option<Box<Self>>,
    pub(super) vectors: Vectors,
    variant: Variant,
    logic: Logic,
    loyalty: Loyalty,
    /// Only a non-totalistic rule has one.
    circuit: Option<Box<Circuit>>,
    pub(super) rule: Rule,
}

impl LifeStep {
    /// A board with no red on it, where none can arise, is stepped without its red plane.
    pub fn new(vectors: Vectors, settings: &Settings, sides: Sides) -> Self {
        let in_generation =
            |generation| Self::under(vectors, &settings.in_generation(generation), sides);
        Self {
            after_odd: settings.alternates().then(|| Box::new(in_generation(1))),
            ..in_generation(0)
        }
    }

    /// The step that takes the board on from this generation.
    pub fn after(&self, generation: u64) -> &Self {
        match &self.after_odd {
            Some(odd) if !generation.is_multiple_of(2) => odd,
            _ => self,
        }
    }

    fn under(vectors: Vectors, settings: &Settings, sides: Sides) -> Self {
        let Settings {
            mut rule,
            persuasion,
            tie,
            unpersuaded,
            ..
        } = *settings;
        let stays = unpersuaded == Unpersuaded::Stays;
        let two_sides = sides == Sides::Two || persuasion.contains(0);
        if !two_sides && !stays {
            rule.survival.0 &= persuasion.0;
        }
        let moore = rule.neighbourhood == Neighbourhood::Moore;
        let variant = if two_sides {
            match rule {
                Rule::LIFE if persuasion == Counts::NONE && stays => Variant::Immigration,
                Rule::ARTICLE if persuasion == Counts::of(&[2, 3]) => Variant::Article,
                _ if !rule.is_totalistic() => Variant::TwoSidesNonTotalistic,
                _ if moore => Variant::TwoSides,
                _ => Variant::TwoSidesFewNeighbours,
            }
        } else {
            match rule {
                Rule::LIFE => Variant::Life,
                _ if !rule.is_totalistic() => Variant::OneSideNonTotalistic,
                _ if moore => Variant::OneSide,
                _ => Variant::OneSideFewNeighbours,
            }
        };
        let loyalty = Loyalty {
            tie_is_red: all_if(tie == Tie::Red),
            tie_stays: all_if(tie == Tie::Stays),
            unpersuaded_stays: all_if(stays),
        };
        Self {
            vectors,
            variant,
            logic: Logic::new(rule, persuasion),
            loyalty,
            circuit: (!rule.is_totalistic() && rule.reach().is_none())
                .then(|| Box::new(Circuit::new(rule))),
            rule,
            after_odd: None,
        }
    }

    pub fn sides(&self) -> Sides {
        match self.variant {
            Variant::Life
            | Variant::OneSide
            | Variant::OneSideFewNeighbours
            | Variant::OneSideNonTotalistic => Sides::One,
            _ => Sides::Two,
        }
    }

    pub fn has_two_sides(&self) -> bool {
        self.sides() == Sides::Two
    }

    /// Whether it is Conway's Life in one colour.
    pub(super) fn is_plain_life(&self) -> bool {
        self.variant == Variant::Life
    }

    /// For a totalistic rule of eight neighbours, on a board of one plane.
    pub(super) fn one_plane_logic(&self) -> Option<&Logic> {
        (self.variant == Variant::OneSide && self.planes() == 1).then_some(&self.logic)
    }

    /// For a non-totalistic rule, on a board of one plane.
    pub(super) fn one_plane_circuit(&self) -> Option<&Circuit> {
        self.circuit.as_deref().filter(|_| self.planes() == 1)
    }

    /// How many of a tile's planes it uses.
    pub fn planes(&self) -> usize {
        match self.rule.age_planes() {
            0 if !self.has_two_sides() => 1,
            ages => 2 + ages,
        }
    }

    /// Steps some rows, of the living cells alone. The other rows of their tiles may be left with rubbish.
    #[inline(always)]
    pub fn step<'a>(
        &self,
        mut alive: Stack<'a>,
        red: impl FnOnce() -> Stack<'a>,
        rows: Span,
        scratch: &mut Scratch,
    ) {
        if self.has_two_sides() {
            self.step_two_sides([&mut alive, &mut red()], rows, scratch);
        } else {
            self.step_one_side(&mut alive, rows, scratch);
        }
    }

    fn step_one_side(&self, alive: &mut Stack<'_>, rows: Span, scratch: &mut Scratch) {
        let level = self.vectors.0;
        let logic = &self.logic;
        if let Some(circuit) = &self.circuit {
            return dispatch!(level, simd => one_side_by_circuit(simd, circuit, alive, rows, scratch));
        }
        let sums = &mut scratch.alive;
        match self.variant {
            Variant::Life => {
                dispatch!(level, simd => one_side::<_, true>(simd, &Logic::LIFE, alive, rows, sums))
            }
            // Each arm restates a value as a constant, so that the compiler drops the operations that use it.
            Variant::OneSide => dispatch!(level, simd => match logic.table.eights {
                [0, 0] => one_side::<_, true>(simd, &logic.with_eights([0, 0]), alive, rows, sums),
                [0, _] => one_side::<_, true>(simd, &logic.with_eights([0, ALL]), alive, rows, sums),
                [_, 0] => one_side::<_, true>(simd, &logic.with_eights([ALL, 0]), alive, rows, sums),
                [_, _] => one_side::<_, true>(simd, &logic.with_eights([ALL, ALL]), alive, rows, sums),
            }),
            _ => dispatch!(level, simd => match logic.diagonal {
                0 => one_side::<_, false>(simd, &Logic { diagonal: 0, ..*logic }, alive, rows, sums),
                _ => one_side::<_, false>(simd, &Logic { diagonal: ALL, ..*logic }, alive, rows, sums),
            }),
        }
    }

    fn step_two_sides(&self, planes: [&mut Stack<'_>; 2], rows: Span, scratch: &mut Scratch) {
        let level = self.vectors.0;
        let logic = &self.logic;
        let loyalty = self.loyalty;
        if let Some(circuit) = &self.circuit {
            return dispatch!(level, simd => two_sides_by_circuit(simd, self, circuit, planes, rows, scratch));
        }
        match self.variant {
            Variant::Immigration => {
                dispatch!(level, simd => two_sides::<_, true>(simd, &Logic::LIFE, Loyalty::CLASSIC, planes, rows, scratch))
            }
            Variant::Article => {
                dispatch!(level, simd => two_sides::<_, true>(simd, &Logic::ARTICLE, loyalty, planes, rows, scratch))
            }
            Variant::TwoSides => {
                dispatch!(level, simd => two_sides::<_, true>(simd, logic, loyalty, planes, rows, scratch))
            }
            _ => {
                dispatch!(level, simd => two_sides::<_, false>(simd, logic, loyalty, planes, rows, scratch))
            }
        }
    }
}

#[inline(always)]
fn one_side<S: Simd, const MOORE: bool>(
    simd: S,
    logic: &Logic,
    stack: &mut Stack<'_>,
    rows: Span,
    sums: &mut RowSums,
) {
    sum_rows::<S, MOORE>(simd, stack, rows, sums);
    for (top, tile) in tops().zip(stack.cells.iter_mut()) {
        let sums = &sums.at(top);
        for row in vector_starts::<S>(rows, top) {
            let alive = load(simd, &tile.0, row);
            let around = neighbours::<S, MOORE>(simd, logic.diagonal, sums, row, alive);
            store::<S>(logic.lives::<_, MOORE>(alive, around), &mut tile.0, row);
        }
    }
}

#[inline(always)]
fn two_sides<S: Simd, const MOORE: bool>(
    simd: S,
    logic: &Logic,
    loyalty: Loyalty,
    [alive, red]: [&mut Stack<'_>; 2],
    rows: Span,
    scratch: &mut Scratch,
) {
    sum_rows::<S, MOORE>(simd, alive, rows, &mut scratch.alive);
    sum_rows::<S, MOORE>(simd, red, rows, &mut scratch.red);
    for (top, (alive_tile, red_tile)) in
        tops().zip(alive.cells.iter_mut().zip(red.cells.iter_mut()))
    {
        let alive_sums = scratch.alive.at(top);
        let red_sums = scratch.red.at(top);
        for row in vector_starts::<S>(rows, top) {
            let alive = load(simd, &alive_tile.0, row);
            let red = load(simd, &red_tile.0, row);
            let all = neighbours::<S, MOORE>(simd, logic.diagonal, &alive_sums, row, alive);
            // Without persuasion, sides matter only to the newborn, and a dead cell adds nothing to its own sum.
            let own = if logic.persuades { red } else { red.cleared() };
            let reds = count::<_, MOORE>(neighbours::<S, MOORE>(
                simd,
                logic.diagonal,
                &red_sums,
                row,
                own,
            ));
            let tallies = Neighbours {
                all: count::<_, MOORE>(all),
                red: reds,
            };
            let [lives, is_red] = take_sides(
                logic,
                loyalty,
                [alive, red],
                logic.lives::<_, MOORE>(alive, all),
                tallies,
            );
            store::<S>(lives, &mut alive_tile.0, row);
            store::<S>(is_red, &mut red_tile.0, row);
        }
    }
}

/// Which cells of some rows of a tile live by the rule, after a first pass that did not sum them.
#[inline(always)]
fn lives_by_circuit<S: Simd>(
    simd: S,
    circuit: &Circuit,
    sums: &[&mut Window; 3],
    rows: Span,
    features: &mut Features,
    lives: &mut Rows,
) {
    for row in vector_starts::<S>(rows, 0) {
        circuit.prepare::<S>(features, row, nine_cells(simd, sums, row));
    }
    circuit.run(simd, rows, features, lives);
}

#[inline(always)]
fn one_side_by_circuit<S: Simd>(
    simd: S,
    circuit: &Circuit,
    stack: &mut Stack<'_>,
    rows: Span,
    scratch: &mut Scratch,
) {
    sum_rows::<S, false>(simd, stack, rows, &mut scratch.alive);
    for (top, tile) in tops().zip(stack.cells.iter_mut()) {
        let sums = scratch.alive.at(top);
        lives_by_circuit(
            simd,
            circuit,
            &sums,
            rows.in_tile(top),
            &mut scratch.features,
            tile,
        );
    }
}

#[inline(always)]
fn two_sides_by_circuit<S: Simd>(
    simd: S,
    life: &LifeStep,
    circuit: &Circuit,
    [alive, red]: [&mut Stack<'_>; 2],
    rows: Span,
    scratch: &mut Scratch,
) {
    sum_rows::<S, false>(simd, alive, rows, &mut scratch.alive);
    sum_rows::<S, false>(simd, red, rows, &mut scratch.red);
    for (top, (alive_tile, red_tile)) in
        tops().zip(alive.cells.iter_mut().zip(red.cells.iter_mut()))
    {
        let alive_sums = scratch.alive.at(top);
        let red_sums = scratch.red.at(top);
        lives_by_circuit(
            simd,
            circuit,
            &alive_sums,
            rows.in_tile(top),
            &mut scratch.features,
            alive_tile,
        );
        for row in vector_starts::<S>(rows, top) {
            let all = nine_cells(simd, &alive_sums, row);
            let reds = nine_cells(simd, &red_sums, row);
            let tallies = Neighbours {
                all: count::<_, true>(neighbours_among(all)),
                red: count::<_, true>(neighbours_among(reds)),
            };
            let [lives, is_red] = take_sides(
                &life.logic,
                life.loyalty,
                [all[4], reds[4]],
                load(simd, &alive_tile.0, row),
                tallies,
            );
            store::<S>(lives, &mut alive_tile.0, row);
            store::<S>(is_red, &mut red_tile.0, row);
        }
    }
}

struct Neighbours<B> {
    all: SlicedCount<B>,
    red: SlicedCount<B>,
}

/// The next live and red cells, from the present ones and those that the rule alone would let live.
#[inline(always)]
fn take_sides<B: Bits>(
    logic: &Logic,
    loyalty: Loyalty,
    [alive, red]: [B; 2],
    by_rule: B,
    neighbours: Neighbours<B>,
) -> [B; 2] {
    let reds = neighbours.red;
    let blues = neighbours.all.minus(reds);

    let by_blue = blues.is_in(&logic.persuasion);
    let by_red = reds.is_in(&logic.persuasion);
    let persuaded = by_blue | by_red;
    let abandoned = alive.without(persuaded) & !loyalty.unpersuaded_stays;
    let lives = by_rule.without(abandoned);

    let tie_goes_red = red & loyalty.tie_stays ^ loyalty.tie_is_red;
    let survives_red = by_red.without(by_blue.without(tie_goes_red)) | red.without(persuaded);
    let born_red = if logic.born_of_three {
        reds.0[1]
    } else {
        reds.exceeds(blues)
    };
    [
        lives,
        lives & (alive & survives_red | born_red.without(alive)),
    ]
}
