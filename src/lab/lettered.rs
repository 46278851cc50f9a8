//! A plot's bitmap, lettered by the painter: plotters has no letters of its own in a browser.

use plotters::prelude::BitMapBackend;
use plotters_backend::{
    BackendColor, BackendCoord, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    text_anchor::{HPos, VPos},
};

use crate::paint::{Rgb, Spot, Text};

pub struct Lettered<'a>(pub BitMapBackend<'a>);

type BitmapError = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Drawn<T = ()> = Result<T, DrawingErrorKind<BitmapError>>;

impl DrawingBackend for Lettered<'_> {
    type ErrorType = BitmapError;

    fn get_size(&self) -> (u32, u32) {
        self.0.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.0.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.0.present()
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.0.draw_pixel(point, colour)
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, words: &str, style: &S) -> Drawn<(u32, u32)> {
        let text = Text::line(words, style.size());
        Ok((text.width as u32, text.height as u32))
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        words: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let text = Text::line(words, style.size());
        let corner = Spot {
            x: match style.anchor().h_pos {
                HPos::Left => 0.0,
                HPos::Center => -text.width / 2.0,
                HPos::Right => -text.width,
            },
            y: match style.anchor().v_pos {
                VPos::Top => 0.0,
                VPos::Center => -text.height / 2.0,
                VPos::Bottom => -text.height,
            },
        };
        let BackendColor { alpha, rgb } = style.color();
        let mut drawn = Ok(());
        text.trace(corner, Rgb(rgb.into()), |pixel, Rgb(rgb), cover| {
            let (across, down) = style.transform().transform(pixel.x as i32, pixel.y as i32);
            let colour = BackendColor {
                alpha: alpha * f64::from(cover),
                rgb: rgb.into(),
            };
            if drawn.is_ok() {
                drawn = self.draw_pixel((x + across, y + down), colour);
            }
        });
        drawn
    }
}
