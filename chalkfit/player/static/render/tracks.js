// A track holds the values of one attribute of one trace in all frames.

export class Track {
  /** @param {PackedTrack} packed */
  constructor(packed) {
    this.packed = packed;
    this.trace = packed.trace;
    this.path = packed.path;
    this.staged = packed.kind === "staged";
    this.numbers = this.staged ? new Float64Array() : unpack(packed);
  }

  /**
   * Return the value in one frame, in the form that Plotly takes.
   * @param {number} frame
   */
  value(frame) {
    if (this.staged) return this.packed.values[this.packed.index[frame] ?? 0];
    const values = Array.from(this.coordinates(frame), (v) => (Number.isNaN(v) ? null : v));
    return values.length ? values : [null]; // An empty trace would vanish from the legend.
  }

  /**
   * Return the coordinates at a time that may lie between two frames.
   * @param {number} time
   * @returns {Float64Array}
   */
  coordinates(time) {
    const { kind, ends, glide } = this.packed;
    // A track with a single frame has that value in all frames.
    const frame = Math.min(Math.floor(time), ends.length - 1);
    const glides = Array.isArray(glide) ? glide[frame] : glide;
    const part = glides && frame + 1 < ends.length ? time - frame : 0;
    if (kind === "growing") {
      return prefix(this.numbers, ends[frame] + (part && part * (ends[frame + 1] - ends[frame])));
    }
    const now = this.numbers.subarray(ends[frame - 1] ?? 0, ends[frame]);
    if (!part) return now;
    const next = this.numbers.subarray(ends[frame], ends[frame + 1]);
    return next.length === now.length ? now.map((v, i) => v + part * (next[i] - v)) : now;
  }
}

/** @param {PackedTrack} packed */
function unpack({ data, offset, size }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const numbers = new Float64Array(size === 8 ? bytes.buffer : new Float32Array(bytes.buffer));
  return offset ? numbers.map((v) => v + offset) : numbers;
}

/**
 * Return the first points of a path. A fractional count ends partway along a segment.
 * @param {Float64Array} values
 * @param {number} count
 */
function prefix(values, count) {
  const whole = Math.floor(count);
  if (whole === count || whole === 0) return values.subarray(0, whole);
  const shown = values.slice(0, whole + 1);
  shown[whole] = values[whole - 1] + (count - whole) * (values[whole] - values[whole - 1]);
  return shown;
}
