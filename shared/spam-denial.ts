/** In a folder's name, in lower case, this says that its mail is not spam. */
export const SPAM_DENIAL = /\b(no|non|not|kein|pas)[\s_-]?(spam|junk)|не ?спам|非垃圾/;
