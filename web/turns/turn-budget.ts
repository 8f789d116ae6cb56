/** Limits how long turns run before the page gets control. One slice spans the microtasks of promised turns. */
export class TurnBudget {
  /** Turns are waiting for the next slice. */
  hasHandedBack = false;

  private readonly budgetMs: number;
  private readonly resume: (() => void) | undefined;
  private deadline: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Without `resume`, no timer is set, and only `renew` begins a slice. */
  constructor(budgetMs: number, resume: (() => void) | undefined) {
    this.budgetMs = budgetMs;
    this.resume = resume;
  }

  /** Asked before each turn. The first turn of a slice is always allowed. */
  isSpent(): boolean {
    if (this.budgetMs === Infinity) return false;
    const now = performance.now();
    if (this.deadline !== undefined) return (this.hasHandedBack = now >= this.deadline);
    this.deadline = now + this.budgetMs;
    if (this.resume) this.timer = setTimeout(this.endSlice, 0);
    return false;
  }

  renew(): void {
    clearTimeout(this.timer);
    this.timer = this.deadline = undefined;
    this.hasHandedBack = false;
  }

  private readonly endSlice = (): void => {
    const { hasHandedBack } = this;
    this.renew();
    if (hasHandedBack) this.resume?.();
  };
}
