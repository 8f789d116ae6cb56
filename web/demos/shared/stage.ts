// What the page does for every demo: it starts it, and shares the keyboard and scrolling between it and the rest.

const SCROLLING_KEYS = /^(Arrow|Page|Home|End| $)/;
/** The site's search listens for these on the window too. */
const SEARCH_KEYS = /^(ArrowUp|ArrowDown|Enter|Escape)$/;

/** Whether the focused element has a use for this key. A game listens on the window, and would take it too. */
function belongsToPage({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement) || target === document.body || target.closest('#game')) return false;
  if (ctrlKey || metaKey || (target.matches('[type=search]') && SEARCH_KEYS.test(key))) return false;
  if (!target.closest('#controls')) return true;
  if (target.matches('button, [type=checkbox]')) return key === ' ' || key === 'Enter';
  return SCROLLING_KEYS.test(key);
}

function shareKeyboard(stage: HTMLElement): void {
  document.addEventListener('keydown', (event) => {
    if (belongsToPage(event)) event.stopPropagation();
  });
  // A canvas takes no focus by itself.
  const giveKeysToGame = () => (document.activeElement as HTMLElement | null)?.blur();
  stage.addEventListener('pointerdown', giveKeysToGame);
  giveKeysToGame();
}

/** Phaser cancels these over its canvas. Here the canvas's `touch-action` alone decides what scrolls the page. */
function shareScrolling(stage: HTMLElement): void {
  const keepDefault = (event: Event) => (event.preventDefault = () => undefined);
  for (const type of ['wheel', 'touchstart', 'touchmove']) {
    stage.addEventListener(type, keepDefault, { capture: true, passive: true });
  }
}

function showFailure(stage: HTMLElement): void {
  const retry = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Try again' });
  retry.addEventListener('click', () => location.reload());
  stage.role = 'alert';
  stage.replaceChildren(
    "This demo could not be loaded. Check your connection. The browser's console has the cause.",
  );
  document.getElementById('controls')?.replaceChildren(retry);
}

/** Runs a demo in the page's `#game`. The body's `data-state` says how far it has got. */
export async function openStage(
  importDemo: () => Promise<unknown>,
  importStyle?: () => Promise<string>,
): Promise<void> {
  const stage = document.getElementById('game') as HTMLElement;
  document.body.dataset.state = 'loading';
  shareKeyboard(stage);
  shareScrolling(stage);
  try {
    document.head.append(
      Object.assign(document.createElement('style'), { textContent: await importStyle?.() }),
    );
    await importDemo();
    document.body.dataset.state = 'running';
  } catch (error) {
    document.body.dataset.state = 'failed';
    showFailure(stage);
    throw error;
  }
}
