//! The layout of a mode that has a page in the board's place.

use bevy_egui::egui::Rect;

use super::{Dealer, wide};
use crate::app::ui::{
    card::Space,
    form::{Form, SHEET_WIDTH},
    panels::ShowPage,
    sheet::Sheet,
    top_bar,
};

/// Of an upright screen's height.
const SHEET_SHARE: f32 = 0.66;

pub fn deal(dealer: &Dealer, mut space: Space, sheet: Option<Sheet>, page: ShowPage) -> Rect {
    let Dealer {
        context, overlay, ..
    } = *dealer;
    let form = Form::of(context);
    match form {
        Form::Wide => wide::top_bars(dealer, &mut space),
        _ if sheet.is_none() => dealer.top_bar(&mut space, top_bar::upright),
        _ => {}
    }
    if let Some(sheet) = sheet {
        if form == Form::Upright {
            let height = SHEET_SHARE * space.height();
            space.at_foot("sheet", |card| sheet.show(context, overlay, card, height));
        } else {
            let height = space.height();
            let width = if form == Form::Wide {
                sheet.width
            } else {
                SHEET_WIDTH
            };
            space
                .take_right(width)
                .at_top("sheet", |card| sheet.show(context, overlay, card, height));
        }
    }
    dealer.notice_at_foot(&mut space);
    page(context, overlay, space);
    space.rect
}
