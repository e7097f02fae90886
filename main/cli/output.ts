/** Control characters, and the marks that reorder text, would let mail rewrite a terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const PROGRESS_INTERVAL_MS = { terminal: 100, file: 2000 };
const CLEAR_LINE = '\r\x1b[K';

let progressShownAt = 0;
let progressOnScreen = false;

/** Makes text from mail or a server safe for one line of a terminal. */
export function plain(text: string): string {
  return text.replace(UNSAFE, ' ');
}

function clearProgress(): void {
  if (progressOnScreen) process.stderr.write(CLEAR_LINE);
  progressOnScreen = false;
}

export function print(line: string): void {
  clearProgress();
  process.stdout.write(`${line}\n`);
}

export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printJson(value: unknown): void {
  print(jsonLine(value));
}

/** Prints one line an item: JSON, or the given columns apart by tabs. */
export function printRows<Row>(
  rows: Row[],
  json: boolean | undefined,
  columns: (row: Row) => (string | number)[],
): void {
  const line = json
    ? jsonLine
    : (row: Row) =>
        columns(row)
          .map((cell) => plain(String(cell)))
          .join('\t');
  if (rows.length > 0) print(rows.map(line).join('\n'));
}

export function note(line: string): void {
  clearProgress();
  process.stderr.write(`${plain(line)}\n`);
}

/** Rewrites one line on a terminal, and writes a line now and then anywhere else. */
export function progress(line: string): void {
  const { isTTY } = process.stderr;
  if (Date.now() - progressShownAt < PROGRESS_INTERVAL_MS[isTTY ? 'terminal' : 'file']) return;
  progressShownAt = Date.now();
  if (!isTTY) return note(line);
  process.stderr.write(CLEAR_LINE + plain(line));
  progressOnScreen = true;
}
