// The controls and readouts below each demo.

/** In CSS pixels. */
const SMALLEST_TEXT = 13;

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement | 'controls' | 'game',
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  (typeof parent === 'string' ? document.getElementById(parent) : parent)?.append(element);
  return element;
}

function writerOf(element: HTMLElement): (text: string | number) => void {
  return (text) => {
    if (element.textContent !== String(text)) element.textContent = String(text);
  };
}

export function button(label: string, onPress: () => void): HTMLButtonElement {
  const element = add('controls', 'button', { type: 'button', textContent: label });
  element.addEventListener('click', (event) => {
    // After a click, the space bar belongs to the game again.
    if (event.detail > 0) element.blur();
    onPress();
  });
  return element;
}

export function toggle(label: string, checked: boolean, onChange: (on: boolean) => void): HTMLInputElement {
  const input = add(add('controls', 'label', { textContent: label }), 'input', { type: 'checkbox', checked });
  input.addEventListener('change', () => onChange(input.checked));
  return input;
}

export function slider(
  label: string,
  { min, max, step = 1, value }: { min: number; max: number; step?: number; value: number },
  onChange: (value: number) => void,
): HTMLInputElement {
  const parent = add('controls', 'label', { textContent: label });
  const input = add(parent, 'input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}` });
  input.valueAsNumber = value;
  const shown = add(parent, 'span', { className: 'value', textContent: input.value });
  input.addEventListener('input', () => {
    shown.textContent = input.value;
    onChange(input.valueAsNumber);
  });
  return input;
}

/** The first name starts as the chosen one. */
export function choice<Name extends string>(
  label: string,
  names: readonly Name[],
  onChange: (name: Name) => void,
): HTMLSelectElement {
  const select = add(add('controls', 'label', { textContent: label }), 'select');
  for (const name of names) add(select, 'option', { textContent: name });
  select.addEventListener('change', () => onChange(names[select.selectedIndex]));
  return select;
}

/** A labelled figure. Returns the function that sets it. */
export function readout(label: string): (text: string | number) => void {
  const parent = add('controls', 'div', { className: 'readout', textContent: label });
  return writerOf(add(parent, 'span', { className: 'value' }));
}

/** A titled box of text, as wide as the demo. Returns the function that fills it. */
export function panel(title: string): (text: string | number) => void {
  const parent = add('controls', 'section', { className: 'panel' });
  add(parent, 'h2', { textContent: title });
  return writerOf(add(parent, 'pre'));
}

/** A captioned part of the stage, for one of several canvases. */
export function pane(caption: string): HTMLElement {
  const figure = add('game', 'figure');
  add(figure, 'figcaption', { textContent: caption });
  return add(figure, 'div');
}

/** Puts a demo's state on `window.demo`, for the console and for tests. */
export function expose(state: object): void {
  Object.assign(window, { demo: state });
}

/** A font size for a canvas so wide, raised where the page shrinks the canvas, so that a phone can read it. */
export function readable(fontSize: number, canvasWidth: number): number {
  const shownWidth = document.getElementById('game')?.clientWidth ?? canvasWidth;
  return Math.max(fontSize, Math.round((SMALLEST_TEXT * canvasWidth) / shownWidth));
}
