import ICAL from 'ical.js';
import type { Contents } from './read-attachments.ts';

const SHOWN = ['summary', 'location', 'description', 'url'];

/** What a calendar would show of an invitation's first event. */
export function readInvitation(source: string): Contents {
  const event = ICAL.Component.fromString(source).getFirstSubcomponent('vevent');
  const values = SHOWN.map((name) => event?.getFirstPropertyValue(name));
  return { text: values.filter((value) => typeof value === 'string').join('\n'), links: [] };
}
