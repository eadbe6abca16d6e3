// One animation loop serves every room in the page, so that all of them see the same key presses.

type Task = (now: number) => void;

let tasks: readonly Task[] = [];
let running = false;

/** The number of the frame that is being drawn, or else of the next. */
export let frameNumber = 0;
/** The number of the first frame that has not begun. */
export let nextFrameNumber = 0;

function frame(now: number): void {
  running = tasks.length > 0;
  if (!running) return;
  requestAnimationFrame(frame);
  // A frame's own time is the smoother clock, unless the frame has started very late.
  const time = Math.max(now, performance.now() - 20);
  nextFrameNumber = frameNumber + 1;
  for (let i = 0, due = tasks; i < due.length; i++) due[i]?.(time);
  frameNumber++;
}

/** Runs a task before each frame, until the returned function is called. */
export function eachFrame(task: Task): () => void {
  tasks = [...tasks, task];
  if (!running) requestAnimationFrame(frame);
  running = true;
  return () => {
    tasks = tasks.filter((other) => other !== task);
  };
}
