//! The settings of a world, and changes to them.

use super::{
    Cells, Counts, Edges, Error, Point, Probability, Rect, Rule, RuleSpec, Size, TileKey,
    edges::BoundedGrid, limits, named_values, whole_number,
};

named_values! {
    /// What a survivor becomes when both sides persuade it.
    pub enum Tie {
        /// Blue.
        Blue = "blue",
        /// Red.
        Red = "red",
        /// What it was.
        Stays = "stays",
    }
}

named_values! {
    /// What becomes of a survivor that neither side persuades.
    pub enum Unpersuaded {
        /// It dies.
        Dies = "dies",
        /// It keeps its side.
        Stays = "stays",
    }
}

named_values! {
    /// The side of a cell that is born of equally many neighbours of each.
    pub enum EvenBirth {
        /// Blue.
        Blue = "blue",
        /// Either, with the same chance.
        Fair = "fair",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Remembered, but not used, while the edges are infinite.
    pub size: Size,
    pub edges: Edges,
    pub rule: Rule,
    pub persuasion: Counts,
    pub tie: Tie,
    pub unpersuaded: Unpersuaded,
    pub even_birth: EvenBirth,
    pub polarization: Probability,
}

impl Settings {
    /// The cells of a finite world.
    pub fn area(&self) -> Option<Rect> {
        self.edges.is_finite().then(|| self.size.rect())
    }

    /// The cells of a finite world, or of an endless strip.
    pub fn region(&self) -> Option<Rect> {
        self.edges.region(self.size)
    }

    /// The middle of the world, which is the origin where it has no end.
    pub fn centre(&self) -> Point {
        self.region().map(Rect::centre).unwrap_or_default()
    }

    /// What a soup fills.
    pub fn soup_area(&self) -> Rect {
        let patch = super::Opening::SOUP_ON_PLANE;
        match self.region() {
            None => patch,
            Some(strip) if strip.x < 0 => Rect::new(patch.x, 0, patch.width, strip.height),
            Some(strip) if strip.y < 0 => Rect::new(0, patch.y, strip.width, patch.height),
            Some(world) => world,
        }
    }

    /// The part of `area` that lies in the world.
    pub fn clip(&self, area: Rect) -> Option<Rect> {
        match self.region() {
            Some(world) => world.intersection(area),
            None => Some(area),
        }
    }

    pub fn rule_spec(&self) -> RuleSpec {
        let grid = match self.edges {
            Edges::Infinite => None,
            edges => Some(BoundedGrid {
                size: self.size,
                edges,
            }),
        };
        RuleSpec {
            rule: self.rule,
            grid,
        }
    }

    /// Whether who lives and dies follows from the rule alone, whatever the sides.
    pub fn ignores_sides(&self) -> bool {
        self.unpersuaded == Unpersuaded::Stays
    }

    /// Whether the life step leaves the side of any birth to chance.
    pub fn draws_births(&self) -> bool {
        self.even_birth == EvenBirth::Fair
            && (0..=8)
                .step_by(2)
                .any(|count| self.rule.birth.contains(count))
    }

    /// Whether neither the life step nor polarization draws anything.
    pub fn needs_no_draws(&self) -> bool {
        self.polarization.threshold() == 0 && !self.draws_births()
    }

    /// Whether a board can be held as a tree, in which a square's future does not depend on its place.
    pub fn suits_tree(&self) -> bool {
        self.needs_no_draws()
            && self.edges == Edges::Infinite
            && self.rule.reach().is_none()
            && !self.alternates()
    }

    /// Whether B0 brings an endless world to life. The board then shows the cells that differ from that background.
    pub fn has_living_background(&self) -> bool {
        self.rule.birth.contains(0) && !self.edges.is_finite()
    }

    /// Whether cells can appear on an empty board.
    pub fn has_birth_from_nothing(&self) -> bool {
        self.rule.birth.contains(0) && self.edges.is_finite()
    }

    /// Whether the board follows one rule from even generations, and another from odd ones.
    pub fn alternates(&self) -> bool {
        self.has_living_background() && self.rule.blinks()
    }

    /// With the rule that takes the board on from this generation.
    pub(super) fn in_generation(mut self, generation: u64) -> Self {
        if self.has_living_background() {
            self.rule = self.rule.against_background(generation);
        }
        self
    }

    /// Whether some cells stay within the board limit when they are spelled out.
    pub(super) fn has_room_for_tiles_of(&self, cells: &impl Cells) -> bool {
        cells.tile_count() <= limits::tiles_under(self.rule)
    }

    pub fn changed(mut self, change: &Change) -> Self {
        let grid = change.rule.and_then(|spec| spec.grid);
        if let Some(size) = change.size.or(grid.map(|grid| grid.size)) {
            self.size = size;
            if self.edges == Edges::Infinite {
                self.edges = Edges::Dead;
            }
        }
        self.edges = change
            .edges
            .or(grid.map(|grid| grid.edges))
            .unwrap_or(self.edges);
        self.rule = change.rule.map_or(self.rule, |spec| spec.rule);
        if let Some(range) = change.reach {
            self.rule = self.rule.with_range(range);
        }
        self.persuasion = change.persuasion.unwrap_or(self.persuasion);
        self.tie = change.tie.unwrap_or(self.tie);
        self.unpersuaded = change.unpersuaded.unwrap_or(self.unpersuaded);
        self.even_birth = change.even_birth.unwrap_or(self.even_birth);
        self.polarization = change.polarization.unwrap_or(self.polarization);
        self
    }

    pub fn checked(self) -> Result<Self, Error> {
        let has_stand_in =
            self.rule.decay == 0 && self.rule.reach().is_none() && self.ignores_sides();
        if self.has_living_background() && !has_stand_in {
            return Err(Error::BirthFromNothing(self.rule.into()));
        }
        if let Some(reach) = self.rule.reach() {
            match self.edges {
                Edges::Wrap
                    if self.size.width.min(self.size.height) < 2 * u32::from(reach.range) =>
                {
                    return Err(Error::TorusTooSmall(reach.range));
                }
                Edges::Dead | Edges::Wrap | Edges::Infinite => {}
                _ => return Err(Error::ReachNeedsPlainEdges),
            }
        }
        if self.edges == Edges::Sphere && self.size.width != self.size.height {
            return Err(Error::OblongSphere(self.size));
        }
        let most_tiles = limits::tiles_under(self.rule) as i128;
        if self
            .area()
            .is_some_and(|area| TileKey::extent(area).area() > most_tiles)
        {
            return Err(Error::TooManyStates(self.size, self.rule.into()));
        }
        Ok(self)
    }

    /// The smallest change that leads from these settings to `other`.
    pub fn change_to(&self, other: &Self) -> Change {
        fn if_changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        let size = if_changed(self.size, other.size);
        // A size alone would give the plane dead edges.
        let names_edges = size.is_some() || self.edges != other.edges;
        Change {
            size,
            edges: names_edges.then_some(other.edges),
            rule: if_changed(self.rule, other.rule).map(RuleSpec::from),
            reach: None,
            persuasion: if_changed(self.persuasion, other.persuasion),
            tie: if_changed(self.tie, other.tie),
            unpersuaded: if_changed(self.unpersuaded, other.unpersuaded),
            even_birth: if_changed(self.even_birth, other.even_birth),
            polarization: if_changed(self.polarization, other.polarization),
        }
    }
}

/// New values for some settings. Flags, files, sliders and sweeps all produce this.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct Change {
    /// Width and height of a finite world, each from 1 to 32768
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// What lies beyond the edge, of: dead, wrap, infinite, klein, cross-surface, sphere, tube, strip, or a shift such as wrap+5
    #[arg(long, value_name = "KIND")]
    pub edges: Option<Edges>,
    /// The neighbour counts for birth and survival, such as B3/S23, B2-a/S12 or 345/2/4, or a rule's name
    #[arg(long)]
    pub rule: Option<RuleSpec>,
    /// How far a cell hears, from 1 to 500; the rule is scaled to that range
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=limits::RANGE))]
    pub reach: Option<u16>,
    /// How many neighbours of one side win a survivor over, such as 23
    #[arg(long, value_name = "DIGITS|none")]
    pub persuasion: Option<Counts>,
    /// What a survivor becomes when both sides persuade it
    #[arg(long, value_name = "blue|red|stays")]
    pub tie: Option<Tie>,
    /// What becomes of a survivor that neither side persuades
    #[arg(long, value_name = "dies|stays")]
    pub unpersuaded: Option<Unpersuaded>,
    /// The side of a cell that is born of equally many of each
    #[arg(long, value_name = "blue|fair")]
    pub even_birth: Option<EvenBirth>,
    /// The chance, each generation, that a live cell switches sides
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub polarization: Option<Probability>,
}

impl Change {
    /// Both changes at once. Where they differ, this one holds.
    pub fn over(&self, other: &Self) -> Self {
        Self {
            size: self.size.or(other.size),
            edges: self.edges.or(other.edges),
            rule: self.rule.or(other.rule),
            reach: self.reach.or(other.reach),
            persuasion: self.persuasion.or(other.persuasion),
            tie: self.tie.or(other.tie),
            unpersuaded: self.unpersuaded.or(other.unpersuaded),
            even_birth: self.even_birth.or(other.even_birth),
            polarization: self.polarization.or(other.polarization),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Settings> for Change {
    fn from(settings: Settings) -> Self {
        Self {
            size: Some(settings.size),
            edges: Some(settings.edges),
            rule: Some(settings.rule.into()),
            reach: None,
            persuasion: Some(settings.persuasion),
            tie: Some(settings.tie),
            unpersuaded: Some(settings.unpersuaded),
            even_birth: Some(settings.even_birth),
            polarization: Some(settings.polarization),
        }
    }
}
