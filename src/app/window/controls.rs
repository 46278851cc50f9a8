//! Lets a script find the window's controls by name. With `UPRISING_CONTROLS=FILE`, that file lists each one's name,
//! left, top, width and height in pixels, between tabs. A page whose address has `?controls` keeps the list in
//! `window.controls`.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};

type Publisher = Box<dyn Fn(&str) + Send + Sync>;

#[cfg(browser)]
fn publisher() -> Option<Publisher> {
    use crate::platform::page;

    page::wants_controls().then(|| Box::new(page::list_controls) as Publisher)
}

#[cfg(not(browser))]
fn publisher() -> Option<Publisher> {
    use crate::{platform::files, words::tell};

    let path = std::path::PathBuf::from(std::env::var_os("UPRISING_CONTROLS")?);
    Some(Box::new(move |text| {
        if let Err(error) =
            files::write_atomically(&path, |out| Ok(out.write_all(text.as_bytes())?))
        {
            tell(format_args!("{error:#}"));
        }
    }))
}

#[derive(Resource)]
struct Listing {
    publish: Publisher,
    written: String,
}

pub fn plugin(app: &mut App) {
    if let Some(publish) = publisher() {
        let list = list_controls
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(Listing {
            publish,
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
        (listing.publish)(&text);
        listing.written = text;
    }
}
