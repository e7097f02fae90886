/** Runs `action` at once, and then at most once per interval. The last call is never dropped. */
export function throttled(action: () => void, intervalMs: number): () => void {
  let resting = false;
  let wanted = false;
  return function call() {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) call();
    }, intervalMs);
    action();
  };
}
