/** Quotes one argument of an Exec line, by the rules of the Desktop Entry Specification. */
function quote(argument: string): string {
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

export function autostartEntry(command: string[]): string {
  return [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Mailsift',
    'Icon=mailsift',
    `Exec=${command.map(quote).join(' ')}`,
    '',
  ].join('\n');
}
