import type { Discovery, OAuthProvider, ServerSettings } from '../../shared/accounts.ts';

export interface Provider {
  name: string;
  host: string;
  /** Where it differs from TLS on port 993. */
  connection?: Pick<ServerSettings, 'port' | 'security'>;
  /** The domains of its own addresses. */
  domains: string[];
  /** Another domain is hosted here when its mail exchanger is one of these, or lies below one. */
  exchangers?: string[];
  userIsLocalPart?: true;
  oauth?: OAuthProvider;
  refusesPasswords?: true;
  /** What is needed to log in without OAuth. */
  hint: NonNullable<Discovery['hint']>;
  /** The soonest that it is known to purge Junk. */
  junkDays?: number;
  /** How much it lets a client download in a day. */
  dailyBytes?: number;
  /** The domains under which its servers sign Authentication-Results. */
  authServers?: string[];
}

const BRIDGE_HOST = '127.0.0.1';

const withEndings = (name: string, endings: string) =>
  endings.split(' ').map((ending) => `${name}.${ending}`);

const appPassword = (place: Provider['hint']) => ({
  en: `Use an app password, not your usual one. Create it ${place.en}.`,
  zh: `请使用应用专用密码，而不是平时的登录密码。可在${place.zh}中生成。`,
});

const authorisationCode = (name: Provider['hint']) => ({
  en: `Turn on IMAP in the settings of ${name.en} on the web, then enter the authorisation code (授权码) it gives you, not your usual password.`,
  zh: `请先在${name.zh}网页版的设置中开启 IMAP 服务，然后在此输入生成的授权码，而不是登录密码。`,
});

const IMAP_SWITCH = {
  en: 'Allow IMAP access in the mail settings on the web first. With two-step login, use an app password.',
  zh: '请先在网页版邮箱的设置中允许 IMAP 访问。如已开启两步验证，请使用应用专用密码。',
};

const netEase = (domain: string): Provider => ({
  name: 'NetEase Mail',
  host: `imap.${domain}`,
  domains: [domain],
  hint: authorisationCode({ en: 'NetEase Mail', zh: '网易邮箱' }),
  // A name without a domain stands for all such names.
  authServers: ['mx'],
});

export const PROVIDERS: Provider[] = [
  {
    name: 'Gmail',
    host: 'imap.gmail.com',
    domains: ['gmail.com', 'googlemail.com'],
    exchangers: ['google.com', 'googlemail.com'],
    oauth: 'google',
    hint: appPassword({
      en: 'at myaccount.google.com/apppasswords, after turning on 2-Step Verification',
      zh: '开启两步验证后，到 myaccount.google.com/apppasswords 页面',
    }),
    junkDays: 30,
    dailyBytes: 2_500_000_000,
    authServers: ['mx.google.com'],
  },
  {
    name: 'Outlook',
    host: 'outlook.office365.com',
    domains: [
      ...withEndings('outlook', 'com de es fr it jp'),
      ...withEndings('hotmail', 'com co.uk de es fr it'),
      ...withEndings('live', 'com cn co.uk de fr'),
      'msn.com',
    ],
    exchangers: ['outlook.com', 'mx.microsoft'],
    oauth: 'microsoft',
    refusesPasswords: true,
    hint: {
      en: 'Microsoft accepts no password here, only a sign-in in the browser, and that needs a client id. Register a desktop app in Microsoft Entra with the redirect address http://localhost and the permission IMAP.AccessAsUser.All, then enter its Application (client) ID in Settings or in MAILSIFT_MICROSOFT_CLIENT_ID.',
      zh: '微软不接受密码登录，只能通过浏览器登录，而这需要一个客户端 ID。请在 Microsoft Entra 中注册桌面应用，重定向地址填 http://localhost，并添加 IMAP.AccessAsUser.All 权限，然后把“应用程序(客户端) ID”填入设置或 MAILSIFT_MICROSOFT_CLIENT_ID。',
    },
    junkDays: 7,
  },
  {
    name: 'iCloud Mail',
    host: 'imap.mail.me.com',
    domains: ['icloud.com', 'me.com', 'mac.com'],
    userIsLocalPart: true,
    hint: appPassword({
      en: 'at account.apple.com, under Sign-In and Security',
      zh: ' account.apple.com 的“登录与安全”',
    }),
    junkDays: 30,
    authServers: ['icloud.com'],
  },
  {
    name: 'Yahoo Mail',
    host: 'imap.mail.yahoo.com',
    domains: [
      ...withEndings('yahoo', 'com ca co.uk com.au com.hk com.tw de es fr it'),
      'ymail.com',
      'rocketmail.com',
    ],
    hint: appPassword({ en: "on Yahoo's Account Security page", zh: ' Yahoo 的“账户安全”页面' }),
    junkDays: 7,
    authServers: ['yahoo.com'],
  },
  {
    name: 'AOL Mail',
    host: 'imap.aol.com',
    domains: ['aol.com', 'aim.com'],
    hint: appPassword({ en: "on AOL's Account Security page", zh: ' AOL 的“账户安全”页面' }),
    authServers: ['yahoo.com', 'aol.com'],
  },
  {
    name: 'Fastmail',
    host: 'imap.fastmail.com',
    domains: ['fastmail.com', 'fastmail.fm'],
    exchangers: ['messagingengine.com'],
    hint: appPassword({
      en: "in Fastmail's settings, under Privacy & Security",
      zh: ' Fastmail 设置的“Privacy & Security”',
    }),
    authServers: ['messagingengine.com'],
  },
  {
    name: 'QQ Mail',
    host: 'imap.qq.com',
    domains: ['qq.com', 'vip.qq.com', 'foxmail.com'],
    hint: authorisationCode({ en: 'QQ Mail', zh: ' QQ 邮箱' }),
    authServers: ['qq.com'],
  },
  {
    name: 'Tencent Exmail',
    host: 'imap.exmail.qq.com',
    domains: [],
    exchangers: ['mxbiz1.qq.com', 'mxbiz2.qq.com'],
    hint: authorisationCode({ en: 'Tencent Exmail', zh: '腾讯企业邮箱' }),
    authServers: ['qq.com'],
  },
  ...['163.com', '126.com', 'yeah.net'].map(netEase),
  {
    name: 'Proton Mail',
    host: BRIDGE_HOST,
    connection: { port: 1143, security: 'starttls' },
    domains: ['proton.me', 'protonmail.com', 'protonmail.ch', 'pm.me'],
    exchangers: ['protonmail.ch'],
    hint: {
      en: "Start Proton Mail Bridge (paid plans only) and use the port and password that it shows. Mailsift will ask you to trust Bridge's own certificate.",
      zh: '请先运行 Proton Mail Bridge（仅限付费套餐），并使用其中显示的端口和密码。Mailsift 会请你确认信任 Bridge 自己的证书。',
    },
  },
  { name: 'GMX', host: 'imap.gmx.net', domains: withEndings('gmx', 'net de at ch'), hint: IMAP_SWITCH },
  { name: 'GMX', host: 'imap.gmx.com', domains: withEndings('gmx', 'com us co.uk fr es'), hint: IMAP_SWITCH },
  { name: 'WEB.DE', host: 'imap.web.de', domains: ['web.de'], userIsLocalPart: true, hint: IMAP_SWITCH },
];

const canonical = (host: string) => host.toLowerCase().replace(/\.$/, '');

/** Any server may listen on Bridge's address, so that one names no provider. */
export function providerOfHost(host: string): Provider | undefined {
  return host === BRIDGE_HOST ? undefined : PROVIDERS.find((provider) => provider.host === canonical(host));
}

export function providerOfDomain(domain: string): Provider | undefined {
  return PROVIDERS.find((provider) => provider.domains.includes(domain));
}

export function providerOfExchanger(exchanger: string): Provider | undefined {
  const dotted = `.${canonical(exchanger)}`;
  return PROVIDERS.find((provider) => provider.exchangers?.some((name) => dotted.endsWith(`.${name}`)));
}
