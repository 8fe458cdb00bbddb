// Which language the page speaks, and its switch.

import { learn, tr } from "./words.js";

const switches = [...document.querySelectorAll(".languages button")];
const offered = ["en", ...switches.map((button) => button.getAttribute("lang"))];

export const browsersLanguage = () =>
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => offered.includes(code));

/**
 * A choice by the switch is remembered against the language that it overrode. So a player who
 * asks for letters in yet another one gets the page in that too.
 * @param {string} given The language of the link, or of the browser.
 */
export async function speak(given = "en") {
  const name = `pbem language for ${given}`;
  // The tab's history outlasts a reload where storage is forbidden.
  let wanted = history.state?.language ?? given;
  try {
    wanted = localStorage.getItem(name) ?? wanted;
  } catch {
    // The page works without it.
  }
  const language = offered.includes(wanted) ? wanted : "en";
  for (const button of switches) {
    const code = button.getAttribute("lang") ?? "";
    button.ariaPressed = String(code === language);
    button.addEventListener("click", () => {
      try {
        history.replaceState({ language: code }, "");
        localStorage.setItem(name, code);
      } catch {
        // As above.
      }
      location.reload();
    });
  }
  if (language === "en") return;
  document.body.hidden = true;
  const loading = import(`./words-${language}.js`).finally(() => (document.body.hidden = false));
  learn((await loading).default);
  document.documentElement.lang = language;
  translateTemplate();
}

/** Each text and label that a template marks for the catalogues is a whole message. */
function translateTemplate() {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) text.nodeValue = tr(String(text.nodeValue));
  for (const each of document.querySelectorAll("[aria-label]")) {
    each.ariaLabel = tr(String(each.ariaLabel));
  }
}
