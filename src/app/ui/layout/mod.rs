//! Deals out the window. Cards, sheets, prompts and notices are cut from its sides, and the board gets the rest.

mod bare;
mod paged;
mod sheets;
mod sideways;
mod upright;
mod wide;

use bevy_egui::egui::{self, Order, Rect};

use super::{
    card::Space,
    form::{self, Form, Room},
    interlude,
    notices::{self, Notice},
    overlay::Overlay,
    panels::{Panels, Show, Turning},
    story, studio, timeline,
};
use crate::app::{
    command::{Beside, Pane, Posture, Tool},
    panes::Panes,
    simulation::Twins,
    story::Reader,
    studio::Studio,
    tools::Tools,
};

/// A board is wide if it is this much wider than tall.
const WIDE_BOARD: f32 = 1.3;
/// A screen is a phone's if it is this much taller than wide.
const TALL_SCREEN: f32 = 1.45;
const WIDEST_NOTICE: f32 = 520.0;

/// What a frame's layout is made from.
struct Dealer<'a> {
    context: &'a egui::Context,
    overlay: &'a Overlay<'a>,
    panels: &'a Panels,
    /// The most urgent is the last.
    notices: Vec<Notice<'a>>,
    posture: Posture,
}

pub struct Dealt {
    pub room: Room,
    /// Where a screen that covers the window may lie.
    pub screen: Rect,
}

pub fn deal(context: &egui::Context, overlay: &Overlay) -> Dealt {
    let mut dealer = Dealer {
        context,
        overlay,
        panels: Panels::of(overlay),
        notices: notices::due(overlay),
        posture: posture(context, overlay),
    };
    let screen = dealer.room_for_screen();
    let space = Space::of_window(context);
    let is_in_studio = overlay.find::<Studio>().is_some();
    let is_embed = overlay.is_embedded() && overlay.mode().is_free_play();
    let has_cards = overlay.is_open(Pane::Overlay) && !is_embed && !is_in_studio;
    let sheet = sheets::open(context, overlay);
    let beside = if sheet.is_some() {
        Beside::Sheet
    } else {
        Beside::Cards
    };
    if has_cards && sheet.is_none() && form::is_small(context) {
        // There is no room for a notice that lasts, so the top bar shows these.
        dealer
            .notices
            .retain(|notice| !matches!(notice, Notice::Recording { .. } | Notice::Export(..)));
    }
    let page = dealer.panels.page.filter(|_| !is_in_studio);
    let stage = match (Form::of(context), sheet) {
        _ if overlay.find::<Reader>().is_some() => {
            story::deal(context, overlay, space, &dealer.notices)
        }
        (_, sheet) if let Some(page) = page => paged::deal(&dealer, space, sheet, page),
        (Form::Wide, sheet) if has_cards => wide::deal(&dealer, space, sheet),
        (Form::Upright, Some(sheet)) => upright::beside_sheet(&dealer, space, &sheet),
        (_, Some(sheet)) => sideways::beside_sheet(&dealer, space, &sheet),
        _ if is_in_studio => studio::deal(context, overlay, space, &dealer.notices),
        _ if is_embed => bare::embed(&dealer, space),
        _ if !has_cards => bare::hidden(&dealer, space),
        (Form::Upright, None) => upright::deal(&dealer, space),
        (_, None) => sideways::deal(&dealer, space),
    };
    Dealt {
        room: Room {
            stage,
            beside,
            posture: dealer.posture,
        },
        screen,
    }
}

/// The world's width over its height. The plane and a comparison take any shape.
fn world_shape(overlay: &Overlay) -> Option<f32> {
    let area = overlay
        .grid()
        .world()
        .settings()
        .area()
        .filter(|_| overlay.get::<Twins>().is_empty())?;
    Some(area.width as f32 / area.height as f32)
}

/// A wide world stands upright on an upright phone, unless it has words on it. A game may turn either way.
fn posture(context: &egui::Context, overlay: &Overlay) -> Posture {
    let direction = &overlay.grid().direction;
    let has_words = !(direction.titles.is_empty()
        && direction.captions.is_empty()
        && direction.zones.is_empty());
    let has_words =
        has_words || direction.is_upright || overlay.get::<Tools>().tool == Tool::Stencil;
    let is_on_phone =
        form::has_finger(context) && context.content_rect().aspect_ratio() < 1.0 / TALL_SCREEN;
    let is_wide = world_shape(overlay).is_some_and(|shape| shape > WIDE_BOARD);
    let is_across = world_shape(overlay)
        .is_some_and(|shape| (shape > 1.0) != (context.content_rect().aspect_ratio() > 1.0));
    let follows_screen = Panels::of(overlay).turning == Turning::WithScreen;
    if is_on_phone && is_wide && overlay.mode().is_free_play() && !has_words
        || follows_screen && is_across
    {
        Posture::Turned
    } else {
        Posture::Level
    }
}

impl Dealer<'_> {
    /// The board's width over its height, as it is shown.
    fn board_shape(&self) -> Option<f32> {
        world_shape(self.overlay).map(|shape| match self.posture {
            Posture::Level => shape,
            Posture::Turned => 1.0 / shape,
        })
    }

    /// While a screen covers the window, the latest notice lies under that, and not among the cards.
    fn room_for_screen(&mut self) -> Rect {
        let window = self.context.content_rect();
        let has_interlude = interlude::due(self.overlay).is_some();
        if !self.overlay.get::<Panes>().is_covered() && !has_interlude {
            return window;
        }
        let Some(latest) = std::mem::take(&mut self.notices).pop() else {
            return window;
        };
        let mut space = Space::of_window(self.context);
        space.rect = space.rect.shrink2(egui::vec2(
            (space.width() - WIDEST_NOTICE).max(0.0) / 2.0,
            0.0,
        ));
        space.at_foot("notice over a screen", |card| {
            notices::show(
                self.context,
                self.overlay,
                card.raised_to(Order::Foreground),
                &[latest],
                window.height() / 4.0,
            )
        });
        window.with_max_y(space.rect.bottom() + space.gap)
    }

    fn latest_notice(&self) -> &[Notice<'_>] {
        notices::latest(&self.notices)
    }

    /// The latest notice takes up to half of `space`.
    fn notice_at_foot(&self, space: &mut Space) {
        let height = space.height() / 2.0;
        notices::at_foot(
            self.context,
            self.overlay,
            space,
            self.latest_notice(),
            height,
        );
    }

    fn top_bar(&self, space: &mut Space, show: Show) {
        space.at_top("top bar", |card| {
            card.bar(self.context, |ui| show(ui, self.overlay))
        });
    }

    fn transport(&self, space: &mut Space) {
        space.at_foot("transport", |card| {
            card.bar(self.context, |ui| self.foot(ui))
        });
    }

    /// The timeline, or what the mode has in its place.
    fn foot(&self, ui: &mut egui::Ui) {
        let show = (self.panels.foot)(self.overlay).unwrap_or(timeline::show);
        show(ui, self.overlay);
    }
}
