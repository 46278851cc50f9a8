// H.264 through WebCodecs. The program puts the chunks into an MP4 itself.

const NO_ENCODER = "this browser cannot encode H.264 here; make a GIF instead";
const SECONDS_BETWEEN_KEYFRAMES = 2;
const MAX_WAITING_FRAMES = 4;
/** An encoder that is lost so often, with no chunk between, will never work. */
const MAX_LOSSES = 3;
/** @type {VideoColorSpaceInit} */
const BT_709 = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false };

/** @typedef {{ bytes: Uint8Array, isKeyframe: boolean }} Chunk */
/** @typedef {{ planes: Uint8Array, index: number }} Picture */

class Clip {
  /** @type {Chunk[]} */
  chunks = [];
  /** Those that have gone in and not come out, in case the encoder is taken away. @type {Picture[]} */
  owed = [];
  /** @type {Error | undefined} */
  failure;
  /** @type {"encoding" | "flushing" | "done"} */
  stage = "encoding";
  frames = 0;
  /** Since the last chunk came out. */
  losses = 0;
  needsKeyframe = true;

  /** @param {VideoEncoderConfig & { framerate: number }} config */
  constructor(config) {
    this.config = config;
    /** There is none after the browser has taken it away. @type {VideoEncoder | undefined} */
    this.encoder = this.open();
  }

  open() {
    const encoder = new VideoEncoder({
      output: (chunk) => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        this.chunks.push({ bytes, isKeyframe: chunk.type === "key" });
        this.owed.shift();
        this.losses = 0;
      },
      error: (error) => this.fail(error),
    });
    encoder.configure(this.config);
    this.needsKeyframe = true;
    return encoder;
  }

  /** @param {Error} error */
  fail(error) {
    // Chrome takes back an encoder that has been idle in a hidden tab.
    if (error.name === "QuotaExceededError" && ++this.losses <= MAX_LOSSES) this.encoder = undefined;
    else this.failure ??= error.name === "NotSupportedError" ? new Error(`${NO_ENCODER}, or a smaller clip`) : error;
  }

  /** A new encoder goes on where a lost one stopped. */
  working() {
    if (this.failure) throw this.failure;
    if (this.encoder) return this.encoder;
    const encoder = (this.encoder = this.open());
    [...this.owed].forEach((picture) => this.send(picture, encoder));
    if (this.stage === "flushing") this.flush(encoder);
    return encoder;
  }

  /**
   * @param {Picture} picture
   * @param {VideoEncoder} encoder
   */
  send({ planes, index }, encoder) {
    const { width, height, framerate } = this.config;
    const frame = new VideoFrame(planes, {
      format: "I420",
      codedWidth: width,
      codedHeight: height,
      colorSpace: BT_709,
      timestamp: Math.round((1e6 * index) / framerate),
      duration: Math.round(1e6 / framerate),
    });
    const keyFrame = this.needsKeyframe || index % (SECONDS_BETWEEN_KEYFRAMES * framerate) === 0;
    this.needsKeyframe = false;
    try {
      encoder.encode(frame, { keyFrame });
    } finally {
      frame.close();
    }
  }

  /** @param {Uint8Array} planes They lie in the program's memory, and last only for this call. */
  encode(planes) {
    const encoder = this.working();
    const picture = { planes: planes.slice(), index: this.frames++ };
    this.owed.push(picture);
    this.send(picture, encoder);
  }

  /** @param {VideoEncoder} encoder */
  flush(encoder) {
    this.stage = "flushing";
    // A failure is told to the encoder's own `error` too.
    encoder.flush().then(
      () => (this.stage = "done"),
      () => {},
    );
  }
}

/** @type {Map<number, Clip>} */
const clips = new Map();
let lastId = 0;

/** @param {number} id */
function clipOf(id) {
  const clip = clips.get(id);
  if (!clip) throw new Error("the encoder is closed");
  return clip;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} framerate
 * @param {number} bitrate
 * @param {number} level H.264's, times ten.
 */
export function openEncoder(width, height, framerate, bitrate, level) {
  if (!("VideoEncoder" in window)) throw new Error(NO_ENCODER);
  // The baseline profile never reorders frames.
  const codec = `avc1.4200${level.toString(16)}`;
  const config = { codec, width, height, framerate, bitrate: Math.round(bitrate) };
  clips.set(++lastId, new Clip({ ...config, avc: { format: "annexb" } }));
  return lastId;
}

/**
 * @param {number} id
 * @param {Uint8Array} planes
 */
export function encodeFrame(id, planes) {
  clipOf(id).encode(planes);
}

/** @param {number} id */
export function endFrames(id) {
  const clip = clipOf(id);
  if (clip.stage === "encoding") clip.flush(clip.working());
}

/** @param {number} id */
export function isEncoderBehind(id) {
  const clip = clipOf(id);
  return clip.working().encodeQueueSize >= MAX_WAITING_FRAMES || clip.stage === "flushing";
}

/** @param {number} id */
export function takeChunk(id) {
  return clipOf(id).chunks.shift();
}

/** @param {number} id */
export function closeEncoder(id) {
  const { encoder } = clipOf(id);
  if (encoder && encoder.state !== "closed") encoder.close();
  clips.delete(id);
}
