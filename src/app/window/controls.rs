//! Lets a script find the window's controls by name. With `UPRISING_CONTROLS=FILE`, that file lists each one's name,
//! left, top, width and height in pixels, between tabs.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};

use crate::{platform::files, words::tell};

#[derive(Resource)]
struct Listing {
    path: PathBuf,
    written: String,
}

pub fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("UPRISING_CONTROLS") {
        let list = list_controls
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(Listing {
            path: path.into(),
            written: String::new(),
        })
        .add_systems(PostUpdate, list);
    }
}

fn list_controls(
    overlay: Single<(&mut EguiContext, &EguiFullOutput)>,
    mut listing: ResMut<Listing>,
) {
    let (mut context, output) = overlay.into_inner();
    context.get_mut().enable_accesskit();
    let Some(output) = &output.0 else {
        return;
    };
    let Some(tree) = &output.platform_output.accesskit_update else {
        return;
    };
    let mut lines = Vec::new();
    for (_, node) in &tree.nodes {
        if let (Some(name), Some(bounds)) = (node.label().or(node.value()), node.bounds()) {
            let name = name.replace(char::is_control, " ");
            let [left, top, width, height] =
                [bounds.x0, bounds.y0, bounds.width(), bounds.height()]
                    .map(|points| (points * f64::from(output.pixels_per_point)).round());
            lines.push(format!("{name}\t{left}\t{top}\t{width}\t{height}\n"));
        }
    }
    lines.sort();
    let text = lines.concat();
    if text != listing.written {
        if let Err(error) =
            files::write_atomically(&listing.path, |out| Ok(out.write_all(text.as_bytes())?))
        {
            tell(format_args!("{error:#}"));
        }
        listing.written = text;
    }
}
