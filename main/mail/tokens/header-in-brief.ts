const HOST = /(?<![\w.-])(?:[a-z0-9-]+\.)+[a-z]{2,}(?![\w.-]*@)/i;
const NAMES_A_HOST = /^(?:received|message-id|in-reply-to|references|return-path|dkim-signature|list-.*)$/;
const MAX_LENGTH = 200;

/** A header as a person would want it named: a relay or identifier by its host, a type without parameters. */
export function headerInBrief(name: string, value: string): string {
  const opening = value.slice(0, MAX_LENGTH);
  const gist = NAMES_A_HOST.test(name) ? HOST.exec(opening)?.[0] : opening.split(';', 1)[0];
  return `${name}: ${gist ?? opening.split(' ', 2).join(' ')}`;
}
