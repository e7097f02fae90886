type Colour = [red: number, green: number, blue: number];

const WHITE: Colour = [255, 255, 255];
/** WCAG's floor for large text. Anything above it is left as its sender chose. */
const LEAST_CONTRAST = 3;
/** The luminance at which black and white stand out equally. */
const MID_LUMINANCE = 0.18;

/** A computed colour, which is always `rgb()` or `rgba()` here, laid over another. */
function over(backdrop: Colour, computed: string): Colour {
  const [red, green, blue, alpha = 1] = computed.match(/[\d.]+/g)?.map(Number) ?? [0, 0, 0, 0];
  return [red, green, blue].map((value, at) => value * alpha + backdrop[at] * (1 - alpha)) as Colour;
}

function luminance(colour: Colour): number {
  const [red, green, blue] = colour.map((value) =>
    value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours: [Colour, Colour]): number {
  const levels = colours.map((colour) => luminance(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

const hasText = ({ childNodes }: Element) =>
  [...childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());

/** Recolours text that cannot be read, as happens where its background was a picture, a gradient or a class. */
export function restoreContrast({ body }: Document): void {
  const backdrops = new Map<Element | null, Colour>();
  const inks = new Map<HTMLElement, string>();
  // Every style is read before any is changed, or each change would have them all worked out again.
  for (const element of body.querySelectorAll<HTMLElement>('*')) {
    const { color, backgroundColor } = getComputedStyle(element);
    const backdrop = over(backdrops.get(element.parentElement) ?? WHITE, backgroundColor);
    backdrops.set(element, backdrop);
    if (!hasText(element)) continue;
    const isLegible = contrast(over(backdrop, color), backdrop) >= LEAST_CONTRAST;
    // Legible text is given its own colour, so that it does not inherit a new one.
    inks.set(element, isLegible ? color : luminance(backdrop) > MID_LUMINANCE ? '#1c1e24' : '#fff');
  }
  for (const [element, ink] of inks) element.style.color = ink;
}
