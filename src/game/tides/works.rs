//! What a player builds by day, under rules 2: one of three works, each on its own site.

use super::{board::WideView, draws::Draws, maps, rules::WorkRules};
use crate::{
    paint::Art,
    sim::{Action, Cell, Cells, Cover, Lay, Pattern, Point, Rect, World, named_values},
};

/// From the middle of a site to its edge.
const SITE_REACH: i64 = 5;
/// Sites keep so far from the board's edges, from each other, and from what has been built.
const SITE_GAP: i64 = 12;
const TRIES: usize = 12;

named_values! {
    #[derive(PartialOrd, Ord)]
    pub enum WorkKind {
        Fort = "Fort",
        Well = "Well",
        Market = "Market",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Work {
    pub kind: WorkKind,
    pub at: Point,
}

impl WorkKind {
    pub fn art(self) -> Art {
        match self {
            Self::Fort => Art::Fort,
            Self::Well => Art::Well,
            Self::Market => Art::Market,
        }
    }

    /// What it gives, in a few words.
    pub fn gain(self, rules: &WorkRules) -> String {
        match self {
            Self::Fort => "Red cannot spread here".to_owned(),
            Self::Well => format!("Charges {}% faster", rules.well_percent),
            Self::Market => format!("+{} points a second", rules.market_points),
        }
    }
}

impl Work {
    pub fn area(self) -> Rect {
        Rect::spanning(self.at, self.at).grown(SITE_REACH)
    }

    /// A well or a market works only while blue has most of it.
    pub fn is_held(self, world: &World) -> bool {
        let census = world.cropped(self.area()).census();
        census.blue > census.red
    }

    /// A day's three sites, clear of the shore where they can be. The market lies in red's land, if there is any.
    pub(super) fn sites(
        board: WideView<'_>,
        shore: Rect,
        built: &[Self],
        draws: &mut Draws,
    ) -> Vec<Self> {
        let mut sites: Vec<Self> = Vec::new();
        for &kind in WorkKind::ALL {
            let land = if kind == WorkKind::Market {
                Cell::Red
            } else {
                Cell::Blue
            };
            let room = |at: &Point| {
                let others = sites.iter().chain(built);
                others
                    .map(|other| other.at.moves_to(*at))
                    .min()
                    .unwrap_or(u64::MAX)
                    .min(2 * SITE_GAP as u64)
            };
            let places =
                (0..TRIES).map(|_| board.shape.orient(board.place_among(land, SITE_GAP, draws)));
            let is_dry = |at: &Point| !shore.grown(SITE_REACH).contains(*at);
            // A fort adds little to a hill.
            let is_of_use =
                |at: &Point| kind != WorkKind::Fort || board.world.terrain().at(*at).is_none();
            let merit = |at: &Point| {
                (
                    room(at) >= SITE_GAP as u64,
                    is_dry(at),
                    is_of_use(at),
                    room(at),
                )
            };
            let at = places.max_by_key(merit).expect("some places are tried");
            sites.push(Self { kind, at });
        }
        sites
    }

    /// What building it does to the board.
    pub(super) fn action(self, world: &World, rules: &WorkRules) -> Option<Action> {
        let reach = i64::from(rules.fort_radius);
        let is_in_fort = |&cell: &Point| {
            let Point { x, y } = cell - self.at;
            x * x + y * y <= reach * reach && world.terrain().ground_at(cell).fixed.is_none()
        };
        let mut cells = Pattern::default();
        let square = world
            .settings()
            .clip(Rect::spanning(self.at, self.at).grown(reach))?;
        for cell in square.points().filter(is_in_fort) {
            cells.add_cell(cell, Cell::Blue);
        }
        // As a save gives it back, so that the two can be compared.
        let at = cells.bounds()?.top_left();
        let cover = Cover::Shape {
            cells: cells.moved(Point::default() - at).into(),
            at,
        };
        (self.kind == WorkKind::Fort).then(|| Action::Lay(Lay::new(maps::fort(), cover)))
    }
}
