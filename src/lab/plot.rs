//! Pictures of results, as PNG or SVG: a curve with its band, a heat map, and measures over time.

use std::{ops::Range, path::Path};

use anyhow::{anyhow, bail};
use plotters::{coord::Shift, prelude::*, style::colors::colormaps::ViridisRGB};

use super::{Axis, Estimate, Finding, Measure, Summary, Sweep, lettered::Lettered, provenance};
use crate::{
    history::Sample,
    paint::{Frame, Palette, Rgb, Viewport},
    platform::files,
    sim::BadValue,
};

const SIZE: Viewport = Viewport {
    width: 1000,
    height: 620,
};
const LEGEND_WIDTH: u32 = 130;
const TYPEFACE: &str = "sans-serif";
/// Of each line under a sweep's plot that says what was run.
const NOTE_HEIGHT: u32 = 22;
const MAX_LABELS: usize = 11;

#[derive(Clone, Copy)]
pub enum Plot<'a> {
    /// A curve for one axis, or a heat map for two.
    Sweep {
        sweep: &'a Sweep,
        points: &'a [Summary],
        finding: Finding,
    },
    Run {
        samples: &'a [Sample],
        measures: &'a [Measure],
    },
}

/// The colour of a heat map, from 0 to 1.
pub fn heat(share: f64) -> Rgb {
    let RGBColor(red, green, blue) = ViridisRGB::get_color(share.clamp(0.0, 1.0));
    Rgb([red, green, blue])
}

/// The least to the greatest of some values, but never empty.
pub fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let mut least = f64::MAX;
    let mut most = f64::MIN;
    for value in values {
        least = least.min(value);
        most = most.max(value);
    }
    if least > most {
        0.0..1.0
    } else if most > least {
        least..most
    } else {
        least..least + 1.0
    }
}

/// The name of the value that lies at a whole-numbered place of an axis.
pub fn label_at(axis: &Axis, place: f64) -> String {
    let is_whole = (place - place.round()).abs() < 1e-6 && place > -0.5;
    match axis.values().get(place.round() as usize) {
        Some(value) if is_whole => value.clone(),
        _ => String::new(),
    }
}

fn number(value: &f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

fn label_of(value: f64, is_share: bool) -> String {
    match value {
        _ if !is_share => number(&value),
        ..=1.001 => format!("{}%", number(&(100.0 * value))),
        _ => String::new(),
    }
}

/// The vertical range of a curve, on the screen and in a file.
pub fn heights_of(finding: Finding, estimates: impl Iterator<Item = Estimate>) -> Range<f64> {
    let whole = finding.is_share().then_some(1.0);
    heights(estimates.map(|estimate| estimate.band()[1]).chain(whole))
}

fn ink(Rgb([red, green, blue]): Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

type Area<B> = DrawingArea<B, Shift>;
type DrawResult<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type XyChart<'a, B> = ChartContext<
    'a,
    B,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// One axis of a chart. With `named`, its places are the indices of that axis's values.
struct ChartAxis<'a> {
    title: String,
    range: Range<f64>,
    named: Option<&'a Axis>,
    /// Its places are shares, and are written as percentages.
    is_share: bool,
}

impl<'a> ChartAxis<'a> {
    fn of_numbers(title: &str, range: Range<f64>) -> Self {
        Self {
            title: title.to_owned(),
            range,
            named: None,
            is_share: false,
        }
    }

    fn of_values(axis: &'a Axis) -> Self {
        Self {
            title: axis.varied.title(),
            range: -0.5..axis.values().len() as f64 - 0.5,
            named: Some(axis),
            is_share: false,
        }
    }

    fn label(&self, place: &f64) -> String {
        match self.named {
            Some(axis) => label_at(axis, *place),
            None => label_of(*place, self.is_share),
        }
    }

    fn labels(&self) -> usize {
        self.named
            .map_or(MAX_LABELS, |axis| axis.values().len().min(MAX_LABELS))
    }
}

fn chart<'a, B: DrawingBackend>(
    area: &'a Area<B>,
    [x, y]: [ChartAxis<'_>; 2],
) -> Result<XyChart<'a, B>, DrawingAreaErrorKind<B::ErrorType>> {
    let longest = y
        .named
        .and_then(|axis| axis.values().iter().map(String::len).max())
        .unwrap_or(0)
        .clamp(6, 24);
    let mut chart = ChartBuilder::on(area)
        .margin(16)
        .margin_right(28)
        .x_label_area_size(60)
        .y_label_area_size(36 + 9 * longest as u32)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style((TYPEFACE, 19))
        .axis_desc_style((TYPEFACE, 22))
        .x_desc(&x.title)
        .y_desc(&y.title)
        .x_labels(x.labels())
        .y_labels(y.labels())
        .x_label_formatter(&|place| x.label(place))
        .y_label_formatter(&|place| y.label(place))
        .draw()?;
    Ok(chart)
}

fn legend<'a, B: DrawingBackend + 'a>(chart: &mut XyChart<'a, B>) -> DrawResult<B> {
    let mut labels = chart.configure_series_labels();
    labels
        .position(SeriesLabelPosition::UpperLeft)
        .label_font((TYPEFACE, 19))
        .background_style(WHITE.mix(0.8))
        .draw()
}

/// From 0, with room above for the legend.
fn heights(values: impl Iterator<Item = f64>) -> Range<f64> {
    0.0..span(values.chain([0.0])).end * 1.16
}

fn curve<B: DrawingBackend>(
    area: &Area<B>,
    axis: &Axis,
    estimates: &[Option<Estimate>],
    finding: Finding,
) -> DrawResult<B> {
    let numbers = axis.numbers();
    let blue = ink(Palette::Paper.colours().blue);
    let x = match &numbers {
        Some(numbers) => ChartAxis::of_numbers(&axis.varied.title(), span(numbers.clone())),
        None => ChartAxis::of_values(axis),
    };
    let places = axis.places();
    let known: Vec<_> = estimates
        .iter()
        .enumerate()
        .filter_map(|(index, known)| Some((places[index], (*known)?)))
        .collect();
    let heights = heights_of(finding, known.iter().map(|&(_, estimate)| estimate));
    let y = ChartAxis {
        is_share: finding.is_share(),
        ..ChartAxis::of_numbers(finding.title(), heights)
    };
    let mut chart = chart(area, [x, y])?;

    let edge = |side: usize| {
        known
            .iter()
            .map(move |&(x, estimate)| (x, estimate.band()[side]))
    };
    let band = if numbers.is_some() {
        chart.draw_series([Polygon::new(
            edge(0).chain(edge(1).rev()).collect::<Vec<_>>(),
            blue.mix(0.22),
        )])?
    } else {
        let bar = |((x, low), (_, high))| {
            Rectangle::new([(x - 0.15, low), (x + 0.15, high)], blue.mix(0.22).filled())
        };
        chart.draw_series(edge(0).zip(edge(1)).map(bar))?
    };
    if edge(0).ne(edge(1)) {
        band.label("95% interval").legend(move |(x, y)| {
            Rectangle::new([(x, y - 6), (x + 20, y + 6)], blue.mix(0.22).filled())
        });
    }
    let means = known.iter().map(|&(x, estimate)| (x, estimate.mean));
    if numbers.is_some() {
        chart.draw_series(LineSeries::new(means.clone(), blue.stroke_width(2)))?;
    }
    let dot = move |at| Circle::new(at, 4, blue.filled());
    chart
        .draw_series(means.map(|at| Circle::new(at, 4, blue.filled())))?
        .label("mean")
        .legend(move |(x, y)| dot((x + 10, y)));
    legend(&mut chart)
}

fn heat_map<B: DrawingBackend>(
    area: &Area<B>,
    [x, y]: [&Axis; 2],
    estimates: &[Option<Estimate>],
    finding: Finding,
) -> DrawResult<B> {
    const STEPS: u32 = 128;
    let (map, key) = area.split_horizontally(SIZE.width - LEGEND_WIDTH);
    let means = span(estimates.iter().flatten().map(|estimate| estimate.mean));
    let colour = |mean: f64| ink(heat((mean - means.start) / (means.end - means.start))).filled();
    let cells = estimates
        .iter()
        .enumerate()
        .filter_map(|(point, estimate)| {
            let column = (point / y.values().len()) as f64;
            let row = (point % y.values().len()) as f64;
            Some(Rectangle::new(
                [(column - 0.5, row - 0.5), (column + 0.5, row + 0.5)],
                colour((*estimate)?.mean),
            ))
        });
    chart(&map, [x, y].map(ChartAxis::of_values))?.draw_series(cells)?;

    let mut key = ChartBuilder::on(&key)
        .margin_top(16)
        .margin_bottom(76)
        .right_y_label_area_size(100)
        .build_cartesian_2d(0.0..1.0, means.clone())?;
    key.configure_mesh()
        .disable_mesh()
        .label_style((TYPEFACE, 19))
        .y_labels(8)
        .y_label_formatter(&|value| label_of(*value, finding.is_share()))
        .draw()?;
    let level =
        |step: u32| means.start + (means.end - means.start) * f64::from(step) / f64::from(STEPS);
    let bands = (0..STEPS).map(|step| {
        Rectangle::new(
            [(0.0, level(step)), (1.0, level(step + 1))],
            colour(level(step)),
        )
    });
    key.draw_series(bands)?;
    Ok(())
}

fn over_time<B: DrawingBackend>(
    area: &Area<B>,
    samples: &[Sample],
    measures: &[Measure],
) -> DrawResult<B> {
    let line = |measure: Measure| {
        samples
            .iter()
            .filter_map(move |sample| Some((sample.generation as f64, measure.of(sample)?)))
    };
    let x = ChartAxis::of_numbers(
        "generation",
        span(samples.iter().map(|sample| sample.generation as f64)),
    );
    let title = measures
        .iter()
        .map(|measure| measure.word())
        .collect::<Vec<_>>()
        .join(" and ");
    let y = ChartAxis::of_numbers(
        &title,
        heights(
            measures
                .iter()
                .flat_map(|&measure| line(measure))
                .map(|(_, y)| y),
        ),
    );
    let mut chart = chart(area, [x, y])?;
    let colours = Palette::Paper.colours();
    for &measure in measures {
        let colour = match measure {
            Measure::Red => colours.red,
            _ => colours.blue,
        };
        let style = ink(colour).stroke_width(2);
        let series = chart.draw_series(LineSeries::new(line(measure), style))?;
        series
            .label(measure.word())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    legend(&mut chart)
}

/// Writes the notes along the foot, and gives the room above them.
fn above_notes<B: DrawingBackend>(
    area: &Area<B>,
    notes: &[String],
) -> Result<Area<B>, DrawingAreaErrorKind<B::ErrorType>> {
    let (above, foot) =
        area.split_vertically(area.dim_in_pixel().1 - NOTE_HEIGHT * notes.len() as u32 - 8);
    let style = TextStyle::from((TYPEFACE, 17)).color(&RGBColor(85, 92, 109));
    for (line, note) in (0..).zip(notes) {
        foot.draw_text(note, &style, (24, line * NOTE_HEIGHT as i32))?;
    }
    Ok(above)
}

/// An SVG is laid out by this font's measures. A browser measures its own.
fn register_font() -> anyhow::Result<()> {
    #[cfg(not(browser))]
    plotters::style::register_font(TYPEFACE, FontStyle::Normal, crate::paint::FONT)
        .map_err(|_| anyhow!("the bundled font is not valid"))?;
    Ok(())
}

impl Plot<'_> {
    pub fn check_name(path: &Path) -> Result<(), BadValue> {
        let is_known = matches!(files::extension(path).as_str(), "png" | "svg");
        if is_known {
            Ok(())
        } else {
            Err(BadValue::expected("a name that ends in .png or .svg"))
        }
    }

    fn draw<B: DrawingBackend>(self, backend: B) -> anyhow::Result<()> {
        let area = backend.into_drawing_area();
        let titled = |title: &str| {
            area.fill(&WHITE)
                .and_then(|()| area.margin(12, 0, 0, 0).titled(title, (TYPEFACE, 24)))
        };
        let drawn = match self {
            Self::Run { samples, measures } => {
                titled("").and_then(|area| over_time(&area, samples, measures))
            }
            Self::Sweep {
                sweep,
                points,
                finding,
            } => {
                let estimates: Vec<_> =
                    points.iter().map(|point| point.estimate(finding)).collect();
                let notes = provenance(sweep, points)?;
                let noted = titled(finding.title()).and_then(|area| above_notes(&area, &notes));
                match &sweep.axes[..] {
                    [axis] => noted.and_then(|area| curve(&area, axis, &estimates, finding)),
                    [x, y] => noted.and_then(|area| heat_map(&area, [x, y], &estimates, finding)),
                    _ => bail!("a plot needs one or two varied settings"),
                }
            }
        };
        drawn
            .and_then(|()| area.present())
            .map_err(|error| anyhow!("cannot draw the plot: {error}"))
    }

    pub fn to_svg(self) -> anyhow::Result<String> {
        register_font()?;
        let mut text = String::new();
        self.draw(SVGBackend::with_string(
            &mut text,
            (SIZE.width, SIZE.height),
        ))?;
        Ok(text)
    }

    pub fn write(self, path: &Path) -> anyhow::Result<()> {
        if files::extension(path) == "svg" {
            let text = self.to_svg()?;
            files::write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))?;
            return Ok(());
        }
        register_font()?;
        let size = (SIZE.width, SIZE.height);
        let mut pixels = vec![[0; 3]; SIZE.rect().area() as usize];
        self.draw(Lettered(BitMapBackend::with_buffer(
            pixels.as_flattened_mut(),
            size,
        )))?;
        let bytes = pixels.into_iter().flat_map(|rgb| Rgb(rgb).opaque());
        Frame::reusing(bytes.collect(), SIZE).save_png(path)
    }
}
