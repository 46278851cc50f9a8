use bevy_egui::egui::os::OperatingSystem;

use super::driver::Driver;
use crate::app::command::{Command, HistoryCommand};

#[test]
fn every_listed_command_is_explained_and_no_shortcut_does_two_things() {
    let mut taken = Vec::new();
    for help in Command::with_shortcuts().iter().map(Command::help) {
        assert!(!help.label.is_empty() && !help.tooltip.is_empty() && !help.shortcuts.is_empty());
        for shortcut in help.shortcuts {
            let text = shortcut.text(OperatingSystem::Nix);
            assert!(!taken.contains(&text), "{text}");
            taken.push(text);
        }
    }
}

#[test]
fn shortcuts_are_spelled_as_each_system_has_them() {
    let undo = HistoryCommand::Undo.help().shortcuts[0];
    assert_eq!(undo.text(OperatingSystem::Mac), "Cmd+Z");
    assert_eq!(undo.text(OperatingSystem::Windows), "Ctrl+Z");
}

/// Each handler matches its whole group with no wildcard, which the compiler holds it to.
#[test]
fn every_group_of_commands_has_its_handler() {
    let driver = Driver::with("", None);
    assert_eq!(Command::groups_without_handler(driver.app.world()), [""; 0]);
    assert!(!Command::groups_without_handler(&bevy::prelude::World::new()).is_empty());
}
