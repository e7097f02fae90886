/**
 * Ways in which servers differ from Dovecot, as hooks for the proxy: `translate` changes a command,
 * `intercept` answers it, and `rewrite` changes what the server says.
 */

export const numbersIn = (set) =>
  set.split(',').flatMap((range) => {
    const [first, last = first] = range.split(':').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });

/** Dovecot does not know the name, so it is taken out of the request. */
export const withFetchItem = (item) => ({
  translate: (command) =>
    /^(UID )?FETCH/.test(command) ? command.replace(` ${item}`, '').replace(`(${item} `, '(') : command,
});

export const xlist = {
  translate: (command) => command.replace(/^XLIST/, 'LIST'),
  rewrite: (line, { commands }) =>
    /^XLIST/.test(commands.at(-1)) ? line.replace(/^\* LIST/, '* XLIST') : line,
};

export const inboxInMixedCase = { rewrite: (line) => line.replace(/^(\* LIST .*) INBOX$/, '$1 "Inbox"') };

export const noKeywords = {
  rewrite: (line) =>
    line.replace(/(?<=PERMANENTFLAGS \()[^)]+/, '\\Seen \\Answered \\Flagged \\Deleted \\Draft'),
};

export const wrongCopyUids = {
  rewrite: (line) =>
    line.replace(/(?<=\[COPYUID \d+ \S+ )[^\]]+/, (set) => {
      const [first, ...rest] = numbersIn(set);
      return [...rest, first].join(',');
    }),
};

/** Answers for no more than `limit` messages, without a word. */
export const cutShort = (limit) => ({
  intercept: (_command, connection) => void (connection.rows = 0),
  rewrite(line, connection) {
    if (line.startsWith('* SEARCH ')) return `* SEARCH ${line.split(' ').slice(2).slice(-limit).join(' ')}`;
    return /^\* \d+ FETCH/.test(line) && ++connection.rows > limit ? null : line;
  },
});

export const ascendingUidsOnly = {
  intercept(command) {
    const numbers = /^UID (?:FETCH|STORE|COPY|MOVE) (\S+)/.exec(command)?.[1].match(/\d+/g) ?? [];
    return numbers.some((number, at) => Number(number) < Number(numbers[at - 1]))
      ? 'BAD Command Error.'
      : undefined;
  },
};

export const idBeforeSelect = {
  intercept(command, { commands }) {
    const loggedIn = commands.slice(commands.findIndex((sent) => /^(LOGIN|AUTHENTICATE)/.test(sent)));
    const named = loggedIn.some((sent) => /^ID .*Mailsift/.test(sent));
    return /^(SELECT|EXAMINE)/.test(command) && !named ? 'NO Unsafe Login' : undefined;
  },
};

export const noUidNext = {
  rewrite(line) {
    if (line.startsWith('* OK [UIDNEXT')) return null;
    return line.startsWith('* STATUS') ? line.replace(/ UIDNEXT \d+|UIDNEXT \d+ ?/, '') : line;
  },
};

/** Shows a message with other `bytes` or another `date` in each place that it comes to. */
export function changesOnMove(what) {
  const folderOf = ({ commands }) =>
    commands.findLast((sent) => /^(SELECT|EXAMINE)/.test(sent)).split(' ')[1];
  const uidIn = (line) => Number(/UID (\d+)/.exec(line)?.[1]);
  const change = {
    bytes: (line, folder) => {
      const header = `X-Stored-As: ${folder} ${uidIn(line)}\r\n`;
      return line
        .replace(/(?<=RFC822\.SIZE )\d+/, (size) => Number(size) + header.length)
        .replace(
          /(?<=BODY\[\](?:<0>)? )\{(\d+)\}\r\n/,
          (_, size) => `{${Number(size) + header.length}}\r\n${header}`,
        );
    },
    date: (line, folder) =>
      line.replace(
        /(?<=INTERNALDATE "[^"]* [+-]\d\d)\d\d/,
        String(uidIn(line) + (folder === 'INBOX' ? 0 : 30)).padStart(2, '0'),
      ),
  };
  return {
    rewrite: (line, connection) =>
      /^\* \d+ FETCH/.test(line)
        ? what.reduce((text, name) => change[name](text, folderOf(connection)), line)
        : line,
  };
}

/** Makes a proxy behave in all of these ways. */
export function imitate(proxy, quirks) {
  const hooks = (name) => quirks.flatMap((quirk) => quirk[name] ?? []);
  proxy.translate = (command) => hooks('translate').reduce((text, hook) => hook(text), command);
  proxy.intercept = (...args) =>
    hooks('intercept')
      .map((hook) => hook(...args))
      .find(Boolean);
  proxy.rewrite = (line, connection) =>
    hooks('rewrite').reduce((text, hook) => text && hook(text, connection), line);
}
