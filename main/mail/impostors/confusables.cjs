// In CommonJS a bundled package can load on first use without a promise. Names in ASCII or Chinese never need this one.
/* eslint-disable @typescript-eslint/no-require-imports */

/** @param {string} text */
exports.unhomoglyph = (text) => {
  // Its types declare a default export, but the module itself is the function.
  const loaded = /** @type {unknown} */ (require('unhomoglyph'));
  return /** @type {typeof import('unhomoglyph').default} */ (loaded)(text);
};
