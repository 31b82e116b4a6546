// Show a teacher's text. Python has turned it into HTML that has no markup of the teacher's own.

/**
 * @param {HTMLElement} node
 * @param {string} html
 * @param {any} katex
 */
export function showProse(node, html, katex) {
  if (node.dataset.html === html) return;
  node.innerHTML = node.dataset.html = html;
  for (const tex of node.querySelectorAll(".cf-tex")) {
    const displayMode = tex.matches(".cf-display");
    const options = { displayMode, throwOnError: false, strict: false, trust: false, maxSize: 10 };
    try {
      katex.render(tex.textContent, tex, options);
    } catch {
      tex.classList.add("katex-error"); // The TeX is nested too deeply for the stack.
    }
  }
  for (const link of node.querySelectorAll("a")) [link.target, link.rel] = ["_blank", "noreferrer"];
}
