//! The campaign's map: one road that winds through every chapter's land, with a town for each level. A town turns blue once it is won.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    self, Align2, Color32, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, epaint::CubicBezierShape, pos2, vec2,
};

use crate::{
    app::{
        modes::{campaign::Stars, game::Table},
        ui::{
            art::{self, Picture},
            fonts,
            overlay::Overlay,
            theme::colour,
            widgets,
        },
    },
    game::{
        Attempt,
        campaign::{self, Chapter},
    },
    paint::{Art, Landscape, Rgb},
    sim::{self, Point},
};

/// From this width on, two chapters share a row.
const ROOM_FOR_TWO: f32 = 760.0;
const ROOM_FOR_NAME: f32 = 130.0;
const STOPS_A_CHAPTER: usize = 4;
const ROW_HEIGHT: f32 = 130.0;
/// Names take two lines there.
const NARROW_ROW_HEIGHT: f32 = 146.0;
/// From a row's top to its road.
const ROAD_DEPTH: f32 = 80.0;
const BUILDING: f32 = 56.0;
const STAR: f32 = 16.0;
const PLOT: f32 = 27.0;
/// The land is always dark, so that its words can be white in every theme.
const NIGHT: Color32 = Color32::from_rgb(12, 16, 24);
/// Scenery is darker than the towns.
const SHADE: Color32 = Color32::from_gray(205);
const ROAD: Color32 = Color32::from_rgb(196, 160, 104);

/// Where everything lies.
struct Plan {
    land: Rect,
    stops_a_row: usize,
    row_height: f32,
    /// Beside the stops, for the road's bends.
    margin: f32,
    /// Of each level. The land asks for the nearest some thousands of times in a frame.
    rooms: Vec<Rect>,
}

impl Plan {
    fn pitch(&self) -> f32 {
        (self.land.width() - 2.0 * self.margin) / self.stops_a_row as f32
    }

    /// To the right in every other row.
    fn heading(&self, place: usize) -> f32 {
        if (place / self.stops_a_row).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        }
    }

    /// Where the road passes a level's town.
    fn stop(&self, place: usize) -> Pos2 {
        let (row, step) = (place / self.stops_a_row, place % self.stops_a_row);
        let along = step as f32 - (self.stops_a_row - 1) as f32 / 2.0;
        let sway = 5.0 * (TAU * 0.37 * place as f32).sin();
        pos2(
            self.land.center().x + self.heading(place) * along * self.pitch(),
            self.land.top() + self.row_height * row as f32 + ROAD_DEPTH + sway,
        )
    }

    /// A town with its name and its stars.
    fn room_of(&self, place: usize) -> Rect {
        let size = vec2(self.pitch().min(112.0), BUILDING + 46.0);
        Align2::CENTER_TOP.anchor_size(self.stop(place) - vec2(0.0, BUILDING - 6.0), size)
    }

    /// From a level to the next.
    fn leg(&self, place: usize) -> CubicBezierShape {
        let [from, to] = [place, place + 1].map(|place| self.stop(place));
        let is_bend = self.heading(place) != self.heading(place + 1);
        let (reach, dip) = if is_bend {
            (0.66 * self.pitch() + 0.8 * self.margin, 0.0)
        } else {
            (0.4 * self.pitch(), 0.09 * self.pitch())
        };
        let points = [
            from,
            from + vec2(self.heading(place) * reach, dip),
            to - vec2(self.heading(place + 1) * reach, dip),
            to,
        ];
        CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            egui::Stroke::NONE,
        )
    }

    /// That of the nearest level.
    fn landscape_at(&self, position: Pos2) -> Landscape {
        let distance = |&place: &usize| self.rooms[place].center().distance_sq(position) as u32;
        let nearest = (0..self.rooms.len())
            .min_by_key(distance)
            .unwrap_or_default();
        let landscape = Chapter::of(nearest).0.landscape;
        landscape.expect("the road leads only through landscapes")
    }

    /// The chapters' lands shade into each other.
    fn tint_at(&self, position: Pos2) -> Color32 {
        let steps = [
            vec2(-1.0, 0.0),
            vec2(1.0, 0.0),
            vec2(0.0, -0.6),
            vec2(0.0, 0.6),
        ];
        let [left, right, above, below] =
            steps.map(|step| colour(self.landscape_at(position + PLOT * step).colour()));
        left.lerp_to_gamma(right, 0.5)
            .lerp_to_gamma(above.lerp_to_gamma(below, 0.5), 0.5)
    }

    fn plots(&self) -> sim::Rect {
        let count = (self.land.size() / PLOT).ceil();
        sim::Rect::new(0, 0, count.x as i64 + 1, count.y as i64 + 1)
    }

    fn corner_of(&self, plot: Point) -> Pos2 {
        self.land.min + PLOT * vec2(plot.x as f32, plot.y as f32)
    }
}

/// How light the land is at a place, from -1 to 1. It rolls like hills that are some tens of units wide.
fn relief(at: Pos2) -> f32 {
    let swell = |x: f32, y: f32, bend: f32| (x * at.x + y * at.y + (bend * at.x).sin()).sin();
    (swell(0.07, 0.19, 0.13) + swell(-0.17, 0.11, 0.07) + swell(0.31, 0.23, 0.2) / 2.0) / 2.5
}

fn land(painter: &Painter, plan: &Plan) {
    let plots = plan.plots();
    let mut mesh = Mesh::default();
    for plot in plots.points() {
        let light = relief(pos2(3.0 * plot.x as f32, 4.0 * plot.y as f32));
        let corner = plan.corner_of(plot);
        let tint = plan.tint_at(corner + Vec2::splat(14.0 * light));
        let last = mesh.vertices.len() as u32;
        mesh.colored_vertex(corner, NIGHT.lerp_to_gamma(tint, 0.88 + 0.1 * light));
        if plot.x > 0 && plot.y > 0 {
            let above = last - plots.width as u32;
            mesh.add_triangle(above - 1, above, last);
            mesh.add_triangle(above - 1, last, last - 1);
        }
    }
    painter.add(mesh);
}

fn plants(painter: &Painter, plan: &Plan, road: &[Vec<Pos2>]) {
    for plot in plan.plots().points() {
        let corner = plan.corner_of(plot);
        let Some(plant) = plan.landscape_at(corner).plant_on(plot, 1) else {
            continue;
        };
        let middle = corner + 0.7 * PLOT * vec2(plant.across, plant.down);
        let is_clear = plan.land.shrink(14.0).contains(middle)
            && !plan
                .rooms
                .iter()
                .any(|town| town.shrink2(vec2(8.0, -6.0)).contains(middle))
            && road.iter().flatten().all(|at| at.distance(middle) > 22.0);
        if is_clear {
            let square = Rect::from_center_size(middle, Vec2::splat(1.25 * PLOT * plant.size));
            art::shadow(painter, square);
            Picture::of(plant.art, Rgb::WHITE).paint_tinted(painter, square, SHADE);
        }
    }
}

fn plate(painter: &Painter, top: Pos2, words: String, size: f32, width: f32, rim: Color32) -> Rect {
    let mut job =
        egui::text::LayoutJob::simple(words, fonts::bold(size), Color32::WHITE, width - 8.0);
    job.halign = egui::Align::Center;
    let words = painter.layout_job(job);
    let plate = Align2::CENTER_TOP.anchor_size(top, words.size() + vec2(0.9 * size, 4.0));
    let fill = NIGHT.gamma_multiply(0.85);
    painter.rect(plate, 6.0, fill, (1.0, rim), StrokeKind::Inside);
    painter.galley(top + vec2(0.0, 2.0), words, Color32::WHITE);
    plate
}

fn chapter_names(painter: &Painter, overlay: &Overlay, plan: &Plan) {
    let progress = &overlay.get::<Stars>().progress;
    for (chapter, places) in Chapter::all() {
        let Some(landscape) = chapter.landscape else {
            continue;
        };
        let ends = [places.start, places.end - 1].map(|place| plan.stop(place).x);
        let row = (places.start / plan.stops_a_row) as f32;
        let top = pos2(
            (ends[0] + ends[1]) / 2.0,
            plan.land.top() + plan.row_height * row + 6.0,
        );
        let [won, all] = [progress.stars_in(places.clone()), 3 * places.len()];
        let words = format!("{}   ★ {won} of {all}", chapter.title);
        plate(
            painter,
            top,
            words,
            13.0,
            plan.land.width(),
            colour(landscape.colour().towards(Rgb::WHITE, 0.4)),
        );
    }
}

/// Each chapter ends at a fort.
fn building_of(place: usize) -> Art {
    const BUILDINGS: [Art; 9] = [
        Art::Village,
        Art::Mill,
        Art::Church,
        Art::Farm,
        Art::Market,
        Art::Well,
        Art::Hall,
        Art::Camp,
        Art::Port,
    ];
    match place + 1 {
        next if next == campaign::road().end => Art::Capital,
        next if next == Chapter::of(place).1.end => Art::Fort,
        _ => BUILDINGS[(place - place / STOPS_A_CHAPTER + place / 12) % BUILDINGS.len()],
    }
}

fn town(painter: &Painter, overlay: &Overlay, plan: &Plan, place: usize, response: &Response) {
    let colours = overlay.colours();
    let stars = overlay.get::<Stars>().progress.stars_in(place..place + 1);
    let is_played = overlay.get::<Table<Attempt>>().chosen.place() == Some(place);
    let is_pointed_at = response.hovered() || response.has_focus();
    let foot = plan.stop(place) + vec2(0.0, 6.0);
    let side = BUILDING * if is_pointed_at { 1.14 } else { 1.0 };
    let square = Align2::CENTER_BOTTOM.anchor_size(foot, Vec2::splat(side));
    let gold = colour(colours.accent);
    for halo in [0.75, 0.65, 0.55].into_iter().filter(|_| is_played) {
        painter.circle_filled(square.center(), halo * BUILDING, gold.gamma_multiply(0.2));
    }
    art::shadow(painter, square);
    let livery = if stars > 0 { colours.blue } else { colours.red };
    Picture::of(building_of(place), livery).paint(painter, square);
    if is_played {
        let beside = foot - vec2(0.55 * BUILDING * plan.heading(place), 17.0);
        let room = Rect::from_center_size(beside, Vec2::splat(34.0));
        Picture::of(Art::Rebel, colours.blue).paint(painter, room);
    }
    let rim = match () {
        () if is_played => gold,
        () if is_pointed_at => Color32::WHITE,
        () => Color32::TRANSPARENT,
    };
    let (title, width) = (campaign::title_of(place), plan.pitch() - 2.0);
    let size = if width > 100.0 { 11.5 } else { 10.5 };
    let name = plate(painter, foot, title, size, width, rim);
    for star in (0..3).filter(|_| stars > 0) {
        let middle = name.center_bottom() + vec2(STAR * (star as f32 - 1.0), STAR / 2.0);
        art::star(
            painter,
            Rect::from_center_size(middle, Vec2::splat(STAR)),
            star < stars,
        );
    }
}

/// It gives the place of the level that was clicked.
pub fn show(ui: &mut Ui, overlay: &Overlay) -> Option<usize> {
    let width = ui.available_width();
    let stops_a_row = STOPS_A_CHAPTER * (1 + usize::from(width >= ROOM_FOR_TWO));
    let row_height = if width / stops_a_row as f32 >= ROOM_FOR_NAME {
        ROW_HEIGHT
    } else {
        NARROW_ROW_HEIGHT
    };
    let rows = campaign::road().len().div_ceil(stops_a_row);
    let mut plan = Plan {
        land: ui
            .allocate_space(vec2(width, row_height * rows as f32 + 4.0))
            .1,
        stops_a_row,
        row_height,
        margin: 0.025 * width,
        rooms: Vec::new(),
    };
    plan.rooms = campaign::road().map(|place| plan.room_of(place)).collect();
    let painter = ui.painter_at(plan.land);
    let road: Vec<Vec<Pos2>> = (0..campaign::road().end - 1)
        .map(|place| plan.leg(place))
        .map(|leg| {
            (0..=16)
                .map(|step| leg.sample(step as f32 / 16.0))
                .collect()
        })
        .collect();
    land(&painter, &plan);
    plants(&painter, &plan, &road);
    for (place, leg) in road.into_iter().enumerate() {
        let is_open = overlay.get::<Stars>().progress.stars_in(place..place + 1) > 0;
        let ink = if is_open {
            colour(overlay.colours().blue)
        } else {
            ROAD
        };
        painter.add(Shape::line(leg.clone(), (11.0, NIGHT.gamma_multiply(0.6))));
        painter.add(Shape::line(leg, (6.0, ink)));
    }
    // It rounds the land's corners.
    let frame = (12.0, ui.visuals().window_fill);
    painter.rect_stroke(plan.land, 12.0, frame, StrokeKind::Outside);
    chapter_names(&painter, overlay, &plan);

    let played = overlay.get::<Table<Attempt>>().chosen.place();
    let mut clicked = None;
    for place in campaign::road() {
        let response = ui.interact(plan.rooms[place], ui.id().with(place), Sense::click());
        let is_played = played == Some(place);
        response.widget_info(|| {
            WidgetInfo::selected(
                WidgetType::Button,
                true,
                is_played,
                campaign::title_of(place),
            )
        });
        if response.gained_focus() || is_played && widgets::has_just_appeared(ui, "lit town") {
            let at_once = egui::style::ScrollAnimation::none();
            response.scroll_to_me_animation(Some(egui::Align::Center), at_once);
        }
        if ui.is_rect_visible(response.rect.expand(STAR)) {
            town(&painter, overlay, &plan, place, &response);
        }
        clicked = clicked.or(response.clicked().then_some(place));
    }
    clicked
}
