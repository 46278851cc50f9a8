//! The cells that each drawing tool covers.

use std::ops::Range;

use super::state::Drag;
use crate::{
    app::command::{Ink, Interior, Tool, ToolOptions},
    sim::{Cell, Cells, Cover, Heading, Pattern, Point, Rect, Run, World},
};

/// An ellipse or a fill is worked out cell by cell, so it is no larger than this each way.
pub const LONGEST_SIDE: i64 = 2048;
/// A stream round an ellipse is laid as so many straight pieces.
const ELLIPSE_PIECES: u32 = 48;

/// One piece of a drawing.
#[derive(Clone, Debug)]
pub struct Figure {
    pub cover: Cover,
    /// The way that a stream would flow in it.
    pub towards: Heading,
}

/// Whether it matters which way a drawing goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Still,
    AlongStroke,
}

#[derive(Debug, thiserror::Error)]
#[error("That passes the limit of {LONGEST_SIDE} cells each way. Zoom in, and draw a smaller one.")]
pub struct TooLarge;

/// A stream is cut wherever its path turns another way.
fn along(path: Vec<Point>, radius: u32, flow: Flow) -> Vec<Figure> {
    let figure = |path, towards| Figure {
        cover: Cover::Stroke { path, radius },
        towards,
    };
    if flow == Flow::Still {
        return vec![figure(path, Heading::default())];
    }
    let steps: Vec<&[Point]> = path.windows(2).collect();
    let heading = |step: &[Point]| Heading::of(step[1] - step[0]);
    let stretch = |steps: &[&[Point]]| {
        let corners = steps.iter().map(|step| step[1]);
        figure(
            [steps[0][0]].into_iter().chain(corners).collect(),
            heading(steps[0]),
        )
    };
    steps
        .chunk_by(|a, b| heading(a) == heading(b))
        .map(stretch)
        .collect()
}

/// The columns that an ellipse covers in one row.
fn span_of_ellipse(frame: Rect, y: i64) -> Range<i64> {
    if frame.width <= 0 || !(frame.y..frame.bottom()).contains(&y) {
        return 0..0;
    }
    let down = (2 * (y - frame.y) + 1 - frame.height) as f64 / frame.height as f64;
    let margin = (frame.width as f64 * (1.0 - (1.0 - down * down).sqrt()) / 2.0).round() as i64;
    let margin = margin.min((frame.width - 1) / 2);
    frame.x + margin..frame.right() - margin
}

fn ellipse(frame: Rect, radius: u32, interior: Interior) -> Pattern {
    let radius = if interior == Interior::Solid {
        0
    } else {
        radius.into()
    };
    let outer = frame.grown(radius);
    let inner = frame.grown(-radius - 1);
    let mut cells = Pattern::default();
    for y in outer.y..outer.bottom() {
        let whole = span_of_ellipse(outer, y);
        // The hole keeps a cell away from the outside, even diagonally, so that the thinnest wall is tight.
        let hole = (y - 1..=y + 1)
            .map(|y| span_of_ellipse(outer, y))
            .fold(span_of_ellipse(inner, y), |hole, beside| {
                hole.start.max(beside.start + 1)..hole.end.min(beside.end - 1)
            });
        let spans = if interior == Interior::Solid || hole.is_empty() {
            vec![whole]
        } else {
            vec![whole.start..hole.start, hole.end..whole.end]
        };
        for span in spans {
            cells.add(Run::living(
                Point::new(span.start, y),
                span.end - span.start,
                Cell::Blue,
            ));
        }
    }
    cells
}

/// Clockwise from the top.
fn path_round(frame: Rect) -> Vec<Point> {
    let corner = |piece: u32| {
        let (across, up) =
            (std::f64::consts::TAU * f64::from(piece) / f64::from(ELLIPSE_PIECES)).sin_cos();
        let into = |side: i64, share: f64| ((side - 1) as f64 * (1.0 + share) / 2.0).round() as i64;
        frame.top_left() + Point::new(into(frame.width, across), into(frame.height, -up))
    };
    let mut path: Vec<Point> = (0..=ELLIPSE_PIECES).map(corner).collect();
    path.dedup();
    path
}

/// What a drag with the line, the rectangle or the ellipse draws.
pub fn of_drag(
    tool: Tool,
    options: &ToolOptions,
    Drag { from, to, .. }: Drag,
    flow: Flow,
) -> Result<Vec<Figure>, TooLarge> {
    let frame = Rect::spanning(from, to);
    let radius = options.brush_radius;
    let whole = |cover| {
        vec![Figure {
            cover,
            towards: Heading::of(to - from),
        }]
    };
    Ok(match (tool, options.interior) {
        (Tool::Rectangle, Interior::Solid) => whole(Cover::Area(frame)),
        (Tool::Rectangle, Interior::Hollow) => along(
            vec![
                from,
                Point::new(to.x, from.y),
                to,
                Point::new(from.x, to.y),
                from,
            ],
            radius,
            flow,
        ),
        (Tool::Ellipse, _)
            if frame.width.max(frame.height) + 2 * i64::from(radius) > LONGEST_SIDE =>
        {
            return Err(TooLarge);
        }
        (Tool::Ellipse, Interior::Hollow) if flow == Flow::AlongStroke => {
            along(path_round(frame), radius, flow)
        }
        (Tool::Ellipse, interior) => whole(Cover::of(ellipse(frame, radius, interior))),
        _ => along(vec![from, to], radius, flow),
    })
}

/// The cells that are joined to `start`, side by side, and are like it. Ground is bounded only by other ground,
/// so that a walled place can be filled while cells run about in it.
pub fn flood(world: &World, start: Point, ink: Ink, in_view: Rect) -> Result<Pattern, TooLarge> {
    let fits = |area: &Rect| area.width.max(area.height) <= LONGEST_SIDE;
    let settings = world.settings();
    let mut cells = Pattern::default();
    let Some(field) = settings
        .area()
        .filter(fits)
        .or(settings.clip(in_view))
        .filter(|field| field.contains(start))
    else {
        return Ok(cells);
    };
    if !fits(&field) {
        return Err(TooLarge);
    }
    let ground_at = |cell| world.terrain().name_at(cell);
    let ground = ground_at(start);
    let state = match ink {
        Ink::Ground(_) => None,
        Ink::Eraser if ground.is_some() => None,
        Ink::Blue | Ink::Red | Ink::Eraser => Some(world.cell(start)),
    };
    let mut is_seen = vec![false; field.area() as usize];
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        let Point { x, y } = cell - field.top_left();
        if !field.contains(cell)
            || std::mem::replace(&mut is_seen[(y * field.width + x) as usize], true)
        {
            continue;
        }
        if ground_at(cell) == ground && state.is_none_or(|state| world.cell(cell) == state) {
            cells.add_cell(cell, Cell::Blue);
            waiting.extend(Heading::ALL.iter().map(|side| cell + side.step()));
        }
    }
    Ok(cells)
}
