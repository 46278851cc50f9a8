//! The settings of the whole clip.

use bevy_egui::egui::{self, ComboBox, RichText, Ui};

use super::{edit, inspector, own};
use crate::{
    app::{
        command::{Command, StudioCommand, StudioPage},
        files::output_folder,
        preferences::{ClipOptions, Resolution},
        studio::Studio,
        ui::{choice::Choose, compare, fonts, icons, memory, numbers, overlay::Overlay, widgets},
    },
    history::{ClipPlan, Fit, Length, MaxSize, Pause, Speed},
    paint::{Layer, Theme, Viewport},
    platform::Venue,
    sim::limits,
    video::{Container, Played, Site},
};

/// In pixels, of the shorter side.
const SIZES: [u32; 4] = [360, 720, 1080, 2160];
const CROSSFADE: Pause = Pause::clamped(1.2);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Wide,
    Square,
    Upright,
}

impl Shape {
    fn of(viewport: Viewport) -> Self {
        match viewport.width.cmp(&viewport.height) {
            std::cmp::Ordering::Greater => Self::Wide,
            std::cmp::Ordering::Equal => Self::Square,
            std::cmp::Ordering::Less => Self::Upright,
        }
    }

    fn viewport(self, short: u32) -> Viewport {
        let long = (short * 16 / 9).next_multiple_of(2);
        match self {
            Self::Wide => Viewport {
                width: long,
                height: short,
            },
            Self::Square => Viewport {
                width: short,
                height: short,
            },
            Self::Upright => Viewport {
                width: short,
                height: long,
            },
        }
    }
}

fn choices<R>(ui: &mut Ui, label: &str, explanation: &str, add: impl FnOnce(&mut Ui) -> R) {
    widgets::row(ui, label, explanation, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        add(ui)
    });
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let studio: &Studio = overlay.get();
    let offer = Command::Studio(StudioCommand::Show(StudioPage::Templates));
    if studio.page == StudioPage::Timeline && overlay.button(ui, offer).clicked() {
        super::close_settings(ui.ctx());
    }
    overlay.edit_preferences(|preferences| {
        let options = &mut preferences.clips;
        edit(overlay, |direction| {
            let plan = &mut direction.clip;
            site(ui, plan, options);
            shape(ui, plan, studio.viewport());
            fit(ui, plan);
            length(ui, plan, studio);
            widgets::section(ui, "Speed and loop", |ui| timing(ui, plan));
            widgets::section(ui, "Compare side by side", |ui| {
                compare::choose(ui, &mut plan.compare)
            });
            widgets::section(ui, "Look", |ui| look(ui, plan));
            widgets::section(ui, "Sides, logo and music", |ui| {
                own::show(ui, overlay, &mut direction.sides, plan)
            });
            widgets::section(ui, "File", |ui| file(ui, overlay, plan, options));
            plan.is_loop &= plan.compare.is_none();
            if *plan != studio.direction.clip {
                keep_for_quick_clips(plan, options);
            }
        });
    });
    widgets::note(ui, summary(overlay));
    if let Some(warning) = studio
        .warning
        .as_ref()
        .filter(|_| inspector::picked(overlay).is_none())
    {
        widgets::marked(
            ui,
            fonts::icon(icons::WARNING),
            RichText::new(format!("Note: {warning}.")).small(),
        );
    }
}

/// F9, F10 and F12 have no settings of their own.
fn keep_for_quick_clips(plan: &ClipPlan, options: &mut ClipOptions) {
    options.resolution = plan.resolution.map_or(options.resolution, Resolution);
    options.max_size = plan.max_size;
    options.layers = plan.show.clone().unwrap_or_default();
}

fn format_name(container: Container) -> &'static str {
    match container {
        Container::Gif => "GIF",
        Container::Frames => "PNGs",
        _ => "MP4",
    }
}

fn summary(overlay: &Overlay) -> String {
    let studio: &Studio = overlay.get();
    let container = overlay.preferences().clips.container;
    let sound = if overlay.preferences().clip_mix(container).is_some() {
        "with sound"
    } else {
        "silent"
    };
    let limit = studio
        .direction
        .clip
        .max_size
        .filter(|_| container.can_be_held_to_size());
    let limit = limit
        .map(|size| format!(", at most {size}"))
        .unwrap_or_default();
    format!(
        "{}, {}, {} frames a second, {sound}{limit}",
        format_name(container),
        studio.viewport(),
        studio.pacing.fps
    )
}

fn site(ui: &mut Ui, plan: &mut ClipPlan, options: &mut ClipOptions) {
    memory::remembering(&ui.ctx().clone(), "site", |last: &mut Option<Site>| {
        let still_holds = |site: &Site| {
            plan.resolution == Some(site.viewport())
                && plan.max_size == site.max_size()
                && options.container == site.container()
        };
        let name = last.filter(still_holds).map_or("Anywhere", Site::word);
        widgets::row(
            ui,
            "Made for",
            "Sets the shape, the format and the size that a site takes",
            |ui| {
                let menu = ComboBox::from_id_salt("site")
                    .selected_text(name)
                    .width(ui.available_width())
                    .height(420.0);
                let shown = menu.show_ui(ui, |ui| {
                    for &site in Site::ALL {
                        if ui.choice(name == site.word(), site.word()).clicked() {
                            site.apply(plan);
                            options.container = site.container();
                            *last = Some(site);
                        }
                    }
                });
                shown.response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Site")
                });
            },
        );
    });
}

pub(super) fn shape(ui: &mut Ui, plan: &mut ClipPlan, viewport: Viewport) {
    choices(
        ui,
        "Shape",
        "A clip is painted anew at any size, whatever the window's",
        |ui| {
            for (shape, label, fit) in [
                (Shape::Wide, "16:9", Fit::Whole),
                (Shape::Square, "1:1", Fit::Fill),
                (Shape::Upright, "9:16", Fit::Fill),
            ] {
                if ui.choice(Shape::of(viewport) == shape, label).clicked() {
                    plan.resolution = Some(shape.viewport(viewport.width.min(viewport.height)));
                    plan.fit = fit;
                }
            }
        },
    );
}

fn fit(ui: &mut Ui, plan: &mut ClipPlan) {
    choices(
        ui,
        "Board",
        "All of it in view, or the whole frame full of it",
        |ui| {
            ui.choice_of(&mut plan.fit, Fit::Whole, "Whole");
            ui.choice_of(&mut plan.fit, Fit::Fill, "Fills the frame");
        },
    );
    ui.checkbox(&mut plan.may_turn, "Turn it to suit the frame");
}

/// Runs the world on, so that a longer clip keeps its speed. One that has an ending is stretched instead.
fn run_on(plan: &mut ClipPlan, studio: &Studio, seconds: f64) {
    let pacing = &studio.pacing;
    if let (Some(speed), None, Played::Freely) = (plan.speed, plan.finale, studio.played) {
        let generations = (speed.get() * (seconds - plan.rest.get())) as u64;
        plan.to = Some(
            pacing
                .from
                .saturating_add(generations)
                .clamp(pacing.to, limits::GENERATION),
        );
    }
}

fn length(ui: &mut Ui, plan: &mut ClipPlan, studio: &Studio) {
    choices(
        ui,
        "Seconds",
        "A sandbox runs on for as long as it takes. A longer run is hurried to fit",
        |ui| {
            ui.spacing_mut().button_padding.x = 4.5;
            ui.choice_of(&mut plan.duration, None, "Any");
            for seconds in [10.0, 15.0, 20.0, 30.0, 60.0] {
                let length = Some(Length::clamped(seconds));
                if ui
                    .choice_of(&mut plan.duration, length, format!("{seconds}"))
                    .changed()
                {
                    run_on(plan, studio, seconds);
                }
            }
        },
    );
}

fn timing(ui: &mut Ui, plan: &mut ClipPlan) {
    match (&mut plan.duration, &mut plan.speed) {
        (Some(duration), _) if !plan.is_loop => {
            widgets::row(ui, "Length", "Of the whole clip", |ui| {
                let mut seconds = duration.get();
                numbers::add(
                    ui,
                    numbers::decimal(&mut seconds)
                        .range(Length::RANGE)
                        .speed(0.1)
                        .max_decimals(1)
                        .suffix(" s"),
                );
                *duration = Length::clamped(seconds);
            })
        }
        (_, Some(speed)) => widgets::row(ui, "Speed", "Generations a second", |ui| {
            let mut rate = speed.get();
            numbers::add(
                ui,
                numbers::decimal(&mut rate)
                    .range(Speed::RANGE)
                    .speed(0.2)
                    .max_decimals(2)
                    .suffix(" / s"),
            );
            *speed = Speed::clamped(rate);
        }),
        (_, None) => {}
    }
    widgets::row(ui, "Rest", "How long the last board stays", |ui| {
        let mut seconds = plan.rest.get();
        numbers::add(
            ui,
            numbers::decimal(&mut seconds)
                .range(Pause::RANGE)
                .speed(0.05)
                .max_decimals(1)
                .suffix(" s"),
        );
        plan.rest = Pause::clamped(seconds);
    });
    ui.visuals_mut().widgets.inactive.corner_radius = 4.into();
    ui.checkbox(&mut plan.is_reversed, "Play backwards");
    let mut dissolves = plan.crossfade.get() > 0.0;
    if ui
        .checkbox(&mut dissolves, "Loop by a crossfade")
        .on_hover_text("Its end dissolves into its start, in any world")
        .changed()
    {
        plan.crossfade = if dissolves {
            CROSSFADE
        } else {
            Pause::default()
        };
    }
    ui.add_enabled(
        plan.compare.is_none(),
        egui::Checkbox::new(&mut plan.is_loop, "Seamless loop"),
    )
    .on_hover_text("Runs on until the world repeats, and shows exactly one period");
}

fn look(ui: &mut Ui, plan: &mut ClipPlan) {
    let look = plan.look.get_or_insert_default();
    choices(
        ui,
        "Theme",
        "The shape of the cells, and the light on them",
        |ui| {
            for &theme in Theme::ALL {
                ui.choice_of(&mut look.theme, theme, theme.title());
            }
            look.trails ^= ui.choice(look.trails, "Trails").clicked();
        },
    );
    let layers = plan.show.get_or_insert_default();
    choices(ui, "Show", "What a clip shows besides the cells", |ui| {
        for &layer in Layer::ALL {
            let is_shown = layers.contains(&layer);
            match ui.choice(is_shown, layer.word()).clicked() {
                true if is_shown => layers.retain(|&other| other != layer),
                true => layers.push(layer),
                false => {}
            }
        }
    });
}

fn file(ui: &mut Ui, overlay: &Overlay, plan: &mut ClipPlan, options: &mut ClipOptions) {
    let viewport = overlay.get::<Studio>().viewport();
    let short = viewport.width.min(viewport.height);
    let has_folders = overlay.venue() == Venue::Desktop;
    choices(
        ui,
        "Format",
        "A folder of PNG frames is the lossless one",
        |ui| {
            let frames = has_folders.then_some(Container::Frames);
            for container in [Container::Mp4, Container::Gif].into_iter().chain(frames) {
                if ui
                    .choice_of(&mut options.container, container, format_name(container))
                    .changed()
                {
                    let side = if container == Container::Gif {
                        SIZES[0]
                    } else {
                        SIZES[2]
                    };
                    plan.resolution = Some(Shape::of(viewport).viewport(side));
                    plan.fps = Some(container.usual_fps());
                }
            }
        },
    );
    choices(ui, "Pixels", "Along the shorter side", |ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        for side in SIZES {
            let label = if side == 2160 {
                "4K".to_owned()
            } else {
                side.to_string()
            };
            if ui.choice(short == side, label).clicked() {
                plan.resolution = Some(Shape::of(viewport).viewport(side));
            }
        }
    });
    choices(ui, "Frames", "A second", |ui| {
        let fastest = if options.container == Container::Gif {
            50
        } else {
            60
        };
        for fps in [20, 30, fastest] {
            ui.choice_of(&mut plan.fps, Some(fps), format!("{fps} / s"));
        }
    });
    choices(
        ui,
        "At most, MB",
        "The picture gets coarser, and then smaller, until the file fits",
        |ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.choice_of(&mut plan.max_size, None, "Any");
            for megabytes in [5, 10, 25, 100] {
                ui.choice_of(
                    &mut plan.max_size,
                    Some(MaxSize::megabytes(megabytes)),
                    megabytes.to_string(),
                );
            }
        },
    );
    if !has_folders {
        return;
    }
    widgets::row(
        ui,
        "Folder",
        "Each clip gets a new name there, so nothing is overwritten",
        |ui| {
            let mut folder = output_folder(overlay.get(), overlay.preferences())
                .display()
                .to_string();
            if ui
                .add(widgets::text_field(ui, &mut folder).desired_width(ui.available_width()))
                .changed()
            {
                options.folder = Some(folder.into());
            }
        },
    );
}
