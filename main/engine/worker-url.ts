import { extname } from 'node:path';

/** A worker's entry file: beside its caller as TypeScript in a checkout, and as JavaScript once built. */
export function workerUrl(name: string, callerUrl: string): URL {
  return new URL(`./${name}${extname(callerUrl)}`, callerUrl);
}
