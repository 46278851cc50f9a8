//! What can be run, but is probably not what was meant.

use super::{Recipe, Source};
use crate::{
    history::Recording,
    sim::{Edges, Rect, Revolution},
};

fn reaches(revolution: &Revolution, area: Rect) -> bool {
    let gap = |at: i64, first: i64, last: i64| (at - at.clamp(first, last)) as f64;
    let last = area.bottom_right();
    gap(revolution.x, area.x, last.x).hypot(gap(revolution.y, area.y, last.y))
        <= f64::from(revolution.strength)
}

pub fn about(recipe: &Recipe, source: &Source, recording: &Recording) -> Vec<String> {
    let mut warnings = source.warnings().to_vec();
    if recipe.density.is_some()
        && (recipe.pattern.is_some() || matches!(source, Source::Pattern(_)))
    {
        warnings
            .push("a pattern takes the place of the soup, so the density does nothing".to_owned());
    }
    let is_figure_of_cells = recipe.figure.as_ref().is_some_and(super::Figure::has_cells);
    if is_figure_of_cells
        && (recipe.density.is_some()
            || recipe.pattern.is_some()
            || matches!(source, Source::Pattern(_)))
    {
        warnings.push(
            "words or a picture take the place of all other cells, unless --lay makes them ground"
                .to_owned(),
        );
    }
    // Actions can move a revolution or an edge later, and on a torus nothing lies outside.
    let opening = recording.script.opening();
    let is_fixed = recording.script.events().len() == 0;
    if let Some(area) = opening.settings.area()
        && is_fixed
        && opening.settings.edges != Edges::Wrap
    {
        let size = opening.settings.size;
        let lost = opening
            .revolutions
            .iter()
            .find(|revolution| !reaches(revolution, area));
        if let Some(Revolution { x, y, .. }) = lost {
            warnings.push(format!(
                "the revolution at {x},{y} lies outside the {size} world"
            ));
        }
        let lost = recording
            .direction
            .zones
            .iter()
            .map(|zone| zone.area)
            .find(|&zone| area.intersection(zone).is_none());
        if let Some(Rect { x, y, .. }) = lost {
            warnings.push(format!("the zone at {x},{y} lies outside the {size} world"));
        }
    }
    warnings
}
