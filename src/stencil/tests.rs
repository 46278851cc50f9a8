use super::*;
use crate::sim::{Cells, Probability, Size};

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const CLEAR: [u8; 4] = [0; 4];
/// It is neither its own mirror image nor any turn of itself.
const FLAG: &str = "...../.BBB./.B.../.....";

fn png_of(rows: &str, colour: impl Fn(char) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(
        &mut bytes,
        rows.find('/').unwrap() as u32,
        rows.split('/').count() as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = rows.replace('/', "").chars().flat_map(colour).collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    bytes
}

fn traced(bitmap: Bitmap, tracing: Tracing) -> String {
    let size = Size {
        width: bitmap.width as u32,
        height: bitmap.height as u32,
    };
    let cells = Stencil::of_picture(bitmap).cut(size, tracing);
    let rows: Vec<String> = (0..size.height.into())
        .map(|y| cells.row_text(size.rect(), y))
        .collect();
    rows.join("/")
}

fn flag(ink: [u8; 4], background: [u8; 4]) -> Bitmap {
    read_picture(&png_of(
        FLAG,
        |letter| if letter == '.' { background } else { ink },
    ))
    .unwrap()
}

#[test]
fn what_stands_out_becomes_cells_whatever_the_background() {
    let yellow = [255, 220, 0, 255];
    let hidden_white = [255, 255, 255, 0];
    for (ink, background) in [
        (BLACK, WHITE),
        (WHITE, BLACK),
        (yellow, WHITE),
        (BLACK, CLEAR),
        (WHITE, CLEAR),
        (WHITE, hidden_white),
    ] {
        assert_eq!(
            traced(flag(ink, background), Tracing::default()),
            FLAG,
            "{ink:?} on {background:?}"
        );
        let inverse = Tracing {
            inverts: true,
            ..Tracing::default()
        };
        assert_eq!(
            traced(flag(ink, background), inverse),
            "BBBBB/B...B/B.BBB/BBBBB"
        );
    }
}

#[test]
fn a_logo_keeps_its_inner_marks_and_its_clear_parts_stay_clear() {
    let colour = |letter| match letter {
        '#' => BLACK,
        'o' => WHITE,
        _ => CLEAR,
    };
    let logo = || read_picture(&png_of(".###./.#o#./.###.", colour)).unwrap();
    assert_eq!(traced(logo(), Tracing::default()), ".BBB./.B.B./.BBB.");
    assert_eq!(
        traced(
            logo(),
            Tracing {
                inverts: true,
                ..Tracing::default()
            }
        ),
        "...../..B../....."
    );
}

#[test]
fn warm_colours_are_red_when_sides_are_taken() {
    let rows = "..../.BR./....";
    let colour = |letter| match letter {
        'B' => [0, 90, 200, 255],
        'R' => [240, 120, 0, 255],
        _ => WHITE,
    };
    let bitmap = read_picture(&png_of(rows, colour)).unwrap();
    assert_eq!(
        traced(
            bitmap,
            Tracing {
                takes_sides: true,
                ..Tracing::default()
            }
        ),
        rows
    );
}

#[test]
fn a_threshold_cuts_a_ramp_and_dithering_keeps_its_tones() {
    let ramp: Vec<u8> = (0..100 * 100)
        .flat_map(|at| [[255 - (at % 100 * 255 / 99) as u8; 3].as_slice(), &[255]].concat())
        .collect();
    let stencil = Stencil::of_picture(Bitmap::of_rgba([100, 100], &ramp).unwrap());
    let size = Size {
        width: 100,
        height: 100,
    };
    let high = Tracing {
        threshold: Probability::clamped(0.8),
        ..Tracing::default()
    };
    assert_eq!(stencil.cut(size, high).census().population(), 2000);
    let dots = stencil.cut(
        size,
        Tracing {
            dithers: true,
            ..Tracing::default()
        },
    );
    for (x, share) in [(10, 0.2), (40, 0.5), (70, 0.8)] {
        let count = dots
            .cropped(crate::sim::Rect::new(x, 0, 20, 100))
            .census()
            .population();
        assert!(
            (count as f64 / 2000.0 - share).abs() < 0.03,
            "{count} from column {x}"
        );
    }
}

#[test]
fn every_exif_orientation_is_turned_upright() {
    let stored = [
        FLAG,
        "...../.BBB./...B./.....",
        "...../...B./.BBB./.....",
        "...../.B.../.BBB./.....",
        "..../.BB./.B../.B../....",
        "..../.B../.B../.BB./....",
        "..../..B./..B./.BB./....",
        "..../.BB./..B./..B./....",
    ];
    for (orientation, rows) in (1..).zip(stored) {
        let bitmap = read_picture(&png_of(
            rows,
            |letter| if letter == '.' { WHITE } else { BLACK },
        ))
        .unwrap();
        assert_eq!(
            traced(bitmap.upright(orientation), Tracing::default()),
            FLAG,
            "{orientation}"
        );
    }
}

#[test]
fn a_photo_that_was_taken_upright_comes_out_upright() {
    let bitmap = read_picture(include_bytes!("../../tests/inputs/upright-phone.jpg")).unwrap();
    let cells = Stencil::of_picture(bitmap).cut(
        Size {
            width: 5,
            height: 4,
        },
        Tracing::default(),
    );
    let rows: Vec<String> = (0..4)
        .map(|y| cells.row_text(crate::sim::Rect::new(0, 0, 5, 4), y))
        .collect();
    assert_eq!(rows.join("/"), FLAG);
}

#[test]
fn what_is_too_large_cut_short_or_no_picture_is_refused_by_its_cause() {
    let refusal = |bytes: &[u8]| format!("{:#}", read_picture(bytes).unwrap_err());
    let mut header_alone = Vec::new();
    drop(png::Encoder::new(&mut header_alone, 20_000, 20_000).write_header());
    assert!(
        refusal(&header_alone).contains("20000x20000 pixels passes the limit of 120 megapixels")
    );
    let mut thread = Vec::new();
    drop(png::Encoder::new(&mut thread, 1, 16_777_219).write_header());
    assert!(refusal(&thread).contains("passes the limit of 65,535 a side"));
    let whole = png_of(FLAG, |_| BLACK);
    assert!(refusal(&whole[..whole.len() - 30]).contains("the PNG is damaged"));
    assert!(refusal(&[0xff, 0xd8, 0xff, 0xe0, 0]).contains("the JPEG is damaged"));
    assert!(refusal(b"GIF89a").contains("PNG or JPEG"));
}
