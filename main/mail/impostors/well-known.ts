/** Large firms that write from, or link to, several domains. None is here at which anyone can get a mailbox. */
const FIRMS = [
  'microsoft.com microsoftonline.com microsoftsupport.com microsoftstore.com office365.com aka.ms',
  'facebook.com facebookmail.com meta.com',
  'apple.com itunes.com',
  'youtube.com youtu.be',
  'twitter.com x.com',
  'dropbox.com dropboxmail.com',
  'reddit.com redditmail.com redd.it',
  'discord.com discordapp.com',
  'steampowered.com steamcommunity.com',
  'taobao.com tmall.com',
];
const FIRM_AT = new Map(FIRMS.flatMap((firm) => firm.split(' ').map((domain) => [domain, firm] as const)));

const SHORTENERS = new Set(
  `bit.ly t.co tinyurl.com goo.gl ow.ly buff.ly is.gd rebrand.ly cutt.ly t.ly lnkd.in amzn.to
  t.cn url.cn dwz.cn`.split(/\s+/),
);

/** Whether two organisations' domains are one firm's. */
export const areOneFirms = (one: string, other: string): boolean =>
  (FIRM_AT.get(one) ?? one) === (FIRM_AT.get(other) ?? other);

export const isShortener = (organisation: string): boolean => SHORTENERS.has(organisation);
