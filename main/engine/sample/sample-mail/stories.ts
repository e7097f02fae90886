import { allVariants, type Letter } from './letter.ts';

const THREAT = 'Verify your password immediately or your account will be suspended within 24 hours.';
const TRAP = 'https://harbourbank.example.secure-notice.example/verify';

export const BANK_NOTICES = allVariants([
  {
    from: 'Harbour Bank <notices@harbourbank.example>',
    subject: '{Your monthly statement is ready|Your new card is on its way|Your statement is ready to view}',
    text: 'Dear {you},\n{Your statement for the account ending 4417 is ready.|Your replacement card was posted today and should arrive this week.|The latest statement for the account ending 4417 is ready.} You can read the details in the app or in online banking.\nWe will never ask for your password by email.',
    design: { colour: '#1e3a8a', button: 'Open online banking' },
  },
]);

/** One forges the bank’s own address, and one comes from a look-alike domain. */
export const FORGED_BANK_NOTICES: Letter[] = [
  {
    ...BANK_NOTICES[0],
    text: `${BANK_NOTICES[0].text.split('\nWe will never')[0]}\n${THREAT}`,
    link: TRAP,
    authentication: 'fail',
  },
  {
    ...BANK_NOTICES[0],
    from: 'Harbour Bank <notices@harb0urbank.example>',
    subject: 'Your account has been limited',
    text: `Dear customer,\nWe detected suspicious activity on your account.\n${THREAT}`,
    link: TRAP,
    authentication: 'none',
  },
];

/** Copies that differ only in names, numbers and links. */
export const CAMPAIGN = allVariants([
  {
    from: 'Parcel Desk <tracking@parcel-{desk|depot|notice|centre|office}.example>',
    subject: 'Parcel {48213|77390|15526|90871|63044} is on hold: fee unpaid',
    text: 'Dear customer,\nWe could not deliver parcel {48213|77390|15526|90871|63044} because a customs fee of ${1.99|2.49|1.75|2.99|1.45} is unpaid. Click below immediately and confirm your card details to claim it. Unclaimed parcels are destroyed within 24 hours, so act now.',
    design: { colour: '#c2410c', button: 'PAY THE FEE NOW' },
    authentication: 'none',
  },
]);

/** One account reads it, and the other keeps it in Junk. */
export const NEWSLETTER = allVariants([
  {
    from: 'Trail Notes <hello@trailnotes.example>',
    subject:
      '{Five autumn walks you can reach by train|How to choose a rain jacket|A weekend in the high fells|What to cook on one burner|The quiet paths issue}',
    text: 'Hello {you},\n{This week we pick five walks that start and end at a railway station.|This week we wore eight jackets in the rain so that you need not.|This week we follow an old drovers’ road over two days.|This week a hut warden shares three suppers for one small stove.|This week readers send in the paths where they met nobody at all.}\nAlso in this issue: a map to print, a reader’s photograph and new boots in the Trail Notes shop.',
    design: { colour: '#166534', button: 'Read this issue' },
    isList: true,
  },
]);

/** Mail that people would disagree about. */
export const BORDERLINE = allVariants([
  {
    from: 'Nadia at Brightpath <nadia@brightpath.example>',
    subject: 'Quick question about your team',
    text: 'Hi {you},\nI came across your project and thought our planning tool might help your team. We have a free trial and a limited offer this month. Could we talk next week?\nThanks,\nNadia',
  },
  {
    from: 'Kettle and Loaf <offers@kettleandloaf.example>',
    subject: 'A free coffee for your birthday',
    text: 'Hello {you},\nIt is your birthday this week, so claim a free coffee and cake when you next visit. The offer expires on Sunday. See you soon!',
    design: { colour: '#92400e', button: 'Claim your coffee' },
    isList: true,
  },
  {
    from: '云帆学院 <course@yunfan.example>',
    subject: '产品设计公开课，本周免费报名',
    text: '{you}，您好：\n本周六下午有一场产品设计公开课，老师会和大家讨论用户访谈的经验。现在报名免费，名额有限，欢迎和同事一起参加。',
    design: { colour: '#0369a1', button: '立即报名' },
    isList: true,
  },
  {
    from: '未来产品大会 <invite@weilai-conf.example>',
    subject: '诚邀您参加年度产品大会',
    text: '尊敬的{you}：\n年度产品大会将于下个月在杭州举办，会议安排了设计和测试两个专场。本周报名可享受限时优惠，欢迎来电咨询。',
    authentication: 'none',
  },
]);
