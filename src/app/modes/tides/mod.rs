//! Tides in the window.

mod feedback;
mod raiders;
mod records;

use bevy::prelude::*;
pub use feedback::Feedback;
pub use raiders::{Deed, Raider};
pub use records::{Records, score_counts};

use super::game::{self, GameMode, Manner, Proposal, Refereeing, Table};
use crate::{
    app::{
        board::View,
        command::{
            AddHandler, ClipCommand, Command, Draw, Effect, PlaybackCommand, RunCommand,
            SelectionCommand, TidesCommand,
        },
        dispatch::{self, Denial},
        events::PlayCue,
        frame::{Frame, Stage},
        mode::Mode,
        runs::Keeper,
        simulation::{Grid, Playback},
        toasts,
    },
    game::{
        Game, Playthrough, Referee, Side,
        tides::{
            self, Date, Happening, Move, NIGHTS_FOR_STARS, Options, Pace, Refusal, Rules, Setup,
            Shape, Status, Tides,
        },
    },
    history::Recording,
    scenario::Scenario,
    shelf::Summary,
    sim::{Point, Revolution, Seed},
    sound::Cue,
    words::grouped,
};

/// A day with nothing to do passes so many times faster.
const HASTE_WHEN_IDLE: f64 = 3.0;

pub fn plugin(app: &mut App) {
    let conduct = (
        feedback::listen,
        records::keep_bests,
        fit_shape,
        hurry_idle_day,
    )
        .chain();
    game::add_game::<Tides>(app);
    app.add_plugins(records::plugin)
        .init_resource::<Feedback>()
        .add_systems(
            Frame,
            conduct
                .in_set(Stage::Conduct)
                .after(Refereeing)
                .run_if(in_state(Mode::TIDES)),
        )
        .add_handler(handle_tides);
}

fn shape_of(view: &View) -> Shape {
    let window = view.window();
    if window.height > window.width {
        Shape::Tall
    } else {
        Shape::Wide
    }
}

fn free_setup(world: &World, seed: Seed) -> Setup {
    let records: &Records = world.resource();
    let options = Options {
        calling: records.calling,
        ..Options::free(seed, shape_of(world.resource()), records.pace())
    };
    Setup::new(Rules::newest(), options)
}

fn setup_of(world: &World, draw: Draw) -> Setup {
    match draw {
        Draw::Random => free_setup(world, Seed::random()),
        Draw::Daily => {
            let pace = world.resource::<Records>().pace();
            let options = Options::daily(Date::today(), shape_of(world.resource()), pace);
            Setup::new(Rules::newest(), options)
        }
    }
}

fn proposal(made: Move) -> Proposal<Tides> {
    Proposal {
        player: Side::Blue,
        made,
    }
}

impl GameMode for Tides {
    const MODE: Mode = Mode::TIDES;
    const MANNER: Manner = Manner::RealTime;
    const OLD_FILE_STEM: Option<&'static str> = Some("tides");

    fn speed(&self) -> f64 {
        self.options().pace.speed()
    }

    fn shelf_summary(&self) -> Summary {
        let points = format!("{} points", grouped(self.score()));
        Summary {
            title: self.summary().title(),
            progress: if self.is_over() {
                points
            } else {
                format!("{}, under way", self.period_name())
            },
            is_finished: self.is_over(),
        }
    }

    fn new_setup(world: &mut World) -> Setup {
        setup_of(world, Draw::Random)
    }

    /// It begins at once, unless its start card has a new calling to offer.
    fn setup_again(world: &mut World) -> Setup {
        if world.resource::<Records>().gains.callings.is_empty() {
            dispatch::send(world, PlaybackCommand::Play);
        }
        let table = world.resource::<Table<Self>>();
        match (table.rival(), table.map(), table.options().daily) {
            (Some(_), ..) => table.setup(),
            (None, Some(map), None) => free_setup(world, map.seed_from(Seed::random())),
            _ => setup_of(world, Draw::of(table.options())),
        }
    }

    fn move_at(&self, _: &World, cell: Point) -> Result<Proposal<Self>, Denial> {
        let site = self.site_meant_by(cell).filter(|_| self.is_time_to_build());
        Ok(proposal(Move::Strike(site.map_or(cell, |site| site.at))))
    }

    fn disc(&self, proposal: &Proposal<Self>) -> Option<Revolution> {
        match proposal.made {
            Move::Strike(centre) => Some(self.aim(centre)),
            Move::Take(_) | Move::Retire => None,
        }
    }

    fn takes_move_in_pause(&self, cell: Point) -> bool {
        self.site_meant_by(cell).is_some()
    }

    fn offers_choice(&self) -> bool {
        self.is_time_to_build()
    }

    fn save(referee: &Referee<Self>, recording: Recording) -> anyhow::Result<Scenario> {
        Ok(referee.save(recording))
    }

    fn of_scenario(scenario: &Scenario) -> Option<anyhow::Result<Playthrough<Self>>> {
        scenario.tides.as_ref()?;
        Some(Playthrough::of_scenario(scenario).map_err(anyhow::Error::from))
    }

    fn of_old_file(text: &str) -> anyhow::Result<Option<Playthrough<Self>>> {
        Playthrough::of_old_game(text)
    }

    fn allows(&self, world: &World, command: &Command) -> Result<(), Denial> {
        let now = world.resource::<Time<Real>>().elapsed_secs_f64();
        let is_ready = !world.resource::<Table<Self>>().has_just_stopped(now);
        let is_under_way = self.has_begun() && !self.is_over();
        Denial::unless(match command {
            Command::Run(RunCommand::Restart)
                if is_under_way && world.resource::<Playback>().is_playing() =>
            {
                return Err(Denial::because("Pause first, to leave this game."));
            }
            Command::Run(RunCommand::RestartWithNewSeed) => false,
            Command::Run(RunCommand::Restart) => is_ready,
            Command::Tides(command) => match command {
                TidesCommand::NewGame(_) | TidesCommand::ChooseMap(_) => is_ready,
                TidesCommand::Follow(_) => is_ready && !is_under_way,
                TidesCommand::TakeOffer(_) if self.is_time_to_build() => {
                    !world.resource::<Feedback>().has_just_taken_boon(now)
                }
                TidesCommand::TakeOffer(_) => {
                    is_ready && matches!(self.status(), Status::Choosing(_))
                }
                TidesCommand::Retire => is_ready && self.may_retire(),
                TidesCommand::SetPace(pace) => *pace == Pace::Slow || !is_under_way,
                TidesCommand::ExportHighlight | TidesCommand::CopyResult | TidesCommand::Race => {
                    is_ready && self.is_over()
                }
            },
            _ => is_ready || command.effect() != Effect::OfGame,
        })
    }

    /// A dawn that brings a star is a win.
    fn sound(world: &World, news: &Happening) -> Option<Cue> {
        let has_stars = world
            .get_resource::<Table<Self>>()
            .is_some_and(|table| table.map().is_some());
        match *news {
            Happening::Dawn { day }
                if has_stars && NIGHTS_FOR_STARS.contains(&(day as usize - 1)) =>
            {
                Some(Cue::Win)
            }
            _ => Self::cue(news),
        }
    }

    /// There is no time to read.
    fn tell_refusal(world: &mut World, why: Refusal) {
        if why == Refusal::NoCharge {
            world.write_message(PlayCue(Cue::Refused));
        }
    }

    fn on_open(world: &mut World) {
        world.insert_resource(Feedback::default());
        Records::reload(world);
    }
}

fn handle_tides(In(command): In<TidesCommand>, world: &mut World) {
    match command {
        TidesCommand::NewGame(draw) => {
            let setup = setup_of(world, draw);
            game::begin_with_way_back::<Tides>(world, setup);
        }
        TidesCommand::Follow(calling) => {
            world.resource_mut::<Records>().calling = calling;
            let map = world.resource::<Table<Tides>>().map();
            let seed = map.map_or_else(Seed::random, |map| map.seed_from(Seed::random()));
            game::begin::<Tides>(world, free_setup(world, seed));
        }
        TidesCommand::ChooseMap(map) => {
            let setup = free_setup(world, map.seed_from(Seed::random()));
            game::begin_with_way_back::<Tides>(world, setup);
        }
        TidesCommand::Race => {
            let record = world.resource::<Table<Tides>>().referee.record();
            if let Some(setup) = toasts::report(world, Setup::race(record)) {
                game::begin::<Tides>(world, setup);
            }
        }
        TidesCommand::Retire => game::make(world, proposal(Move::Retire)),
        TidesCommand::SetPace(pace) => set_pace(world, pace),
        TidesCommand::TakeOffer(place) => take_offer(world, place),
        TidesCommand::ExportHighlight => {
            let shown = tides::highlight(&world.resource::<Grid>().recording());
            dispatch::send(
                world,
                ClipCommand::ExportStretch(*shown.start()..*shown.end()),
            );
        }
        TidesCommand::CopyResult => {
            let text = world.resource::<Table<Tides>>().summary().share_text();
            dispatch::send(world, SelectionCommand::CopyText(text));
        }
    }
}

/// The day begins once there is nothing more to choose.
fn take_offer(world: &mut World, place: usize) {
    let tides: &Tides = world.resource::<Table<Tides>>();
    let made = match tides.status() {
        Status::Choosing(offer) => offer.get(place).copied().map(Move::Take),
        _ => tides.sites().get(place).map(|site| Move::Strike(site.at)),
    };
    let Some(made) = made else { return };
    game::make(world, proposal(made));
    if !world.resource::<Table<Tides>>().is_time_to_build() {
        dispatch::send(world, PlaybackCommand::Play);
    }
}

fn set_pace(world: &mut World, pace: Pace) {
    Records::set_pace(world, pace);
    let mut table = world.resource_mut::<Table<Tides>>();
    if !table.has_begun() {
        let mut setup = table.setup();
        setup.options.pace = pace;
        game::begin::<Tides>(world, setup);
    } else if pace == Pace::Slow && !table.is_over() {
        table.referee.slow_down();
        world.resource_mut::<Playback>().set_speed(pace.speed());
        world.resource_mut::<Keeper>().note_change(Mode::TIDES);
    }
}

/// Until it has begun, the game turns with the window.
fn fit_shape(world: &mut World) {
    let table = world.resource::<Table<Tides>>();
    let shape = shape_of(world.resource());
    if !table.has_begun() && table.options().shape != shape {
        let mut setup = table.setup();
        setup.options.shape = shape;
        game::begin::<Tides>(world, setup);
    }
}

fn hurry_idle_day(table: Res<Table<Tides>>, mut playback: ResMut<Playback>) {
    playback.haste = if table.is_idle() {
        HASTE_WHEN_IDLE
    } else {
        1.0
    };
}
