// The ways in which a text leaves the page: copied, shared, or saved as a file.

import { element } from "./dom.js";
import { tr } from "./words.js";

/**
 * Where the clipboard is forbidden, the text is shown and selected instead, with what to do next.
 * @param {string} label
 * @param {HTMLElement} shown It holds the text.
 */
export function copyButton(label, shown) {
  const button = element("button", { id: "copy" }, label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(shown.textContent ?? "");
      button.textContent = tr("Copied ✓");
    } catch {
      shown.closest("details")?.setAttribute("open", "");
      getSelection()?.selectAllChildren(shown);
      const how =
        tr("This browser will not let the page copy. Press and hold the selected text below, and " +
        "choose Copy. With a keyboard, press Ctrl-C or ⌘C.");
      document.getElementById("uncopied")?.remove();
      const said = element("p", { id: "uncopied", className: "warning", role: "alert" }, how);
      shown.before(said);
      said.scrollIntoView({ block: "nearest" });
    }
  };
  return button;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} text
 */
export function fileLink(label, name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  return element("a", { id: "file", className: "button", href, download: name }, label);
}

/**
 * None in a browser that cannot share.
 * @param {string} title
 * @param {string} text
 */
export function shareButtons(title, text) {
  if (!("share" in navigator)) return [];
  const button = element("button", { id: "share" }, tr("Share…"));
  // It also rejects when the player closes the sheet.
  button.onclick = () => navigator.share({ title, text }).catch(console.warn);
  return [button];
}

/**
 * A text that nobody needs to read.
 * @param {string} summary
 * @param {HTMLElement} shown
 */
export const folded = (summary, shown) =>
  element("details", {}, element("summary", {}, summary), shown);
