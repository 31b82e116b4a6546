// Scenes name a few colors, such as var(--ink), and the page's theme decides what they are.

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
 * A scene's JSON, read with the theme's colors in it.
 * @param {string} json
 * @param {Record<string, string>} theme
 * @returns {Scene}
 */
export function themed(json, theme) {
  const colors = /(?<=color":)"var\(--(ink|paper|muted|faint)\)"/g;
  const scene = JSON.parse(json.replace(colors, (_, name) => `"${theme[name]}"`));
  for (const panel of scene.panels) {
    for (const figure of [panel, panel.without_webgl ?? panel]) {
      figure.layout.font.family = theme.font;
      figure.layout.modebar = { bgcolor: theme.paper, color: theme.muted, activecolor: theme.ink };
    }
  }
  return scene;
}

/**
 * An opaque blend: see-through lines are slow to paint.
 * @param {string} front
 * @param {string} back
 * @param {number} share
 */
function mix(front, back, share) {
  const [a, b] = [front, back].map((color) => (color.match(/[\d.]+/g) ?? []).map(Number));
  return `rgb(${[0, 1, 2].map((i) => Math.round(share * a[i] + (1 - share) * b[i])).join(",")})`;
}
