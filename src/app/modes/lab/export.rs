//! A sweep's files: its runs, its plot, and the page to hand out.

use std::sync::Arc;

use bevy::prelude::*;

use super::study::StudyRun;
use crate::{
    app::{
        command::StudyFile,
        files,
        runs::{BoardCopy, ModeRun},
        sharing::Sharing,
    },
    export,
    lab::{Handout, WayBack, plot::Plot},
    words::file_stem,
};

fn way_back(run: &StudyRun, sharing: &Sharing) -> WayBack {
    match (
        run.to_document().and_then(|document| document.code().ok()),
        &sharing.site,
    ) {
        (Some(code), Some(site)) => WayBack::Address(site.link_to(&code)),
        (Some(code), None) => WayBack::Code(code.to_string()),
        (None, _) => WayBack::None,
    }
}

fn write_handout(world: &mut World, run: StudyRun) {
    let question = run.experiment.question_for(run.finding);
    let way_back = way_back(&run, world.resource());
    files::write_new(world, &file_stem(&question), "html", move |path| {
        let handout = Handout {
            question: &question,
            sweep: &run.sweep,
            points: &run.points(),
            finding: run.finding,
            way_back,
        };
        export::write_text(path, &handout.to_html()?)
    });
}

pub fn write(world: &mut World, file: StudyFile) {
    let run = StudyRun::capture(world, BoardCopy::AtHand);
    let stem = format!("sweep-{}", run.sweep.seed);
    let extension = match file {
        StudyFile::Csv => return files::write_run(world, &stem, Arc::new(run)),
        StudyFile::Handout => return write_handout(world, run),
        StudyFile::Png => "png",
        StudyFile::Svg => "svg",
    };
    files::write_new(world, &stem, extension, move |path| {
        let plot = Plot::Sweep {
            sweep: &run.sweep,
            points: &run.points(),
            finding: run.finding,
        };
        plot.write(path)
    });
}
