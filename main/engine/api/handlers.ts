import { withStoreCause } from '../../store/store-problem.ts';

/** The functions that answer requests. Those with nothing to wait for may answer at once. */
export type Handlers<Requests> = {
  [Name in keyof Requests]: Requests[Name] extends (...request: infer Request) => Promise<infer Answer>
    ? (...request: Request) => Answer | Promise<Answer>
    : never;
};

/** Makes every handler give a promise, name a failure of the disk, and call `after` when it has succeeded. */
export function answering<Requests>(handlers: Handlers<Requests>, after = () => {}): Requests {
  const wrap =
    (handler: (...request: unknown[]) => unknown) =>
    async (...request: unknown[]) => {
      try {
        const answer = await handler(...request);
        after();
        return answer;
      } catch (error) {
        throw withStoreCause(error);
      }
    };
  const entries = Object.entries(handlers as Record<string, (...request: unknown[]) => unknown>);
  return Object.fromEntries(entries.map(([name, handler]) => [name, wrap(handler)])) as Requests;
}
