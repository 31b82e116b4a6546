// Draw SVG markers on a canvas, so that the browser can show them as one image.

/**
 * @param {SVGElement[]} markers paths, each moved to its place by a translation
 * @param {{left: number, top: number, width: number, height: number}} box in the page's pixels
 * @returns {string} a PNG, as a data URL
 */
export function bitmap(markers, { left, top, width, height }) {
  const [canvas, scale] = [document.createElement("canvas"), devicePixelRatio];
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.miterLimit = 4; // This is SVG's default.
  for (const marker of markers) {
    const [x, y] = (marker.getAttribute("transform")?.match(/-?[\d.]+/g) ?? []).map(Number);
    const [outline, { style }] = [new Path2D(marker.getAttribute("d") ?? ""), marker];
    /** @type {(opacity: string) => number} */
    const alpha = (opacity) => Number(opacity || 1) * Number(style.opacity || 1);
    pen.setTransform(scale, 0, 0, scale, scale * (left + x), scale * (top + y));
    [pen.fillStyle, pen.globalAlpha] = [style.fill, alpha(style.fillOpacity)];
    if (style.fill !== "none") pen.fill(outline);
    [pen.strokeStyle, pen.globalAlpha] = [style.stroke, alpha(style.strokeOpacity)];
    pen.lineWidth = parseFloat(style.strokeWidth);
    if (parseFloat(style.strokeWidth)) pen.stroke(outline);
  }
  return canvas.toDataURL();
}
