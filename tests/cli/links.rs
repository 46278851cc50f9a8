//! `uprising link`, and links in the place of files.

use std::fs;

use super::{attempt, output, summary, tests};

const SAVE: &str = "saves/format-1.toml";

/// If this fails, links that people have sent no longer open. Mend the code, never the links.
#[test]
fn links_of_format_1_open_to_the_boards_of_their_saves() {
    let pinned = fs::read_to_string(tests().join("saves/links-1.tsv")).unwrap();
    assert_eq!(pinned.lines().count(), 3);
    for row in pinned.lines() {
        let (save, link) = row.split_once('\t').unwrap();
        for generations in [0, 50] {
            let hash = |source: &str| {
                summary(tests(), &format!("{source} -g {generations}"))["hash"].clone()
            };
            assert_eq!(hash(link), hash(&format!("saves/{save}")), "{save}");
        }
    }
}

#[test]
fn a_link_leads_to_its_base_and_does_wherever_a_file_does() {
    let link = output(
        tests(),
        &format!("link {SAVE} --base https://example.org/uprising/"),
    );
    assert!(link.starts_with("https://example.org/uprising/#up=1."));
    assert_eq!(
        summary(tests(), &format!("{link} -g 0"))["hash"],
        summary(tests(), &format!("{SAVE} -g 0"))["hash"]
    );

    let game = output(tests(), "link saves/tides-1.toml");
    assert!(output(tests(), &format!("tides --json --verify {game}")).contains("7854"));

    let folder = tempfile::tempdir().unwrap();
    output(
        folder.path(),
        &format!("record {link} --resolution 64x64 --out last.png"),
    );
    assert!(folder.path().join("last.png").exists());
}

#[test]
fn a_cut_link_is_refused_without_being_printed() {
    let link = output(tests(), &format!("link {SAVE}"));
    let (code, out, messages) = attempt(tests(), &format!("run {} -g 0", &link[..link.len() - 10]));
    assert_eq!((code, out.as_str()), (Some(1), ""));
    assert!(
        messages.contains("cut short or altered") && !messages.contains("up=1."),
        "{messages}"
    );
}
