//! The model as `docs/model.md` words it, a cell at a time. It shares no arithmetic with the kernel.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use crate::sim::*;

/// The 16-bit number of one cell.
pub fn draw(seed: Seed, generation: u64, phase: u64, at: Point) -> u32 {
    let mut key = 0u64;
    for word in [
        seed.get(),
        generation,
        phase,
        (at.x >> 6) as u64,
        (at.y >> 6) as u64,
    ] {
        key = (key ^ word).wrapping_add(0x9e3779b97f4a7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d049bb133111eb);
        key ^= key >> 31;
    }
    let column = (at.x & 63) as u32;
    let row = (at.y & 63) as u32;
    (0..16).fold(0, |number, digit: u32| {
        let mut x = (128 * digit + 2 * row + column / 32)
            .wrapping_mul(0x9e3779b9)
            .wrapping_add(key as u32);
        x = (x ^ x >> 16).wrapping_mul(0x21f0aaad) ^ (key >> 32) as u32;
        x = (x ^ x >> 15).wrapping_mul(0x735a2d97);
        x ^= x >> 15;
        number << 1 | x >> (column % 32) & 1
    })
}

/// Where along an edge of some length a place comes back, when it has crossed it forwards (1) or backwards (-1).
fn along(edges: Edges, is_own_seam: bool, place: i64, length: i64, direction: i64) -> i64 {
    match edges {
        Edges::CrossSurface => length - 1 - place,
        _ if !is_own_seam => place,
        Edges::Shifted(_, shift) => place + direction * i64::from(shift),
        Edges::ShiftedKlein(_) if length % 2 == 0 => length - 2 - place,
        _ => length - 1 - place,
    }
}

/// The last lay that covers a cell decides. These tests lay only areas.
fn ground_under(work: &Groundwork, at: Point) -> (Ground, Heading) {
    let covers = |lay: &&Lay| matches!(lay.cover, Cover::Area(area) if area.contains(at));
    let Some(lay) = work.lays.iter().rfind(covers) else {
        return Default::default();
    };
    let built_in = BuiltInGround::named(lay.ground).map(|known| &known.ground);
    let ground = work.defined.get(&lay.ground).or(built_in).copied();
    (ground.unwrap_or_default(), lay.towards)
}

/// A finite world whose top left may lie anywhere, so that it can also stand for a part of the plane.
pub struct Oracle {
    pub settings: Settings,
    pub area: Rect,
    pub cells: Vec<Cell>,
    /// For how many generations each cell has been dying.
    ages: Vec<u8>,
    /// What lies under each cell, and which way it would flow. Open ground has nothing of its own.
    grounds: Vec<(Ground, Heading)>,
    /// The table of the world's rule, if that is a MAP rule of eight neighbours.
    map: Option<Vec<u8>>,
    pub changes: Changes,
    revolutions: Vec<Revolution>,
    seed: Seed,
    generation: u64,
}

impl Oracle {
    pub fn new(opening: &Opening, area: Rect) -> Self {
        let Opening {
            settings,
            seed,
            generation,
            ..
        } = *opening;
        let revolutions = opening.revolutions.clone();
        let mut oracle = Self {
            settings,
            area,
            cells: Vec::new(),
            ages: vec![0; area.area() as usize],
            grounds: area
                .points()
                .map(|at| ground_under(&opening.ground, at))
                .collect(),
            map: settings
                .rule
                .to_string()
                .strip_prefix("MAP")
                .map(|letters| STANDARD_NO_PAD.decode(&letters[..86]).unwrap()),
            changes: Changes::default(),
            revolutions,
            seed,
            generation,
        };
        let first = |at: Point| match &opening.start {
            Start::Soup(soup)
                if settings.soup_area().contains(at) && oracle.happens(3, at, soup.density) =>
            {
                if oracle.happens(4, at, soup.blue_share) {
                    Cell::Blue
                } else {
                    Cell::Red
                }
            }
            Start::Cells {
                pattern,
                at: origin,
            } => pattern.cell(at - *origin),
            _ => Cell::Dead,
        };
        let on_its_ground = |(at, (ground, _)): (Point, &(Ground, Heading))| match ground.fixed {
            Some(Fixed::Dead) => Cell::Dead,
            Some(Fixed::Blue) => Cell::Blue,
            Some(Fixed::Red) => Cell::Red,
            Some(Fixed::Frozen) | None => first(at),
        };
        oracle.cells = area
            .points()
            .zip(&oracle.grounds)
            .map(on_its_ground)
            .collect();
        oracle
    }

    fn happens(&self, phase: u64, at: Point, chance: Probability) -> bool {
        f64::from(draw(self.seed, self.generation, phase, at)) < (chance.get() * 65536.0).round()
    }

    /// Walks across one edge at a time, until the place is inside.
    fn joined(&self, Point { mut x, mut y }: Point) -> Point {
        let Rect { width, height, .. } = self.settings.size.rect();
        let seam = self.settings.edges.seam();
        loop {
            let down = i64::from(y >= height) - i64::from(y < 0);
            let right = i64::from(x >= width) - i64::from(x < 0);
            let is_own = |edges| seam == Some(edges);
            (x, y) = match self.settings.edges {
                Edges::Dead | Edges::Infinite | Edges::Strip(_) => break,
                Edges::Tube(Seam::TopAndBottom) => return Point::new(x, y - down * height),
                Edges::Tube(Seam::LeftAndRight) => return Point::new(x - right * width, y),
                _ if down == 0 && right == 0 => break,
                Edges::Sphere if y < 0 => (-1 - y, x),
                Edges::Sphere if y >= height => (2 * width - 1 - y, x),
                Edges::Sphere if x < 0 => (y, -1 - x),
                Edges::Sphere => (y, 2 * height - 1 - x),
                edges if down != 0 => (
                    along(edges, is_own(Seam::TopAndBottom), x, width, down),
                    y - down * height,
                ),
                edges => (
                    x - right * width,
                    along(edges, is_own(Seam::LeftAndRight), y, height, right),
                ),
            };
        }
        Point::new(x, y)
    }

    fn index(&self, at: Point) -> Option<usize> {
        let Point { x, y } = at - self.area.top_left();
        self.area
            .contains(at)
            .then_some((y * self.area.width + x) as usize)
    }

    fn ground(&self, at: Point) -> Ground {
        self.index(at)
            .map(|index| self.grounds[index].0)
            .unwrap_or_default()
    }

    fn rule(&self, at: Point) -> Rule {
        self.ground(at).rule.unwrap_or(self.settings.rule)
    }

    /// As its neighbours see it.
    pub fn cell(&self, at: Point) -> Cell {
        match self.index(self.joined(at)) {
            Some(index) if self.ages[index] == 0 => self.cells[index],
            _ => Cell::Dead,
        }
    }

    /// Whether the neighbours lie as in one of these arrangements, however it is turned or mirrored.
    fn lie_as(&self, at: Point, arrangements: Arrangements) -> bool {
        let offsets = || {
            Rect::new(-1, -1, 3, 3)
                .points()
                .filter(|&offset| offset != Point::default())
        };
        let fits = |one: Arrangement, [across, down]: [i64; 2], is_swapped: bool| {
            offsets().all(|Point { x, y }| {
                let seen = if is_swapped {
                    Point::new(across * y, down * x)
                } else {
                    Point::new(across * x, down * y)
                };
                one.has(Point::new(x, y)) == (self.cell(at + seen) != Cell::Dead)
            })
        };
        let signs = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
        if arrangements == Arrangements::NONE {
            return false;
        }
        let count = self
            .neighbours(at)
            .filter(|&cell| cell != Cell::Dead)
            .count();
        let mut candidates = arrangements
            .members()
            .filter(|one| usize::from(one.count()) == count);
        candidates.any(|one| {
            signs
                .iter()
                .any(|&signs| fits(one, signs, false) || fits(one, signs, true))
        })
    }

    pub fn neighbours(&self, at: Point) -> impl Iterator<Item = Cell> {
        let neighbourhood = self.rule(at).neighbourhood;
        let is_neighbour = move |offset: &Point| match neighbourhood {
            Neighbourhood::Moore => *offset != Point::new(0, 0),
            Neighbourhood::VonNeumann => offset.x.abs() + offset.y.abs() == 1,
            Neighbourhood::Hexagonal => offset.x + offset.y != 0,
        };
        Rect::new(-1, -1, 3, 3)
            .points()
            .filter(is_neighbour)
            .map(move |offset| self.cell(at + offset))
    }

    /// Under a rule of a longer reach.
    fn after_hearing(&self, at: Point, reach: Reach) -> Cell {
        let range = i64::from(reach.range);
        let is_in_range = |&Point { x, y }: &Point| match reach.outline {
            Outline::Square => true,
            Outline::Diamond => x.abs() + y.abs() <= range,
            Outline::Round => (x as f64).hypot(y as f64) < range as f64 + 0.5,
        };
        let (mut blue, mut red) = (0u32, 0u32);
        for offset in Rect::new(0, 0, 1, 1)
            .grown(range)
            .points()
            .filter(is_in_range)
        {
            let cell = self.cell(at + offset);
            blue += u32::from(cell == Cell::Blue);
            red += u32::from(cell == Cell::Red);
        }
        let own = self.cell(at);
        let count = blue + red - u32::from(own != Cell::Dead && !reach.counts_itself);
        let is_within = |band: Band| band.least <= count && count <= band.most;
        let is_fair = self.settings.even_birth == EvenBirth::Fair;
        let is_persuaded =
            self.settings.persuasion != Counts::NONE && 10 * blue.abs_diff(red) >= blue + red;
        let majority = if red > blue { Cell::Red } else { Cell::Blue };
        match own {
            Cell::Dead if !is_within(reach.birth) => Cell::Dead,
            Cell::Dead if red == blue && is_fair && !self.happens(5, at, Probability::HALF) => {
                Cell::Red
            }
            Cell::Dead => majority,
            _ if !is_within(reach.survival) => Cell::Dead,
            _ if is_persuaded => majority,
            _ if self.settings.unpersuaded == Unpersuaded::Dies => Cell::Dead,
            own => own,
        }
    }

    /// Whether a MAP rule has no life for the nine cells round this one. It is read from the rule's own letters.
    fn is_barred_by_map(&self, at: Point) -> bool {
        let Some(letters) = &self.map else {
            return false;
        };
        let index = at.with_neighbours().points().fold(0, |index, cell| {
            2 * index + usize::from(self.cell(cell) != Cell::Dead)
        });
        letters[index / 8] & 128 >> (index % 8) == 0
    }

    fn after_life_step(&self, at: Point) -> Cell {
        if let Some(reach) = self.settings.rule.reach() {
            return self.after_hearing(at, reach);
        }
        let ground = self.ground(at);
        let rule = self.rule(at);
        let persuasion = ground.persuasion.unwrap_or(self.settings.persuasion);
        let tie = ground.tie.unwrap_or(self.settings.tie);
        let unpersuaded = ground.unpersuaded.unwrap_or(self.settings.unpersuaded);
        let is_fair = ground.even_birth.unwrap_or(self.settings.even_birth) == EvenBirth::Fair;
        let count = |side| self.neighbours(at).filter(|&cell| cell == side).count() as u8;
        let blue = count(Cell::Blue);
        let red = count(Cell::Red);
        match self.cell(at) {
            _ if self.ground(at).rule.is_none() && self.is_barred_by_map(at) => Cell::Dead,
            Cell::Dead if !rule.birth.contains(blue + red) => Cell::Dead,
            Cell::Dead if self.lie_as(at, rule.birth_exceptions) => Cell::Dead,
            Cell::Dead if red > blue => Cell::Red,
            Cell::Dead if red == blue && is_fair && !self.happens(5, at, Probability::HALF) => {
                Cell::Red
            }
            Cell::Dead => Cell::Blue,
            _ if !rule.survival.contains(blue + red) => Cell::Dead,
            _ if self.lie_as(at, rule.survival_exceptions) => Cell::Dead,
            own if persuasion.contains(blue) && persuasion.contains(red) => match tie {
                Tie::Blue => Cell::Blue,
                Tie::Red => Cell::Red,
                Tie::Stays => own,
            },
            _ if persuasion.contains(blue) => Cell::Blue,
            _ if persuasion.contains(red) => Cell::Red,
            _ if unpersuaded == Unpersuaded::Dies => Cell::Dead,
            own => own,
        }
    }

    fn is_inside(&self, revolution: &Revolution, at: Point) -> bool {
        let distance = |offset: i64, side: i64| match self.settings.edges {
            Edges::Wrap => offset.rem_euclid(side).min((-offset).rem_euclid(side)),
            _ => offset,
        };
        let dx = distance(at.x - revolution.x, self.area.width);
        let dy = distance(at.y - revolution.y, self.area.height);
        dx * dx + dy * dy <= i64::from(revolution.strength).pow(2)
    }

    fn life_step(&mut self) {
        let next = |(index, at): (usize, Point)| {
            let own = self.cells[index];
            let age = self.ages[index];
            if self.ground(at).fixed.is_some() {
                return (own, 0);
            }
            match if age > 0 {
                Cell::Dead
            } else {
                self.after_life_step(at)
            } {
                Cell::Dead if own != Cell::Dead && age < self.rule(at).decay => (own, age + 1),
                cell => (cell, 0),
            }
        };
        (self.cells, self.ages) = self.area.points().enumerate().map(next).unzip();
    }

    fn flow(&mut self) {
        let mut afloat = Vec::new();
        for (index, at) in self.area.points().enumerate() {
            let (ground, heading) = self.grounds[index];
            if ground.flows && ground.fixed.is_none() && self.cell(at) != Cell::Dead {
                afloat.push((heading, at + heading.step(), self.cell(at)));
                self.cells[index] = Cell::Dead;
            }
        }
        afloat.sort_by_key(|&(heading, to, _)| (heading, !self.area.contains(to)));
        for (_, to, cell) in afloat {
            let to = self.joined(to);
            if let Some(index) = self.index(to).filter(|_| self.ground(to).fixed.is_none()) {
                self.cells[index] = cell;
                self.ages[index] = 0;
            }
        }
    }

    fn polarize(&mut self, index: usize, at: Point) {
        let chance = self
            .ground(at)
            .polarization
            .unwrap_or(self.settings.polarization);
        if self.cell(at) != Cell::Dead && self.happens(1, at, chance) {
            self.cells[index] = if self.cell(at) == Cell::Blue {
                Cell::Red
            } else {
                Cell::Blue
            };
            self.changes.flips += 1;
        }
    }

    fn revolt(&mut self, index: usize, at: Point) {
        for revolution in &self.revolutions {
            let age = self.generation - 1;
            let is_due = if revolution.once {
                age == 0
            } else {
                age.is_multiple_of(revolution.every.get().into())
            };
            let is_over = revolution
                .lasts
                .is_some_and(|lasts| age >= lasts.get().into());
            if revolution.on && is_due && !is_over && self.is_inside(revolution, at) {
                self.changes.births += u64::from(self.cells[index] == Cell::Dead);
                self.changes.deaths += u64::from(self.cell(at) != Cell::Dead);
                self.ages[index] = 0;
                self.cells[index] = match self.cells[index] {
                    Cell::Dead if self.happens(2, at, revolution.blue_share) => Cell::Blue,
                    Cell::Dead => Cell::Red,
                    _ => Cell::Dead,
                };
            }
        }
    }

    pub fn step(&mut self) {
        self.generation += 1;
        self.changes = Changes::default();
        let before: Vec<Cell> = self.area.points().map(|at| self.cell(at)).collect();
        self.life_step();
        self.flow();
        for ((index, at), before) in self.area.points().enumerate().zip(before) {
            let cell = self.cell(at);
            self.changes.births += u64::from(before == Cell::Dead && cell != Cell::Dead);
            self.changes.deaths += u64::from(before != Cell::Dead && cell == Cell::Dead);
            self.changes.conversions +=
                u64::from(before != Cell::Dead && cell != Cell::Dead && before != cell);
            if self.ground(at).fixed.is_none() {
                self.polarize(index, at);
                self.revolt(index, at);
            }
        }
    }

    pub fn to_pattern(&self) -> Pattern {
        let mut pattern = Pattern::default();
        for (start, (&state, &age)) in self.area.points().zip(self.cells.iter().zip(&self.ages)) {
            if state != Cell::Dead {
                pattern.add(Run {
                    start,
                    length: 1,
                    state,
                    age,
                });
            }
        }
        pattern
    }
}
