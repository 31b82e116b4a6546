// A position is the frame and the zoom. This module reads and writes it as parameters of a link.

/**
 * Return the frame nearest to the one that the parameters ask for, or null if they ask for none.
 * @param {URLSearchParams} asked
 * @param {Timeline} timeline
 */
export function frameOf(asked, { parameter, positions }) {
  const name = [parameter, "step"].find((name) => asked.has(name));
  if (!name) return null;
  const places = name === "step" ? [...positions.keys()] : positions;
  return nearest(places, Number(asked.get(name)));
}

/**
 * @param {number[]} places
 * @param {number} wanted
 */
export function nearest(places, wanted) {
  const gaps = places.map((place) => Math.abs(place - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

/**
 * Return a panel's zoom as the ends of its x axis and of its y axis, or null.
 * @param {URLSearchParams} asked
 * @param {number} panel
 */
export function zoomOf(asked, panel) {
  const zooms = (asked.get("zoom") ?? "").split("~").map((part) => part.split("_").map(Number));
  return zooms.find((zoom) => zoom.length === 5 && zoom[0] === panel)?.slice(1) ?? null;
}

/**
 * Return the position as a query. The frame that a view opens on is a default, so it is left out.
 * @param {Timeline} timeline
 * @param {number} frame
 * @param {(number[] | null)[]} zooms
 */
export function writePosition(timeline, frame, zooms) {
  const pairs = new URLSearchParams();
  const { parameter, positions } = timeline;
  if (frame !== openingFrame(timeline)) {
    pairs.set(parameter, `${parameter === "step" ? frame : positions[frame]}`);
  }
  const zoom = zooms.flatMap((ends, panel) => (ends ? [[panel, ...ends].join("_")] : []));
  if (zoom.length) pairs.set("zoom", zoom.join("~"));
  return `${pairs}`;
}

/** @param {Timeline} timeline */
export function openingFrame({ opening, positions }) {
  return opening < 0 ? positions.length - 1 : opening;
}
