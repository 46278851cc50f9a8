//! What a frame shows besides its cells. The window and every export describe their frames in this one way.

use super::{
    Camera, Caption, Confetti, Country, Landmark, Layer, Lie, Look, Place, Presence, Scoreboard,
    Spot, Viewport,
    atmosphere::{Lamp, Sky},
    effects::{self, Force},
    filled_in,
    hud::{self, Label},
    lens::Lens,
    logo,
    marks::{Disc, RIPPLE_SECONDS},
};
use crate::{
    history::{Block, Direction, Role, Sample, Sides, Track, Twin, Words, Zone},
    sim::{Edges, Rect, Revolution, World},
    stencil::Logo,
};

/// A lamp costs a little at every node of the mesh.
const MAX_LAMPS: usize = 12;
/// For how long a strike leaves its mark.
pub const STRIKE_SECONDS: f64 = 4.0;
/// Of strikes and of circling lights, only so many are shown at once.
const MAX_EFFECTS: usize = 4;

/// Something that is drawn over the cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Zone(Zone),
    /// A zone on painted country.
    Paddock(Zone),
    Place(Place),
    Landmark(Landmark),
    Ring {
        revolution: Revolution,
        opacity: f32,
    },
    /// A light that runs round a ring, so many turns from its right.
    Comet {
        revolution: Revolution,
        turn: f64,
    },
    /// The mark that a strike leaves, `age` seconds after it.
    Strike {
        revolution: Revolution,
        age: f64,
    },
    /// Its shock wave and sparks.
    Burst {
        revolution: Revolution,
        age: f64,
        force: Force,
    },
    /// A disc that will be struck when `progress` reaches 1.
    Warning {
        revolution: Revolution,
        progress: f64,
    },
    /// The ring that follows the pointer.
    Aim(Revolution),
    /// The wave that spreads from a click, `age` seconds after it.
    Ripple {
        at: Spot,
        age: f64,
    },
    Pointer(Spot),
    Counts {
        sample: Sample,
        sides: Sides,
    },
    Score(Scoreboard),
    Confetti(Confetti),
    Logo(Logo),
    Chart(Vec<Sample>),
    Label(Label),
    Caption(Caption),
    Headline(String),
}

impl Mark {
    fn revolution_mut(&mut self) -> Option<&mut Revolution> {
        match self {
            Self::Ring { revolution, .. }
            | Self::Comet { revolution, .. }
            | Self::Strike { revolution, .. }
            | Self::Burst { revolution, .. }
            | Self::Warning { revolution, .. }
            | Self::Aim(revolution) => Some(revolution),
            _ => None,
        }
    }

    /// The pixels of one that has a place of its own in the frame.
    fn fixed_area(&self, viewport: Viewport) -> Option<Rect> {
        Some(match self {
            Self::Counts { sample, sides } => hud::counts_place(viewport, sample, sides).area(),
            Self::Chart(_) => hud::chart_place(viewport).area(),
            Self::Headline(text) => hud::headline_place(viewport, text).area(),
            Self::Score(_) => Scoreboard::area(viewport),
            Self::Logo(picture) => logo::area(picture, viewport),
            _ => return None,
        })
    }

    pub fn layer(&self) -> Layer {
        match self {
            Self::Zone(_)
            | Self::Paddock(_)
            | Self::Place(_)
            | Self::Landmark(_)
            | Self::Ring { .. }
            | Self::Comet { .. }
            | Self::Strike { .. }
            | Self::Burst { .. }
            | Self::Warning { .. } => Layer::Rings,
            Self::Aim(_) | Self::Ripple { .. } | Self::Pointer(_) => Layer::Pointer,
            Self::Counts { .. } | Self::Label(_) => Layer::Counts,
            Self::Score(_) | Self::Confetti(_) => Layer::Score,
            Self::Chart(_) => Layer::Chart,
            Self::Caption(_) | Self::Headline(_) | Self::Logo(_) => Layer::Captions,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub lens: Lens,
    pub sky: Sky,
    /// The flat theme shows none.
    pub country: Option<Country>,
    /// From the bottom up.
    marks: Vec<Mark>,
}

/// Adds marks of its own to the scenes of a run, as a game does.
pub trait Marker: Send + Sync {
    /// `generation` may have a fraction, and `speed` is in generations a second.
    fn mark(&self, scene: &mut Scene, generation: f64, speed: f64);

    /// Adds what only a clip needs, since the window has its panels.
    fn mark_clip(&self, _scene: &mut Scene, _generation: u64) {}
}

fn torus_of(world: &World) -> Option<Rect> {
    let settings = world.settings();
    settings.area().filter(|_| settings.edges == Edges::Wrap)
}

impl Scene {
    /// The cells alone.
    pub fn new(world: &World, camera: Camera, viewport: Viewport, look: Look) -> Self {
        Self {
            lens: Lens {
                camera,
                viewport,
                look,
                torus: torus_of(world),
                stage: None,
            },
            sky: Sky::default(),
            country: None,
            marks: Vec::new(),
        }
    }

    /// On a torus a disc comes round the edges. Each part is then a mark of its own, so that no patch spans the board.
    pub(super) fn unwrapped_marks(&self) -> Vec<Mark> {
        let Some(area) = self.lens.torus else {
            return self.marks.clone();
        };
        let mut parts = Vec::new();
        for mark in &self.marks {
            for lap in Rect::new(-1, -1, 3, 3).points() {
                let mut part = mark.clone();
                let Some(revolution) = part.revolution_mut() else {
                    parts.push(part);
                    break;
                };
                revolution.x = revolution.x.rem_euclid(area.width) + lap.x * area.width;
                revolution.y = revolution.y.rem_euclid(area.height) + lap.y * area.height;
                if Disc::of(revolution, self.lens).is_some() {
                    parts.push(part);
                }
            }
        }
        parts
    }

    /// The pools of light under its rings and strikes.
    pub(super) fn lamps(&self) -> Vec<Lamp> {
        let mut lamps = Vec::new();
        for mark in self.unwrapped_marks().iter().rev() {
            let (revolution, strength) = match mark {
                Mark::Ring {
                    revolution,
                    opacity,
                } => (revolution, 0.6 * opacity),
                Mark::Aim(revolution) => (revolution, 0.45),
                Mark::Strike { revolution, age } => {
                    (revolution, (1.0 - (age / STRIKE_SECONDS).powi(2)) as f32)
                }
                _ => continue,
            };
            let Some(disc) = Disc::of(revolution, self.lens) else {
                continue;
            };
            lamps.push(Lamp {
                centre: disc.centre,
                radius: disc.radius,
                colour: disc.colour,
                strength,
            });
            if lamps.len() >= MAX_LAMPS {
                break;
            }
        }
        lamps
    }

    /// Puts a mark on top of the others of its layer.
    pub fn add(&mut self, mark: Mark) {
        let place = self
            .marks
            .partition_point(|other| other.layer() <= mark.layer());
        self.marks.insert(place, mark);
    }

    /// Its zones are then fenced.
    pub fn set_in(&mut self, country: Country) {
        self.country = Some(country);
        for mark in &mut self.marks {
            if let Mark::Zone(zone) = mark {
                *mark = Mark::Paddock(zone.clone());
            }
        }
    }

    /// Says that the picture will be given a quarter turn.
    pub fn expect_turn(&mut self) {
        if let Some(country) = &mut self.country {
            country.lie = Lie::Turned;
        }
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Mark) -> bool) {
        self.marks.retain(keeps);
    }

    /// Lets nothing that is read cover anything else, nor what is `taken` already. Titles and captions move out of the
    /// way. Of two cards in one place, that of the higher layer stays.
    pub fn make_room(&mut self, mut taken: Vec<Rect>) {
        let lens = self.lens;
        let is_free = |area: Rect, taken: &[Rect]| {
            taken.iter().all(|other| other.intersection(area).is_none())
        };
        for index in (0..self.marks.len()).rev() {
            match self.marks[index].fixed_area(lens.viewport) {
                Some(area) if is_free(area, &taken) => taken.push(area),
                Some(_) => drop(self.marks.remove(index)),
                None => {}
            }
        }
        for mark in &mut self.marks {
            if let Mark::Caption(caption) = mark {
                caption.keep_clear_of(&taken, lens);
                taken.push(caption.area(lens));
            }
        }
    }

    /// The pixels of its title and its caption.
    pub fn word_areas(&self) -> Vec<(Role, Rect)> {
        let area = |mark: &Mark| match mark {
            Mark::Caption(caption) => Some((caption.role, caption.area(self.lens))),
            _ => None,
        };
        self.marks.iter().filter_map(area).collect()
    }

    /// The same, as it is in a world that follows this one.
    pub(super) fn for_twin(&self, twin: &Twin) -> Self {
        let mut scene = self.clone();
        scene.lens.torus = torus_of(twin.world());
        let discs = scene.marks.iter_mut().filter_map(Mark::revolution_mut);
        // One with no strength only marks a centre.
        for revolution in discs.filter(|revolution| revolution.strength > 0) {
            *revolution = twin.variant.revolution(*revolution);
        }
        scene
    }

    /// The zones, and the title and caption of `generation`, each as present as `presence` says for its block.
    pub fn add_direction(
        &mut self,
        direction: &Direction,
        world: &World,
        generation: u64,
        presence: impl Fn(&Block<&Words>) -> Presence,
    ) {
        for zone in &direction.zones {
            self.add(Mark::Zone(zone.clone()));
        }
        for role in Role::ALL {
            if let Some(block) = direction.words(role).block_at(generation) {
                self.add(Mark::Caption(Caption::new(
                    role,
                    filled_in(block.part, &direction.sides, world),
                    presence(&block),
                )));
            }
        }
    }

    /// A ring for every revolution and waiting strike. Beside a `picked` one, the others step back.
    pub fn add_revolutions(&mut self, world: &World, picked: Option<usize>) {
        for (index, placed) in world.revolutions().iter().enumerate() {
            let revolution = placed.revolution;
            let opacity = match picked {
                _ if !placed.acts_after(world.generation()) => 0.25,
                Some(picked) if picked != index => 0.6,
                _ => 1.0,
            };
            self.add(Mark::Ring {
                revolution,
                opacity,
            });
            // With several to choose from, show the centre that picks each.
            if picked.is_some() && world.revolutions().len() > 1 {
                let revolution = Revolution {
                    strength: 0,
                    ..revolution
                };
                self.add(Mark::Ring {
                    revolution,
                    opacity,
                });
            }
        }
        for placed in world.strikes() {
            self.add(Mark::Ring {
                revolution: placed.revolution,
                opacity: 1.0,
            });
        }
    }

    /// The lights round the revolutions that are at work, at a generation that may have a fraction.
    pub fn add_comets(&mut self, world: &World, generation: f64) {
        if !self.lens.look.has_moving_effects() {
            return;
        }
        let at_work = world
            .revolutions()
            .iter()
            .filter(|placed| placed.acts_after(world.generation()));
        for placed in at_work.take(MAX_EFFECTS) {
            for turn in effects::comet_turns(generation) {
                self.add(Mark::Comet {
                    revolution: placed.revolution,
                    turn,
                });
            }
        }
    }

    /// The latest strikes come first, each with its age in seconds.
    pub fn add_strikes(&mut self, strikes: impl IntoIterator<Item = (Revolution, f64)>) {
        let mut strikes = strikes
            .into_iter()
            .filter(|(_, age)| (0.0..STRIKE_SECONDS).contains(age))
            .peekable();
        for _ in 0..MAX_EFFECTS {
            let Some((revolution, age)) = strikes.next() else {
                return;
            };
            self.add(Mark::Strike { revolution, age });
            let is_hurried = strikes.peek().is_some_and(|&(_, earlier_age)| {
                earlier_age > age && earlier_age - age < effects::WAVE_SECONDS
            });
            if age < effects::WAVE_SECONDS && self.lens.look.has_moving_effects() {
                let force = if is_hurried {
                    Force::Slight
                } else {
                    Force::Full
                };
                self.add(Mark::Burst {
                    revolution,
                    age,
                    force,
                });
            }
        }
    }

    pub fn add_ripple(&mut self, at: Spot, age: f64) {
        if (0.0..RIPPLE_SECONDS).contains(&age) && !self.lens.look.reduced_motion {
            self.add(Mark::Ripple { at, age });
        }
    }
}
