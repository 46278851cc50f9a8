//! The cells that a disc covers as it moves along a path. Revolutions and the drawing tools share it.
//!
//! Saves replay through this, so its results are part of their format.

use super::{Cell, Edges, Error, Pattern, Point, Rect, Run, Settings, TILE, limits};

pub fn length(path: &[Point]) -> u64 {
    path.windows(2).fold(0, |sum, pair| {
        pair[0].moves_to(pair[1]).max(1).saturating_add(sum)
    })
}

pub fn check(path: &[Point], radius: u32) -> Result<(), Error> {
    for point in path {
        point.within_reach()?;
    }
    if radius > limits::STRENGTH {
        return Err(Error::TooStrong(radius));
    }
    if length(path) > limits::STROKE {
        return Err(Error::StrokeTooLong);
    }
    Ok(())
}

/// No more tiles than this lie under the brush.
pub fn most_tiles(path: &[Point], radius: u32) -> usize {
    let across = 2 * radius as usize / TILE + 2;
    across * (across + 2 * (length(path) as usize).div_ceil(TILE))
}

/// The cells within `radius` of the path, carried round a plain torus and clipped by any other edge.
pub fn footprint(settings: &Settings, path: &[Point], radius: u32) -> Pattern {
    let radius = i64::from(radius);
    let half_widths: Vec<i64> = (-radius..=radius)
        .map(|dy| (radius * radius - dy * dy).isqrt())
        .collect();
    let mut cells = Pattern::default();
    let path = match *path {
        [only] => &[only, only][..],
        _ => path,
    };
    for segment in path.windows(2) {
        let from = segment[0];
        let to = segment[1];
        let reach = Rect::spanning(from, to).grown(radius);
        let mut spans = vec![(i64::MAX, i64::MIN); reach.height as usize];
        for centre in centres(from, to, radius) {
            let top = (centre.y - radius - reach.y) as usize;
            for ((left, right), half_width) in spans[top..].iter_mut().zip(&half_widths) {
                *left = (*left).min(centre.x - half_width);
                *right = (*right).max(centre.x + half_width);
            }
        }
        for (y, (left, right)) in (reach.y..).zip(spans) {
            let run = Run::living(Point::new(left, y), right - left + 1, Cell::Blue);
            add_within(settings, &mut cells, run);
        }
    }
    cells
}

/// Every cell that a path passes through, each a king's move from the last.
pub fn cells_along(path: &[Point]) -> Vec<Point> {
    let segments = path
        .windows(2)
        .flat_map(|ends| centres(ends[0], ends[1], 0));
    let mut cells: Vec<Point> = path.first().copied().into_iter().chain(segments).collect();
    cells.dedup();
    cells
}

/// Centres along a segment, an eighth of the radius apart: close enough that their discs show no scallops.
fn centres(from: Point, to: Point, radius: i64) -> impl Iterator<Item = Point> {
    let steps = from
        .moves_to(to)
        .div_ceil((radius as u64 / 8).max(1))
        .max(1);
    (0..=steps).map(move |step| part_way(from, to, step, steps))
}

/// The cell nearest to the point that lies `step` of `steps` along a segment.
pub fn part_way(from: Point, to: Point, step: u64, steps: u64) -> Point {
    let [step, steps] = [step, steps].map(u64::cast_signed);
    let along = |distance: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    from + Point::new(along(to.x - from.x), along(to.y - from.y))
}

/// Adds a run as the world's edges would have it.
pub fn add_within(settings: &Settings, cells: &mut Pattern, run: Run) {
    let world = settings.size.rect();
    match settings.edges {
        Edges::Wrap => {
            let start = Point::new(
                run.start.x.rem_euclid(world.width),
                run.start.y.rem_euclid(world.height),
            );
            let length = run.length.min(world.width);
            let before_seam = length.min(world.width - start.x);
            cells.add(Run {
                start,
                length: before_seam,
                ..run
            });
            cells.add(Run {
                start: Point::new(0, start.y),
                length: length - before_seam,
                ..run
            });
        }
        _ => {
            if let Some(part) = settings.clip(Rect::new(run.start.x, run.start.y, run.length, 1)) {
                cells.add(Run {
                    start: part.top_left(),
                    length: part.width,
                    ..run
                });
            }
        }
    }
}
