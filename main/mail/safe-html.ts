import sanitizeHtml from 'sanitize-html';
import type { Rendering } from '../../shared/mail.ts';
import { displayLine, tidySpace } from './clean-text.ts';
import { readHtml } from './html-text.ts';

const words = (list: string): string[] => list.split(/\s+/);

const TAGS = words(
  `a abbr address article aside b bdi big blockquote br caption center cite code col colgroup dd del div dl dt em
  figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd li main mark ol p pre q s section
  small span strike strong sub sup table tbody td tfoot th thead tr tt u ul wbr`,
);
const LAYOUT_ATTRIBUTES = words(
  `align bgcolor border cellpadding cellspacing color colspan dir face height hidden lang nowrap rowspan size
  span start style valign width`,
);
/** Nothing here can fetch, or lift an element out of its place to cover another. */
const STYLE_PROPERTIES = [
  ...words(
    `background background-color border-collapse border-radius border-spacing box-sizing clear color direction
    display float font font-family font-size font-style font-weight height letter-spacing line-height
    list-style-type max-height max-width min-height min-width opacity overflow overflow-wrap table-layout
    text-align text-decoration text-indent text-transform vertical-align visibility white-space width
    word-break word-wrap`,
  ),
  ...['', '-top', '-right', '-bottom', '-left'].flatMap((side) => [
    `margin${side}`,
    `padding${side}`,
    ...['', '-color', '-style', '-width'].map((aspect) => `border${side}${aspect}`),
  ]),
];
/** No escapes, and no function but a colour. */
const PLAIN_VALUE = /^(?:rgba?\([\d\s.,%/]*\)|hsla?\([\d\s.,%/]*\)|[\p{L}\p{N}\s#%.,'"/+-])+$/iu;
const STYLES = Object.fromEntries(STYLE_PROPERTIES.map((property) => [property, [PLAIN_VALUE]]));

const RASTER_DATA = /^data:image\/(?:png|jpe?g|gif|webp|bmp|avif);base64,[\w+/=\s]*$/i;
/** One embedded picture can be referred to any number of times. */
const MAX_IMAGE_CHARACTERS = 8 * 1024 * 1024;
const MAX_LINK_TEXT = 200;
/** A spacer or a tracker, which leaves no gap worth marking. */
const SPECK = /^[0-3](?:px)?$/;
/** The sanitised page's markup is regular, so a pattern finds its links. */
const ANCHOR = /<a [^>]*\bhref="[^>]*>[^]*?(?=<\/a>|<a )/g;

/** The address as a browser would read it, with its host in ASCII. Null unless it is http or https. */
export function webAddress(address: string): string | null {
  const url = URL.parse(address);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url.href : null;
}

/** An address to write to or to ring is never opened, but the reader should see it. */
function contactAddress(address: string): string | null {
  const url = URL.parse(address);
  return url?.protocol === 'mailto:' || url?.protocol === 'tel:' ? url.href : null;
}

/** Stands where a picture is left out, with its description if it has one. */
function placeholder({
  alt = '',
  width = '',
  height = '',
  ...attribs
}: sanitizeHtml.Attributes): sanitizeHtml.Tag {
  if (SPECK.test(width) || SPECK.test(height)) return { tagName: 'span', attribs: {} };
  return { tagName: 'span', attribs: { ...attribs, class: 'left-out' }, text: alt };
}

/** Keeps a message's look and drops all that could run or load. `images` holds data URLs by Content-ID. */
export function safeHtml(
  html: string,
  images: Map<string, string>,
): { html: string; unlinkedText: string } & Pick<Rendering, 'links' | 'blockedImages'> {
  let blockedImages = 0;
  let imageCharacters = 0;

  function picture(tagName: string, { src = '', ...attribs }: sanitizeHtml.Attributes): sanitizeHtml.Tag {
    const data = /^cid:/i.test(src) ? (images.get(src.slice('cid:'.length)) ?? '') : src;
    if (imageCharacters + data.length <= MAX_IMAGE_CHARACTERS && RASTER_DATA.test(data)) {
      imageCharacters += data.length;
      return { tagName, attribs: { ...attribs, src: data } };
    }
    if (/^\s*(?:https?:)?\/\//i.test(src)) blockedImages++;
    return placeholder(attribs);
  }

  function link(tagName: string, { href = '', ...attribs }: sanitizeHtml.Attributes): sanitizeHtml.Tag {
    const url = webAddress(href) ?? contactAddress(href);
    return { tagName, attribs: url ? { ...attribs, href: url, title: url } : { ...attribs, title: '' } };
  }

  const safe = sanitizeHtml(html, {
    allowedTags: TAGS,
    allowedAttributes: { '*': LAYOUT_ATTRIBUTES, a: ['href', 'title'], img: ['src', 'alt'] },
    allowedStyles: { '*': STYLES },
    allowedClasses: { span: ['left-out'] },
    allowedSchemes: ['http', 'https', 'mailto', 'tel'],
    allowedSchemesByTag: { img: ['data'] },
    nonTextTags: words(
      'script style title textarea select option template iframe noembed noframes xmp svg math',
    ),
    transformTags: {
      img: picture,
      a: link,
      body: (_, { style = '', bgcolor, text }) => ({
        tagName: 'div',
        attribs: {
          style: `background-color:${bgcolor ?? 'transparent'};color:${text ?? 'inherit'};${style}`,
        },
      }),
    },
  });
  const unlinkedText = readHtml(safe.replace(ANCHOR, ' ')).visible;
  return { html: safe, unlinkedText, links: linksIn(safe), blockedImages };
}

/** Read from the sanitised page, so that the list is what can be clicked. */
function linksIn(safe: string): Rendering['links'] {
  return [...safe.matchAll(ANCHOR)].map(([anchor]) => {
    const { visible, links } = readHtml(anchor);
    return { text: displayLine(tidySpace(visible), MAX_LINK_TEXT), url: links[0] };
  });
}
