import type { Authentication, AuthenticationClaim } from '../../shared/mail.ts';
import { domainOf, organisationOf } from './domains.ts';
import { firstValue, valuesOf, type Header } from './header-block.ts';

/** One `method=outcome` clause of an Authentication-Results header, with its properties. */
interface Check {
  method: string;
  outcome: string;
  properties: Map<string, string>;
}

interface Results {
  server: string;
  checks: Check[];
}

const MAX_HEADER_LENGTH = 4000;
const MAX_CHECKS = 50;
const PAIR = /(?<![\w./-])([\w.-]+)(?:\/\d+)?\s*=\s*(\S*)/g;
const FIRST_HOP = /^\s*i\s*=\s*1\s*;/i;
const CHECKED_PROPERTIES = new Map([
  ['dkim', ['header.d', 'header.i']],
  ['spf', ['smtp.mailfrom', 'smtp.mail']],
]);

const has = (checks: Check[], method: string, outcome: string): boolean =>
  checks.some((check) => check.method === method && check.outcome === outcome);

/** Splits at semicolons. Comments and quoted strings can hold the sender's words, so they open no clause. */
function clausesOf(value: string): string[] {
  const clauses = [''];
  let commentDepth = 0;
  let isQuoted = false;
  for (const [piece] of value.matchAll(/\\[^]?|[();"]|[^\\();"]+/g)) {
    if (piece === '"' && commentDepth === 0) isQuoted = !isQuoted;
    else if (isQuoted) clauses[clauses.length - 1] += piece.replace(/\s/g, '_');
    else if (piece === '(') commentDepth++;
    else if (commentDepth > 0) commentDepth -= Number(piece === ')');
    else if (piece === ';') clauses.push('');
    else clauses[clauses.length - 1] += piece;
  }
  return clauses;
}

function readResults(value: string): Results {
  const clauses = clausesOf(value.slice(0, MAX_HEADER_LENGTH).toLowerCase());
  const checks = clauses.flatMap((clause) => {
    const [result, ...properties] = [...clause.matchAll(PAIR)].map(([, name, text]) => [name, text] as const);
    return result ? [{ method: result[0], outcome: result[1], properties: new Map(properties) }] : [];
  });
  return {
    server: clauses[0].includes('=') ? '' : clauses[0].trim().split(/[\s/]/)[0].slice(0, 255),
    checks,
  };
}

/** The topmost header, and those that the same server wrote with it. */
function topBlock(headers: Header[]): Results | null {
  let block: Results | null = null;
  for (const [name, value] of headers) {
    if (block && (name === 'received' || block.checks.length > MAX_CHECKS)) break;
    if (name !== 'authentication-results') continue;
    const next = readResults(value);
    if (!block) {
      block = next;
      continue;
    }
    // A server checks DMARC once, so a second opinion is somebody else's.
    const repeats = [block, next].every(({ checks }) => checks.some(({ method }) => method === 'dmarc'));
    if (repeats || organisationOf(next.server) !== organisationOf(block.server)) break;
    block.checks.push(...next.checks);
  }
  return block;
}

/**
 * Coremail, which NetEase runs, writes its header below the sender's own, under the name that it has in its
 * Received line. It folds the header at a fixed width, even inside a word.
 */
function coremailBlock(headers: Header[]): Results | null {
  const received = firstValue(headers, 'received').slice(0, MAX_HEADER_LENGTH);
  const server = /\sby (\S+) \(Coremail\)/.exec(received)?.[1].toLowerCase();
  const last = server && valuesOf(headers, 'authentication-results').at(-1);
  const results = last ? readResults(last.replace(/\n\t/g, '')) : null;
  return results?.server === server ? results : null;
}

function checkedDomain({ method, properties }: Check): string {
  const names = CHECKED_PROPERTIES.get(method) ?? ['header.from'];
  const value = names.map((name) => properties.get(name)).find((text) => text !== undefined) ?? '';
  // QQ puts angle brackets round an address.
  return domainOf(value.replace(/^<|>$/g, ''));
}

/** Forwarding breaks the checks. The server vouches for the chain, whose first hop saw nothing wrong. */
function isForwarded(checks: Check[], headers: Header[]): boolean {
  if (!has(checks, 'arc', 'pass')) return false;
  const firstHops = valuesOf(headers, 'arc-authentication-results').filter((value) => FIRST_HOP.test(value));
  return !firstHops.some((value) => has(readResults(value).checks, 'dmarc', 'fail'));
}

function resultFor(fromDomain: string, checks: Check[]): Authentication {
  const organisation = organisationOf(fromDomain);
  const isAligned = (check: Check): boolean => organisationOf(checkedDomain(check)) === organisation;
  const found = (method: string, outcome: string): Check[] =>
    checks.filter((check) => check.method === method && check.outcome === outcome);
  if (has(checks, 'dmarc', 'fail')) return 'fail';
  if (fromDomain === '') return 'none';
  if (found('dmarc', 'pass').some((check) => checkedDomain(check) === '' || isAligned(check))) return 'pass';
  if ([...found('dkim', 'pass'), ...found('spf', 'pass')].some(isAligned)) return 'pass';
  return found('spf', 'fail').some(isAligned) ? 'fail' : 'none';
}

/** The tags of a DKIM-Signature header, in lower case. */
export function signatureTags(value: string): Map<string, string> {
  const tags = value.toLowerCase().replace(/\s+/g, '').split(';');
  return new Map(tags.map((tag) => [tag.slice(0, tag.indexOf('=')), tag.slice(tag.indexOf('=') + 1)]));
}

function signsUnsubscribe(checks: Check[], headers: Header[]): boolean {
  // A signature covers the last copy of a header, so one that was added above it would be unsigned.
  if (valuesOf(headers, 'list-unsubscribe').length !== 1) return false;
  const signatures = valuesOf(headers, 'dkim-signature').map(signatureTags);
  return checks.some((check) => {
    if (check.method !== 'dkim' || check.outcome !== 'pass') return false;
    const selector = check.properties.get('header.s');
    const candidates = signatures.filter(
      (tags) =>
        `.${checkedDomain(check)}`.endsWith(`.${tags.get('d')}`) &&
        (selector === undefined || tags.get('s') === selector) &&
        tags.get('b')?.startsWith(check.properties.get('header.b') ?? ''),
    );
    const covers = (tags: Map<string, string>): boolean => {
      const signed = tags.get('h')?.split(':') ?? [];
      return signed.includes('list-unsubscribe') && signed.includes('list-unsubscribe-post');
    };
    return candidates.length > 0 && candidates.every(covers);
  });
}

/** What the receiving server's Authentication-Results say of the From domain. Its headers make one claim. */
export function claimsOf(headers: Header[], fromAddress: string): AuthenticationClaim[] {
  const block = coremailBlock(headers) ?? topBlock(headers);
  if (!block) return [];
  const found = resultFor(domainOf(fromAddress), block.checks);
  // Anyone can start a chain, so it only excuses a failure, and proves no sender.
  const result = found === 'fail' && isForwarded(block.checks, headers) ? 'none' : found;
  return [{ server: block.server, result, signsUnsubscribe: signsUnsubscribe(block.checks, headers) }];
}
