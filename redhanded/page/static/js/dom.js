// Building elements. Strings always become text nodes, so a player's name can never become markup.

const SVG = "http://www.w3.org/2000/svg";

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return [children].flat(Infinity).filter((child) => child === 0 || child);
}

/** h("p.note.wide", {title: "…", onclick, "--x": 1}, child, …). The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = furnish(document.createElement(tag), attributes, rest);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes, ...children) {
  return furnish(document.createElementNS(SVG, tag), attributes, children);
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `/static/icons.svg#${name}` }));
}

/** Replace an element's children, and keep the keyboard's place among them. */
export function fill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a, input, select")];
  const place = controls().indexOf(document.activeElement);
  element.replaceChildren(...present(children));
  controls()[place]?.focus({ preventScroll: true });
}

/** A function that redraws `element` only when its arguments change, so that no tap lands on a vanishing button. */
export function region(element, draw) {
  let drawn;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted === drawn) return;
    drawn = wanted;
    fill(element, draw(...values));
  };
}
