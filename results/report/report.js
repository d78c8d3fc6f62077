// @ts-check
// The page is whole without this. It adds a tab for each problem, and values on hover or touch.
"use strict";

const tip = Object.assign(document.createElement("div"), { id: "tip", hidden: true });
const svgNamespace = document.querySelector("svg")?.namespaceURI ?? "";
const cursor = document.createElementNS(svgNamespace, "circle");

function addTabs() {
  const sections = [...document.querySelectorAll(".problem")];
  if (sections.length === 0) return;
  const nav = document.createElement("nav");
  sections[0].before(Object.assign(document.createElement("h2"), { textContent: "Speed" }), nav);
  const select = (/** @type {number} */ chosen) =>
    sections.forEach((section, i) => {
      section.toggleAttribute("hidden", i !== chosen);
      nav.children[i].setAttribute("aria-pressed", String(i === chosen));
    });
  sections.forEach((section, i) => {
    const textContent = section.querySelector("h2")?.textContent;
    nav.append(
      Object.assign(document.createElement("button"), { textContent, onclick: () => select(i) }),
    );
  });
  select(0);
}

/** Pressed keys of a legend fade the other solvers. @param {Element} key */
function toggleKey(key) {
  key.setAttribute("aria-pressed", String(key.getAttribute("aria-pressed") !== "true"));
  const section = key.closest(".problem");
  const names = [...(section?.querySelectorAll(".legend [aria-pressed=true]") ?? [])].map(
    (k) => k.textContent,
  );
  for (const line of section?.querySelectorAll("[data-name]") ?? [])
    line.classList.toggle(
      "faded",
      names.length > 0 && !names.includes(line.getAttribute("data-name")),
    );
}

/** The browser's own tooltips would cover ours. */
function takeOverTitles() {
  for (const title of document.querySelectorAll(".chart title")) {
    if (title.parentElement?.matches(".change"))
      title.parentElement.dataset.tip = title.textContent ?? "";
    title.remove();
  }
  for (const cell of document.querySelectorAll("td[title]")) {
    cell.setAttribute("data-tip", cell.getAttribute("title") ?? "");
    cell.removeAttribute("title");
  }
}

/**
 * Marks the point nearest to the pointer, and describes it.
 * @param {SVGSVGElement} chart
 * @param {PointerEvent} event
 * @returns {string}
 */
function pickPoint(chart, event) {
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    chart.getScreenCTM()?.inverse(),
  );
  const labels = chart.querySelector("metadata")?.textContent?.split("\n") ?? [];
  let nearest = Infinity;
  let text = "";
  for (const line of chart.querySelectorAll("g[data-values]:not(.faded)")) {
    const values = line.getAttribute("data-values")?.split(";") ?? [];
    const places = line.querySelector(".line")?.getAttribute("d")?.split(/[ML]/).slice(1) ?? [];
    places.forEach((place, i) => {
      const [x, y] = place.split(" ");
      const distance = Math.hypot(Number(x) - at.x, Number(y) - at.y);
      if (distance >= nearest) return;
      nearest = distance;
      const [label, time, low, high] = values[i].split(",");
      const interval = low ? ` (${low} to ${high})` : "";
      text = `${line.getAttribute("data-name")}\n${time}${interval}\n${labels[Number(label)]}`;
      for (const [name, value] of Object.entries({ class: "cursor", cx: x, cy: y, r: "10" }))
        cursor.setAttribute(name, value);
    });
  }
  if (text) chart.append(cursor);
  return text;
}

/** @param {PointerEvent} event */
function showTip(event) {
  const target = event.target instanceof Element ? event.target : document.body;
  const chart = target.closest(".chart");
  cursor.remove();
  tip.textContent =
    target.getAttribute("data-tip") ??
    (chart instanceof SVGSVGElement ? pickPoint(chart, event) : "");
  tip.hidden = !tip.textContent;
  tip.style.left = "0"; // so that its size is measured with room to spare
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const above = event.clientY - tip.offsetHeight - 16;
  tip.style.left = `${Math.max(8, Math.min(event.clientX + 12, room))}px`;
  tip.style.top = `${above > 0 ? above : event.clientY + 24}px`;
}

addTabs();
takeOverTitles();
document.body.append(tip);
for (const key of document.querySelectorAll(".legend button"))
  key.addEventListener("click", () => toggleKey(key));
document.addEventListener("pointermove", showTip);
document.addEventListener("pointerdown", showTip);
document.addEventListener("scroll", () => (tip.hidden = true), true);
