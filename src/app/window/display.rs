//! Bevy panics without a display or a graphics adapter, so both are looked for first.

/// Why no window can open, and what to do about it.
pub fn obstacle() -> Option<String> {
    #[cfg(all(unix, not(target_os = "macos")))]
    if let Some(obstacle) = unix::obstacle() {
        return Some(obstacle);
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.enumerate_adapters(wgpu::Backends::all())).is_empty().then(|| {
        "No graphics adapter was found. Install your graphics card's driver; on Debian or Ubuntu: \
         sudo apt install libvulkan1 mesa-vulkan-drivers"
            .to_owned()
    })
}

#[cfg(all(unix, not(target_os = "macos")))]
mod unix {
    use std::{env, os::unix::net::UnixStream, path::PathBuf};

    const ADVICE: &str = "Run it from a desktop session; on Debian or Ubuntu the window needs: \
                          sudo apt install libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libvulkan1 mesa-vulkan-drivers";

    pub fn obstacle() -> Option<String> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let problem = match (variable("WAYLAND_DISPLAY"), variable("DISPLAY")) {
            _ if variable("WAYLAND_SOCKET").is_some() => None,
            (Some(socket), _) => {
                let path =
                    PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(socket);
                UnixStream::connect(path)
                    .is_err()
                    .then_some("The Wayland display does not answer.")
            }
            (None, Some(_)) if x11rb::connect(None).is_err() => {
                Some("The X display does not answer.")
            }
            (None, Some(_)) => {
                let has_libraries = xkbcommon_dl::x11::xkbcommon_x11_option().is_some()
                    && x11_dl::xcursor::Xcursor::open().is_ok()
                    && x11_dl::xinput2::XInput2::open().is_ok();
                (!has_libraries).then_some("A library for X windows is missing.")
            }
            (None, None) => Some("There is no display."),
        };
        problem.map(|problem| format!("{problem} {ADVICE}"))
    }
}
