//! What the page does for the program. Each function is in `assets/web/host.js`, or in a module that it names.

use std::io;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub type Thrown;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> Option<String>;

    #[wasm_bindgen(js_name = reportFault)]
    pub fn report_fault(message: &str);
    #[wasm_bindgen(js_name = reportFirstFrame)]
    pub fn report_first_frame();
    #[wasm_bindgen(js_name = isEmbedded)]
    pub fn is_embedded() -> bool;
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = showKeyboard)]
    pub fn show_keyboard(is_typing: bool);
    /// In shares of the canvas.
    #[wasm_bindgen(js_name = placeTyping)]
    pub fn place_typing(across: f32, down: f32);
    #[wasm_bindgen(js_name = wantsControls)]
    pub fn wants_controls() -> bool;
    #[wasm_bindgen(js_name = listControls)]
    pub fn list_controls(listing: &str);

    #[wasm_bindgen(js_name = canvasWidth)]
    pub fn canvas_width() -> u32;
    #[wasm_bindgen(js_name = canvasHeight)]
    pub fn canvas_height() -> u32;
    #[wasm_bindgen(js_name = hasFullScreen)]
    pub fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;
    /// The address's fragment, once after each time that the visitor has changed it.
    #[wasm_bindgen(js_name = takeFragment)]
    pub fn take_fragment() -> Option<String>;
    #[wasm_bindgen(js_name = hasFragment)]
    pub fn has_fragment() -> bool;
    #[wasm_bindgen(js_name = wantsStory)]
    pub fn wants_story() -> bool;
    /// Puts `story` into the address, or takes it out.
    #[wasm_bindgen(js_name = nameStory)]
    pub fn name_story(is_open: bool);
    #[wasm_bindgen(js_name = clearFragment)]
    pub fn clear_fragment();
    /// What this tab had open, if it has been loaded again at the same address.
    #[wasm_bindgen(js_name = takeBookmark)]
    pub fn take_bookmark() -> Option<String>;
    #[wasm_bindgen(js_name = keepBookmark)]
    pub fn keep_bookmark(text: &str);
    #[wasm_bindgen(js_name = warnBeforeLeaving)]
    pub fn warn_before_leaving(would_lose_work: bool);
    #[wasm_bindgen(js_name = openTab)]
    pub fn open_tab(address: &str);

    #[wasm_bindgen(js_name = hasShareSheet)]
    pub fn has_share_sheet() -> bool;
    #[wasm_bindgen(js_name = sendLink)]
    pub fn send_link(title: &str, address: &str);
    #[wasm_bindgen(catch, js_name = sendFile)]
    pub fn send_file(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = askForPaste)]
    pub fn ask_for_paste();
    #[wasm_bindgen(js_name = takePastedText)]
    pub fn take_pasted_text() -> Option<String>;

    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    /// Of a file that has been handed over since the last call.
    #[wasm_bindgen(js_name = takeFileName)]
    pub fn take_file_name() -> Option<String>;
    #[wasm_bindgen(catch, js_name = fileLength)]
    pub fn file_length(name: &str) -> Result<f64, JsValue>;
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Vec<u8>;
    #[wasm_bindgen(catch)]
    pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = wasDownloaded)]
    pub fn was_downloaded(name: &str) -> bool;
    #[wasm_bindgen(catch, js_name = downloadAgain)]
    pub fn download_again(name: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = hasStorage)]
    pub fn has_storage() -> bool;
    #[wasm_bindgen(catch, js_name = readStored)]
    pub fn read_stored(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = writeStored)]
    pub fn write_stored(name: &str, text: Option<&str>) -> Result<(), JsValue>;

    /// This and the next two give the number of a request, to ask for its answer by.
    #[wasm_bindgen(js_name = readFiles)]
    pub fn read_files(names: Vec<String>) -> u32;
    #[wasm_bindgen(js_name = readFolder)]
    pub fn read_folder(folder: &str) -> u32;
    #[wasm_bindgen(js_name = commitChanges)]
    pub fn commit_changes(guarded: Option<String>, expected: Option<Vec<u8>>) -> u32;
    #[wasm_bindgen(js_name = addChange)]
    pub fn add_change(name: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(js_name = isAnswered)]
    pub fn is_answered(request: u32) -> bool;
    #[wasm_bindgen(catch, js_name = takeAnswer)]
    pub fn take_answer(request: u32) -> Result<Option<Vec<StoredFile>>, JsValue>;
    pub type StoredFile;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &StoredFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn content(this: &StoredFile) -> Vec<u8>;

    #[wasm_bindgen(js_name = openSpeaker)]
    pub fn open_speaker(rate: u32, fill: &Closure<dyn FnMut(usize) -> Vec<f32>>) -> bool;
    #[wasm_bindgen(js_name = isSpeakerPlaying)]
    pub fn is_speaker_playing() -> bool;
    #[wasm_bindgen(js_name = setAudible)]
    pub fn set_audible(is_audible: bool);

    /// Gives the number that the next functions take.
    #[wasm_bindgen(catch, js_name = openEncoder)]
    pub fn open_encoder(
        width: u32,
        height: u32,
        fps: u32,
        bitrate: f64,
        level: u8,
    ) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch, js_name = encodeFrame)]
    pub fn encode_frame(encoder: u32, planes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = endFrames)]
    pub fn end_frames(encoder: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = isEncoderBehind)]
    pub fn is_encoder_behind(encoder: u32) -> Result<bool, JsValue>;
    pub type Chunk;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Chunk) -> Vec<u8>;
    #[wasm_bindgen(method, getter, js_name = isKeyframe)]
    pub fn is_keyframe(this: &Chunk) -> bool;
    #[wasm_bindgen(js_name = takeChunk)]
    pub fn take_chunk(encoder: u32) -> Option<Chunk>;
    #[wasm_bindgen(js_name = closeEncoder)]
    pub fn close_encoder(encoder: u32);
}

pub fn failure(thrown: JsValue) -> io::Error {
    let message = thrown.unchecked_into::<Thrown>().message();
    io::Error::other(message.unwrap_or_else(|| "the browser refused".to_owned()))
}
