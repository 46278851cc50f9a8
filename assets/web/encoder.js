// H.264 through WebCodecs. The program puts the chunks into an MP4 itself.

const NO_ENCODER = "this browser cannot encode H.264 here; make a GIF instead";
const SECONDS_BETWEEN_KEYFRAMES = 2;
const MAX_WAITING_FRAMES = 4;
/** @type {VideoColorSpaceInit} */
const BT_709 = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false };

/** @typedef {{ bytes: Uint8Array, isKeyframe: boolean }} Chunk */

class Clip {
  /** @type {Chunk[]} */
  chunks = [];
  /** @type {Error | undefined} */
  failure;
  /** @type {"encoding" | "flushing" | "done"} */
  stage = "encoding";
  frames = 0;

  /** @param {VideoEncoderConfig & { framerate: number }} config */
  constructor(config) {
    this.config = config;
    this.encoder = new VideoEncoder({
      output: (chunk) => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        this.chunks.push({ bytes, isKeyframe: chunk.type === "key" });
      },
      error: (error) => this.fail(error),
    });
    this.encoder.configure(config);
  }

  /** @param {Error} error */
  fail(error) {
    this.failure ??= error.name === "NotSupportedError" ? new Error(`${NO_ENCODER}, or a smaller clip`) : error;
  }

  /** @param {Uint8Array} planes */
  encode(planes) {
    if (this.failure) throw this.failure;
    const { width, height, framerate } = this.config;
    const frame = new VideoFrame(planes, {
      format: "I420",
      codedWidth: width,
      codedHeight: height,
      colorSpace: BT_709,
      timestamp: Math.round((1e6 * this.frames) / framerate),
      duration: Math.round(1e6 / framerate),
    });
    try {
      this.encoder.encode(frame, { keyFrame: this.frames++ % (SECONDS_BETWEEN_KEYFRAMES * framerate) === 0 });
    } finally {
      frame.close();
    }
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
  if (clip.stage !== "encoding") return;
  clip.stage = "flushing";
  clip.encoder.flush().then(
    () => (clip.stage = "done"),
    (error) => clip.fail(error),
  );
}

/** @param {number} id */
export function isEncoderBehind(id) {
  const clip = clipOf(id);
  if (clip.failure) throw clip.failure;
  return clip.stage === "flushing" || clip.encoder.encodeQueueSize >= MAX_WAITING_FRAMES;
}

/** @param {number} id */
export function takeChunk(id) {
  return clipOf(id).chunks.shift();
}

/** @param {number} id */
export function closeEncoder(id) {
  const { encoder } = clipOf(id);
  if (encoder.state !== "closed") encoder.close();
  clips.delete(id);
}
