//! Keeps a country's picture for as long as it holds, and lays it under the cells of a frame.

use std::sync::Arc;

use super::{
    Country, Life,
    easel::{Easel, Scale},
    grounds, holdings, plants, soil,
    survey::Survey,
};
use crate::{
    paint::{
        Lens, Spot,
        field::Field,
        mesh::{Between, mix},
    },
    sim::{Rect, Terrain},
};

/// A picture has one of these scales, so that a zoom paints only a few.
const SCALES: [usize; 5] = [4, 6, 9, 13, 18];
/// It is painted again after each move that lays ground, and that must not be felt.
const MOST_PIXELS: i128 = 1_100_000;
/// A stain that covers more than this is a border, which keeps its own colour.
const FLAT_COVER: u8 = 224;

struct Painting {
    country: Country,
    terrain: Arc<Terrain>,
    survey: Survey,
    easel: Easel,
}

#[derive(Default)]
pub struct Atlas {
    painting: Option<Painting>,
    revision: u64,
}

/// Four bytes for each place of a grid that covers the board, and where each column and row of a frame lies in it.
pub struct Spread<Values> {
    pub values: Values,
    pub width: usize,
    pub columns: Vec<Between>,
    pub rows: Vec<Between>,
}

pub struct Underlay<'a> {
    /// The fourth byte of a pixel is how far it takes a stain.
    pub picture: Spread<&'a [[u8; 4]]>,
    /// While this stays the same, so do the picture's pixels.
    pub revision: u64,
    /// The first byte for each cell is the place of its stain.
    pub holdings: Spread<Vec<[u8; 4]>>,
    pub stains: Vec<[u8; 4]>,
}

fn scale_for(lens: Lens, board: Rect) -> Scale {
    let fits = |&&scale: &&usize| board.area() * (scale * scale) as i128 <= MOST_PIXELS;
    let most = SCALES.iter().rfind(fits).unwrap_or(&SCALES[0]);
    let is_sharp = |&&scale: &&usize| scale as f64 >= 0.9 * lens.camera.scale;
    Scale(*SCALES.iter().find(is_sharp).unwrap_or(most).min(most))
}

impl<Values: AsRef<[[u8; 4]]>> Spread<Values> {
    fn new(values: Values, scale: Scale, board: Rect, lens: Lens) -> Self {
        let corner = lens.to_pixels(Spot::default());
        let spacing = lens.camera.scale / scale.0 as f64;
        let places = |pixels: u32, edge: f64, cells: i64| {
            let count = cells * scale.0 as i64;
            let place = |pixel| Between::of(pixel, edge + spacing / 2.0, spacing, count);
            (0..pixels).map(place).collect()
        };
        Self {
            values,
            width: board.width as usize * scale.0,
            columns: places(lens.viewport.width, corner.x, board.width),
            rows: places(lens.viewport.height, corner.y, board.height),
        }
    }

    /// The values along a line of the frame.
    fn along(&self, line: usize) -> impl Iterator<Item = [u8; 4]> {
        let Between { node, share } = self.rows[line];
        let above = &self.values.as_ref()[usize::from(node) * self.width..];
        let mixed =
            |(&above, &below)| mix(u32::from_le_bytes(above), u32::from_le_bytes(below), share);
        let pairs = above[..self.width].iter().zip(&above[self.width..]);
        let row: Vec<u32> = pairs.map(mixed).collect();
        self.columns.iter().map(move |&Between { node, share }| {
            let node = usize::from(node);
            mix(row[node], row[node + 1], share).to_le_bytes()
        })
    }
}

/// The stain, with the land's own light and shade. Laid on flat, it would blur the scenery and turn red grass brown.
fn dyed([red, green, blue, _]: [u8; 4], stain: [u8; 4]) -> [u8; 4] {
    let lightness = (u32::from(red) + 2 * u32::from(green) + u32::from(blue)) / 4;
    // In 256ths. It rises more slowly on pale land, which would lose its hue.
    let gain = (60 + 2 * lightness).min(160 + lightness);
    let gain = if stain[3] > FLAT_COVER { 256 } else { gain };
    stain.map(|channel| ((u32::from(channel) * gain) >> 8).min(255) as u8)
}

impl Underlay<'_> {
    /// The colour of the land under each pixel of a line. `lit_cells.wgsl` does the same.
    pub(in crate::paint) fn along(&self, line: usize) -> impl Iterator<Item = [u8; 4]> {
        let stained = |(land, [holding, ..]): ([u8; 4], [u8; 4])| {
            let stain = self.stains[usize::from(holding)];
            let share = (u16::from(stain[3]) * u16::from(land[3])) >> 8;
            let [land, dyed] = [land, dyed(land, stain)].map(u32::from_le_bytes);
            let [red, green, blue, _] = mix(land, dyed, share).to_le_bytes();
            [red, green, blue, 0]
        };
        let pairs = self.picture.along(line).zip(self.holdings.along(line));
        pairs.map(stained)
    }
}

impl Atlas {
    fn keep_up(&mut self, country: &Country, terrain: &Arc<Terrain>, board: Rect, scale: Scale) {
        // A camera that eases in must not have it painted at each step on its way.
        let suits = |painting: &&mut Painting| {
            let own = painting.easel.scale.0;
            painting.country == *country
                && painting.survey.board == board
                && (scale.0..2 * scale.0).contains(&own)
        };
        let kept = self.painting.as_mut().filter(suits);
        if kept
            .as_ref()
            .is_some_and(|kept| Arc::ptr_eq(&kept.terrain, terrain))
        {
            return;
        }
        let survey = Survey::of(country, terrain, board);
        if let Some(kept) = kept.filter(|kept| kept.survey == survey) {
            kept.terrain = terrain.clone();
            return;
        }
        let mut easel = Easel::new(board, scale);
        soil::paint(&mut easel, country);
        grounds::paint(&mut easel, &survey);
        plants::paint(&mut easel, &survey, country);
        self.revision += 1;
        self.painting = Some(Painting {
            country: country.clone(),
            terrain: terrain.clone(),
            survey,
            easel,
        });
    }

    /// For the board that a field has read. There is none if that has no edges.
    pub(in crate::paint) fn underlay(
        &mut self,
        country: &Country,
        field: &Field,
        lens: Lens,
    ) -> Option<Underlay<'_>> {
        let (board, terrain) = field.site()?;
        self.keep_up(country, terrain, board, scale_for(lens, board));
        let easel = &self.painting.as_ref()?.easel;
        let holdings = match country.life {
            Life::Sparks => vec![holdings::NEUTRAL; board.area() as usize],
            Life::Realms => holdings::of(field, board),
        };
        let holdings = holdings.into_iter().map(|holding| [holding, 0, 0, 0]);
        Some(Underlay {
            picture: Spread::new(easel.pixels.as_slice(), easel.scale, board, lens),
            revision: self.revision,
            holdings: Spread::new(holdings.collect(), Scale(1), board, lens),
            stains: holdings::stains(lens.look.colours()),
        })
    }
}
