//! The bar under the board: the time of day, blue's ground, the charges and the score.

use bevy_egui::egui::{
    Align2, Color32, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::{
    app::{
        modes::game::Table,
        ui::{
            fonts, icon_button, icons, lobby,
            overlay::Overlay,
            theme::{colour, tint},
            timeline,
        },
    },
    game::tides::{Light, Pace, Tides},
    paint::Colours,
    words::grouped,
};

const GAP: f32 = 18.0;
const ONE_LINE_FROM: f32 = 600.0;
const TRACK_HEIGHT: f32 = 8.0;

/// One part of the gauge: a line of words over a track.
struct Part<'a> {
    ui: &'a Ui,
    rect: Rect,
    colours: Colours,
}

impl Part<'_> {
    fn words(&self, side: Align2, text: impl ToString, font: FontId, ink: Color32) -> Rect {
        let line = Rect::from_center_size(
            self.rect.center() - vec2(0.0, 7.0),
            vec2(self.rect.width(), 0.0),
        );
        self.ui
            .painter()
            .text(side.pos_in_rect(&line), side, text, font, ink)
    }

    fn title(&self, glyph: &str, text: impl ToString, ink: Color32) {
        let icon = self.words(Align2::LEFT_CENTER, glyph, fonts::icons(17.0), ink);
        let start = icon.right_center() + vec2(5.0, 0.0);
        self.ui
            .painter()
            .text(start, Align2::LEFT_CENTER, text, fonts::bold(14.0), ink);
    }

    fn track(&self) -> Rect {
        Rect::from_center_size(
            self.rect.center() + vec2(0.0, 10.0),
            vec2(self.rect.width(), TRACK_HEIGHT),
        )
    }

    fn fill(&self, track: Rect, share: f32, ink: Color32, rest: Color32) {
        self.ui.painter().rect_filled(track, 4.0, rest);
        if share > 0.0 {
            let filled = track.with_max_x(track.left() + share * track.width());
            self.ui.painter().rect_filled(filled, 4.0, ink);
        }
    }

    /// For a screen reader, and under the pointer.
    fn describe(&self, name: &str, text: String) {
        let response = self
            .ui
            .interact(self.rect, self.ui.id().with(name), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &text));
        response.on_hover_text(text);
    }

    fn time(&self, tides: &Tides) {
        let (glyph, ink) = match tides.period().light {
            Light::Day => (icons::SUN, colour(self.colours.accent)),
            Light::Night => (icons::MOON_STARS, colour(self.colours.ink)),
        };
        let name = match tides.last_night() {
            Some(last) if tides.period().number <= last => {
                format!("{}/{last}", tides.period_name())
            }
            _ => tides.period_name(),
        };
        self.title(glyph, name, ink);
        self.fill(
            self.track(),
            tides.period_progress(),
            ink,
            tint(self.colours, 0.14),
        );
        self.describe(
            "time",
            format!(
                "{}. Blue spreads by day, and red by night.",
                tides.period_name()
            ),
        );
    }

    fn ground(&self, tides: &Tides) {
        let blue = colour(self.colours.blue);
        let red = colour(self.colours.red);
        let held = (100.0 * tides.blue_share()) as u32;
        let losing = (100.0 * tides.losing_share()).round();
        if tides.is_in_danger() {
            self.title(icons::WARNING, format!("{held}% blue"), red);
        } else {
            self.title(icons::FLAG, format!("{held}% blue"), blue);
        }
        let limit = format!("lost under {losing}%");
        self.words(
            Align2::RIGHT_CENTER,
            limit,
            FontId::proportional(12.0),
            tint(self.colours, 0.64),
        );
        let track = self.track();
        self.fill(track, tides.blue_share(), blue, red);
        let x = track.left() + tides.losing_share() * track.width();
        let span = track.y_range().expand(3.0);
        self.ui
            .painter()
            .vline(x, span, (5.0, colour(self.colours.panel)));
        self.ui
            .painter()
            .vline(x, span, (2.0, colour(self.colours.ink)));
        if let Some(ghost) = tides.rival().and_then(|rival| rival.at(tides.generation())) {
            let at = pos2(
                track.left() + ghost.blue_percent as f32 / 100.0 * track.width(),
                track.center().y,
            );
            self.ui.painter().circle(
                at,
                6.0,
                colour(self.colours.accent),
                (2.0, colour(self.colours.panel)),
            );
        }
        self.describe(
            "ground",
            format!("Blue is {held}% of the living. Under {losing}%, the game ends."),
        );
    }

    fn charges(&self, tides: &Tides) {
        let charges = tides.charges();
        let ready = charges.ready();
        let accent = colour(self.colours.accent);
        let ink = if ready > 0 {
            accent
        } else {
            tint(self.colours, 0.5)
        };
        self.title(
            icons::LIGHTNING,
            format!("{ready} of {}", charges.most()),
            ink,
        );
        let track = self.track();
        let pitch = (track.width() + 3.0) / charges.most() as f32;
        for index in 0..charges.most() {
            let corner = pos2(track.left() + pitch * index as f32, track.top());
            let cell = Rect::from_min_size(corner, vec2(pitch - 3.0, TRACK_HEIGHT));
            let empty = tint(self.colours, 0.14);
            if index == ready {
                self.fill(cell, charges.progress(), accent.gamma_multiply(0.45), empty);
            } else {
                self.fill(cell, f32::from(index < ready), accent, empty);
            }
        }
        self.describe(
            "charges",
            format!(
                "Charges: {ready} of {}. Each strike takes one.",
                charges.most()
            ),
        );
    }

    fn score(&self, tides: &Tides) {
        let score = grouped(tides.score());
        self.words(
            Align2::RIGHT_CENTER,
            &score,
            fonts::bold(19.0),
            colour(self.colours.ink),
        );
        let note = match (tides.rival(), tides.options().pace) {
            (Some(rival), _) => {
                let ghost = rival
                    .at(tides.generation())
                    .map_or(rival.summary.score, |ghost| ghost.score);
                format!("friend {}", grouped(ghost))
            }
            (None, _) if tides.streak() > 1 => format!("streak ×{}", tides.streak()),
            (None, Pace::Normal) => "points".to_owned(),
            (None, Pace::Slow) => "points, slow".to_owned(),
        };
        let place = self.track().right_center() + vec2(0.0, 1.0);
        let font = FontId::proportional(12.0);
        self.ui.painter().text(
            place,
            Align2::RIGHT_CENTER,
            note,
            font,
            tint(self.colours, 0.64),
        );
        self.describe(
            "score",
            format!("Score: {score}. Each second adds blue’s percentage."),
        );
    }
}

/// Cuts `width` off the left of `line`, with the gap after it.
fn cut(line: &mut Rect, width: f32) -> Rect {
    let piece = line.with_max_x(line.left() + width);
    line.min.x += width + GAP;
    piece
}

/// What is left of a row after its buttons.
fn line_after(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) -> Rect {
    let row = ui.horizontal(|ui| {
        buttons(ui);
        let size = vec2(ui.available_width(), icon_button::side(ui));
        ui.allocate_space(size).1
    });
    row.inner.shrink2(vec2(10.0, 0.0))
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let is_wide = ui.available_width() >= ONE_LINE_FROM;
    let own_line = (!is_wide).then(|| line_after(ui, |ui| lobby::icon(ui, overlay)));
    let mut rest = line_after(ui, |ui| {
        timeline::play_button(ui, overlay);
        if is_wide {
            lobby::icon(ui, overlay);
        }
    });
    let part = |rect| Part {
        ui,
        rect,
        colours: overlay.colours(),
    };
    let narrow_width = (rest.width() - 2.0 * GAP) / 3.0;
    let width = if is_wide { 112.0 } else { narrow_width };
    part(cut(&mut rest, width)).time(tides);
    let ground_width = rest.width() - 1.7 * width - 2.0 * GAP;
    part(own_line.unwrap_or_else(|| cut(&mut rest, ground_width))).ground(tides);
    part(cut(&mut rest, width)).charges(tides);
    part(rest).score(tides);
}
