//! The card beside the board before a game and at its end.

use bevy_egui::egui::{Align, Button, Layout, RichText, Ui};

use super::{boons, game, nights, progress};
use crate::{
    app::{
        command::{
            Command, Draw, GameCommand, LinkCommand, Pane, PaneCommand, PlaybackCommand,
            RunCommand, TidesCommand,
        },
        mode::Mode,
        modes::{game::Table, tides::Records},
        runs::Keeper,
        simulation::Playback,
        ui::{
            art::Picture,
            fonts, form, icons,
            overlay::{Overlay, shortcut_text},
            results::{GameCard, button_row, sentence},
            theme::colour,
            widgets,
        },
    },
    game::tides::{NightReport, Pace, RaidKind, Status, Tides},
    paint::Art,
    shelf::Origin,
    words::{count_of, grouped},
};

pub fn card(overlay: &Overlay) -> Option<GameCard> {
    let table: &Table<Tides> = overlay.get();
    let colours = overlay.colours();
    if overlay.get::<Playback>().is_playing() {
        return None;
    }
    let in_blue = |art| Picture::of(art, colours.blue);
    Some(match game(overlay).status() {
        Status::Running if !table.has_begun() => {
            let headline = if table.rival().is_some() {
                "A race"
            } else {
                "Tides"
            };
            GameCard::new(headline, colours.blue, start).with(Picture::of(Art::Ship, colours.red))
        }
        Status::Over if table.shows_result => {
            let score = grouped(table.score());
            let card = |words: &str, ink| GameCard::new(format!("{words} {score}"), ink, result);
            match table.is_won() {
                _ if is_friends_game(overlay) => {
                    card("Beat", colours.accent).with(in_blue(Art::Swords))
                }
                true => card("Won:", colours.accent).with(in_blue(Art::Trophy)),
                false => card("Overrun:", colours.red).with(Picture::of(Art::Warlord, colours.red)),
            }
        }
        Status::Running | Status::Choosing(_) | Status::Over => return None,
    })
}

/// What the latest night took, and why.
pub fn toll(tides: &Tides) -> String {
    let NightReport {
        dusk_percent,
        flood_percent,
        rings_landed,
        surges,
        fallen,
        rescue,
        ..
    } = tides.latest_night();
    let rings = match rings_landed {
        0 => "no ring landed".to_owned(),
        rings => format!("{} landed", count_of(rings as usize, "ring")),
    };
    let surges = match surges {
        0 => String::new(),
        surges => format!(" You won {}.", count_of(surges as usize, "surge")),
    };
    let fall = match fallen {
        None => "",
        Some(RaidKind::Warlord) => " The warlord fell.",
        Some(_) => " The great raid fell.",
    };
    let rescue = rescue.filter(|_| !tides.is_over());
    let rescue = rescue.map_or_else(String::new, |boon| format!(" {} saved you.", boon.name()));
    let now = (100.0 * tides.blue_share()) as u32;
    format!(
        "Blue went from {dusk_percent}% at dusk to {now}%. The flood came {flood_percent}% of the way across, and {rings}.{surges}{fall}{rescue}"
    )
}

fn advice(tides: &Tides) -> &'static str {
    /// So many rings take about as much land as an early flood.
    const MANY_RINGS: u32 = 4;
    let has_charges = 2 * tides.charges().ready() > tides.charges().most();
    match tides.latest_night().rings_landed {
        MANY_RINGS.. if has_charges => "You had charges left. Spend them on the rings.",
        MANY_RINGS.. => "Raze camps by day, and keep charges for the night.",
        _ => "Strike deep in red early in the day, so that blue has time to spread.",
    }
}

fn is_friends_game(overlay: &Overlay) -> bool {
    overlay.get::<Keeper>().origin_of(Mode::TIDES) == Some(Origin::Link)
}

fn main_button(ui: &mut Ui, overlay: &Overlay, label: &str, command: impl Into<Command>) {
    let command = command.into();
    let label = match shortcut_text(ui.ctx(), &command).as_str() {
        "" => label.to_owned(),
        key => format!("{label}  ({key})"),
    };
    overlay.control(ui, widgets::main_button(ui, &label), command);
}

pub fn pace_button(ui: &mut Ui, overlay: &Overlay, pace: Pace) {
    let other = match pace {
        Pace::Normal => Pace::Slow,
        Pace::Slow => Pace::Normal,
    };
    let button =
        Button::new(TidesCommand::SetPace(Pace::Slow).help().label).selected(pace == Pace::Slow);
    overlay.control(ui, button, TidesCommand::SetPace(other));
}

/// The score to beat, at this game's pace and on its day.
fn best(overlay: &Overlay, tides: &Tides) -> Option<String> {
    let options = tides.options();
    let records: &Records = overlay.get();
    let bests = if tides.map().is_some() {
        &records.history.bests
    } else {
        &records.bests
    };
    let (name, score) = match options.daily {
        Some(date) => (format!("Best of {date}"), bests.daily(date, options.pace)?),
        None => ("Best".to_owned(), bests.at(options.pace)?),
    };
    Some(match options.pace {
        Pace::Normal => format!("{name}: {}", grouped(score)),
        Pace::Slow => format!("{name}, slow: {}", grouped(score)),
    })
}

fn start(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let colours = overlay.colours();
    let options = tides.options();
    let aim = match (tides.rival(), tides.last_night()) {
        (Some(rival), _) => format!(
            "Your friend scored {} in this very game.",
            grouped(rival.summary.score)
        ),
        (None, Some(last)) => format!("Hold your ground through {last} nights."),
        (None, None) => "Hold your ground through ever harder nights.".to_owned(),
    };
    let map = tides
        .map()
        .map(|map| format!("\nMap: {map}. {}", map.line()));
    sentence(ui, RichText::new(aim + &map.unwrap_or_default()).weak());
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        for (glyph, ink, text) in [
            (
                icons::CURSOR_CLICK,
                colours.blue,
                "Click deep in red to plant blue.",
            ),
            (
                icons::CROSSHAIR,
                colours.red,
                "Click a red ring to break its raid.",
            ),
            (
                icons::SUN_HORIZON,
                colours.accent,
                "Last until dawn, and take a boon.",
            ),
        ] {
            let mark = RichText::new(glyph)
                .font(fonts::icons(20.0))
                .color(colour(ink));
            widgets::marked(
                ui,
                mark,
                RichText::new(form::worded(ui.ctx(), text)).size(14.0),
            );
        }
    });
    if let Some(calling) = options.calling {
        let words = format!(
            "As {}, you begin with {}.",
            calling.name(),
            calling.boon().name()
        );
        sentence(ui, RichText::new(words).color(colour(colours.accent)));
    }
    main_button(ui, overlay, "Start", PlaybackCommand::TogglePlay);
    ui.columns_const(|[left, right]| {
        left.vertical_centered_justified(|ui| {
            let is_daily = options.daily.is_some();
            let other = if is_daily { Draw::Random } else { Draw::Daily };
            let button =
                Button::new(TidesCommand::NewGame(Draw::Daily).help().label).selected(is_daily);
            overlay.control(ui, button, TidesCommand::NewGame(other));
        });
        right.vertical_centered_justified(|ui| pace_button(ui, overlay, options.pace));
    });
    let daily = options
        .daily
        .map(|date| format!("Everyone gets this game on {date}."));
    if let Some(note) = best(overlay, tides).or(daily) {
        widgets::note(ui, note);
    }
    progress::streak(ui, overlay);
    if tides.rival().is_none() {
        let lobby = Button::new("Maps and callings");
        overlay.control(ui, lobby, PaneCommand::Toggle(Pane::Lobby));
    }
}

fn result(ui: &mut Ui, overlay: &Overlay) {
    let tides = game(overlay);
    let summary = tides.summary();
    let is_friends = is_friends_game(overlay);
    let player = if is_friends { "Your friend" } else { "You" };
    let period = tides.period_name().to_lowercase();
    let end = if tides.has_just_won() {
        "The tide has turned".to_owned()
    } else if summary.is_won {
        format!("A win, played on until {period}")
    } else {
        format!("Red won on {period}")
    };
    let pace = match summary.options.pace {
        Pace::Normal => "",
        Pace::Slow => ", at the slower pace",
    };
    sentence(
        ui,
        format!(
            "{end}. {player} held for {}{pace}, and broke {}.",
            summary.time(),
            count_of(summary.rings_broken as usize, "ring")
        ),
    );
    if tides.has_dyke() && !summary.is_won && !is_friends {
        let words = format!("{}\n{}", toll(tides), advice(tides));
        sentence(ui, RichText::new(words).weak());
    }
    if !form::is_small(ui.ctx()) {
        nights::show(ui, overlay, tides);
    }
    let news = if overlay.get::<Records>().gains.bests.of_all_time {
        Some("★ Your best yet")
    } else {
        overlay
            .get::<Records>()
            .gains
            .bests
            .of_the_day
            .then_some("★ Your best today")
    };
    if let Some(news) = news {
        ui.label(
            RichText::new(news)
                .font(fonts::bold(15.0))
                .color(colour(overlay.colours().accent)),
        );
    } else if let Some(best) = best(overlay, tides) {
        ui.weak(best);
    }
    boons::held(ui, overlay);
    if !is_friends && tides.rival().is_none() {
        progress::gains(ui, overlay, tides);
    }
    progress::streak(ui, overlay);
    if let Some(rival) = tides.rival() {
        progress::side_by_side(ui, &summary, rival);
    }
    if is_friends {
        overlay.main_button(ui, TidesCommand::Race);
    } else if summary.is_won && tides.rival().is_none() {
        progress::next_map(ui, overlay, tides);
    } else {
        main_button(ui, overlay, "Again", RunCommand::Restart);
    }
    let highlight = (TidesCommand::ExportHighlight.into(), "Highlight clip");
    let share = (LinkCommand::OfferWays.into(), "Race a friend");
    button_row(ui, overlay, [highlight, share]);
    let maps = (PaneCommand::Toggle(Pane::Lobby).into(), "Maps");
    let watch = (GameCommand::WatchAgain.into(), "Watch");
    let copy = (TidesCommand::CopyResult.into(), "Copy result");
    button_row(ui, overlay, [maps, watch, copy]);
}
