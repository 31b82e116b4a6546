// Make text, lines and markers larger, so that they can be read on a projector.

const SCALED = new Set(["size", "width", "l", "r", "t", "b"]);

/**
 * Scale every font, line, marker and margin of a trace or a layout, in place.
 * @param {Json} part
 * @param {number} factor
 */
export function enlarge(part, factor) {
  for (const [key, value] of Object.entries(part)) {
    if (SCALED.has(key)) {
      part[key] = Array.isArray(value) ? value.map((v) => v * factor) : value * factor;
    } else if (value && typeof value === "object" && !Array.isArray(value)) {
      enlarge(value, factor);
    }
  }
}
