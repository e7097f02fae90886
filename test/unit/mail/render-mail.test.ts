import * as fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { renderMail } from '../../../main/mail/render-mail.ts';

const renderHtml = (html) => renderMail(Buffer.from(`Content-Type: text/html; charset=utf-8\n\n${html}`));

test('layout and colours stay, and remote images are counted', async () => {
  const { html, blockedImages } = await renderHtml(
    '<body bgcolor="#eeeeee"><table width="500"><tr><td style="color:rgb(1, 2, 3);position:fixed;background:url(https://t.example/a)">Hi<img src="https://t.example/b" alt="Logo"></td></tr></table></body>',
  );
  expect(html).toBe(
    '<div style="background-color:#eeeeee;color:inherit"><table width="500"><tr><td style="color:rgb(1, 2, 3)">Hi<span class="left-out">Logo</span></td></tr></table></div>',
  );
  expect(blockedImages).toBe(1);
});

test('links are listed with where they really lead', async () => {
  const { links } = await renderHtml(
    '<a href="https://аpple.example/?a=1&amp;b=2"><b>apple</b>.example</a> <a href="javascript:x()">no</a> <a href="file:///etc">no</a> www.example.org.',
  );
  expect(links).toEqual([
    { text: 'apple.example', url: 'https://xn--pple-43d.example/?a=1&b=2' },
    { text: 'www.example.org', url: 'http://www.example.org/' },
  ]);
});

test('an address that only labels a link is not listed as a destination', async () => {
  const { links } = await renderHtml(
    '<a href="https://evil.example/">Go to <b>https://bank.example/login</b></a>',
  );
  expect(links).toEqual([{ text: 'Go to https://bank.example/login', url: 'https://evil.example/' }]);
});

test('an address to write to or ring is listed', async () => {
  const { links } = await renderHtml(
    '<a href="mailto:desk@lotto.example">Write</a> <a href="tel:+1555">Ring</a>',
  );
  expect(links.map(({ url }) => url)).toEqual(['mailto:desk@lotto.example', 'tel:+1555']);
});

test('a picture’s description stays text, and a tracking pixel leaves no mark', async () => {
  const { html } = await renderHtml(
    '<img src="//t.example" alt="<b>&amp;">a<img src="//t.example" width=1>b',
  );
  expect(html).toBe('<span class="left-out">&lt;b&gt;&amp;</span>a<span></span>b');
});

test('embedded raster images show, and SVG does not', async () => {
  const image = (id, type) => `--b\nContent-Type: ${type}; name=${id}\nContent-ID: <${id}>\n\nabc\n`;
  const { html, attachments } = await renderMail(
    Buffer.from(
      `Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<img src="cid:a"><img src="cid:s">\n${image('a', 'image/png')}${image('s', 'image/svg+xml')}--b--`,
    ),
  );
  expect(html).toBe('<img src="data:image/png;base64,YWJj" /><span class="left-out"></span>');
  expect(attachments[0]).toEqual({ name: 'a', type: 'image/png', size: 3 });
});

test('plain text keeps its layout, and stays text beside HTML', async () => {
  expect(await renderMail(Buffer.from('Subject: s\n\n  a\n\n<b>'))).toMatchObject({
    html: null,
    text: '  a\n\n<b>',
  });
  const mixed =
    'Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Hi</p>\n--b\n\n<b>\n--b--';
  expect((await renderMail(Buffer.from(mixed))).html).toContain('>&lt;b&gt;</div>');
});

test('nothing that runs or loads survives', async () => {
  const tag = fc.constantFrom(
    ...'a img script style svg math iframe form input link meta base body td video object noscript textarea xmp'.split(
      ' ',
    ),
  );
  const name = fc.constantFrom(
    ...'href src srcset style background onerror action poster ping bgcolor title'.split(' '),
  );
  const value = fc.constantFrom(
    'https://t.example/',
    '//t.example/',
    'java\tscript:x()',
    'data:text/html,x',
    'data:image/svg+xml;base64,AAAA',
    'background:u\\72l(//t.example)',
    'background:image-set(&quot;//t.example&quot; 1x)',
    'red;background:url(//t.example)',
    '</noscript><img src=//t.example>',
  );
  const opening = fc.tuple(tag, name, value).map(([t, n, v]) => `<${t} ${n}="${v}">`);
  const piece = fc.oneof(
    opening,
    opening,
    tag.map((t) => `</${t}>`),
    fc.constantFrom('<!--', '-->', '<', '"', '<![CDATA['),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
      const { html } = await renderHtml(`<td>${pieces.join('')}`);
      new Parser({
        onopentag(opened, { href = 'https:', style = '', ...others }) {
          expect(['a', 'span', 'td', 'div']).toContain(opened);
          expect(href).toMatch(/^https?:/);
          expect(style).not.toMatch(/[(\\]/);
          expect(['bgcolor', 'title', 'class']).toEqual(expect.arrayContaining(Object.keys(others)));
        },
      }).end(html);
    }),
    { seed: 1, numRuns: 600 },
  );
});
