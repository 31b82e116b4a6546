// A Streamlit component that shows a teacher's text as students will see it.

import { libraries } from "../libraries.js";
import { element } from "../render/dom.js";
import { showProse } from "./prose.js";

/** @param {{parentElement: HTMLElement, data: Json}} component */
export async function render({ parentElement, data }) {
  const { katex } = await libraries;
  const node =
    /** @type {HTMLElement?} */ (parentElement.querySelector(".cf-preview")) ??
    parentElement.appendChild(element("div", { class: "cf-prose cf-preview" }));
  showProse(node, data.html, katex);
  node.querySelectorAll("button").forEach((button) => (button.inert = true));
}
