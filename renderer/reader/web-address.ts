/** Null for anything that may not be opened. Parsing also spells a look-alike host in plain ASCII. */
export function webAddress(url: string): URL | null {
  const address = URL.parse(url);
  return address?.protocol === 'https:' || address?.protocol === 'http:' ? address : null;
}
