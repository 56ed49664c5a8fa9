// Building elements. Text only ever enters the page as text nodes, never as markup.

export function byId(id) {
  return document.getElementById(id);
}

/** An element. `onclick` and its like become listeners; false and null are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  return fill(made, ...children);
}

/** Replaces the children of `parent`. */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  keepingFocus(parent, () => parent.replaceChildren(...present));
  return parent;
}

/** As `fill`, but a child whose markup is unchanged stays, with its listeners and its layout. */
export function patch(parent, ...wanted) {
  const children = wanted.flat().filter(Boolean);
  keepingFocus(parent, () => {
    while (parent.children.length > children.length) parent.lastChild.remove();
    children.forEach((child, index) => {
      const old = parent.children[index];
      if (!old) parent.append(child);
      else if (!old.isEqualNode(child)) old.replaceWith(child);
    });
  });
}

/** If `change` removes the focused element, its successor of the same id takes the focus. */
function keepingFocus(parent, change) {
  const focused = document.activeElement;
  change();
  if (!focused || focused.isConnected) return;
  (byId(focused.id) ?? parent.closest(".view, dialog"))?.focus({ preventScroll: true });
}

/** Marks a button as of no use for now. Unlike `disabled`, this lets it keep the focus. */
export function setEnabled(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", !isEnabled);
}

export function afterPaint(work) {
  requestAnimationFrame(() => setTimeout(work));
}

export function icon(name) {
  return byId("icons").content.querySelector(`[data-name="${name}"]`).cloneNode(true);
}

/** Text for screen readers alone. */
export function spoken(text) {
  return element("span", { class: "spoken" }, text);
}

export function announce(text) {
  if (byId("announcer").textContent !== text) byId("announcer").textContent = text;
}

export function toast(text) {
  const note = element("div", { class: "toast" }, text);
  // A modal dialog hides the rest of the page, from screen readers too.
  const shelf = document.querySelector("dialog[open] .toasts") ?? byId("toasts");
  shelf.replaceChildren(note);
  setTimeout(() => note.remove(), 2000 + 40 * text.length);
}

/** Runs the CSS animation of class `name`, and resolves when it ends; at once if motion is off. */
export async function animate(target, name) {
  target.classList.add(name);
  const running = target.getAnimations({ subtree: true });
  await Promise.allSettled(running.map((animation) => animation.finished));
  target.classList.remove(name);
}

/** Whether a key press belongs to the focused control, which is so for Enter and Space. */
export function activatesControl(event) {
  return ["Enter", " "].includes(event.key) && event.target.matches("button, a, summary");
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    // Plain http, or no permission.
    byId("copy-text").value = text;
    byId("copy-dialog").showModal();
    byId("copy-text").select();
  }
}
