"use strict";
// Making elements and messages. Corpus text and loaded files only ever reach the page as text nodes.

const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
const buttonsIn = (id) => [...byId(id).querySelectorAll("button")];
const counted = (number) => number.toLocaleString("en");
const several = (number, noun) => `${counted(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} label @param {(event: MouseEvent) => void} onclick */
const actionButton = (label, onclick) => Object.assign(element("button", "", label), { onclick });

const focusList = () => byId("scroller").focus({ preventScroll: true });

const SAID_FOR_MS = 3500;
let saidTimer = 0;

/** Shows a change briefly. */
function say(text) {
  byId("said").textContent = text;
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => byId("said").replaceChildren(), SAID_FOR_MS);
}

/** Shows a line that stays until one of its choices is made. @param {Record<string, () => void>} choices */
function notify(text, choices = { Close() {} }) {
  const notice = element("p", "notice", element("span", "", text));
  for (const [label, action] of Object.entries(choices)) {
    notice.append(actionButton(label, () => {
      notice.remove();
      action();
      focusList();
    }));
  }
  byId("notices").append(notice);
}
