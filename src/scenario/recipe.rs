//! The world flags, and how they combine with a file: a flag beats the file, and the file beats the preset.

use std::{str::FromStr, sync::Arc};

use anyhow::{Context, ensure};

use super::{
    Figure, Scenario, Source,
    cells::{Named, origin_for},
    ground::{self, PatrolTable},
    read::Parsed,
    warnings,
};
use crate::{
    formats::{Family, PatternFile},
    history::{Direction, Event, Recording, Script, Sides},
    sim::{
        Action, BadValue, Cells, Change, Fill, Opening, Point, Preset, Probability, Rect,
        Revolution, Seed, Settings, Start, World,
    },
};

/// A revolution, or `none`.
#[derive(Clone, Copy, Debug)]
pub struct RevolutionFlag(pub Option<Revolution>);

impl FromStr for RevolutionFlag {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        if text.trim().eq_ignore_ascii_case("none") {
            Ok(Self(None))
        } else {
            text.parse().map(Some).map(Self)
        }
    }
}

/// What is asked of a world. Whatever is left out comes from the file or the preset.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "World")]
pub struct Recipe {
    /// The settings to start from [default: article, or conway with a pattern]
    #[arg(long, value_name = "article|conway|immigration")]
    pub preset: Option<Preset>,
    #[command(flatten)]
    pub change: Change,
    /// A revolution, in place of the preset's; repeat it for several, or give `none`
    #[arg(
        long = "revolution",
        value_name = "X,Y,STRENGTH[,every=N|once][,blue=P]",
        allow_hyphen_values = true
    )]
    pub revolutions: Vec<RevolutionFlag>,
    /// Start from a soup with this share of live cells
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    pub density: Option<Probability>,
    /// Start from a built-in pattern or an apgcode
    #[arg(long, value_name = "NAME")]
    pub pattern: Option<Named>,
    /// Where the top left of the pattern goes [default: centred]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub at: Option<Point>,
    /// What all chance follows from, 0 to 2^63-1 [default: drawn and reported]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Names and colours for blue and red, such as "Cats=#ffb000,Dogs=#00c8ff"
    #[arg(long, value_name = "NAME[=#RRGGBB],NAME[=#RRGGBB]")]
    pub sides: Option<Sides>,
    #[arg(skip)]
    pub figure: Option<Figure>,
}

/// Golly centres a pattern by the size in its header, where that makes sense.
fn centred(pattern: &PatternFile, settings: &Settings) -> Point {
    let Some(bounds) = pattern.cells.bounds() else {
        return Point::default();
    };
    let fits = |frame: &Rect| {
        settings
            .region()
            .is_none_or(|world| frame.width <= world.width && frame.height <= world.height)
    };
    let frame = pattern
        .frame
        .filter(|frame| frame.encloses(bounds) && fits(frame))
        .unwrap_or(bounds);
    settings.centre() - frame.centre()
}

fn placed(pattern: &PatternFile, position: Option<Point>, settings: &Settings) -> Point {
    match position {
        Some(position) => origin_for(&pattern.cells, position),
        None => centred(pattern, settings),
    }
}

impl Recipe {
    fn revolutions(&self) -> Option<Vec<Revolution>> {
        if self.revolutions.is_empty() {
            return None;
        }
        Some(self.revolutions.iter().filter_map(|flag| flag.0).collect())
    }

    /// The run that these flags and a file ask for.
    pub fn compose(&self, source: &Source) -> anyhow::Result<Scenario> {
        let mut scenario = match source {
            Source::Scenario { parsed, .. } if parsed.file.now.is_some() => {
                self.act_on_save(Self::default().over_scenario(parsed)?)?
            }
            Source::Scenario { parsed, .. } => self.with_figure(self.over_scenario(parsed)?)?,
            Source::Pattern(file) => self.with_figure(self.over_pattern(Some(
                self.pattern.as_ref().map_or(&**file, |named| &named.0),
            )))?,
            Source::Nothing => {
                self.with_figure(self.over_pattern(self.pattern.as_ref().map(|named| &named.0)))?
            }
        };
        if let Some(sides) = &self.sides {
            scenario.recording.direction.sides = sides.clone();
        }
        let opening = scenario.recording.script.opening();
        opening.settings.checked()?;
        ground::check_names(&scenario.recording.script)?;
        ensure!(
            self.at.is_none() || !self.figure.as_ref().is_some_and(Figure::has_cells),
            "--at places a pattern. Words and pictures go in the middle"
        );
        ensure!(
            self.at.is_none()
                || self.pattern.is_some()
                || matches!(opening.start, Start::Cells { .. }),
            "--at needs a pattern to place"
        );
        let is_certain = opening.settings.needs_no_draws()
            && opening.ground.lays.is_empty()
            && opening.revolutions.is_empty()
            && !matches!(opening.start, Start::Soup(_))
            && scenario.recording.script.events().len() == 0;
        let drawn_seed =
            (!is_certain && self.seed.or(source.seed()).is_none()).then_some(opening.seed);
        let mut warnings = warnings::about(self, source, &scenario.recording);
        warnings.extend(scenario.recording.direction.sides.warning());
        Ok(Scenario {
            warnings,
            drawn_seed,
            ..scenario
        })
    }

    fn with_figure(&self, mut scenario: Scenario) -> anyhow::Result<Scenario> {
        if let Some(figure) = &self.figure {
            let recording = &mut scenario.recording;
            let mut opening = recording.script.opening().clone();
            figure.add_to(&mut opening)?;
            recording.script = Script::new(opening, recording.script.events().cloned());
            recording.direction.is_upright = true;
        }
        Ok(scenario)
    }

    fn over_pattern(&self, pattern: Option<&PatternFile>) -> Scenario {
        // With no preset named, a pattern behaves as it does in Golly.
        let as_in_golly = if self.preset.is_none() { pattern } else { None };
        let preset = match as_in_golly {
            Some(file) if file.family == Family::Immigration => Preset::Immigration,
            Some(_) => Preset::Conway,
            None => self.preset.unwrap_or(Preset::Article),
        };
        let base = preset.opening(self.seed.unwrap_or_else(Seed::random));
        let own_settings = base.settings.changed(&Change {
            rule: as_in_golly.and_then(|file| file.rule),
            ..Change::default()
        });
        let settings = own_settings.changed(&self.change);
        let start = match pattern {
            Some(file) => {
                let keeps_place = as_in_golly.is_some()
                    && self.at.is_none()
                    && settings.region() == own_settings.region();
                let at = match file.position {
                    Some(position) if keeps_place => position + settings.centre(),
                    _ => placed(file, self.at, &settings),
                };
                Start::Cells {
                    pattern: file.cells.clone(),
                    at,
                }
            }
            None => match self.density {
                Some(density) => Start::Soup(preset.soup(density)),
                None => base.start,
            },
        };
        let generation = as_in_golly.map_or(0, |file| file.generation);
        let opening = Opening {
            settings,
            revolutions: self.revolutions().unwrap_or(base.revolutions),
            seed: base.seed,
            generation,
            start,
            ground: base.ground,
            patrols: base.patrols,
        };
        let notes = pattern.map(|file| file.notes.clone()).unwrap_or_default();
        let comments = notes.comments.trim();
        Scenario {
            title: notes.name,
            author: notes.author,
            description: (!comments.is_empty()).then(|| comments.to_owned()),
            ..Recording::from(Script::new(opening, [])).into()
        }
    }

    fn over_scenario(&self, parsed: &Parsed) -> anyhow::Result<Scenario> {
        let Parsed { file, timeline } = parsed;
        ensure!(
            file.pattern.is_none() || file.cells.is_none(),
            "give either `pattern` or `cells`, not both"
        );
        let named = self
            .pattern
            .as_ref()
            .or(file.pattern.as_ref())
            .map(|named| named.0.clone());
        let default_preset = if named.is_some() {
            Preset::Conway
        } else {
            Preset::Article
        };
        let pattern = named.or_else(|| {
            Some(PatternFile {
                cells: file.cells.clone()?.cells,
                ..PatternFile::default()
            })
        });
        let preset = self.preset.or(file.preset).unwrap_or(default_preset);
        let mut opening = preset.opening(self.seed.or(file.seed).unwrap_or_else(Seed::random));
        opening.settings = opening
            .settings
            .changed(&file.change())
            .changed(&self.change);
        opening.revolutions = self
            .revolutions()
            .or(file.revolutions.clone())
            .unwrap_or(opening.revolutions);
        // The flags' revolutions take the place of the file's, and so of their routes.
        if self.revolutions.is_empty() {
            opening.patrols = file
                .patrols
                .iter()
                .map(PatrolTable::patrol)
                .collect::<Result<_, _>>()?;
        }
        opening.ground = ground::groundwork(&file.grounds, &file.lay)?;
        opening.generation = file.start.unwrap_or_default().0;
        if let Some(pattern) = pattern {
            opening.start = Start::Cells {
                at: placed(&pattern, self.at.or(file.position), &opening.settings),
                pattern: pattern.cells,
            };
        } else if let Some(density) = self.density.or(file.density) {
            opening.start = Start::Soup(preset.soup(density));
        }
        if let (Start::Soup(soup), Some(share)) = (&mut opening.start, file.blue_share) {
            soup.blue_share = share;
        }

        if let Some(speed) = file.speed {
            ensure!(
                speed.is_finite() && speed > 0.0,
                "`speed` is {speed}: expected a number above 0"
            );
        }
        file.clip.check(opening.generation).context("[clip]")?;
        let direction = Direction {
            clip: file.clip.clone(),
            speed: file.speed,
            view: file.view,
            is_upright: file.upright.unwrap_or(false),
            sides: file.sides.clone().unwrap_or_default(),
            zones: file.zones.clone(),
            ..timeline.direction.clone()
        };
        let mut recording = Recording {
            direction,
            ..Script::new(opening, timeline.events()).into()
        };
        recording.end = recording
            .end
            .max(timeline.end)
            .max(file.end.unwrap_or_default().0);
        if let Some(now) = &file.now {
            ensure!(
                now.generation.0 >= recording.script.opening().generation,
                "[now]: its generation lies before the start"
            );
            recording.now = Some(Arc::new(now.snapshot().context("[now]")?));
            recording.end = recording.end.max(now.generation.0);
            recording.series = now.series();
        }
        ensure!(
            file.level.is_none() || file.seed.is_some(),
            "a level needs a `seed`, so that it plays alike every time"
        );
        ensure!(
            file.level.is_none() || file.tides.is_none(),
            "give either [level] or [tides], not both"
        );
        if file.level.is_some() {
            recording.script = ground::with_first_ground_in_opening(&recording.script);
        }
        let level = match &file.level {
            Some(rules) => Some(rules.level_for(&mut recording).context("[level]")?),
            None => None,
        };
        Ok(Scenario {
            title: file.title.clone(),
            description: file.description.clone(),
            level: level.map(Arc::new),
            tides: file.tides.clone().map(Arc::new),
            ..recording.into()
        })
    }

    /// The flags as actions, on a board with these settings.
    fn actions(&self, settings: &Settings) -> anyhow::Result<Vec<Action>> {
        let wanted = self
            .preset
            .map_or(*settings, Preset::settings)
            .changed(&self.change);
        let of_preset = self
            .preset
            .map(|preset| preset.opening(Seed::default()).revolutions);
        let mut actions = Vec::new();
        if wanted != *settings {
            actions.push(Action::Set(settings.change_to(&wanted)));
        }
        if let Some(seed) = self.seed {
            actions.push(Action::Reseed(seed));
        }
        if let Some(revolutions) = self.revolutions().or(of_preset) {
            actions.push(Action::Revolutions(revolutions));
        }
        if let Some(Named(file)) = &self.pattern {
            actions.push(Action::Clear);
            actions.push(Action::Stamp {
                pattern: file.cells.clone(),
                at: placed(file, self.at, &wanted),
            });
        } else if let Some(density) = self.density {
            let soup = self.preset.unwrap_or(Preset::Article).soup(density);
            actions.push(Action::Clear);
            actions.push(Action::Fill {
                area: wanted.soup_area(),
                fill: Fill::Soup(soup, self.seed.unwrap_or_default()),
            });
        }
        if let Some(figure) = &self.figure {
            actions.extend(figure.actions(&wanted)?);
        }
        Ok(actions)
    }

    /// Flags given with a save are actions at its current generation.
    fn act_on_save(&self, mut save: Scenario) -> anyhow::Result<Scenario> {
        let recording = &mut save.recording;
        let Some(now) = recording.now.clone() else {
            return Ok(save);
        };
        let actions = self.actions(&now.settings)?;
        let generation = now.generation;
        if actions.is_empty() {
            return Ok(save);
        }
        let mut world = World::restore(&now);
        let changed = now.settings.changed(&self.change);
        if let Some(area) = changed.region()
            && let Some(pattern) = now.cells.bounds()
        {
            let is_replaced = self.pattern.is_some() || self.density.is_some();
            ensure!(
                is_replaced || area.encloses(pattern),
                crate::sim::Error::DoesNotFit {
                    pattern,
                    world: changed.size
                }
            );
        }
        let mut events: Vec<_> = recording.script.events().cloned().collect();
        for action in actions {
            world.apply(&action)?;
            events.push(Event { generation, action });
        }
        events.sort_by_key(|event| event.generation);
        recording.script = Script::new(recording.script.opening().clone(), events);
        recording.series = recording
            .series
            .between(0, generation)
            .iter()
            .copied()
            .collect();
        recording.now = Some(Arc::new(world.snapshot()));
        recording.direction.is_upright |= self.figure.is_some();
        save.tides = None;
        Ok(save)
    }
}
