// What the page does for every demo: it starts it, and shares the keyboard between the game and the rest.

const SCROLLING_KEYS = /^(Arrow|Page|Home|End| $)/;

/** Whether the focused element has a use for this key. A game listens on the window, and would take it too. */
function belongsToPage({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement) || target === document.body || target.closest('#game')) return false;
  if (!target.closest('#controls')) return true;
  if (target.matches('button, [type=checkbox]')) return key === ' ' || key === 'Enter';
  return SCROLLING_KEYS.test(key);
}

function shareKeyboard(stage: HTMLElement): void {
  document.addEventListener('keydown', (event) => {
    if (belongsToPage(event)) event.stopPropagation();
  });
  // A canvas takes no focus by itself.
  stage.addEventListener('pointerdown', () => (document.activeElement as HTMLElement | null)?.blur());
}

/** Runs a demo in the page's `#game`. The body's `data-state` says how far it has got. */
export async function openStage(importDemo: () => Promise<unknown>): Promise<void> {
  const stage = document.getElementById('game') as HTMLElement;
  shareKeyboard(stage);
  try {
    await importDemo();
    document.body.dataset.state = 'running';
  } catch (error) {
    document.body.dataset.state = 'failed';
    stage.textContent = String(error);
    throw error;
  }
}
