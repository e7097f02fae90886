import * as fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { Attributes, readElements } from '../../../main/mail/html-elements.ts';

const wanted = (attributes) => Object.keys(new Attributes()).map((name) => attributes[name]);

function eventsOf(html) {
  const events = [];
  readElements(html, {
    open: ({ name }, attributes) => events.push([name, ...wanted(attributes)]),
    text: (text) => events.push(text),
    close: ({ name }) => events.push([`/${name}`]),
  });
  return events;
}

function eventsOfFullParser(html) {
  const events = [];
  new Parser({
    onopentag: (name, attributes) => events.push([name.toLowerCase(), ...wanted(attributes)]),
    ontext: (text) => events.push(text),
    onclosetag: (name) => events.push([`/${name.toLowerCase()}`]),
  }).end(html);
  return events;
}

const FAMILIES = [
  'p P div h1 h6 hr br BR a b li ul form template image img blockquote',
  'table thead tbody tfoot tr TD th p font dl dd dt rp rt',
  'form select option optgroup input output button datalist body head link',
  'svg math desc mi image p br title style script textarea',
].map((names) => fc.constantFrom(...names.split(' ')));
const attribute = fc.constantFrom(
  ' hidden',
  ' STYLE="display&#58;none"',
  " style='color:red'",
  ' href=/a?b&amp;c',
  ' width=3',
  ' __proto__="x"',
);
const piece = (name) =>
  fc.oneof(
    fc
      .tuple(name, fc.array(attribute, { maxLength: 3 }), fc.constantFrom('>', '>', ' />'))
      .map(([tag, attributes, end]) => `<${tag}${attributes.join('')}${end}`),
    name.map((tag) => `</${tag}>`),
    fc.constantFrom(
      'word',
      '发票',
      '&amp;',
      '&#x1F600;',
      '&nbsp',
      '<!-- x -->',
      '<![CDATA[y]]>',
      '<!doctype html>',
      ' < ',
    ),
  );

test("elements nest as in htmlparser2's own parser", async () => {
  const page = fc.oneof(...FAMILIES.map((name) => fc.array(piece(name), { maxLength: 40, size: 'max' })));
  await fc.assert(
    fc.asyncProperty(page, async (pieces) => {
      expect(eventsOf(pieces.join(''))).toEqual(eventsOfFullParser(pieces.join('')));
    }),
    { seed: 11, numRuns: 2000 },
  );
});

test('a tag that is cut off opens and closes nothing', () => {
  expect(eventsOf('<b>seen<div style="display:no')).toEqual(eventsOf('<b>seen</b>'));
});
