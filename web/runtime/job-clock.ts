export function realNow(): number {
  return performance.now();
}

/** What `tl_checkpoint` reads. A tick puts its manager's clock here. */
export const jobClock = { now: realNow };
