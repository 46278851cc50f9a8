//! Notes down, as a game goes on, what its board is to show.

use std::sync::Arc;

use super::{
    Light, Tides, Work,
    marks::{Headline, Marks, Plot, Shore, Warning},
    rules::SECOND,
};
use crate::{
    history::Tint,
    paint::{Art, Landmark},
    sim::Rect,
    words::grouped,
};

/// From the middle of a beacon's lighthouse to its edge.
const BEACON_REACH: i64 = 5;
/// The end of what is still going on.
const OPEN: u64 = u64::MAX;

impl Tides {
    /// Such as "Night 3".
    pub fn period_name(&self) -> String {
        let period = self.period();
        match period.light {
            Light::Day => format!("Day {}", period.number),
            Light::Night => format!("Night {}", period.number),
        }
    }

    /// It must be called after each generation and each move.
    pub(super) fn update_marks(&mut self) {
        let mut marks = Arc::unwrap_or_clone(std::mem::take(&mut self.marks));
        self.add_to(&mut marks);
        self.marks = Arc::new(marks);
    }

    fn landmarks(&self) -> Vec<Landmark> {
        let landmark = |work: &Work| Landmark {
            art: work.kind.art(),
            area: work.area(),
            tint: if self.is_overrun(work) {
                Tint::Red
            } else {
                Tint::Blue
            },
        };
        let camps = self.camps().iter().map(|camp| Landmark {
            art: Art::Camp,
            area: camp.area(),
            tint: Tint::Red,
        });
        let beacons = self.beacons().iter().map(|&at| Landmark {
            art: Art::Port,
            area: Rect::spanning(at, at).grown(BEACON_REACH),
            tint: Tint::Blue,
        });
        let works = self.works().iter().map(landmark);
        beacons.chain(works).chain(camps).collect()
    }

    fn add_plots_to(&self, marks: &mut Marks) {
        let now = self.generation();
        let mut fresh = self.landmarks();
        for plot in marks.plots.iter_mut().filter(|plot| plot.shown.end == OPEN) {
            match fresh.iter().position(|&landmark| landmark == plot.landmark) {
                Some(index) => drop(fresh.remove(index)),
                None => plot.shown.end = now,
            }
        }
        marks.plots.extend(fresh.into_iter().map(|landmark| Plot {
            landmark,
            shown: now..OPEN,
        }));
    }

    /// The shore moves with blue's share, and a boon may have lengthened the day since its dawn.
    fn add_shore_to(&self, marks: &mut Marks) {
        let (now, dusk, area) = (self.generation(), self.period().end(), self.shore());
        match marks.shores.last_mut().filter(|last| now < last.shown.end) {
            Some(last) if last.area == area => {
                last.shown.end = dusk;
                return;
            }
            Some(last) => last.shown.end = now,
            None => {}
        }
        marks.shores.push(Shore {
            area,
            shown: now..dusk,
        });
    }

    fn add_to(&self, marks: &mut Marks) {
        let now = self.generation();
        self.add_plots_to(marks);
        let mut fresh: Vec<_> = self.rings().collect();
        for warning in marks
            .warnings
            .iter_mut()
            .filter(|warning| warning.shown.end == OPEN)
        {
            let same = fresh.iter().position(|ring| {
                ring.disc == warning.disc && ring.lands_at == warning.countdown.end
            });
            match same {
                Some(index) => drop(fresh.remove(index)),
                None => warning.shown.end = now,
            }
        }
        marks.warnings.extend(fresh.into_iter().map(|ring| Warning {
            disc: ring.disc,
            countdown: ring.warned_at..ring.lands_at,
            shown: now..OPEN,
        }));

        let period = self.period();
        let night = period.start..period.end();
        if period.light == Light::Night && marks.nights.last() != Some(&night) {
            marks.nights.push(night);
        }
        if period.light == Light::Day {
            self.add_shore_to(marks);
        }
        match marks.dangers.last_mut().filter(|danger| danger.end == OPEN) {
            Some(danger) if !self.is_in_danger() => danger.end = now,
            None if self.is_in_danger() => marks.dangers.push(now..OPEN),
            _ => {}
        }
        if now.is_multiple_of(SECOND) || self.is_over() {
            marks.headlines.push(Headline {
                generation: now,
                text: format!("{}  ·  {}", self.period_name(), grouped(self.score())),
            });
        }
    }
}
