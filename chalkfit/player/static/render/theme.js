// A scene names some colors, such as var(--ink). The page's theme decides what they are.

/**
 * @param {HTMLElement} root
 * @returns {Record<string, string>}
 */
export function themeOf(root) {
  const style = getComputedStyle(root);
  const [ink, paper] = [style.color, style.backgroundColor];
  return {
    ink,
    paper,
    muted: mix(ink, paper, 0.55),
    faint: mix(ink, paper, 0.09),
    font: style.fontFamily,
  };
}

/**
 * Parse a scene, and replace its named colors with those of the theme.
 * @param {string} json
 * @param {Record<string, string>} theme
 * @returns {Scene}
 */
export function parseWithTheme(json, theme) {
  const scene = JSON.parse(json);
  for (const panel of scene.panels.filter((/** @type {Panel} */ { traces }) => traces.length)) {
    replaceColors(panel, theme);
    for (const figure of [panel, panel.without_webgl ?? panel, panel.on_a_phone ?? panel]) {
      figure.layout.font.family = theme.font;
      figure.layout.modebar = { bgcolor: theme.paper, color: theme.muted, activecolor: theme.ink };
    }
  }
  return scene;
}

/**
 * Replace the named colors of a figure, or of any part of it, in place.
 * @param {Json} part
 * @param {Record<string, string>} theme
 */
function replaceColors(part, theme) {
  for (const [key, value] of Object.entries(part)) {
    if (/(color|shadow)$/.test(key) && typeof value === "string") {
      part[key] = value.replace(/var\(--(\w+)\)/g, (whole, name) => theme[name] ?? whole);
    } else if (value && typeof value === "object" && typeof value[0] !== "number") {
      replaceColors(value, theme);
    }
  }
}

/**
 * Return an opaque mix of two colors. Transparent lines are slow to paint.
 * @param {string} front
 * @param {string} back
 * @param {number} share
 */
function mix(front, back, share) {
  const [a, b] = [front, back].map((color) => (color.match(/[\d.]+/g) ?? []).map(Number));
  return `rgb(${[0, 1, 2].map((i) => Math.round(share * a[i] + (1 - share) * b[i])).join(",")})`;
}
