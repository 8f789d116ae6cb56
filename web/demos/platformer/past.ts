// Remembers the last frames of a game, and plays them backward.
import { type Mark, Timeline, type TimelinePart } from 'tickloom';

const REMEMBERED_FRAMES = 1200;

export class Past {
  private readonly timeline: Timeline;
  private readonly marks: Mark[] = [];

  constructor(parts: TimelinePart[]) {
    this.timeline = new Timeline(parts);
  }

  remember(): void {
    const count = this.marks.push(this.timeline.mark());
    if (count > REMEMBERED_FRAMES) this.marks.shift()?.release();
  }

  /** Time stands still at the oldest frame. */
  stepBack(): void {
    if (this.marks.length > 1) this.marks.pop()?.release();
    const mark = this.marks.at(-1);
    if (mark) this.timeline.rewind(mark);
  }
}
