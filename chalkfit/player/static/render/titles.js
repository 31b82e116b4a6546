// Fit a figure's titles and legend into the space that it has.

import { element } from "./dom.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));

/**
 * Break a long title into lines, and return how many pixels taller it has become.
 * @param {Json} title a Plotly title, which is changed in place
 * @param {number} room
 * @param {string} family
 */
function wrap(title, room, family) {
  const [, bold = "", words] = title.text.match(/^(<b>)?(.*?)(?:<\/b>)?$/s);
  ruler.font = `${bold && "bold"} ${title.font.size}px ${family}`;
  const lines = [""];
  // A line may end after a space, or after any Chinese character but not before a comma.
  for (const word of words.match(
    /[^\0-\u2e7f][，。：）”]*|[\0-\u2e7f]+?(?: +|(?=[^\0-\u2e7f])|$)/g,
  ) ?? []) {
    const line = lines[lines.length - 1];
    if (line && ruler.measureText(line + word.trimEnd()).width > room) lines.push("");
    lines[lines.length - 1] += word;
  }
  if (lines.length > 1) title.text = `${bold}${lines.join("<br>")}${bold && "</b>"}`;
  return 1.3 * title.font.size * (lines.length - 1);
}

/**
 * Return the number of rows that Plotly will give the legend. Its columns have equal widths.
 * @param {Json} layout
 * @param {Json[]} traces
 */
function legendRows({ showlegend, legend, margin, width, font }, traces) {
  if (!showlegend) return 1;
  ruler.font = `${legend.font.size}px ${font.family}`;
  const named = traces.filter((trace) => trace.showlegend);
  const widths = named.map(({ name }) => ruler.measureText(name).width + 45);
  const room = width - margin.l - margin.r;
  if (widths.reduce((a, b) => a + b, 0) < room) return 1;
  return Math.ceil(widths.length / Math.max(Math.floor(room / Math.max(...widths)), 1));
}

/**
 * @param {Json} layout with its width and height, changed in place
 * @param {Json[]} traces
 */
export function fitTitles(layout, traces) {
  const { title, xaxis, yaxis, margin, width, height, font } = layout;
  const grown = wrap(title, width - 10, font.family);
  // Plotly positions a title of several lines by its first baseline.
  if (grown) title.pad.t += 0.7 * title.font.size;
  margin.t += grown + 1.6 * font.size * Math.min(legendRows(layout, traces) - 1, 4);
  if (xaxis?.title) wrap(xaxis.title, width - Math.abs(margin.l - margin.r) - 12, font.family);
  if (yaxis?.title) wrap(yaxis.title, height - Math.abs(margin.t - margin.b) - 8, font.family);
}
