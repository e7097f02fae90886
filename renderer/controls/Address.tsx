import { Fragment } from 'react';

/** An address that wraps before its @, not in the middle of a word. */
export function Address({ value }: { value: string }) {
  return value.split(/(?=@)/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}
